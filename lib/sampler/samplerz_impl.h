/* SamplerZ on the two centres of a leaf, for any engine, with the reference's bytes. Branches and
 * addresses show each trial's verdict, whose rate is the same for every centre and width, and the
 * two rare events of docs/internals/sampler.md. All else is secret. */
#ifndef TERCEL_SAMPLER_SAMPLERZ_IMPL_H
#define TERCEL_SAMPLER_SAMPLERZ_IMPL_H

#include "sampler/chance_impl.h"
#include "sampler/window_impl.h"

/* A sound leaf fails this many trials with probability below 2^-300; one with a damaged centre or
 * width may fail them all. It then gives a sample so far out that the attempt reports a fault. */
#define MAX_TRIALS 256
#define FAULTY_SAMPLE 4096

/* What an engine says of a leaf. */
typedef struct {
    uint64_t lambda, kappa;               /* 1 / sigma, and sigma_min / sigma, times 2^64 */
    uint64_t fractions[2];                /* of the centres, times 2^62 */
    uint64_t own_width, own_fractions[2]; /* in whatever form its exact BerExp takes them */
    int32_t z[2];                         /* the result: each sample less its centre's floor */
} sampler_leaf;

/* The engine's probability, times 2^64, of accepting z. */
typedef uint64_t exact_chance(int32_t z, uint64_t own_fraction, uint64_t own_width, uint64_t kappa);

typedef struct {
    trial_window window;
    exact_chance *chance;
    bool exact_only;
    uint64_t distances; /* the samples' squared_distance, summed, over 2^10 */
} sampler;

FORCE_INLINE void start_sampler(sampler *s, tercel_generator *generator, bool wide_draw,
                                exact_chance *engines_chance) {
    start_window(&s->window, generator, wide_draw);
    s->chance = engines_chance;
    s->exact_only = generator->plain;
    s->distances = 0;
}

/* 2^44 times the sum of (lambda (sample - centre))^2 so far. */
FORCE_INLINE uint64_t sampled_length(const sampler *s) {
    return multiply_high(s->distances << 1, LN2_FRACTION);
}

/* The reference's own trial, which reads BerExp's bytes one at a time until one differs. */
OUT_OF_LINE bool exposed_trial(sampler *s, sampler_leaf *leaf, size_t which) {
    tercel_generator *generator = s->window.generator;
    const uint8_t *draw = generator_read(generator, DRAW_BYTES);
    const uint32_t words[3] = {load_le32(draw), load_le32(draw + 4), load_le32(draw + 6) >> 16};
    leaf->z[which] = exact_candidate(words, s->window.wide_draw) + 1;
    uint64_t p =
        s->chance(leaf->z[which], leaf->own_fractions[which], leaf->own_width, leaf->kappa);
    for (unsigned byte = 0; byte < 8; byte++, p <<= 8) {
        const uint32_t difference = *generator_read(generator, 1) - (uint32_t)(p >> 56);
        /* Public: ties show only in the rare attempt that expose_window has ended. */
        if (!declassify_is_zero(difference)) {
            return declassify(sign_mask(difference)) != 0;
        }
    }
    return false;
}

FORCE_INLINE uint32_t is_below(uint64_t a, uint64_t b) {
#ifdef BOUNDS_THE_CHANCE
    return a < b;
#else
    return sign_mask((uint32_t)(((~a & b) | ((~a | b) & (a - b))) >> 32)) & 1;
#endif
}

/* A trial with the engine's exact probability. */
FORCE_INLINE bool exact_trial(sampler *s, sampler_leaf *leaf, size_t which) {
    trial_window *window = &s->window;
    if (!window->exposed && (window->at < WINDOW_BYTES || next_window(window))) {
        const trial t = read_trial_exactly(window, window->at, window->drift);
        const int32_t z = leaf->z[which] = (int32_t)t.candidate + 1;
        const uint64_t p = s->chance(z, leaf->own_fractions[which], leaf->own_width, leaf->kappa);
        TERCEL_OBSERVE(TERCEL_EVENT_EXACT_TRIAL, &p, sizeof p);
        const uint32_t drift = window->drift + tied_bits(t.uniform, p);
        /* Public: seven ties in a window are the rare event of expose_window. */
        if (!declassify(sign_mask(MOST_DRIFT_BITS - drift))) {
            window->drift = drift;
            window->at += TRIAL_BYTES;
            return declassify(is_below(t.uniform, p)); /* Public: the verdict. */
        }
        expose_window(window);
    }
    s->exact_only = true;
    return exposed_trial(s, leaf, which);
}

