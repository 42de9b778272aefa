/* The integer kernels of ntru/kernels.h, one coefficient to a 64-bit lane. */
#ifndef TERCEL_NTRU_INTEGER_KERNELS_IMPL_H
#define TERCEL_NTRU_INTEGER_KERNELS_IMPL_H

#include "arch/contract.h"
#include "ntru/kernels.h"

#define NTRU_BLOCK ((size_t)4) /* vectors that share one broadcast value */
#define NTRU_EACH(v, count) UNROLL for (size_t v = 0; (v) < (count); (v)++)

#ifndef OWN_ntru_count_above
KERNEL void ntru_count_above(uint64_t *values, size_t count, const uint64_t *thresholds,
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
FORCE_INLINE void ntru_store_limbs(int32_t *out, vq limbs, size_t n) {
    if (n >= VQ_LANES) {
        vq_store_i32(out, limbs);
    } else {
        int32_t lanes[VQ_LANES];
        vq_store_i32(lanes, limbs);
        COPY_FIXED(out, lanes, n * sizeof(int32_t));
    }
}

/* What the loops of multiply_add depend on. Short polynomials get a copy with constants here. */
typedef struct {
    size_t n, stride, b_len;
    size_t width; /* vectors of coefficients at a time */
    bool unrolled;
} ntru_shape;

/* products += the sum over j of scalars[j] x^(stride j) b. */
FORCE_INLINE void ntru_convolve(vq products[], const int32_t *scalars, const int32_t *b,
                                ntru_shape shape) {
    const size_t terms = shape.n / shape.stride, batch = shape.unrolled ? terms : 2;
#ifdef OWN_ntru_convolve_block
    if (!shape.unrolled && shape.width == NTRU_BLOCK) {
        ntru_convolve_block(products, scalars, b, terms, shape.stride);
        return;
    }
#endif
    for (size_t done = 0; done < terms; done += batch) {
        NTRU_EACH(j, batch) {
            const int32_t *rotated = b - shape.stride * (done + j);
            NTRU_EACH(v, shape.width) {
                products[v] =
                    vq_add_product(products[v], rotated + v * VQ_LANES, scalars[done + j]);
            }
        }
    }
}

/* Products and carries are signed. They are kept with 2^63 added, so that unsigned shifts do. */
FORCE_INLINE void ntru_multiply_columns(int32_t *restrict sum, size_t len,
                                        const int32_t *restrict a, size_t a_len,
                                        const int32_t *restrict b, unsigned offset,
                                        ntru_shape shape) {
    const size_t n = shape.n;
    const uint64_t bias = (uint64_t)1 << 63, shifted_bias = bias >> BIGPOLY_LIMB_BITS;
    const uint64_t rebias = bias - shifted_bias - (shifted_bias << offset);
    vq carries[NTRU_BLOCK], products[NTRU_BLOCK];

    NTRU_EACH(v, shape.width) { carries[v] = vq_splat(bias); }
    for (size_t l = 0; l < len; l++) {
        NTRU_EACH(v, shape.width) { products[v] = vq_splat(bias); }
        if (shape.b_len == 1) {
            if (l < a_len) {
                ntru_convolve(products, a + l * (n / shape.stride), b, shape);
            }
        } else {
            for (size_t i = l < a_len ? 0 : l - a_len + 1; i < min_size(l + 1, shape.b_len); i++) {
                ntru_convolve(products, a + (l - i) * (n / shape.stride), b + 2 * i * n, shape);
            }
        }
        /* A product's low 25 bits are shifted into this limb, and the rest into the carry. */
        NTRU_EACH(v, shape.width) {
            int32_t *out = sum + l * n + v * VQ_LANES;
            const vq low = (products[v] & BIGPOLY_LIMB_MASK) << offset;
            const vq high = products[v] >> BIGPOLY_LIMB_BITS << offset;
            const vq limb = (vq_load_i32(out) + low) + carries[v];
            carries[v] = (limb >> BIGPOLY_LIMB_BITS) + (high + rebias);
            ntru_store_limbs(out, limb & BIGPOLY_LIMB_MASK, n);
        }
    }
    NTRU_EACH(v, shape.width) {
        int32_t *top = sum + (len - 1) * n + v * VQ_LANES;
        ntru_store_limbs(top, vq_load_i32(top) + (carries[v] << BIGPOLY_LIMB_BITS), n);
    }
}

FORCE_INLINE void ntru_multiply_shaped(const bigpoly *sum, const bigpoly *a,
                                       const bigpoly_rotations *b, size_t shift, ntru_shape shape) {
    const size_t skipped = shift / BIGPOLY_LIMB_BITS;
    for (size_t i = 0; i < shape.n; i += shape.width * VQ_LANES) {
        ntru_multiply_columns(sum->limbs + skipped * shape.n + i, sum->len - skipped, a->limbs,
                              a->len, b->limbs + shape.n + i, shift % BIGPOLY_LIMB_BITS, shape);
    }
}

/* For a constant n: the three uses are lifting, reducing and taking norms. */
FORCE_INLINE void ntru_multiply_short(const bigpoly *sum, const bigpoly *a,
                                      const bigpoly_rotations *b, size_t shift, size_t n) {
    const size_t width = n < VQ_LANES ? 1 : min_size(n / VQ_LANES, NTRU_BLOCK);
    if (n > 1 && a->n != n) {
        ntru_multiply_shaped(sum, a, b, shift, (ntru_shape){n, 2, b->len, width, true});
    } else if (n > 1 && b->len == 1) {
        ntru_multiply_shaped(sum, a, b, shift, (ntru_shape){n, 1, 1, width, true});
    } else {
        ntru_multiply_shaped(sum, a, b, shift, (ntru_shape){n, 1, b->len, width, true});
    }
}

#define NTRU_INTEGER_LIMBS 132 /* the longest factor that the solver has for the next function */

/* For an `a` of one coefficient, and n <= 2. The lanes hold consecutive limbs of the product, and
 * only the carries are serial. */
FORCE_INLINE void ntru_multiply_by_integer(const bigpoly *sum, const bigpoly *a,
                                           const bigpoly_rotations *b, size_t n) {
    const size_t count = n * b->len, total = n * sum->len;
    int32_t padded[2 * NTRU_INTEGER_LIMBS + 2 * VQ_LANES] = {0}, *packed = padded + VQ_LANES;
    for (size_t l = 0; l < b->len; l++) {
        COPY_FIXED(packed + l * n, b->limbs + 2 * l * n + n, n * sizeof *packed);
    }
    int64_t carries[2] = {0, 0};
    for (size_t at = 0; at < total; at += VQ_LANES) {
        vq products = vq_splat(0);
        const size_t end = min_size(a->len, (at + VQ_LANES) / n);
        for (size_t l = at < count ? 0 : (at - count) / n + 1; l < end; l++) {
            products = vq_add_product(products, packed + at - l * n, a->limbs[l]);
        }
        uint64_t lanes[VQ_LANES];
        vq_store(lanes, products);
        for (size_t i = at; i < min_size(at + VQ_LANES, total); i++) {
            const int64_t product = (int64_t)lanes[i - at];
            const int64_t limb = sum->limbs[i] + (product & BIGPOLY_LIMB_MASK) + carries[i % n];
            carries[i % n] = (limb >> BIGPOLY_LIMB_BITS) + (product >> BIGPOLY_LIMB_BITS);
            sum->limbs[i] = (int32_t)(limb & BIGPOLY_LIMB_MASK);
        }
    }
    for (size_t i = 0; i < n; i++) {
        int32_t *top = sum->limbs + total - n + i;
        *top = (int32_t)((uint32_t)*top + ((uint32_t)carries[i] << BIGPOLY_LIMB_BITS));
    }
}

static void ntru_multiply_add(const bigpoly *sum, const bigpoly *a, const bigpoly_rotations *b,
                              size_t shift) {
    const size_t n = sum->n, stride = a->n == n ? 1 : 2;
    /* The first test spares a one-lane back end the stack of that case, which the wipe must cover.
     */
    const bool by_integer =
        VQ_LANES > 1 && VQ_LANES > n && a->n == 1 && shift == 0 && b->len <= NTRU_INTEGER_LIMBS;
    if (by_integer && n == 1) {
        ntru_multiply_by_integer(sum, a, b, 1);
    } else if (by_integer) {
        ntru_multiply_by_integer(sum, a, b, 2);
    } else if (n == 1) {
        ntru_multiply_short(sum, a, b, shift, 1);
    } else if (n == 2) {
        ntru_multiply_short(sum, a, b, shift, 2);
    } else if (VQ_LANES > 1 && n == 4) {
        ntru_multiply_short(sum, a, b, shift, 4);
    } else if (VQ_LANES > 2 && n == 8) {
        ntru_multiply_short(sum, a, b, shift, 8);
    } else if (VQ_LANES > 4 && n == 16) {
        ntru_multiply_shaped(sum, a, b, shift, (ntru_shape){16, stride, b->len, 2, false});
    } else {
        ntru_multiply_shaped(sum, a, b, shift, (ntru_shape){n, stride, b->len, NTRU_BLOCK, false});
    }
}

#endif
