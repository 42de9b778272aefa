/* The accelerator's registers and RAM, one access at a time. See docs/accelerator.md. */
#ifndef TERCEL_HW_DEVICE_H
#define TERCEL_HW_DEVICE_H

#include "base/config.h"
#include "driver/registers.h"

/* TERCEL_ACCELERATOR_BASE is the block's address. Without it, the program supplies the bus. */
#ifdef TERCEL_ACCELERATOR_BASE
static inline volatile uint32_t *tercel_hw_at(uint32_t offset) {
    return (volatile uint32_t *)(uintptr_t)(TERCEL_ACCELERATOR_BASE + offset);
}
static inline uint32_t tercel_hw_read(uint32_t offset) { return *tercel_hw_at(offset); }
static inline void tercel_hw_write(uint32_t offset, uint32_t value) {
    *tercel_hw_at(offset) = value;
}
#else
uint32_t tercel_hw_read(uint32_t offset);
void tercel_hw_write(uint32_t offset, uint32_t value);
#endif

/* Operands are word addresses. */
typedef struct {
    tercel_hw_function function;
    uint32_t a, b, c, d;
} tercel_hw_command;

/* Waits for the block to fall idle, and clears its errors and trials. False if it is not there. */
bool tercel_hw_begin(void);

/* Queues a command, waiting for room if need be. `options` are FUNCTION's FN_DSA and
 * DEGREE_1024 bits. */
void tercel_hw_submit(const tercel_hw_command *command, unsigned logn, uint32_t options);

/* Starts a zeroization, which takes the block TERCEL_HW_RAM_WORDS cycles. */
void tercel_hw_zeroize(void);

/* The rest need an idle block. `len` is a multiple of 8, and `word` an address in its RAM. */
void tercel_hw_put(uint32_t word, const void *data, size_t len);
void tercel_hw_get(void *data, uint32_t word, size_t len);

/* Loads the roots of unity for degrees up to 2^logn. */
void tercel_hw_put_cosines(unsigned logn);

#endif
