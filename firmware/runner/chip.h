/* An emulated Cortex-M4 that runs real binaries and models their cycles (see timing.h).
 *
 * Memory has no wait states. The chip offers DWT_CYCCNT, the NVIC enable bit of interrupt 0, WFI,
 * and semihosting's SYS_WRITE0 and SYS_EXIT_EXTENDED. Code runs from flash only. */
#ifndef M4_CHIP_H
#define M4_CHIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

#define M4_FLASH_BASE 0x00000000U
#define M4_FLASH_BYTES 0x00100000U
#define M4_RAM_BASE 0x20000000U
#define M4_RAM_BYTES 0x00100000U
#define M4_STACK_BYTES 0x00020000U /* at the top of RAM */
#define M4_DEVICE_BASE 0x40000000U

typedef struct m4_chip m4_chip;

/* Loads an ELF file. On failure, says why on stderr and returns NULL. */
m4_chip *m4_open(const char *elf_path);
void m4_close(m4_chip *chip);

/* Why the last call on this chip failed. */
const char *m4_error(const m4_chip *chip);

bool m4_symbol(m4_chip *chip, const char *name, uint32_t *address);

/* Flash or RAM, from outside: no cycles pass. */
bool m4_read(m4_chip *chip, uint32_t address, void *out, size_t len);
bool m4_write(m4_chip *chip, uint32_t address, const void *data, size_t len);

/* ---- Running ---- */

/* Runs from the reset vector until the program exits. */
bool m4_run(m4_chip *chip, int32_t *exit_status);

/* Calls a function with 32-bit arguments; `result` is r1:r0. Data is initialised by m4_open, so no
 * reset is needed. Fails if the function does not preserve r4 to r11 and sp. */
bool m4_call(m4_chip *chip, uint32_t function, const uint32_t *arguments, size_t count,
             uint64_t *result);

/* Makes a run or call fail once it has taken this many cycles. The default is 2^34. */
void m4_set_cycle_limit(m4_chip *chip, uint64_t cycles);

/* ---- Figures for the last run or call ---- */

typedef struct {
    uint64_t cycles;       /* all of them, including the next two */
    uint64_t stall_cycles; /* a device's wait states */
    uint64_t sleep_cycles; /* in WFI */
    uint64_t instructions;
    uint64_t trace; /* see m4_set_tracing */
} m4_counters;

m4_counters m4_last_counters(const m4_chip *chip);

/* The deepest stack use since the last time this was asked. */
uint32_t m4_peak_stack(m4_chip *chip);

/* Code, constants and initial data. */
uint32_t m4_flash_bytes(const m4_chip *chip);

/* How often the instruction at an address has run, since the last profile. */
uint32_t m4_visits(const m4_chip *chip, uint32_t address);

/* Prints cycles and calls by function since the last time this was asked, dearest first. */
void m4_print_profile(m4_chip *chip, FILE *out, size_t max_lines);

/* ---- Side channels and faults ---- */

/* Makes `trace` a hash of every branch target, every data address and every operand of a division:
 * all that this core's timing depends on. */
void m4_set_tracing(m4_chip *chip, bool on);

/* Records the address of each of the first `capacity` instructions of a run. NULL stops it. */
void m4_record_addresses(m4_chip *chip, uint32_t *addresses, size_t capacity);

/* In the next run or call, the instruction with this index (from 0) acts as a NOP, once. */
void m4_skip_instruction(m4_chip *chip, uint64_t index);

/* ---- A memory-mapped device on the chip's clock ---- */

typedef struct {
    uint32_t address; /* from the device's base */
    uint32_t bytes;   /* 1, 2 or 4 */
    bool write;
    uint32_t data;        /* given for a write; the device sets it for a read */
    uint32_t wait_states; /* the device sets it: the core stalls for so many cycles */
    bool error;           /* the device sets it: a bus fault, which fails the run */
} m4_transfer;

typedef struct {
    uint32_t base, bytes; /* multiples of 4096 */
    void *state;
    /* Clocks the device until `cycle`, counted from m4_open, and returns its interrupt line. The
     * value never decreases; a device that has already got there does nothing. */
    bool (*advance)(void *state, uint64_t cycle);
    /* One transfer, whose address phase is the cycle last given to `advance`. Its data phase ends
     * 1 + wait_states cycles later, and the next transfer may start in that last cycle. */
    void (*transfer)(void *state, m4_transfer *transfer);
} m4_device;

/* At most one. Its line is level-sensitive interrupt 0. Once enabled in NVIC_ISER0 it ends a WFI
 * and, unless PRIMASK is set, runs vector 16 at the cost of 12 cycles in and 10 out. */
bool m4_attach(m4_chip *chip, const m4_device *device);

#ifdef __cplusplus
}
#endif

#endif
