/* Trials parsed ahead of their centres, for the speculative sampler (docs/sampler.md).
 *
 * With Bernoulli byte w and Y = (lambda (z - fraction))^2 - 2 ln kappa, a trial is
 *   surely accepted if Y <  2 (z0^2 K0 - ln((w + 1) / 256) - band), and
 *   surely rejected if Y >= 2 (z0^2 K0 - ln(w / 256) + band).
 * These thresholds are secret. They only choose a path, so they may be inexact within the band. */
#ifndef TERCEL_ENGINE_SPECULATION_TRIAL_WINDOW_IMPL_H
#define TERCEL_ENGINE_SPECULATION_TRIAL_WINDOW_IMPL_H

#include "engine/base_sampler_impl.h"
#include "engine/generator.h"
#include "engine/sampler_tables.h"
#include "engine/speculation/tables.h"

#define GUARD_BAND 0x1p-42
#define SENTINEL_TRIALS 16 /* always rejected; they follow the last real trial */

typedef struct {
    _Alignas(64) f64 z[WINDOW_TRIALS + SENTINEL_TRIALS];
    f64 accept_below[WINDOW_TRIALS + SENTINEL_TRIALS];
    f64 reject_from[WINDOW_TRIALS + SENTINEL_TRIALS];
    size_t next, count; /* trial 0 starts at the generator's position */
} trial_window;

FORCE_INLINE vf vf_constant(double x) { return vf_splat(bits_from_double(x)); }

/* Replaces each x by 2 ln x, within 2^-44 for 2^-8 <= x <= 1; 0 gives about -1418. The polynomial
 * is split by parity and several run together, since one Horner chain would idle the multipliers.
 */
#define LOGS_AT_ONCE 4
FORCE_INLINE void twice_log(vf x[LOGS_AT_ONCE]) {
    vf square[LOGS_AT_ONCE], even[LOGS_AT_ONCE], odd[LOGS_AT_ONCE], reduced[LOGS_AT_ONCE];
    UNROLL
    for (size_t i = 0; i < LOGS_AT_ONCE; i++) {
        vq mantissa = ((vq)x[i] & 0x000FFFFFFFFFFFFFU) | bits_from_double(1.0);
        reduced[i] = vf_sub((vf)mantissa, vf_constant(1.5));
        square[i] = vf_mul(reduced[i], reduced[i]);
        even[i] = vf_splat(tercel_log_coefficients[0]);
        odd[i] = vf_splat(tercel_log_coefficients[1]);
    }
    UNROLL
    for (size_t j = 2; j < COUNT_OF(tercel_log_coefficients); j++) {
        UNROLL
        for (size_t i = 0; i < LOGS_AT_ONCE; i++) {
            vf *sum = j % 2 == 0 ? &even[i] : &odd[i];
            *sum = vf_fma_inexact(*sum, square[i], vf_splat(tercel_log_coefficients[j]));
        }
    }
    UNROLL
    for (size_t i = 0; i < LOGS_AT_ONCE; i++) {
        vq biased = (vq)x[i] >> 52 | bits_from_double(0x1p52);
        vf exponent = vf_sub((vf)biased, vf_constant(0x1p52 + 1023));
        vf of_mantissa = vf_fma_inexact(odd[i], reduced[i], even[i]);
        x[i] = vf_fma_inexact(exponent, vf_scale(vf_splat(LN2_BITS), 1), of_mantissa);
    }
}

/* Sets the thresholds of THRESHOLDS_AT_ONCE trials from `first`. -2 ln(x / 256) is
 * logs[i] `unit` + `offset`. */
#ifdef OWN_byte_logs
#define THRESHOLDS_AT_ONCE 16
#else
#define THRESHOLDS_AT_ONCE (2 * VF_LANES)
#endif
FORCE_INLINE void set_thresholds(trial_window *window, size_t first, const int32_t *z0,
                                 const int32_t *w) {
    enum { VECTORS = THRESHOLDS_AT_ONCE / VF_LANES };
    vf logs[2 * VECTORS];
#ifdef OWN_byte_logs
    const double unit = double_from_bits(LN2_BITS), offset = -0x1.791272ee9dd8ep4; /* -34 ln 2 */
    byte_logs(logs, logs + VECTORS, w + first);
#else
    const double unit = -1, offset = 0;
    UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        logs[i] = vf_scale(vf_load_i32(w + first + i * VF_LANES), -8);
        logs[VECTORS + i] = vf_add(logs[i], vf_constant(0x1p-8));
    }
    twice_log(logs);
#endif
    UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        const size_t at = first + i * VF_LANES;
        const vf size = vf_load_i32(z0 + at), twice_k0 = vf_scale(vf_splat(K0_BITS), 1);
        const vf above =
            vf_fma_inexact(vf_mul(size, size), twice_k0, vf_constant(offset + 2 * GUARD_BAND));
        const vf below = vf_sub(above, vf_constant(4 * GUARD_BAND));
        vf_store(window->reject_from + at, vf_fma_inexact(logs[i], vf_constant(unit), above));
        vf_store(window->accept_below + at,
                 vf_fma_inexact(logs[VECTORS + i], vf_constant(unit), below));
    }
}

/* Leaves the window empty, with the generator at its first unused trial. */
FORCE_INLINE void close_window(trial_window *window, tercel_generator *generator) {
    generator->position += window->next * TRIAL_BYTES;
    window->next = window->count = 0;
}

static void append_sentinels(trial_window *window) {
    UNROLL
    for (size_t i = 0; i < SENTINEL_TRIALS; i += VF_LANES) {
        vf_store(window->z + window->count + i, vf_constant(0));
        vf_store(window->accept_below + window->count + i, vf_constant(-1));
        vf_store(window->reject_from + window->count + i, vf_constant(-1));
    }
}

FORCE_INLINE void start_window(trial_window *window) {
    window->next = window->count = 0;
    append_sentinels(window);
}

/* Fills a closed window with the whole trials that the generator's buffer holds: maybe none. */
NEVER_INLINE static void fill_window(trial_window *window, tercel_generator *generator,
                                     bool wide_draw) {
    _Alignas(64) int32_t z[WINDOW_TRIALS], z0[WINDOW_TRIALS], w[WINDOW_TRIALS];
    const uint8_t *bytes = generator_peek_trials(generator);
    const size_t count = (generator->end - generator->position) / TRIAL_BYTES;
    if (wide_draw) {
        parse_trials(z, z0, w, bytes, count, true);
    } else {
        parse_trials(z, z0, w, bytes, count, false);
    }
    for (size_t i = 0; i < count; i += THRESHOLDS_AT_ONCE) {
        UNROLL
        for (size_t j = 0; j < THRESHOLDS_AT_ONCE; j += VF_LANES) {
            vf_store(window->z + i + j, vf_load_i32(z + i + j));
        }
        set_thresholds(window, i, z0, w);
    }
    TERCEL_ASSERT(count <= WINDOW_TRIALS);
    window->count = count;
    append_sentinels(window);
}

#endif
