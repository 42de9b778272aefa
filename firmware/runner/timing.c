/* Decodes as much of ARMv7E-M as timing needs. The groups are those of the architecture manual. */
#include "timing.h"

enum { SP = 13, PC = 15 };

/* The pipeline refill, by where a branch finds its target. */
enum { REFILL_IMMEDIATE = 1, REFILL_REGISTER = 2, REFILL_LOADED = 3 };

enum { DIVIDE_WORST_CASE = 12 };

static unsigned field(unsigned word, unsigned low, unsigned count) {
    return (word >> low) & ((1U << count) - 1);
}

static void writes(m4_instruction *op, unsigned reg) { op->writes |= (uint16_t)(1U << reg); }

static void single(m4_instruction *op, bool load, unsigned width, unsigned target, unsigned base,
                   unsigned index) {
    op->kind = load ? M4_LOAD : M4_STORE;
    op->width = (uint8_t)width;
    op->base = (uint8_t)base;
    op->index = (uint8_t)index;
    /* The write buffer hides the data phase of a store with an immediate offset. */
    op->cycles = load || index != M4_NO_REGISTER ? 2 : 1;
    if (load) {
        writes(op, target);
        op->refill = target == PC ? REFILL_LOADED : 0;
    }
}

static void multiple(m4_instruction *op, unsigned base, unsigned words, bool loads_pc) {
    op->kind = M4_MULTIPLE;
    op->base = (uint8_t)base;
    op->cycles = (uint8_t)(1 + words);
    op->refill = loads_pc ? REFILL_REGISTER : 0;
}

static unsigned count_bits(unsigned set) { return (unsigned)__builtin_popcount(set); }

static void decode_narrow_miscellaneous(m4_instruction *op, unsigned code) {
    if ((code & 0x0500) == 0x0100) { /* CBZ, CBNZ */
        op->refill = REFILL_IMMEDIATE;
    } else if ((code & 0x0600) == 0x0400) { /* PUSH, POP */
        multiple(op, SP, count_bits(code & 0x1FF), (code & 0x0900) == 0x0900);
    } else if ((code & 0x0700) == 0x0200) { /* extension, reversal */
        writes(op, code & 7);
    } else if ((code & 0x0F00) == 0) { /* ADD, SUB SP */
        writes(op, SP);
    } else if ((code & 0x0F00) == 0x0F00 && (code & 15) != 0) {
        op->kind = M4_IF_THEN;
        op->conditions = (uint8_t)(4 - __builtin_ctz(code));
    } else if (code == 0xBF30) {
        op->kind = M4_SLEEP;
    }
}

static void decode_narrow_data(m4_instruction *op, unsigned code) {
    if (code < 0x2000) {
        writes(op, code & 7);
    } else if (code < 0x4000) {
        if (field(code, 11, 2) != 1) { /* not CMP */
            writes(op, field(code, 8, 3));
        }
    } else if (code < 0x4400) {
        unsigned opcode = field(code, 6, 4);
        if (opcode != 8 && opcode != 10 && opcode != 11) { /* not TST, CMP, CMN */
            writes(op, code & 7);
        }
    } else if (field(code, 8, 2) == 3) { /* BX, BLX */
        op->refill = REFILL_REGISTER;
    } else if (field(code, 8, 2) != 1) { /* ADD, MOV with high registers */
        unsigned target = (code & 7) | field(code, 7, 1) << 3;
        writes(op, target);
        op->refill = target == PC ? REFILL_REGISTER : 0;
    }
}

static void decode_narrow(m4_instruction *op, unsigned code) {
    static const uint8_t register_offset_width[8] = {4, 2, 1, 1, 4, 2, 1, 2};
    bool load = field(code, 11, 1);
    unsigned base = field(code, 3, 3);
    if (code < 0x4800) {
        decode_narrow_data(op, code);
    } else if (code < 0x5000) {
        single(op, true, 4, field(code, 8, 3), PC, M4_NO_REGISTER);
    } else if (code < 0x6000) {
        unsigned opcode = field(code, 9, 3);
        single(op, opcode >= 3, register_offset_width[opcode], code & 7, base, field(code, 6, 3));
    } else if (code < 0x9000) {
        unsigned width = code < 0x7000 ? 4 : code < 0x8000 ? 1 : 2;
        single(op, load, width, code & 7, base, M4_NO_REGISTER);
        op->offset = (uint8_t)(field(code, 6, 5) * width & 3);
    } else if (code < 0xA000) {
        single(op, load, 4, field(code, 8, 3), SP, M4_NO_REGISTER);
    } else if (code < 0xB000) { /* ADR, ADD from SP */
        writes(op, field(code, 8, 3));
    } else if (code < 0xC000) {
        decode_narrow_miscellaneous(op, code);
    } else if (code < 0xD000) {
        multiple(op, field(code, 8, 3), count_bits(code & 0xFF), false);
    } else {
        op->refill = REFILL_IMMEDIATE;
    }
}

