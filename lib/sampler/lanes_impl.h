/* SamplerZ for several signatures at once, one in each lane. Every lane takes a trial in each
 * round, until all have both samples. The bounds on p are computed in binary64 here, and `make
 * prove` covers them too. What shows is as in samplerz_impl.h. */
#ifndef TERCEL_SAMPLER_LANES_IMPL_H
#define TERCEL_SAMPLER_LANES_IMPL_H

#include "arch/complex_impl.h"
#include "sampler/samplerz_impl.h"

#if VF_LANES >= 4
#define SAMPLES_IN_LANES

#define SLOPE_PER_LAMBDA_BITS 0x3FEB2DA4E9808A53U /* sqrt(log2(e) / 2) */
#define MINUS_K0_IN_BITS_BITS 0xBFCBDC0778B22B9CU /* -K0 log2(e) */
#define CHANCE_MARGIN (1 << 13)                   /* 2^-39, in units of the last place of 1 */

/* Lanes from `ways` on read the first signature's window, and take no trials. */
typedef struct {
    sampler *samplers[VF_LANES];
    size_t ways;
    bool exact_only; /* some signature is, and so all go one by one */
    vq drift;
    vf distances;
} lane_samplers;

/* Samplers that are `stride` bytes apart. */
FORCE_INLINE void start_lanes(lane_samplers *lanes, sampler *first, size_t stride, size_t ways) {
    lanes->ways = ways;
    lanes->exact_only = false;
    lanes->drift = vq_splat(0);
    lanes->distances = vf_splat(0);
    for (size_t k = 0; k < VF_LANES; k++) {
        lanes->samplers[k] = (sampler *)((uint8_t *)first + (k < ways ? k : 0) * stride);
        lanes->exact_only |= lanes->samplers[k]->exact_only;
    }
    if (!lanes->exact_only) {
        next_window(&first->window);
    }
}

FORCE_INLINE uint64_t lane_length(const lane_samplers *lanes, size_t k) {
    sampler *s = lanes->samplers[k];
    s->distances += (uint64_t)vf_trunc64(vf_scale(vf_splat(((vq)lanes->distances)[k]), 44));
    return sampled_length(s);
}

/* x log2(e), for a candidate whose scaled distance from its centre is `distance`. */
FORCE_INLINE vf lanes_exponent(vf distance, vf z0) {
    return vf_mul_add(distance, distance, vf_mul(vf_mul(z0, vf_splat(MINUS_K0_IN_BITS_BITS)), z0));
}

/* 1 + factor 2^-r, for |r| <= 1/2. */
FORCE_INLINE vf lanes_chance(vf r, vf factor) {
    const vf r2 = vf_mul(r, r), r4 = vf_mul(r2, r2);
    vf terms[4];
    UNROLL
    for (size_t i = 0; i < 4; i++) {
        terms[i] = vf_mul_add(vf_splat(tercel_power_coefficients[2 * i + 1]), r,
                              vf_splat(tercel_power_coefficients[2 * i]));
    }
    const vf upper =
        vf_mul_add(vf_mul_add(vf_splat(tercel_power_coefficients[8]), r2, terms[3]), r2, terms[2]);
    return vf_mul_add(vf_mul_add(upper, r4, vf_mul_add(terms[1], r2, terms[0])), factor,
                      vf_splat(ONE_BITS));
}

/* Minus the number of ties, up to 4, between two values in [1, 2). */
FORCE_INLINE vq_signed lanes_ties(vq a, vq b) {
    const vq_signed d = (vq_signed)(a ^ b);
    return ((d < 1LL << 44) + (d < 1LL << 36)) + ((d < 1LL << 28) + (d < 1LL << 20));
}

FORCE_INLINE vf lanes_select(vq mask, vf a, vf b) { return (vf)((vq)b ^ (((vq)a ^ (vq)b) & mask)); }

/* Samples both centres of a leaf in each lane, into *z. Returns 0; or, if a trial needs its exact
 * probability, bit k for each first sample and bit VF_LANES + k for each second one that is still
 * to be made, with finish_lane. */
