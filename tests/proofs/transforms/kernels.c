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

BACKEND_END

#include "arch/barrett_table.c"
#include "arch/simd128/quotients_table.c"
#include "arch/softfloat/small_ntt_table.c"
#include "ring/ntt_table.c"