static void decode_wide_single(m4_instruction *op, unsigned first, unsigned second) {
    unsigned base = first & 15;
    bool long_offset = field(first, 7, 1) || base == PC;
    bool indexed = !long_offset && !field(second, 11, 1);
    single(op, field(first, 4, 1), 1U << field(first, 5, 2), second >> 12, base,
           indexed ? second & 15 : M4_NO_REGISTER);
    if (indexed) {
        op->index_shift = (uint8_t)field(second, 4, 2);
    } else if (long_offset || field(second, 10, 1)) { /* not post-indexed */
        bool up = long_offset || field(second, 9, 1);
        op->offset = (uint8_t)((up ? second : 0 - second) & 3);
    }
}

static void decode_wide_dual(m4_instruction *op, unsigned first, unsigned second) {
    if (first & 0x0120) { /* LDRD, STRD */
        multiple(op, first & 15, 2, false);
    } else if ((first & 0xFFF0) == 0xE8D0 && field(second, 5, 3) == 0) { /* TBB, TBH */
        single(op, true, 1, PC, first & 15, second & 15);
    } else { /* exclusive access */
        multiple(op, first & 15, 1, false);
    }
}

static void decode_wide_floating_point(m4_instruction *op, unsigned first, unsigned second) {
    if ((first & 0x0FE0) == 0x0C40) { /* VMOV of two core registers */
        op->cycles = 2;
    } else if ((first & 0x0F20) == 0x0D00) { /* VLDR, VSTR */
        multiple(op, first & 15, 1 + field(second, 8, 1), false);
    } else if ((first & 0x0E00) == 0x0C00) { /* VLDM, VSTM */
        multiple(op, first & 15, second & 0xFF, false);
    } else if (!field(second, 4, 1)) {
        unsigned opcode = first & 0xB0;
        bool root = (first & 0xBF) == 0xB1 && field(second, 6, 2) == 3;
        bool accumulates = opcode <= 0x10 || opcode == 0x90 || opcode == 0xA0;
        op->cycles = opcode == 0x80 || root ? 14 : accumulates ? 3 : 1;
    }
}

static void decode_wide(m4_instruction *op, unsigned first, unsigned second) {
    if ((first & 0xFE40) == 0xE800) {
        multiple(op, first & 15, count_bits(second), field(first, 4, 1) && (second >> PC));
    } else if ((first & 0xFE40) == 0xE840) {
        decode_wide_dual(op, first, second);
    } else if ((first & 0xEC00) == 0xEC00) {
        decode_wide_floating_point(op, first, second);
    } else if ((first & 0xFE00) == 0xF800) {
        decode_wide_single(op, first, second);
    } else if ((first & 0xF800) == 0xF000 && (second & 0x8000)) {
        bool control = (second & 0x5000) == 0 && field(first, 7, 3) == 7;
        op->refill = control ? 0 : REFILL_IMMEDIATE;
        op->cycles = control && (first & 0x70) != 0x20 ? 2 : 1; /* MSR, MRS, barriers */
        op->kind = first == 0xF3AF && second == 0x8003 ? M4_SLEEP : M4_PLAIN;
    } else if ((first & 0xFFD0) == 0xFB90) {
        op->kind = M4_DIVIDE;
        op->cycles = DIVIDE_WORST_CASE;
        op->base = first & 15;
        op->index = second & 15;
    } else {
        if (field(second, 8, 4) != PC) { /* not a comparison */
            writes(op, field(second, 8, 4));
        }
        if ((first & 0xFF80) == 0xFB80) { /* long multiplication */
            writes(op, second >> 12);
        }
    }
}

m4_instruction m4_decode(uint16_t first, uint16_t second) {
    m4_instruction op = {.cycles = 1, .base = M4_NO_REGISTER, .index = M4_NO_REGISTER};
    op.bytes = first >= 0xE800 ? 4 : 2;
    if (op.bytes == 4) {
        decode_wide(&op, first, second);
    } else {
        decode_narrow(&op, first);
    }
    return op;
}