FORCE_INLINE uint32_t sample_z_in_lanes(vc *z, lane_samplers *lanes, vc fractions, vf lambda,
                                        vf kappa) {
    const vf slope = vf_mul(lambda, vf_splat(SLOPE_PER_LAMBDA_BITS)), one = vf_splat(ONE_BITS);
    const vc offsets = vc_mul_real(vc_sub((vc){one, one}, fractions), slope);
    const vq in_use = (vq)((vq){EACH_VF_LANE(LANE_XOR, 0)} < lanes->ways);
    uint32_t first_open = (1U << lanes->ways) - 1, open = first_open; /* public */
    vq first_mask = in_use, mask = in_use, drift = lanes->drift;
    vc candidates = {one, one};
    for (unsigned left = lanes->exact_only ? 0 : MAX_TRIALS; open != 0 && left > 0; left--) {
        vq bytes, upper, lower;
        bool lag_fits = true;
        UNROLL
        for (size_t k = 0; k < VF_LANES; k++) {
            trial_window *window = &lanes->samplers[k]->window;
            if (UNLIKELY(window->at == WINDOW_BYTES) && (open >> k & 1) != 0) {
                window->drift = (uint32_t)drift[k];
                lag_fits &= next_window(window);
                drift[k] = window->drift;
            }
            const size_t at = window->at;
            bytes[k] = load_le64(window->candidates + at);
            upper[k] = reverse_bytes(load_le64(window->bytes + at + DRAW_BYTES));
            lower[k] = reverse_bytes(load_le64(window->bytes + at + DRAW_BYTES + 8));
        }
        const vq uniform = (upper << drift | lower >> 1 >> (63 - drift)) >> 12 | ONE_BITS;
        const vq byte = bytes >> drift & 0xFF, size = (byte ^ (0 - (byte >> 7))) & 0xFF;
        const vf candidate =
            vf_sub((vf)(byte ^ (ROUNDING_SHIFT_BITS + 128)), vf_splat(ROUNDING_SHIFT_BITS + 128));
        const vf z0 = vf_sub((vf)(size | ROUNDING_SHIFT_BITS), vf_splat(ROUNDING_SHIFT_BITS));
        const vf x = lanes_exponent(
            vf_mul_add(candidate, slope, lanes_select(first_mask, offsets.re, offsets.im)), z0);
        const vf shifted = vf_add(x, vf_splat(ROUNDING_SHIFT_BITS)); /* its low bits are k */
        const vq p = (vq)lanes_chance(vf_sub(x, vf_sub(shifted, vf_splat(ROUNDING_SHIFT_BITS))),
                                      (vf)((vq)kappa - ((vq)shifted << 52)));

        /* Five ties, or a verdict in doubt, put the uniform value within two margins of p. */
        const vq_signed ties = lanes_ties(uniform, p - CHANCE_MARGIN);
        const vq moved = drift - (((vq)ties & mask) << 3);
        const vq doubt = (vq)(ties != lanes_ties(uniform, p + CHANCE_MARGIN)) |
                         (vq)((uniform - p + 2 * CHANCE_MARGIN) >> 15 == 0) |
                         (vq)((vq_signed)moved > MOST_DRIFT_BITS) |
                         (vq)((vq_signed)size >= CANDIDATE_IN_DOUBT);
        /* Public: the rare event of bounded_trials, in some lane. */
        if (UNLIKELY(!lag_fits ||
                     declassify(vf_less(vf_splat(0), (vf)(doubt & mask & ONE_BITS)) != 0))) {
            break;
        }
        UNROLL
        for (size_t k = 0; k < VF_LANES; k++) {
            lanes->samplers[k]->window.at += (open >> k & 1) * TRIAL_BYTES;
        }
        drift = moved;
        candidates = (vc){lanes_select(first_mask, candidate, candidates.re),
                          lanes_select(mask, candidate, candidates.im)};
        const vq rejected_mask = (vq)((vq_signed)uniform > (vq_signed)p);
        mask &= rejected_mask | first_mask;
        first_mask &= rejected_mask;
        /* Public: the verdicts. */
        const uint32_t accepted = declassify(vf_less((vf)uniform, (vf)p) & open);
        open &= ~accepted | first_open;
        first_open &= ~accepted;
    }
    lanes->drift = drift;
    *z = vc_add(candidates, (vc){one, one});
    if (UNLIKELY(open != 0)) {
        for (size_t k = 0; k < lanes->ways && !lanes->exact_only; k++) {
            lanes->samplers[k]->window.drift = (uint32_t)drift[k];
        }
        return open << VF_LANES | first_open;
    }
    const vc distances = vc_add(vc_mul_real(candidates, slope), offsets);
    lanes->distances = vf_add(lanes->distances, vc_norm(distances));
    return 0;
}

/* After sample_z_in_lanes has returned `unfinished`, completes lane k of its leaf, in *z too. */
OUT_OF_LINE void finish_lane(vc *z, lane_samplers *lanes, size_t k, sampler_leaf *leaf,
                             uint32_t unfinished) {
    sampler *s = lanes->samplers[k];
    leaf->z[0] = (int32_t)z->re[k];
    leaf->z[1] = (int32_t)z->im[k];
    finish_leaf_exactly(s, leaf, 2 - (unfinished >> k & 1) - (unfinished >> (VF_LANES + k) & 1));
    add_distances(s, leaf);
    z->re[k] = leaf->z[0];
    z->im[k] = leaf->z[1];
    lanes->drift[k] = s->window.drift;
    lanes->exact_only |= s->exact_only;
}

#endif

#endif
