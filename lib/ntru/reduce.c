/* k is far too long for a float, so it is found and subtracted 25 bits at a time, from the top. */
#include "ntru/reduce.h"

#include "ntru/reject.h"

#ifndef TERCEL_NO_KEYGEN

#define STEP_BITS 25
#define QUOTIENT_LIMIT UINT64_C(0x41DFFFFFFFC00000) /* 2^31 - 1 */

static int bits_below_window(size_t words) {
    return words > NTRU_TOP_WORDS ? (int)(NTRU_WORD_BITS * (words - NTRU_TOP_WORDS)) : 0;
}

/* out = FFT(the top words of a). A limit of 0 is no limit. */
static ntru_faults transform_top(const tercel_backend *backend, f64 *out, const bigpoly *a,
                                 unsigned logn, size_t words, f64 limit) {
    seeded_kernels_of(backend)->top_words(out, a, words);
    const ntru_faults faults = limit ? ntru_floats_below(out, a->n, limit) : 0;
    ntru_kernels_of(backend)->fft(out, logn);
    return faults;
}

/* (F, G) -= 2^shift k (f, g), with k = round(quotient / 2^exponent). Overwrites the quotient. */
static ntru_faults subtract_multiple(const tercel_backend *backend, const bigpoly FG[2],
                                     const bigpoly fg[2], f64 *quotient, int exponent, size_t shift,
                                     f64 *spare) {
    const size_t n = fg[0].n;
    const f64 limit = QUOTIENT_LIMIT + ((uint64_t)exponent << 52);
    const ntru_faults faults = ntru_floats_below(quotient, n, limit);
    const bigpoly k = {(int32_t *)spare, n, 1};
    ntru_kernels_of(backend)->round(k.limbs, quotient, n, exponent);

    tercel_arena reused = arena_over(quotient, ARENA_SIZE(n * sizeof *quotient));
    const bigpoly_rotations minus_k = tercel_bigpoly_rotations(&reused, &k, -1, -1);
    seeded_kernels_of(backend)->multiply_add(&FG[0], &fg[0], &minus_k, shift);
    seeded_kernels_of(backend)->multiply_add(&FG[1], &fg[1], &minus_k, shift);
    return faults;
}

size_t tercel_ntru_reduce(const tercel_backend *backend, const bigpoly FG[2], const bigpoly fg[2],
                          unsigned logn, const ntru_level *level, tercel_arena arena) {
    const ntru_kernels *kernels = ntru_kernels_of(backend);
    const size_t n = (size_t)1 << logn, m = n / 2;
    size_t shift = level->first_shift, words = level->large_words;

    f64 *f_hat = arena_take(&arena, n * sizeof(f64));
    f64 *g_hat = arena_take(&arena, n * sizeof(f64));
    f64 *weights = arena_take(&arena, m * sizeof(f64));
    f64 *quotient = arena_take(&arena, n * sizeof(f64));
    f64 *spare = shift == 0 ? f_hat : arena_take(&arena, n * sizeof(f64));

    ntru_faults faults =
        transform_top(backend, f_hat, &fg[0], logn, level->small_words, level->small_limit);
    faults |= transform_top(backend, g_hat, &fg[1], logn, level->small_words, level->small_limit);
    kernels->norms(weights, f_hat, m);
    kernels->norms(quotient, g_hat, m);
    kernels->add(weights, quotient, m);
    for (size_t i = 0; i < m; i++) {
        faults |= ntru_is_zero(weights[i]);
    }
    if (!ntru_no_fault(faults)) {
        return 0;
    }
    kernels->invert(weights, m);

    bigpoly live[2] = {FG[0], FG[1]};
    for (f64 limit = level->large_limit;; limit = 0) {
        faults |= transform_top(backend, quotient, &live[0], logn, words, limit);
        kernels->multiply(quotient, f_hat, m, true);
        faults |= transform_top(backend, spare, &live[1], logn, words, limit);
        kernels->multiply(spare, g_hat, m, true);
        kernels->add(quotient, spare, n);
        kernels->scale(quotient, weights, m);
        ntru_kernels_of(backend)->inverse_fft(quotient, logn);

        const int exponent =
            (int)shift + bits_below_window(level->small_words) - bits_below_window(words);
        faults |= subtract_multiple(backend, live, fg, quotient, exponent, shift, spare);

        /* Ten bits above 2^shift (f, g) are enough for what is left. */
        if (NTRU_WORD_BITS * (words - 1) >= shift + level->most_bits + 10) {
            words--;
        }
        while ((live[0].len - 1) * BIGPOLY_LIMB_BITS >= words * NTRU_WORD_BITS) {
            live[1].len = --live[0].len;
        }
        if (shift == 0) {
            break;
        }
        shift = shift > STEP_BITS ? shift - STEP_BITS : 0;
    }
    words = words < level->small_words ? words : level->small_words;
    return ntru_no_fault(faults) ? NTRU_WORD_BITS * words : 0;
}

#endif
