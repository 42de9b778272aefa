/* The transforms and the products of the back end with this MANIFEST, as the proofs call them. */
#include MANIFEST

#include "ring/ntt_impl.h"
#include "ring/pointwise_impl.h"

#define ROW ((size_t)32) /* a whole number of vectors on every back end */

void forward(int16_t *a, unsigned logn) { ntt(a, logn); }
void inverse(int16_t *a, unsigned logn) { inverse_ntt(a, logn); }

/* From two rows of operands, these write a third. */
void multiply(int16_t *a) { ring_multiply(a + 2 * ROW, a, a + ROW, ROW); }
void subtract(int16_t *a) { ring_subtract(a + 2 * ROW, a, a + ROW, ROW); }
void scale(int16_t *a) { ring_scale(a + 2 * ROW, a, a[ROW], ROW); }

void reduce(int16_t *a) {
    for (size_t i = 0; i < ROW; i += VS_LANES) {
        vs_store(a + 2 * ROW + i, vs_reduce(vs_load(a + i)));
    }
}

/* The four in turn, each on its own three rows. */
void each_product(int16_t *a, MAYBE_UNUSED unsigned argument) {
    multiply(a);
    subtract(a + 3 * ROW);
    scale(a + 6 * ROW);
    reduce(a + 9 * ROW);
}

#ifdef USES_FUSED_KERNELS
#include "ring/fused_impl.h"

/* The steps of measure_equation. A second operand follows the first. */
void s2_to_blocks(int16_t *a, unsigned logn) {
    forward_outer_of(a, a, (size_t)1 << logn, true);
    forward_middle(a, (size_t)1 << logn);
}

void key_to_blocks(int16_t *a, unsigned logn) {
    forward_outer(a, a, (size_t)1 << logn);
    forward_middle(a, (size_t)1 << logn);
}

void block_product(int16_t *a, unsigned logn) {
    multiply_blocks(a, a + (1 << logn), (size_t)1 << logn);
}

void value_product(int16_t *a, unsigned logn) {
    multiply_values(a, a + (1 << logn), (size_t)1 << logn);
}

void values_to_blocks(int16_t *a, unsigned logn) { inverse_last(a, (size_t)1 << logn); }

void blocks_to_coefficients(int16_t *a, unsigned logn) {
    const size_t n = (size_t)1 << logn;
    const last_twiddles last = last_twiddles_for(KEY_COEFFICIENTS, logn);
    inverse_middle(a, n);
    inverse_outer(a, n);
    for (size_t i = 0; i < n / 2; i += VS_LANES) {
        vs x = vs_load(a + i), y = vs_load(a + n / 2 + i);
        last_butterfly(&x, &y, &last);
        vs_store(a + i, x);
        vs_store(a + n / 2 + i, y);
    }
}

void point_difference(int16_t *a, MAYBE_UNUSED unsigned argument) {
    for (size_t i = 0; i < ROW; i += VS_LANES) {
        vs_store(a + i, subtract_from_point(a + i, vs_load(a + ROW + i)));
    }
}
#endif

BACKEND_END

#include "arch/avx2/fused_table.c"
#include "arch/barrett_table.c"
#include "arch/simd128/quotients_table.c"
#include "arch/softfloat/small_ntt_table.c"
#include "ring/ntt_table.c"
