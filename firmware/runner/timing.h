/* Instruction timings of the Cortex-M4, after its Technical Reference Manual, for memory
 * without wait states. No rule was fitted to a measurement. In cycles:
 *
 *   arithmetic, multiplication, or any whose condition fails   1
 *   division                         12, the worst case
 *   load                             2, or 1 after a load that it does not depend on
 *   store                            1; with a register offset, as a load
 *   load or store of N registers     1 + N
 *   address from the last result     1 more
 *   unaligned access                 1 or 2 more
 *   taken branch                     1, 2 or 3 more for an immediate, a register or pop, or a
 *                                    loaded target; 1 more, up to 3, if the target is an unaligned
 *                                    32-bit instruction
 *   IT                               0 after a 16-bit instruction, or else 1 */
#ifndef M4_TIMING_H
#define M4_TIMING_H

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    M4_PLAIN,
    M4_LOAD,     /* one register */
    M4_STORE,    /* one register */
    M4_MULTIPLE, /* LDM, STM, LDRD, STRD and their like */
    M4_DIVIDE,   /* `base` and `index` are the operands */
    M4_IF_THEN,
    M4_SLEEP
} m4_kind;

#define M4_NO_REGISTER 0xFF

/* A memory operand is base + (index << index_shift) + offset. */
typedef struct {
    uint16_t writes; /* as a set of registers: the results, without a written-back base */
    uint8_t bytes;   /* 2 or 4; 0 marks an entry that is not decoded yet */
    uint8_t kind;
    uint8_t cycles; /* on its own, and without a pipeline refill */
    uint8_t refill; /* of a taken branch; 0 for what cannot branch */
    uint8_t base, index, index_shift;
    uint8_t offset;     /* modulo 4 */
    uint8_t width;      /* of a single load or store */
    uint8_t conditions; /* the number of instructions that an IT governs */
} m4_instruction;

m4_instruction m4_decode(uint16_t first, uint16_t second);

/* The cycles of `current` when it comes straight after `previous`. */
static inline unsigned m4_cycles_in_sequence(const m4_instruction *previous,
                                             const m4_instruction *current) {
    if (current->kind == M4_IF_THEN) {
        return previous->bytes == 2 ? 0 : 1; /* folded onto a narrow instruction */
    }
    if (current->base == M4_NO_REGISTER || current->kind == M4_DIVIDE) {
        return current->cycles;
    }
    unsigned address = 1U << current->base;
    if (current->index != M4_NO_REGISTER) {
        address |= 1U << current->index;
    }
    if (previous->writes & address) {
        /* Nothing is forwarded from the ALU to the address generator. */
        return current->cycles + (previous->kind == M4_PLAIN ? 1U : 0U);
    }
    bool pipelined = previous->kind == M4_LOAD && current->kind != M4_MULTIPLE;
    return pipelined && current->refill == 0 ? 1U : current->cycles;
}

/* The pipeline refill between a taken branch and its target. */
static inline unsigned m4_refill_cycles(const m4_instruction *branch, const m4_instruction *target,
                                        uint32_t target_address) {
    bool straddles = target->bytes == 4 && (target_address & 2) != 0;
    return branch->refill + (straddles && branch->refill < 3 ? 1U : 0U);
}

/* The further bus transfers of an unaligned access. */
static inline unsigned m4_unaligned_cycles(unsigned width, uint32_t address) {
    if (address & 1) {
        return width / 2;
    }
    return width == 4 && (address & 2) ? 1 : 0;
}

#endif
