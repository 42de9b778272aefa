/* The integer kernels of ntru/fresh_kernels.h. */
#ifndef TERCEL_NTRU_FRESH_INTEGERS_IMPL_H
#define TERCEL_NTRU_FRESH_INTEGERS_IMPL_H

#include "ntru/fresh_kernels.h"
#include "ntru/integer_kernels_impl.h"

#define FRESH_WIDTH (NTRU_BLOCK * VQ_LANES) /* coefficients in a block */
#define FRESH_TERMS (VQ_LANES == 1 ? 2 : 4) /* ntru_convolve_block takes a multiple of these */
_Static_assert(FRESH_WIDTH <= FRESH_BLOCK, "arrays have room for a block");

static uint32_t fresh_draw_from_words(int16_t *out, const int16_t *words, size_t count,
                                      const uint64_t *thresholds, size_t len, int16_t bump) {
    vw squares = vw_splat(0);
    for (size_t i = 0; i < count; i += NTRU_BLOCK * VS_LANES) {
        vs value[NTRU_BLOCK], size[NTRU_BLOCK];
        NTRU_EACH(v, NTRU_BLOCK) {
            const vs word = vs_load(words + i + v * VS_LANES);
            value[v] = vs_sub(vs_and(word, vs_splat(INT16_MAX)), vs_splat(bump));
            size[v] = vs_splat(0);
        }
        for (size_t j = 0; j < len; j++) {
            const vs threshold = vs_splat((int16_t)(thresholds[j] >> 48));
            NTRU_EACH(v, NTRU_BLOCK) {
                size[v] = vs_sub(size[v], vs_shift_right(vs_sub(value[v], threshold), 15));
            }
        }
        NTRU_EACH(v, NTRU_BLOCK) {
            const vs negative = vs_shift_right(vs_load(words + i + v * VS_LANES), 15);
            vs_store(out + i + v * VS_LANES, vs_sub(vs_xor(size[v], negative), negative));
            squares += vs_dot(size[v], size[v]);
        }
    }
    uint32_t lanes[VW_LANES], sum = 0;
    vw_store(lanes, squares);
    for (size_t i = 0; i < VW_LANES; i++) {
        sum += lanes[i];
    }
    return sum;
}

#ifndef OWN_ntru_convolve_block
FORCE_INLINE void ntru_convolve_block(vq products[4], const int32_t *scalars, const int32_t *b,
                                      size_t terms, size_t stride) {
    for (size_t done = 0; done < terms; done += 2) {
        NTRU_EACH(j, 2) {
            NTRU_EACH(v, NTRU_BLOCK) {
                products[v] = vq_add_product(products[v], b + v * VQ_LANES, scalars[done + j]);
            }
            b -= stride;
        }
    }
}
#endif

FORCE_INLINE vw fresh_load(const int32_t *in) { return vw_load((const uint32_t *)in); }
FORCE_INLINE void fresh_store(int32_t *out, vw a) { vw_store((uint32_t *)out, a); }

/* For n of a block or more. Each limb of b is laid out as (-b, b), so that x^j b is consecutive. */
FORCE_INLINE void fresh_multiply_rows(const limb_columns *columns, const bigpoly *a,
                                      const bigpoly *b, int32_t *rows, size_t stride) {
    const size_t n = b->n, terms = a->n, a_len = a->len, b_len = b->len;
    for (size_t l = 0; l < b_len; l++) {
        for (size_t i = 0; i < n; i += VW_LANES) {
            const vw limbs = fresh_load(b->limbs + l * n + i);
            fresh_store(rows + 2 * l * n + i, vw_splat(0) - limbs);
            fresh_store(rows + 2 * l * n + n + i, limbs);
        }
    }
    uint64_t *sums = columns->sums;
    for (size_t l = columns->first; l < columns->first + columns->count; l++) {
        const size_t start = l < b_len ? 0 : l - b_len + 1, end = min_size(l + 1, a_len);
        REPORT_PROGRESS();
        for (size_t i = 0; i < n; i += FRESH_WIDTH, sums += FRESH_WIDTH) {
            vq products[NTRU_BLOCK];
            NTRU_EACH(v, NTRU_BLOCK) { products[v] = vq_load(sums + v * VQ_LANES); }
            for (size_t k = start; k < end; k++) {
                ntru_convolve_block(products, a->limbs + k * terms,
                                    rows + (2 * (l - k) + 1) * n + i, terms, stride);
            }
            NTRU_EACH(v, NTRU_BLOCK) { vq_store(sums + v * VQ_LANES, products[v]); }
        }
    }
}

