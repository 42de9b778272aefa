/* The NTT at the CPU's whole VLEN, three stages to a pass. vsmul is NEON's sqrdmulh, so the Barrett
 * tables, bounds and reduction schedule are those of arch/neon/ntt_impl.h. Vectors of unknown
 * length cannot be array elements, hence the macros on row0 to row7. */
#ifndef TERCEL_ARCH_RVV_NTT_IMPL_H
#define TERCEL_ARCH_RVV_NTT_IMPL_H

#include "arch/contract.h"
#include "arch/barrett_schedule.h"

#define QUOTIENTS 1024 /* from a twiddle to its quotient, in the table */

#define LESS_MULTIPLE_OF_Q(value, a, quotient) \
    __riscv_vnmsac(value, Q, __riscv_vsmul(a, quotient, __RISCV_VXRM_RNU, vl), vl)
#define REDUCE(a) ((a) = LESS_MULTIPLE_OF_Q(a, a, BARRETT_QUOTIENT_OF_ONE))
#define MULTIPLY(a, w, quotient) ((a) = LESS_MULTIPLE_OF_Q(__riscv_vmul(a, w, vl), a, quotient))

/* TWIDDLE(b, offset) is the scalar or vector for block b of the pass's tree of seven. */
#define BUTTERFLY(x, y, b, TWIDDLE) \
    do { \
        if (!inverse) { \
            MULTIPLY(y, TWIDDLE(b, 0), TWIDDLE(b, QUOTIENTS)); \
        } \
        const vint16m1_t difference = __riscv_vsub(x, y, vl); \
        (x) = __riscv_vadd(x, y, vl); \
        (y) = difference; \
        if (inverse) { \
            MULTIPLY(y, TWIDDLE(b, 0), TWIDDLE(b, QUOTIENTS)); \
            REDUCE(x); \
        } \
    } while (0)

#define STAGE(depth, TWIDDLE, x0, y0, x1, y1, x2, y2, x3, y3) \
    if (stage == (depth)) { \
        if (!inverse && NTT_FORWARD_REDUCTIONS & blocks << (depth)) { \
            REDUCE(x0), REDUCE(x1), REDUCE(x2), REDUCE(x3); \
        } \
        BUTTERFLY(x0, y0, 4 >> (2 - (depth)), TWIDDLE); \
        BUTTERFLY(x1, y1, 5 >> (2 - (depth)), TWIDDLE); \
        BUTTERFLY(x2, y2, 6 >> (2 - (depth)), TWIDDLE); \
        BUTTERFLY(x3, y3, 7 >> (2 - (depth)), TWIDDLE); \
    }

#define THREE_STAGES(TWIDDLE) \
    UNROLL for (unsigned step = 0; step < 3; step++) { \
        const unsigned stage = inverse ? 2 - step : step; \
        STAGE(0, TWIDDLE, row0, row4, row1, row5, row2, row6, row3, row7) \
        STAGE(1, TWIDDLE, row0, row2, row1, row3, row4, row6, row5, row7) \
        STAGE(2, TWIDDLE, row0, row1, row2, row3, row4, row5, row6, row7) \
    }

#define EACH_OF_EIGHT(f) f(0) f(1) f(2) f(3) f(4) f(5) f(6) f(7)

/* Block b of the tree under block t is block (t - 1) LEVEL(b) + b of the table. */
#define LEVEL(b) ((size_t)((b) >= 4 ? 4 : (b) >= 2 ? 2 : 1))
#define SCALAR_TWIDDLE(b, offset) table[(t - 1) * LEVEL(b) + (b) + (offset)]

