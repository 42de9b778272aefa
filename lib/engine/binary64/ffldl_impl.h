/* ffLDL, the tree. A node keeps mu = conj(L), and a leaf lambda = 1 / sigma.
 *
 * A stored tree is built level by level, so that the small nodes fill vectors too. Each level is
 * n/2 slots, node after node. Child `side` of node `id` at depth d is node id + side 2^d, which
 * puts all first children before all second ones. The n leaves are numbered in the same way. */
#ifndef TERCEL_ENGINE_BINARY64_FFLDL_IMPL_H
#define TERCEL_ENGINE_BINARY64_FFLDL_IMPL_H

#include "engine/binary64/gram_impl.h"
#include "engine/binary64/split_merge_impl.h"
#include "engine/engine.h"
#include "sampler/tables.h"

/* The root's diagonal has no imaginary parts in memory. */
FORCE_INLINE vc get_diagonal(slot_array in, size_t i, bool wide) {
    return (vc){vf_get(in.re + i, wide), in.im != NULL ? vf_get(in.im + i, wide) : vf_splat(0)};
}

FORCE_INLINE void ldl_loop(slot_array b, slot_array d, slot_array a, slot_array c, size_t count,
                           bool real, bool wide) {
    const vf one = vf_splat(ONE_BITS);
    for (size_t i = 0; i < count; i += step_of(wide)) {
        vc off = vc_get(b, i, wide), mu;
        if (real) {
            mu = vc_mul_real(off, vf_div(one, vf_get(a.re + i, wide)));
            vf shadow = vf_add(vf_mul(mu.re, off.re), vf_mul(mu.im, off.im));
            vf_put(d.re + i, vf_sub(vf_get(c.re + i, wide), shadow), wide);
        } else {
            vc first = get_diagonal(a, i, wide);
            mu = vc_mul_conj(off, vc_mul_real(first, vf_div(one, vc_norm(first))));
            vc_put(d, i, vc_sub(get_diagonal(c, i, wide), vc_mul_conj(mu, off)), wide);
        }
        vc_put(b, i, mu, wide);
    }
}

/* LDL*: replaces B by mu = B / A, and writes D = C - mu conj(B), which may be over C. */
static void ldl(slot_array b, slot_array d, slot_array a, slot_array c, size_t count, bool real) {
    REPORT_PROGRESS();
    if (VF_LANES > 1 && count >= 2 * VF_LANES && !real && a.im != NULL && c.im != NULL) {
        ldl_loop(b, d, a, c, count, false, true); /* the usual case, with no test in its loop */
    } else {
        AT_BEST_WIDTH(count, ldl_loop, b, d, a, c, count, real);
    }
}

FORCE_INLINE void split_diagonal_loop(slot_array even, slot_array odd, slot_array in, size_t count,
                                      size_t half, bool real, bool wide) {
    /* Nodes smaller than a vector repeat their twiddles in it. */
    const bool repeats = half < step_of(wide);
    f64 repeated[2 * VF_LANES] = {0};
    for (size_t i = 0; repeats && i < VF_LANES; i++) {
        vc_put(slots_at(repeated, VF_LANES), i, twiddles(half + (i & (half - 1)), 1), false);
    }
    const bool has_imaginary = !real && in.im != NULL;
    for (size_t j = 0; j < count / 2; j += step_of(wide)) {
        vc w = repeats ? vc_get(slots_at(repeated, VF_LANES), 0, true)
                       : split_twiddles(half, j & (half - 1), wide);
        vc_pair v = get_neighbours((slot_array){in.re, has_imaginary ? in.im : in.re}, j, wide);
        if (real) {
            vf_put(even.re + j, vf_scale(vf_add(v.even.re, v.odd.re), -1), wide);
            vc_put(odd, j, vc_mul_real(vc_conj(w), vf_scale(vf_sub(v.even.re, v.odd.re), -1)),
                   wide);
            continue;
        }
        if (!has_imaginary) {
            v.even.im = v.odd.im = vf_splat(0);
        }
        v = split_step(v, w);
        vc_put(even, j, v.even, wide);
        vc_put(odd, j, v.odd, wide);
    }
}