/* Samples the centres from number `done` on. */
OUT_OF_LINE void finish_leaf_exactly(sampler *s, sampler_leaf *leaf, size_t done) {
    for (unsigned trials = 0; done < 2 && trials < MAX_TRIALS; trials++) {
        done += exact_trial(s, leaf, done);
    }
    for (; done < 2; done++) {
        leaf->z[done] = FAULTY_SAMPLE;
    }
}

FORCE_INLINE void add_distances(sampler *s, const sampler_leaf *leaf) {
    const uint64_t slope = slope_of(leaf->lambda);
#ifndef TERCEL_MICROCONTROLLER
    UNROLL
#endif
    for (size_t i = 0; i < 2; i++) {
        s->distances +=
            squared_distance(leaf->z[i] - 1, slope, offset_of(slope, leaf->fractions[i])) >> 10;
    }
}

#ifdef BOUNDS_THE_CHANCE
/* Trials judged by the bounds on their probabilities. Returns how many of the centres have their
 * sample: fewer than 2, with the window left at that trial, if one needs exact_trial. */
FORCE_INLINE size_t bounded_trials(trial_window *window, sampler_leaf *leaf) {
    const uint64_t slope = slope_of(leaf->lambda), factor = factor_of(leaf->kappa);
    const uint64_t factor_for_half = multiply_high(factor, ROOT_OF_A_HALF);
    const uint64_t offsets[2] = {offset_of(slope, leaf->fractions[0]),
                                 offset_of(slope, leaf->fractions[1])};
    unsigned left = MAX_TRIALS;
    trial t = read_trial(window, window->at, window->drift);
    UNROLL
    for (size_t which = 0; which < 2; which++) {
        for (uint32_t below = 0; !below;) {
            if (UNLIKELY(window->at == WINDOW_BYTES)) {
                if (!next_window(window)) {
                    return which;
                }
                t = read_trial(window, 0, 0);
            }
            const chance p = chance_of(exponent_in_bits(t.candidate, slope, offsets[which]), factor,
                                       factor_for_half);

            /* Equal ties and verdicts at both bounds hold for all that lies between. */
            const uint32_t tied = tied_bits(t.uniform, p.low), drift = window->drift + tied;
            below = is_below(t.uniform, p.low);
            const uint32_t doubt =
                (tied ^ tied_bits(t.uniform, p.high)) | (below ^ is_below(t.uniform, p.high)) |
                (MOST_DRIFT_BITS - drift) >> 31 |
                ((uint32_t)(t.candidate ^ t.candidate >> 63) & CANDIDATE_IN_DOUBT);
            /* Public: the other rare event, in about 2^-24 of attempts. */
            if (UNLIKELY(declassify(hide32(doubt) != 0) || left-- == 0)) {
                return which;
            }
            leaf->z[which] = (int32_t)t.candidate + 1;
            window->drift = drift;
            window->at += TRIAL_BYTES;

            /* The verdict's branch is often mispredicted, so the next trial is read before it. */
            t = read_trial(window, window->at, drift);
            t = (trial){(int64_t)pin64((uint64_t)t.candidate), pin64(t.uniform)};
            below = declassify(below); /* Public: the verdict. */
        }
    }
    return 2;
}
#endif

OUT_OF_LINE void sample_z(sampler *s, sampler_leaf *leaf) {
    size_t done = 0;
#ifdef BOUNDS_THE_CHANCE
    done = s->exact_only ? 0 : bounded_trials(&s->window, leaf);
#endif
    if (done < 2) {
        finish_leaf_exactly(s, leaf, done);
    }
    add_distances(s, leaf);
}

#endif