/* out = x^shift b, for shift < n, followed by a block of zeros. */
FORCE_INLINE void fresh_rotate(int32_t *out, const bigpoly *b, size_t shift) {
    static const uint32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const size_t n = b->n, total = n * b->len;
    const int32_t *in = b->limbs - shift;
    for (size_t at = 0; at < total; at += VW_LANES) {
        const vw place = (vw_load(lane_numbers) + (uint32_t)at) & (uint32_t)(n - 1);
        const vw wraps = vw_less(place, vw_splat((uint32_t)shift));
        fresh_store(out + at, (fresh_load(in + at) & ~wraps) - (fresh_load(in + at + n) & wraps));
    }
    NTRU_EACH(v, FRESH_WIDTH / VW_LANES) { fresh_store(out + total + v * VW_LANES, vw_splat(0)); }
}

/* For smaller n, a block holds several limbs. Each coefficient of a, as an integer, multiplies one
 * rotation of b, which has zeros on both sides. */
FORCE_INLINE void fresh_multiply_flat(const limb_columns *columns, const bigpoly *a,
                                      const bigpoly *b, int32_t *scratch) {
    const unsigned logn = columns->logn;
    const size_t n = b->n, total = n * b->len, a_len = a->len;
    const size_t first = columns->first * n, last = first + columns->count * n;
    int32_t *rotated = scratch + 3 * FRESH_WIDTH, *integer = rotated + total + FRESH_WIDTH;
    memset(scratch, 0, 3 * FRESH_WIDTH * sizeof *scratch);
    memset(integer + a_len, 0, FRESH_TERMS * sizeof *integer);
    for (size_t j = 0; j < a->n; j++) {
        REPORT_PROGRESS();
        fresh_rotate(rotated, b, a->n == n ? j : 2 * j);
        for (size_t k = 0; k < a_len; k++) {
            integer[k] = a->limbs[k * a->n + j];
        }
        uint64_t *sums = columns->sums;
        for (size_t at = first; at < last; at += FRESH_WIDTH, sums += FRESH_WIDTH) {
            const size_t start = at < total ? 0 : ((at - total) >> logn) + 1;
            const size_t end = min_size(a_len, (at + FRESH_WIDTH) >> logn);
            if (start < end) {
                vq products[NTRU_BLOCK];
                NTRU_EACH(v, NTRU_BLOCK) { products[v] = vq_load(sums + v * VQ_LANES); }
                ntru_convolve_block(products, integer + start, rotated + at - start * n,
                                    ROUND_UP(end - start, FRESH_TERMS), n);
                NTRU_EACH(v, NTRU_BLOCK) { vq_store(sums + v * VQ_LANES, products[v]); }
            }
        }
    }
}

static void fresh_add_product(const limb_columns *columns, const bigpoly *a, const bigpoly *b,
                              int32_t *scratch) {
    if (b->n < FRESH_WIDTH) {
        fresh_multiply_flat(columns, a, b, scratch);
    } else if (a->n == b->n) {
        fresh_multiply_rows(columns, a, b, scratch, 1);
    } else {
        fresh_multiply_rows(columns, a, b, scratch, 2);
    }
}

/* Carries are signed. Sums have 2^63 added and carries 2^35, so that unsigned shifts do. With fewer
 * coefficients than lanes, the extra lanes hold nothing of use, and the next limb replaces them. */
static void fresh_carry(const bigpoly *out, const uint64_t *sums, bool is_fraction) {
    const uint64_t half = (uint64_t)1 << (FRESH_LIMB_BITS - 1), sum_bias = (uint64_t)1 << 63;
    const uint64_t carry_bias = sum_bias >> FRESH_LIMB_BITS, bias = sum_bias - carry_bias + half;
    const size_t n = out->n, top = (out->len - 1) * n;
    for (size_t i = 0; i < n; i += VQ_LANES) {
        const uint64_t *in = sums + i + (is_fraction ? n : 0);
        vq carry = vq_splat(carry_bias);
        if (is_fraction) {
            carry = (vq_load(sums + i) + (sum_bias + half)) >> FRESH_LIMB_BITS;
        }
        for (size_t at = 0; at < top; at += n) {
            const vq sum = (vq_load(in + at) + bias) + carry;
            vq_store_i32(out->limbs + i + at, (sum & (2 * half - 1)) - half);
            carry = sum >> FRESH_LIMB_BITS;
        }
        vq sum = (vq_load(in + top) + bias) + carry;
        sum = is_fraction ? sum & (2 * half - 1) : sum + (vq_load(in + top + n) << FRESH_LIMB_BITS);
        vq_store_i32(out->limbs + i + top, sum - half);
    }
}

#endif
