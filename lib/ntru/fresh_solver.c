/* Let f and g at depth d + 1 be the field norms f(x) f(-x) and g(x) g(-x) of those at depth d. A
 * solution lifts as F = F'(x^2) g(-x), so phi = F / f lifts as
 *
 *     phi = phi'(x^2) (f g)(-x)
 *
 * Only phi mod 1 matters, since F may change by any multiple of f. So the solver carries up that
 * fraction alone, with about twice the bits of f, and dropping its integer part is the reduction.
 * G appears only in the final check.
 *
 * Lengths are public, and six deviations above the mean. A pair that overflows one fails the check.
 * Work memory holds f and g, and then a stack of their norms from depth 2 down. The current phi is
 * at the far end. */
#include "ntru/fresh_solver.h"

#include "ntru/candidate.h"
#include "ntru/levels.h"

#ifndef TERCEL_NO_KEYGEN

#define FLOAT_DEPTH 2 /* binary64 holds the norms down to here, and phi from here up */
#define F64_127_AND_A_HALF 0x405FE00000000000U
#define F64_NEARLY_ZERO 0x3F10000000000000U /* 2^-14 */

typedef struct {
    const ntru_kernels *floats;
    const fresh_kernels *kernels;
    unsigned logn;
    int8_t *fg;
    uint8_t *end;
} tower;

static size_t limbs_for(size_t bits) { return (bits + FRESH_LIMB_BITS - 1) / FRESH_LIMB_BITS; }

static size_t most_bits_at(unsigned depth) { return tercel_ntru_levels[depth].most_bits; }

/* With room for the lanes that `carry` writes past the end. */
static bigpoly take_limbs(tercel_arena *arena, size_t n, size_t len) {
    return (bigpoly){arena_take(arena, (n * len + (n < 8 ? 8 : 0)) * sizeof(int32_t)), n, len};
}

static bigpoly locate_phi(const tower *t, unsigned depth) {
    const size_t n = (size_t)1 << (t->logn - depth);
    const size_t len =
        depth == FLOAT_DEPTH ? 2 : limbs_for(2 * most_bits_at(depth) + 12) + (n == 1);
    return (bigpoly){(int32_t *)t->end - ROUND_UP(n * len + (n < 8 ? 8 : 0), 16), n, len};
}

/* Locates f and g at a depth. Returns the memory that is free behind them. */
static tercel_arena locate_pair(const tower *t, bigpoly pair[2], unsigned depth) {
    tercel_arena arena = {(uint8_t *)t->fg + ((size_t)2 << t->logn), t->end};
    unsigned at = FLOAT_DEPTH;
    do {
        for (unsigned which = 0; which < 2; which++) {
            pair[which] =
                take_limbs(&arena, (size_t)1 << (t->logn - at), limbs_for(most_bits_at(at) - 2));
        }
    } while (at++ < depth);
    return arena;
}

static limb_columns take_columns(tercel_arena *arena, unsigned logn, size_t first, size_t count) {
    const size_t bytes = ROUND_UP((count << logn) + 8, FRESH_BLOCK) * sizeof(uint64_t);
    return (limb_columns){memset(arena_take(arena, bytes), 0, bytes), logn, first, count};
}

static void add_limb_product(const tower *t, const limb_columns *columns, const bigpoly *a,
                             const bigpoly *b, tercel_arena arena) {
    int32_t *scratch = arena_take(&arena, product_scratch_len(a, b) * sizeof *scratch);
    t->kernels->add_product(columns, a, b, scratch);
}

/* Limbs of a pair that is about to fail may be anything, so this wraps. */
static int32_t negated(int32_t limb) { return (int32_t)(0 - (uint32_t)limb); }

/* From FFT(f) and FFT(g), which the tests left where the norms now go. */
static void descend_in_floats(const tower *t) {
    const size_t n = (size_t)1 << t->logn;
    f64 *transforms = (f64 *)(t->fg + 2 * n), *half = transforms + 2 * n;
    f64 *quarter = half + n / 2;
    bigpoly pair[2];
    locate_pair(t, pair, FLOAT_DEPTH);
    for (unsigned which = 0; which < 2; which++) {
        t->kernels->slot_norm(half, transforms + which * n, n / 2);
        t->kernels->slot_norm(quarter, half, n / 4);
        t->floats->inverse_fft(quarter, t->logn - FLOAT_DEPTH);
        t->floats->round(pair[which].limbs, quarter, n / 4, 0);
    }
}

/* With a = e(x^2) + x o(x^2), the norm is e e + o (-x o). */
static void take_limb_norm(const tower *t, const bigpoly *norm, const bigpoly *a, unsigned depth,
                           tercel_arena arena) {
    const size_t n = norm->n, total = n * a->len;
    const limb_columns columns = take_columns(&arena, t->logn - depth, 0, norm->len + 1);
    const bigpoly even = take_limbs(&arena, n, a->len), odd = take_limbs(&arena, n, a->len);
    for (size_t i = 0; i < total; i++) {
        even.limbs[i] = a->limbs[2 * i];
        odd.limbs[i] = a->limbs[2 * i + 1];
    }
    add_limb_product(t, &columns, &even, &even, arena);

    const bigpoly turned = even;
    for (size_t i = 1; i < total; i++) {
        turned.limbs[i] = negated(odd.limbs[i - 1]);
    }
    for (size_t i = 0; i < total; i += n) {
        turned.limbs[i] = odd.limbs[i + n - 1];
    }
    add_limb_product(t, &columns, &odd, &turned, arena);
    t->kernels->carry(norm, columns.sums, false);
}

