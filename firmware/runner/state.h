/* What the runner's source files share. */
#ifndef M4_STATE_H
#define M4_STATE_H

#include <unicorn/unicorn.h>

#include "chip.h"
#include "program.h"
#include "timing.h"

#define M4_STACK_TOP (M4_RAM_BASE + M4_RAM_BYTES)
#define M4_NEVER UINT64_MAX

/* Why the emulator has handed control back. */
typedef enum {
    M4_RUNNING,
    M4_FAILED,
    M4_EXITED,
    M4_RETURNED,
    M4_ASLEEP,
    M4_INTERRUPTED,
    M4_SKIPPING
} m4_stop;

/* One for each halfword of flash. */
typedef struct {
    m4_instruction op;
    uint8_t routine_cycles; /* its fixed cost after its neighbour, or 0 */
    uint32_t visits;
    uint64_t cycles;
} m4_site;

struct m4_chip {
    uc_engine *engine;
    m4_program program;
    uint8_t *flash, *ram;
    m4_site *sites;
    uint32_t flash_used;

    uint64_t clock, cycle_limit, deadline;
    m4_counters counters;
    m4_stop stop;
    int32_t exit_status;
    char error[200];

    m4_site *previous; /* the last instruction counted */
    uint32_t next_address;
    uint64_t conditional_until; /* the index of the first instruction after the current IT block */

    bool watched; /* every instruction must take the long way */
    bool tracing;
    uint32_t *addresses;
    size_t address_capacity;

    uint64_t skip_index;
    uint32_t skipped_address; /* non-zero while a NOP stands there */
    uint8_t skipped_code[4];

    m4_device device;
    uint64_t bus_cycle; /* the address phase of the next transfer */
    bool interrupt_enabled, in_handler;
};

/* Records the first error, stops the emulator and returns false. */
__attribute__((format(printf, 2, 3))) bool m4_fail(m4_chip *chip, const char *format, ...);

/* Installs the hooks that count cycles and serve semihosting. */
bool m4_install_hooks(m4_chip *chip);

/* Maps the NVIC's and the DWT's registers. */
bool m4_map_system_registers(m4_chip *chip);

#endif
