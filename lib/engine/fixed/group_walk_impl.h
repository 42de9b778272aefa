/* The walk over stored trees for VF_LANES signatures at once, one in each lane, with the bits of
 * walk_impl.h. All is secret but what SamplerZ shows.
 *
 * Slots lie in bit-reversed order, so that a node's even and odd halves are contiguous. */
#ifndef TERCEL_ENGINE_FIXED_GROUP_WALK_IMPL_H
#define TERCEL_ENGINE_FIXED_GROUP_WALK_IMPL_H

#include "engine/fixed/walk_impl.h"

#ifndef TERCEL_NO_BINARY64
#include "sampler/lanes_impl.h"
#endif

#if defined(SAMPLES_IN_LANES) && defined(OWN_vq_mul_halves)
#define WALKS_IN_GROUPS

typedef struct {
    vx re, im;
} MAY_ALIAS group_slot;

typedef struct {
    lane_samplers lanes;
    walk_state walks[VF_LANES];
    bool one_key;
} MAY_ALIAS group_state;

/* The lowest `bits` of i, reversed, for up to 16 of them. */
FORCE_INLINE size_t reversed_index(size_t i, unsigned bits) {
    i = (i & 0x5555) << 1 | (i >> 1 & 0x5555);
    i = (i & 0x3333) << 2 | (i >> 2 & 0x3333);
    i = (i & 0x0F0F) << 4 | (i >> 4 & 0x0F0F);
    return ((i & 0xFF) << 8 | i >> 8) >> (16 - bits);
}

/* Each lane's own cell, at this distance from its tree. */
FORCE_INLINE vx key_cells(const group_state *g, ptrdiff_t at) {
    const uint8_t *first = (const uint8_t *)(g->walks->tree + at);
    vx x = {vq_splat(load_le32(first)), vq_splat(load_le64(first + 4))};
    if (!g->one_key) {
        UNROLL
        for (size_t k = 1; k < VF_LANES; k++) {
            const uint8_t *cell = (const uint8_t *)(g->walks[k].tree + at);
            x.low[k] = load_le32(cell);
            x.high[k] = load_le64(cell + 4);
        }
    }
    return x;
}

FORCE_INLINE group_slot twist_group(vx re, vx im, size_t half, size_t j) {
    const uint64_t *w = tercel_fixed_twiddles + (half + j) / 2 * 2;
    const vq cosine = vq_splat(w[0]), sine = vq_splat(w[1]);
    const vx new_re = vx_sub(vx_mul_fraction(re, cosine), vx_mul_fraction(im, sine));
    const vx new_im = vx_add(vx_mul_fraction(re, sine), vx_mul_fraction(im, cosine));
    return j % 2 == 0 ? (group_slot){new_re, new_im}
                      : (group_slot){vx_sub((vx){vq_splat(0), vq_splat(0)}, new_im), new_re};
}

FORCE_INLINE void split_group(group_slot *even, group_slot *odd, size_t half, size_t j) {
    const group_slot x = *even, y = *odd;
    const group_slot exchanged =
        twist_group(vx_half(vx_sub(x.im, y.im)), vx_half(vx_sub(x.re, y.re)), half, j);
    *even = (group_slot){vx_half(vx_add(x.re, y.re)), vx_half(vx_add(x.im, y.im))};
    *odd = (group_slot){exchanged.im, exchanged.re};
}

FORCE_INLINE group_slot added_or_subtracted(group_slot x, group_slot y, bool subtract) {
    return subtract ? (group_slot){vx_sub(x.re, y.re), vx_sub(x.im, y.im)}
                    : (group_slot){vx_add(x.re, y.re), vx_add(x.im, y.im)};
}

/* The change to the even slot is kept, for the merge to undo. */
FORCE_INLINE void turn_group(group_slot *even, group_slot *odd, group_slot *change, vx rho,
                             size_t half, size_t j, bool mirrored) {
    const group_slot turned = *odd = twist_group(odd->re, odd->im, half, j);
    *change = (group_slot){vx_mul_ratio(turned.re, rho), vx_mul_ratio(turned.im, rho)};
    *even = added_or_subtracted(*even, *change, mirrored);
}

FORCE_INLINE void merge_group(group_slot *even, group_slot *odd, const group_slot *change,
                              bool mirrored) {
    const group_slot x = added_or_subtracted(*even, *change, !mirrored), y = *odd;
    *even = added_or_subtracted(x, y, false);
    *odd = added_or_subtracted(x, y, true);
}

/* As centre_of. */
FORCE_INLINE vx group_centres(const group_state *g, vx correction, size_t i) {
    vq rests;
    UNROLL
    for (size_t k = 0; k < VF_LANES; k++) {
        rests[k] = (uint16_t)g->walks[k].rests[i];
    }
    const vq low = vq_mul_halves(rests, vq_splat(INVERSE_Q_FRACTION)) +
                   (vq_mul_halves(rests, vq_splat(INVERSE_Q_REST)) >> 32);
    return vx_carry(correction.low + low,
                    correction.high + vq_mul_halves(rests, vq_splat(INVERSE_Q_FRACTION >> 32)));
}

