/* NTRUGen's tests of a candidate. Candidates are independent, so timing may show which drops one.
 */
#include "ntru/candidate.h"

#include "ntru/reject.h"
#include "ntru/solve.h"

#ifndef TERCEL_NO_KEYGEN

#define MAX_SQUARED_NORM 16822 /* 1.17^2 q */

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
 * slots. The sum is folded in halves, so its rounding does not depend on the job count. */
static bool is_orthogonal_short(const tercel_backend *backend, const int8_t *fg, unsigned logn,
                                f64 limit, f64 *scratch) {
    const ntru_kernels *kernels = ntru_kernels_of(backend);
    const size_t n = (size_t)1 << logn, m = n / 2;
    for (size_t i = 0; i < 2 * n; i += n) {
        kernels->from_small(scratch + i, fg + i, n);
        kernels->fft(scratch + i, logn);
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
    key_kernels_of(backend)->ring_from_small(scratch, f, n);
    backend->ntt(scratch, logn);
    /* Public: the same for every kept key. */
    return declassify_is_zero(key_kernels_of(backend)->ring_invert(scratch + n, scratch, n));
}

bool tercel_complete_basis(const tercel_backend *backend, unsigned logn, uint64_t orthogonal_limit,
                           void *work) {
    void *scratch = (uint8_t *)work + ((size_t)2 << logn);
    return is_short(work, logn) &&
           is_orthogonal_short(backend, work, logn, orthogonal_limit, scratch) &&
           is_invertible(backend, work, logn, scratch) && tercel_ntru_solve(backend, logn, work);
}

#endif