static bool descend_and_solve(const tower *t) {
    bigpoly above[2], pair[2];
    descend_in_floats(t);
    tercel_arena arena = locate_pair(t, pair, FLOAT_DEPTH);
    for (unsigned depth = FLOAT_DEPTH + 1; depth <= t->logn; depth++) {
        memcpy(above, pair, sizeof above);
        arena = locate_pair(t, pair, depth);
        take_limb_norm(t, &pair[0], &above[0], depth, arena);
        take_limb_norm(t, &pair[1], &above[1], depth, arena);
    }
    const bigpoly phi = locate_phi(t, t->logn);
    arena.end = (uint8_t *)phi.limbs;
    return tercel_bottom_fraction(&phi, &pair[0], &pair[1], most_bits_at(t->logn), arena);
}

/* Only the product's columns from just under the new phi up to 1 are computed. */
static void lift_phi(const tower *t, unsigned depth) {
    const bigpoly below = locate_phi(t, depth + 1), phi = locate_phi(t, depth);
    const unsigned logn = t->logn - depth;
    bigpoly pair[2];
    tercel_arena arena = locate_pair(t, pair, depth);
    arena.end = (uint8_t *)below.limbs;

    /* f g takes the place of f and g. */
    tercel_arena rest = {(uint8_t *)pair[0].limbs, arena.end};
    const bigpoly product = take_limbs(&rest, phi.n, limbs_for(2 * most_bits_at(depth) - 4));
    limb_columns columns = take_columns(&arena, logn, 0, product.len + 1);
    add_limb_product(t, &columns, &pair[0], &pair[1], arena);
    t->kernels->carry(&product, columns.sums, false);
    for (size_t i = 1; i < product.n * product.len; i += 2) {
        product.limbs[i] = negated(product.limbs[i]);
    }

    columns = take_columns(&rest, logn, below.len - phi.len - 1, phi.len + 1);
    add_limb_product(t, &columns, &below, &product, rest);
    t->kernels->carry(&phi, columns.sums, true);
}

/* Babai's quotient (F f* + G g*) / (f f* + g g*) is phi + q g* / (f (f f* + g g*)). It comes with
 * about 17 bits after the point, so a near tie may round either way; both give a valid basis.
 *
 * The check: let G = (q + g F) / f be within 2^-14 of integers G'. Then f G' - g F - q = f (G' - G)
 * has integer coefficients below 2^-14 |f|_1 < 1/2, as |f|_1^2 <= n |f|^2 < 2^25. So it is zero. */
static bool finish_in_floats(const tower *t) {
    const unsigned logn = t->logn;
    const size_t n = (size_t)1 << logn, m = n / 2;
    f64 *f = (f64 *)(t->fg + 2 * n), *g = f + n, *a = g + n, *half = a + n;
    f64 *quarter = a + m;

    t->kernels->from_fraction(quarter, locate_phi(t, FLOAT_DEPTH).limbs, n / 4);
    t->floats->fft(quarter, logn - FLOAT_DEPTH);
    for (size_t i = 0; i < 2 * n; i += n) {
        t->floats->from_small(f + i, t->fg + i, n);
        t->floats->fft(f + i, logn);
    }
    t->kernels->slot_norm(half, f, m);
    t->kernels->slot_norm(a, g, m);
    t->floats->multiply(half, a, m / 2, false);
    t->kernels->slot_lift(half, quarter, m / 2);
    t->kernels->slot_quotient(a, half, f, g, m);
    t->floats->inverse_fft(a, logn);
    t->kernels->keep_fractions(a, n);
    t->floats->fft(a, logn);

    int32_t *F = (int32_t *)half;
    t->kernels->slot_reduced_F(a, f, g, m);
    t->floats->inverse_fft(a, logn);
    t->floats->round(F, a, n, 0);

    t->floats->from_limbs(a, F, n);
    t->floats->fft(a, logn);
    t->kernels->slot_G(a, f, g, m);
    t->floats->inverse_fft(a, logn);
    ntru_faults faults = ntru_floats_below(a, n, F64_127_AND_A_HALF);
    t->kernels->keep_fractions(a, n);
    faults |= ntru_floats_below(a, n, F64_NEARLY_ZERO);
    for (size_t i = 0; i < n; i++) {
        faults |= ntru_exceeds(F[i], INT8_MAX);
        t->fg[2 * n + i] = (int8_t)F[i];
    }
    return ntru_no_fault(faults);
}

bool tercel_solve_fresh(const tercel_backend *backend, unsigned logn, void *work) {
    const tower t = {ntru_kernels_of(backend), fresh_kernels_of(backend), logn, work,
                     (uint8_t *)work + NTRU_WORK_BYTES(logn)};
    if (!descend_and_solve(&t)) {
        return false;
    }
    for (unsigned depth = logn - 1; depth >= FLOAT_DEPTH; depth--) {
        lift_phi(&t, depth);
    }
    return finish_in_floats(&t);
}

#endif