FORCE_INLINE void ntt_one_stage(int16_t *a, size_t n, size_t blocks, const int16_t *table,
                                bool inverse) {
    const size_t half = n / blocks / 2;
    for (size_t t = blocks; t < 2 * blocks; t++, a += half) {
        for (size_t left = half, vl; left > 0; left -= vl, a += vl) {
            vl = __riscv_vsetvl_e16m1(left);
            vint16m1_t x = __riscv_vle16_v_i16m1(a, vl), y = __riscv_vle16_v_i16m1(a + half, vl);
            if (!inverse && NTT_FORWARD_REDUCTIONS & blocks) {
                REDUCE(x);
            }
            BUTTERFLY(x, y, 1, SCALAR_TWIDDLE);
            __riscv_vse16(a, x, vl);
            __riscv_vse16(a + half, y, vl);
        }
    }
}

FORCE_INLINE void ntt_strided_pass(int16_t *a, size_t n, size_t stride, const int16_t *table,
                                   bool inverse) {
    const size_t blocks = n / stride / 8, vl = min_size(stride, __riscv_vsetvlmax_e16m1());
    for (size_t t = blocks; t < 2 * blocks; t++, a += 7 * stride) {
        for (const int16_t *end = a + stride; a != end; a += vl) {
#define LOAD(i) vint16m1_t row##i = __riscv_vle16_v_i16m1(a + (i) * stride, vl);
#define STORE(i) __riscv_vse16(a + (i) * stride, row##i, vl);
            EACH_OF_EIGHT(LOAD)
            THREE_STAGES(SCALAR_TWIDDLE)
            EACH_OF_EIGHT(STORE)
#undef LOAD
#undef STORE
        }
    }
}

/* The last three stages: a segment load gives each lane a block of eight values. */
FORCE_INLINE void ntt_last_pass(int16_t *a, size_t n, const int16_t *table, bool inverse) {
    const size_t blocks = n / 8, vl = min_size(blocks, __riscv_vsetvlmax_e16m1());
    for (size_t t = blocks; t < 2 * blocks; t += vl, a += 8 * vl) {
        const vint16m1x8_t columns = __riscv_vlseg8e16_v_i16m1x8(a, vl);
#define COLUMN(i) vint16m1_t row##i = __riscv_vget_i16m1(columns, i);
#define VECTOR_TWIDDLE(b, offset) \
    __riscv_vlse16_v_i16m1(&SCALAR_TWIDDLE(b, offset), (ptrdiff_t)(LEVEL(b) * sizeof *table), vl)
        EACH_OF_EIGHT(COLUMN)
        THREE_STAGES(VECTOR_TWIDDLE)
#undef COLUMN
#undef VECTOR_TWIDDLE
        __riscv_vsseg8e16(
            a, __riscv_vcreate_v_i16m1x8(row0, row1, row2, row3, row4, row5, row6, row7), vl);
    }
}

/* Nine stages make three passes. n = 1024 has one stage above them; n = 256 has two above six. */
KERNEL void ntt(int16_t *a, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    for (size_t blocks = 1; blocks < (size_t)1 << logn % 3; blocks *= 2) {
        ntt_one_stage(a, n, blocks, tercel_barrett_twiddles, false);
    }
    ntt_strided_pass(a, n, 64, tercel_barrett_twiddles, false);
    ntt_strided_pass(a, n, 8, tercel_barrett_twiddles, false);
    ntt_last_pass(a, n, tercel_barrett_twiddles, false);
}

KERNEL void inverse_ntt(int16_t *a, unsigned logn) {
    _Static_assert(NTT_INVERSE_REDUCTIONS == 0x3FF, "every sum is reduced");
    const size_t n = (size_t)1 << logn;
    ntt_last_pass(a, n, tercel_inverse_barrett_twiddles, true);
    ntt_strided_pass(a, n, 8, tercel_inverse_barrett_twiddles, true);
    ntt_strided_pass(a, n, 64, tercel_inverse_barrett_twiddles, true);
    for (size_t blocks = ((size_t)1 << logn % 3) / 2; blocks > 0; blocks /= 2) {
        ntt_one_stage(a, n, blocks, tercel_inverse_barrett_twiddles, true);
    }
}

#undef QUOTIENTS
#undef REDUCE
#undef MULTIPLY
#undef BUTTERFLY
#undef STAGE
#undef LEVEL

#endif