/* Splits `count` slots of a diagonal, made up of nodes with `node_slots` each, into the diagonal
 * and the off-diagonal of their children. */
static void split_diagonal(slot_array even, slot_array odd, slot_array in, size_t count,
                           size_t node_slots, bool real) {
    const size_t half = node_slots / 2;
    if (VF_LANES > 1 && half >= VF_LANES && count >= 2 * VF_LANES && !real && in.im != NULL) {
        split_diagonal_loop(even, odd, in, count, half, false, true); /* as in ldl */
    } else {
        AT_BEST_WIDTH(count, split_diagonal_loop, even, odd, in, count, half, real);
    }
}

/* Writes lambda = sqrt(diagonal) / sigma. Returns the lanes where kappa < 1 and d > K0, the range
 * in which the sampler's integer scaling does not wrap. */
FORCE_INLINE uint32_t make_leaves(f64 *out, const f64 *diagonal, const tercel_sampling_rules *rules,
                                  bool wide) {
    vf lambda = vf_mul(vf_sqrt(vf_get(diagonal, wide)), vf_splat(rules->inverse_sigma));
    vf_put(out, lambda, wide);
    return vf_less(vf_mul(lambda, vf_splat(rules->sigma_min)), vf_splat(ONE_BITS)) &
           vf_less(vf_splat(K0_BITS), vf_scale(vf_mul(lambda, lambda), -1));
}

FORCE_INLINE slot_array slots_from(slot_array a, size_t first) {
    return (slot_array){a.re + first, a.im + first};
}

/* An expanded key is b01, b11, logn levels of the tree, and the leaves: n floats each. */
KERNEL bool expand_key(void *out, const tercel_basis *basis, const tercel_sampling_rules *rules,
                       void *memory) {
    f64 *expanded = out, *scratch = memory;
    const size_t n = (size_t)1 << rules->logn, count = n / 2;
    const bool real = rules->real_diagonal;
    f64 *level = expanded + 2 * n;
    if (!gram_matrix(expanded, expanded + n, level, scratch, basis, rules->logn)) {
        return false;
    }
    slot_array a = {scratch, NULL}, d = slots_at(scratch + n, count);
    ldl(slots_at(level, count), d, a, (slot_array){scratch + count, NULL}, count, real);
    for (size_t node_slots = count; node_slots > 1; node_slots /= 2) {
        level += n;
        slot_array next = slots_at(a.re == scratch ? scratch + 2 * n : scratch, count);
        slot_array b = slots_at(level, count);
        split_diagonal(next, b, a, count, node_slots, real);
        split_diagonal(slots_from(next, count / 2), slots_from(b, count / 2), d, count, node_slots,
                       real);
        a = next;
        ldl(b, d, a, a, count, real);
    }
    f64 *leaves = level + n;
    uint32_t valid = ALL_LANES;
    for (size_t i = 0; i < count; i += VF_LANES) {
        valid &= make_leaves(leaves + i, a.re + i, rules, true);
        valid &= make_leaves(leaves + count + i, d.re + i, rules, true);
    }
    TERCEL_OBSERVE(TERCEL_EVENT_LEAVES, leaves, n * sizeof *leaves);
    vq unequal = vq_splat(0);
    for (size_t i = 0; i < count; i++) {
        unequal |=
            mirror_error(vf_splat(leaves[i]), vf_splat(leaves[n - 1 - i]), rules->inverse_sigma);
    }
    const uint64_t error = vf_first(vf_from_bits(unequal));
    /* Public: the same for every valid key. */
    return declassify_is_zero((valid ^ ALL_LANES) | (uint32_t)error | (uint32_t)(error >> 32));
}

#endif
