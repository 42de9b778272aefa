/* The kernels that only fresh keys need. As in ntru/kernels.h, sizes are public and data secret. */
#ifndef TERCEL_NTRU_FRESH_KERNELS_H
#define TERCEL_NTRU_FRESH_KERNELS_H

#include "ntru/kernels.h"

/* A bigpoly here has limbs of this many bits in [-2^27, 2^27), and an integer's top limb is any
 * int32. Products of such limbs have mean zero, so a column's sum stays far within 64 bits. */
#define FRESH_LIMB_BITS 28

/* The most coefficients that a kernel takes at a time, on any back end. */
#define FRESH_BLOCK 32

/* Limb first + l of coefficient i, before any carry, is sums[l n + i], for l < count. The array's
 * length is rounded up to FRESH_BLOCK. */
typedef struct {
    uint64_t *sums;
    unsigned logn;
    size_t first, count;
} limb_columns;

/* The int32_t that add_product needs as scratch. */
static inline size_t product_scratch_len(const bigpoly *a, const bigpoly *b) {
    const size_t flat = b->n * b->len + a->len + 5 * (size_t)FRESH_BLOCK;
    return b->n > 2 && 2 * b->n * b->len > flat ? 2 * b->n * b->len : flat;
}

typedef struct {
    /* A word is a sign, in its top bit, and 15 bits. Writes the number of thresholds whose top 15
     * bits plus `bump` are above those, with that sign, and returns the sum of the squares. */
    uint32_t (*draw_from_words)(int16_t *out, const int16_t *words, size_t count,
                                const uint64_t *thresholds, size_t len, int16_t bump);

    /* Adds a(x^s) b to the columns, where s = b->n / a->n is 1 or 2. It reads up to 64 bytes on
     * either side of b, and ignores them. */
    void (*add_product)(const limb_columns *columns, const bigpoly *a, const bigpoly *b,
                        int32_t *scratch);
    /* Carries out->len + 1 columns. An integer takes the last into its top limb. A fraction drops
     * the first, which lacks the carries from below, and whatever leaves its top limb. */
    void (*carry)(const bigpoly *out, const uint64_t *sums, bool is_fraction);

    /* The n values of a fraction of two limbs. */
    void (*from_fraction)(f64 *out, const int32_t *limbs, size_t n);
    /* a = a - round(a), for |a| < 2^51. */
    void (*keep_fractions)(f64 *a, size_t n);

    /* These take transformed polynomials of m slots. With w = f f* + g g*, they give:
     * the norm a(x) a(-x), in m / 2 slots; */
    void (*slot_norm)(f64 *out, const f64 *a, size_t m);
    /* a = below(x^2) a(-x); */
    void (*slot_lift)(f64 *a, const f64 *below, size_t m);
    /* Babai's quotient below(x^2) (f g)(-x) + q g* / (f w); */
    void (*slot_quotient)(f64 *out, const f64 *below, const f64 *f, const f64 *g, size_t m);
    /* from what is left of that quotient, F = a f - q g* / w; */
    void (*slot_reduced_F)(f64 *a, const f64 *f, const f64 *g, size_t m);
    /* and from F, G = (q + a g) / f. */
    void (*slot_G)(f64 *a, const f64 *f, const f64 *g, size_t m);
} fresh_kernels;

extern const fresh_kernels *const tercel_fresh_kernels_list[BACKEND_COUNT];

static inline const fresh_kernels *fresh_kernels_of(const tercel_backend *backend) {
    return tercel_fresh_kernels_list[backend->index];
}

#endif
