/* Candidates (f, g) are independent, so timing may show how many are dropped, and by which test. */
#include "scheme/keygen.h"

#include "math/ntru/reject.h"
#include "math/ntru/solve.h"
#include "scheme/keygen_draw.h"

#ifndef TERCEL_NO_KEYGEN

/* At least one candidate in 40 is kept, so this many all fail with probability below 2^-140. */
#define MAX_CANDIDATES 4096

#define MAX_SQUARED_NORM 16822 /* 1.17^2 q */

/* The bound on the squared norm of the second Gram-Schmidt vector, over q^2, as doubles. */
#define FALCON_ORTHOGONAL_LIMIT UINT64_C(0x3F1D33692D6EEF1C) /* 16822.4121 / q^2 */
#define FN_DSA_ORTHOGONAL_LIMIT UINT64_C(0x3F1D2477AE4A7EB6) /* 72107278641426 / 2^32 / q^2 */

_Static_assert(TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_512) >= NTRU_SOLVE_WORK_BYTES(9) &&
                   TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_1024) >= NTRU_SOLVE_WORK_BYTES(10),
               "the solver must fit");

static unsigned logn_of(tercel_scheme scheme) { return (unsigned)scheme & 0x0F; }

static bool is_fn_dsa(tercel_scheme scheme) {
    return scheme == TERCEL_FN_DSA_PRE1_512 || scheme == TERCEL_FN_DSA_PRE1_1024;
}

/* Every coefficient fits its field in the private key, and (f, g) is short. */
static bool is_short(const int8_t *fg, unsigned logn) {
    const int16_t limit = logn == 9 ? 31 * 31 : 15 * 15;
    int32_t sum = 0;
    int16_t margins = 0;
    for (size_t i = 0; i < (size_t)2 << logn; i += 64) {
        for (size_t j = 0; j < 64; j++) {
            const int16_t square = (int16_t)(fg[i + j] * fg[i + j]);
            sum += square;
            margins = (int16_t)(margins | (limit - square));
        }
    }
    return ntru_no_fault((ntru_faults)(int64_t)(margins | (MAX_SQUARED_NORM - sum)));
}

/* The squared norm of q (f*, g*)/(f f* + g g*) is q^2 times the mean of 1/(|f|^2 + |g|^2) over the
 * slots. The sum is folded in halves, so its rounding does not depend on the lane count. */
static bool is_orthogonal_short(const tercel_backend *backend, const int8_t *fg, unsigned logn,
                                f64 limit, f64 *scratch) {
    const ntru_kernels *kernels = &backend->ntru;
    const size_t n = (size_t)1 << logn, m = n / 2;
    for (size_t i = 0; i < 2 * n; i += n) {
        kernels->from_small(scratch + i, fg + i, n);
        backend->fft(scratch + i, logn);
        kernels->norms(scratch + i, scratch + i, m);
    }
    kernels->add(scratch, scratch + n, m);
    kernels->invert(scratch, m);
    for (size_t half = m / 2; half > 0; half /= 2) {
        kernels->add(scratch, scratch + half, half);
    }
    const f64 m_times_limit = limit + ((uint64_t)(logn - 1) << 52);
    return ntru_no_fault(ntru_floats_below(scratch, 1, m_times_limit));
}

static bool is_invertible(const tercel_backend *backend, const int8_t *f, unsigned logn,
                          int16_t *scratch) {
    const size_t n = (size_t)1 << logn;
    backend->ring_from_small(scratch, f, n);
    backend->ntt(scratch, logn);
    /* Public: the same for every kept key. */
    return declassify_is_zero(backend->ring_invert(scratch + n, scratch, n));
}

bool tercel_complete_basis(const tercel_backend *backend, tercel_scheme scheme, void *work) {
    const unsigned logn = logn_of(scheme);
    const f64 limit = is_fn_dsa(scheme) ? FN_DSA_ORTHOGONAL_LIMIT : FALCON_ORTHOGONAL_LIMIT;
    void *scratch = (uint8_t *)work + ((size_t)2 << logn);
    return is_short(work, logn) && is_orthogonal_short(backend, work, logn, limit, scratch) &&
           is_invertible(backend, work, logn, scratch) && tercel_ntru_solve(backend, logn, work);
}

tercel_result tercel_find_basis(const tercel_backend *backend, tercel_scheme scheme,
                                const uint8_t *seed, size_t seed_len, bool follow_reference,
                                void *work, size_t work_len) {
    if (follow_reference && is_fn_dsa(scheme)) {
        return TERCEL_ERR_SCHEME;
    }
    if (work_len < TERCEL_KEYGEN_WORK_BYTES(scheme)) {
        return TERCEL_ERR_WORK_SIZE;
    }

    const unsigned logn = logn_of(scheme);
    tercel_shake stream;
    tercel_shake_init(&stream);
    if (!follow_reference) {
        /* Otherwise a source that repeats itself would give two schemes one (f, g). */
        const uint8_t domain[16] = {'T', 'e', 'r', 'c', 'e', 'l',
                                    ' ', 'k', 'e', 'y', 0,   (uint8_t)scheme};
        tercel_shake_absorb(backend, &stream, domain, sizeof domain);
    }
    tercel_shake_absorb(backend, &stream, seed, seed_len);
    tercel_shake_pad(backend, &stream);
    TERCEL_SECRET(stream.state, sizeof stream.state);

    bool found = false;
    for (unsigned candidate = 0; candidate < MAX_CANDIDATES && !found; candidate++) {
        const bool drawn = follow_reference
                               ? tercel_draw_like_reference(backend, &stream, logn, work)
                               : tercel_draw_fresh(backend, &stream, logn, is_fn_dsa(scheme), work);
        found = drawn && tercel_complete_basis(backend, scheme, work);
    }
    wipe(&stream, sizeof stream);
    return found ? TERCEL_OK : TERCEL_ERR_FAULT;
}

#endif