/* As keep_sample. Returns the remainders. */
FORCE_INLINE vx keep_group_samples(const group_state *g, size_t i, vx centres, vf offsets) {
    const vq shifted = (vq)vf_add(offsets, vf_splat(ROUNDING_SHIFT_BITS)) << 32;
    uint64_t samples[VF_LANES];
    vq_store(samples, (centres.high + shifted) >> 32);
    UNROLL
    for (size_t k = 0; k < VF_LANES; k++) {
        int16_t *z = g->walks[k].z + i;
        divide_by_q(z, (int32_t)((uint32_t)samples[k] + (uint32_t)*z));
    }
#ifdef TERCEL_OBSERVED
    for (size_t k = 0; k < VF_LANES; k++) {
        tercel_fixed_sample_record record = {vx_fraction(centres)[k],
                                             g->walks[k].lambdas[i % g->walks->slots],
                                             (int32_t)(shifted[k] >> 32)};
        TERCEL_OBSERVE(TERCEL_EVENT_FIXED_SAMPLE, &record, sizeof record);
    }
#endif
    return (vx){centres.low, (centres.high & LIMB) - shifted};
}

/* Fractions over 2^64, cut short to 52 bits. Floats only judge the trials that are in no doubt. */
FORCE_INLINE vf fractions_as_floats(vq fractions) {
    return vf_sub((vf)(fractions >> 12 | ONE_BITS), vf_splat(ONE_BITS));
}

NEVER_INLINE static void sample_group_leaf(group_state *g, group_slot *t, size_t i) {
    const size_t slots = g->walks->slots;
    const tercel_sampling_rules *rules = g->walks->rules;
    const vx re = group_centres(g, t->re, i), im = group_centres(g, t->im, i + slots);
    vq lambda;
    UNROLL
    for (size_t k = 0; k < VF_LANES; k++) {
        lambda[k] = g->walks[k].lambdas[i];
    }
    const vf width = fractions_as_floats(lambda);
    const vc fractions = {fractions_as_floats(vx_fraction(re)),
                          fractions_as_floats(vx_fraction(im))};
    vc z;
    const uint32_t unfinished = sample_z_in_lanes(&z, &g->lanes, fractions, width,
                                                  vf_mul(width, vf_splat(rules->sigma_min)));
    for (size_t k = 0; UNLIKELY(unfinished != 0) && k < VF_LANES; k++) {
        sampler_leaf leaf = fixed_leaf(fx_of(0, vx_fraction(re)[k]), fx_of(0, vx_fraction(im)[k]),
                                       lambda[k], rules);
        finish_lane(&z, &g->lanes, k, &leaf, unfinished);
    }
    *t = (group_slot){keep_group_samples(g, i, re, z.re),
                      keep_group_samples(g, i + slots, im, z.im)};
}

/* As walk_stored. `changes` has room for as many slots as the node. */
static void walk_group_node(group_state *g, group_slot *t, group_slot *changes, size_t node,
                            unsigned log_slots, size_t level) {
    const size_t slots = g->walks->slots, stride = slots >> log_slots,
                 half = (size_t)1 << (log_slots - 1);
    const bool mirrored = g->walks->mirrored;
    const size_t rho = level + (mirrored ? stride - 1 - node : node);
    if (half == 1) {
        split_group(t, t + 1, 1, 0);
        sample_group_leaf(g, t + 1, node + stride);
        turn_group(t, t + 1, changes, key_cells(g, (ptrdiff_t)rho), 1, 0, mirrored);
        sample_group_leaf(g, t, node);
        merge_group(t, t + 1, changes, mirrored);
        return;
    }
    for (size_t i = 0; i < half && (!mirrored || node != stride - 1); i++) {
        split_group(t + i, t + half + i, half, reversed_index(i, log_slots - 1));
    }
    walk_group_node(g, t + half, changes, node + stride, log_slots - 1, level + slots / 2);
    for (size_t i = 0; i < half; i++) {
        const size_t j = reversed_index(i, log_slots - 1);
        turn_group(t + i, t + half + i, changes + i, key_cells(g, (ptrdiff_t)(rho + j * stride)),
                   half, j, mirrored);
    }
    walk_group_node(g, t, changes + half, node, log_slots - 1, level + slots / 2);
    for (size_t i = 0; i < half && (mirrored || node != 0); i++) {
        merge_group(t + i, t + half + i, changes + i, mirrored);
    }
}

/* Both walks, once each walk_state is started. The root's L is `root` cells from the tree, and t
 * has room for n slots. */
static void walk_group_twice(group_state *g, group_slot *t, ptrdiff_t root) {
    const unsigned log_slots = g->walks->rules->logn - 1;
    const size_t slots = g->walks->slots;
    g->one_key = true;
    for (size_t k = 0; k < VF_LANES; k++) {
        g->one_key &= g->walks[k].tree == g->walks->tree;
    }
    start_lanes(&g->lanes, &g->walks->sampler, sizeof *g->walks, VF_LANES);
    memset(t, 0, slots * sizeof *t);
    walk_group_node(g, t, t + slots, 0, log_slots, 0);
    for (size_t i = 0; i < slots; i++) {
        const ptrdiff_t at = root + 2 * (ptrdiff_t)reversed_index(i, log_slots);
        const vx re = key_cells(g, at), im = key_cells(g, at + 1);
        t[i] = (group_slot){vx_sub(vx_mul(t[i].re, re), vx_mul(t[i].im, im)),
                            vx_add(vx_mul(t[i].re, im), vx_mul(t[i].im, re))};
    }
    for (size_t k = 0; k < VF_LANES; k++) {
        move_to_z0(&g->walks[k]);
        g->walks[k].lambdas += slots;
    }
    walk_group_node(g, t, t + slots, 0, log_slots, 0);
}

#endif

#endif
