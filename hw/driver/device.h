/* The accelerator's registers and RAM, and waiting for it. See hw/registers.md. */
#ifndef TERCEL_HW_DEVICE_H
#define TERCEL_HW_DEVICE_H

#include "base/config.h"
#include "driver/registers.h"

/* TERCEL_ACCELERATOR_BASE is the block's address. Without it, the program supplies the bus. */
#ifdef TERCEL_ACCELERATOR_BASE
static inline volatile uint32_t *tercel_hw_at(uint32_t offset) {
    return (volatile uint32_t *)((uintptr_t)(TERCEL_ACCELERATOR_BASE) + offset);
}
static inline uint32_t tercel_hw_read(uint32_t offset) { return *tercel_hw_at(offset); }
static inline void tercel_hw_write(uint32_t offset, uint32_t value) {
    *tercel_hw_at(offset) = value;
}
#else
uint32_t tercel_hw_read(uint32_t offset);
void tercel_hw_write(uint32_t offset, uint32_t value);
#endif

/* ---- Waiting ---- */

/* A read of STATUS takes the block at least a cycle, and its longest work about 2^20. */
#define TERCEL_HW_DEFAULT_POLLS (1UL << 22)

typedef struct {
    /* Sleeps until the interrupt line is high, or returns false when its own time is up. It may
     * also return true early. With NULL the driver polls. */
    bool (*await_interrupt)(void *context);
    void *context;
    uint32_t polls; /* reads of STATUS after which one wait times out; 0 for the default */
} tercel_hw_waiting;

/* Copies the settings, for all later calls. NULL restores the defaults. To sleep, let the interrupt
 * handler call tercel_hw_silence and give a semaphore, which await_interrupt takes. The driver
 * still polls for one permutation, for room in the queue, and while it supplies random bytes. */
void tercel_hw_set_waiting(const tercel_hw_waiting *waiting);

/* For an interrupt handler: lowers the line until the driver next sleeps. */
static inline void tercel_hw_silence(void) { tercel_hw_write(TERCEL_HW_IRQ_ENABLE, 0); }

uint32_t tercel_hw_poll_limit(void);

/* Polls until none of these bits is set in STATUS. False on a time-out. */
bool tercel_hw_poll(uint32_t bits);

/* ERROR's value, or this after a time-out. */
#define TERCEL_HW_TIMED_OUT 0x80000000U

/* Sleeps or polls until the commands have ended. They must need no random bytes from the host. */
uint32_t tercel_hw_finish(void);

/* ---- Commands ---- */

enum { TERCEL_HW_FLOAT_UNIT = 1, TERCEL_HW_INTEGER_UNIT = 2 }; /* with both, the generator too */

/* The units that the block has: none if it is not there. */
unsigned tercel_hw_units(void);

/* Operands are word addresses. */
typedef struct {
    tercel_hw_function function;
    uint32_t a, b, c, d;
} tercel_hw_command;

/* Waits for the block to fall idle, stops its generator, and clears its errors. False
 * if it is not there, or on a time-out. */
bool tercel_hw_begin(void);

/* Queues a command, waiting for room if need be; false on a time-out. `options` are FUNCTION's
 * FN_DSA and DEGREE_1024 bits. */
bool tercel_hw_submit(const tercel_hw_command *command, unsigned logn, uint32_t options);

/* Starts a zeroization, which takes the block a cycle for each word of its RAM. */
void tercel_hw_zeroize(void);

/* Notes that the RAM holds what the library must zeroize when its work on secrets ends. */
void tercel_hw_zeroize_later(void);

/* Adds to SamplerZ's random bytes, at any time. `len` is a multiple of 4, within STREAM_ROOM. */
void tercel_hw_put_stream(const uint8_t *bytes, size_t len);

/* ---- Data. These need an idle block. `len` is a multiple of 8. ---- */

/* `word` is an address in the RAM. */
void tercel_hw_put(uint32_t word, const void *data, size_t len);
void tercel_hw_get(void *data, uint32_t word, size_t len);

/* The first `len` bytes of the Keccak state. */
void tercel_hw_put_sponge(const void *data, size_t len);
void tercel_hw_get_sponge(void *data, size_t len);

/* Loads the roots of unity for degrees up to 2^logn. */
void tercel_hw_put_cosines(unsigned logn);

#endif
