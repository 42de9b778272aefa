/* The integer kernels of math/ntru/table.h, one coefficient to a 64-bit lane. */
#ifndef TERCEL_MATH_NTRU_INTEGER_KERNELS_H
#define TERCEL_MATH_NTRU_INTEGER_KERNELS_H

#include "math/ntru/table.h"

#define NTRU_BLOCK ((size_t)4) /* vectors that share one broadcast value */
#define NTRU_EACH(v, count) UNROLL for (size_t v = 0; (v) < (count); (v)++)

#ifndef ntru_count_above
static void ntru_count_above(uint64_t *values, size_t count, const uint64_t *thresholds,
                             size_t len) {
    for (size_t i = 0; i < count; i += NTRU_BLOCK * VQ_LANES) {
        vq value[NTRU_BLOCK], above[NTRU_BLOCK];
        NTRU_EACH(v, NTRU_BLOCK) {
            value[v] = vq_load(values + i + v * VQ_LANES);
            above[v] = vq_splat(0);
        }
        for (size_t j = 0; j < len; j++) {
            const vq threshold = vq_splat(thresholds[j]);
            NTRU_EACH(v, NTRU_BLOCK) { above[v] += (value[v] - threshold) >> 63; }
        }
        NTRU_EACH(v, NTRU_BLOCK) { vq_store(values + i + v * VQ_LANES, above[v]); }
    }
}
#endif

/* Stores the first n lanes, or all of them. */
ALWAYS_INLINE void ntru_store_limbs(int32_t *out, vq limbs, size_t n) {
    if (n >= VQ_LANES) {
        vq_store_i32(out, limbs);
    } else {
        int32_t lanes[VQ_LANES];
        vq_store_i32(lanes, limbs);
        COPY_FIXED(out, lanes, n * sizeof(int32_t));
    }
}

#ifndef ntru_multiply_add
/* multiply_add for the coefficients in `width` vectors, from number `first` on. */
ALWAYS_INLINE void ntru_multiply_columns(const bigpoly *sum, const bigpoly *a,
                                         const bigpoly_rotations *b, size_t shift, size_t n,
                                         size_t stride, size_t b_len, size_t first, size_t width) {
    const size_t skipped = shift / BIGPOLY_LIMB_BITS;
    const unsigned offset = shift % BIGPOLY_LIMB_BITS;
    const size_t terms = n / stride, a_len = a->len, len = sum->len - skipped;
    const int32_t *a_limbs = a->limbs, *b_limbs = b->limbs + n + first;
    int32_t *out = sum->limbs + skipped * n + first;
    vq carry[NTRU_BLOCK], product[NTRU_BLOCK];

    NTRU_EACH(v, width) { carry[v] = vq_splat(0); }
    for (size_t l = 0; l < len; l++, out += n) {
        NTRU_EACH(v, width) { product[v] = vq_splat(0); }
        for (size_t lb = l < a_len ? 0 : l - a_len + 1; lb < b_len && lb <= l; lb++) {
            const int32_t *scalars = a_limbs + (l - lb) * terms;
            const int32_t *rotation = b_limbs + 2 * lb * n;
            for (size_t j = 0; j < terms; j++, rotation -= stride) {
                NTRU_EACH(v, width) {
                    product[v] = vq_add_product(product[v], rotation + v * VQ_LANES, scalars[j]);
                }
            }
        }
        /* The product's low 25 bits are shifted into this limb, and the rest into the carry. */
        NTRU_EACH(v, width) {
            const vq high = vq_shift_signed(product[v], BIGPOLY_LIMB_BITS) << offset;
            const vq low = (product[v] & BIGPOLY_LIMB_MASK) << offset;
            const vq limb = vq_load_i32(out + v * VQ_LANES) + low + carry[v];
            carry[v] = vq_shift_signed(limb, BIGPOLY_LIMB_BITS) + high;
            ntru_store_limbs(
                out + v * VQ_LANES,
                l + 1 < len ? limb & BIGPOLY_LIMB_MASK : limb + (high << BIGPOLY_LIMB_BITS), n);
        }
    }
}

static void ntru_multiply_add(const bigpoly *sum, const bigpoly *a, const bigpoly_rotations *b,
                              size_t shift) {
    const size_t n = sum->n, stride = a->n == n ? 1 : 2;
    const size_t width = n >= NTRU_BLOCK * VQ_LANES ? NTRU_BLOCK : 1;
    for (size_t first = 0; first < n; first += width * VQ_LANES) {
        if (width == NTRU_BLOCK) {
            ntru_multiply_columns(sum, a, b, shift, n, stride, b->len, first, NTRU_BLOCK);
        } else {
            ntru_multiply_columns(sum, a, b, shift, n, stride, b->len, first, 1);
        }
    }
}
#endif

#endif
