/* NTRUGen's tests of a candidate. Candidates are independent, so timing may show which drops one.
 */
#include "ntru/candidate.h"

#include "ntru/kernels.h"

#ifndef TERCEL_NO_KEYGEN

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
ntru_faults tercel_orthogonal_faults(const tercel_backend *backend, unsigned logn, uint64_t limit,
                                     void *work) {
    const ntru_kernels *kernels = ntru_kernels_of(backend);
    const size_t n = (size_t)1 << logn, m = n / 2;
    int8_t *fg = work;
    f64 *transforms = (f64 *)(fg + 2 * n), *sums = transforms + 2 * n;
    for (size_t which = 0; which < 2; which++) {
        kernels->from_small(transforms + which * n, fg + which * n, n);
        kernels->fft(transforms + which * n, logn);
        kernels->norms(sums + which * m, transforms + which * n, m);
    }
    kernels->add(sums, sums + m, m);
    kernels->invert(sums, m);
    for (size_t half = m / 2; half > 0; half /= 2) {
        kernels->add(sums, sums + half, half);
    }
    const f64 m_times_limit = limit + ((uint64_t)(logn - 1) << 52);
    return ntru_floats_below(sums, 1, m_times_limit);
}

static bool is_invertible(const tercel_backend *backend, const int8_t *f, unsigned logn,
                          int16_t *scratch) {
    const size_t n = (size_t)1 << logn;
    key_kernels_of(backend)->ring_from_small(scratch, f, n);
    backend->ntt(scratch, logn);
    /* Public: the same for every kept key. */
    return declassify_is_zero(key_kernels_of(backend)->ring_invert(scratch + n, scratch, n));
}

bool tercel_passes_tests(const tercel_backend *backend, unsigned logn, uint64_t orthogonal_limit,
                         void *work) {
    void *after_transforms = (uint8_t *)work + ((size_t)18 << logn);
    return is_short(work, logn) &&
           ntru_no_fault(tercel_orthogonal_faults(backend, logn, orthogonal_limit, work)) &&
           is_invertible(backend, work, logn, after_transforms);
}

#endif
