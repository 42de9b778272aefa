/* The field norm N(f)(x^2) = f(x) f(-x) halves the degree. Norms are taken down to degree 1, where
 * the equation is Bezout's. On the way up, a solution (F', G') for (N(f), N(g)) is lifted to
 * F = F'(x^2) g(-x), G = G'(x^2) f(-x) and reduced.
 *
 * Work memory holds f and g, then a stack of their norms from depth 2 down, then the temporaries of
 * the current depth. The latest reduced (F, G) is at the far end, where the temporaries may grow
 * over it once it has been lifted. The norms at depth 1 would not fit, and are computed twice. */
#include "ntru/solve.h"

#include "ntru/bezout.h"
#include "ntru/reduce.h"

#ifndef TERCEL_NO_KEYGEN

typedef struct {
    const tercel_backend *backend;
    unsigned logn;
    int8_t *fg;
    uint8_t *end;
} solver;

static size_t small_bytes(const solver *s, unsigned depth) {
    const size_t limbs = (size_t)tercel_ntru_levels[depth].small_limbs << (s->logn - depth);
    return ARENA_SIZE(limbs * sizeof(int32_t));
}

static void take_small_pair(const solver *s, bigpoly pair[2], unsigned depth, tercel_arena *arena) {
    const size_t n = (size_t)1 << (s->logn - depth);
    pair[0] = bigpoly_take(arena, n, tercel_ntru_levels[depth].small_limbs);
    pair[1] = bigpoly_take(arena, n, tercel_ntru_levels[depth].small_limbs);
}

/* Locates f and g for a depth of 1 or more. Returns the memory that is free behind them. */
static tercel_arena locate_norms(const solver *s, bigpoly fg[2], unsigned depth) {
    tercel_arena arena = {(uint8_t *)s->fg + ((size_t)2 << s->logn), s->end};
    for (unsigned above = 2; above < depth; above++) {
        arena_take(&arena, 2 * small_bytes(s, above));
    }
    take_small_pair(s, fg, depth, &arena);
    return arena;
}

static void locate_solution(const solver *s, bigpoly FG[2], unsigned depth) {
    tercel_arena arena = {s->end - 2 * small_bytes(s, depth) - 64,
                          s->end}; /* kernels read past the end */
    take_small_pair(s, FG, depth, &arena);
}

/* With a = e(x^2) + x o(x^2), the norm is e^2 - x o^2. */
static void take_norm(const solver *s, const bigpoly *norm, const bigpoly *a, tercel_arena arena) {
    const bigpoly half = bigpoly_take(&arena, norm->n, a->len);
    tercel_bigpoly_clear(norm);
    for (unsigned parity = 0; parity < 2; parity++) {
        tercel_arena spare = arena;
        const int32_t sign = parity ? -1 : 1;
        tercel_bigpoly_half(&half, a, parity);
        bigpoly_rotations factor = tercel_bigpoly_rotations(&spare, &half, sign, sign);
        factor.limbs -= parity;
        seeded_kernels_of(s->backend)->multiply_add(norm, &half, &factor, 0);
    }
    if (2 * a->len - 1 > norm->len) {
        tercel_bigpoly_wrap(norm, norm->len * BIGPOLY_LIMB_BITS);
    }
}

static bigpoly widen(const solver *s, unsigned which, tercel_arena *arena) {
    const bigpoly wide = bigpoly_take(arena, (size_t)1 << s->logn, 1);
    tercel_bigpoly_from_small(&wide, s->fg + which * wide.n);
    return wide;
}

/* The same for f or g. Their squares have under 24 bits, so the FFT gives them exactly. */
static void take_norm_by_fft(const solver *s, const bigpoly *norm, const int8_t *small,
                             tercel_arena arena) {
    const ntru_kernels *kernels = ntru_kernels_of(s->backend);
    const size_t n = norm->n;
    f64 *floats = arena_take(&arena, n * sizeof *floats);
    int32_t *odd = arena_take(&arena, n * sizeof *odd);
    for (unsigned parity = 0; parity < 2; parity++) {
        int32_t *half = parity ? odd : norm->limbs;
        for (size_t i = 0; i < n; i++) {
            half[i] = small[2 * i + parity];
        }
        kernels->from_limbs(floats, half, n);
        kernels->fft(floats, s->logn - 1);
        kernels->multiply(floats, floats, n / 2, false);
        kernels->inverse_fft(floats, s->logn - 1);
        kernels->round(half, floats, n, 0);
    }
    norm->limbs[0] += odd[n - 1];
    for (size_t i = 1; i < n; i++) {
        norm->limbs[i] -= odd[i - 1];
    }
}

static void take_first_norms(const solver *s, const bigpoly norms[2], tercel_arena arena) {
    for (unsigned which = 0; which < 2; which++) {
        if (ntru_kernels_of(s->backend)->prefers_fft) {
            take_norm_by_fft(s, &norms[which], s->fg + ((size_t)which << s->logn), arena);
            continue;
        }
        tercel_arena spare = arena;
        const bigpoly wide = widen(s, which, &spare);
        take_norm(s, &norms[which], &wide, spare);
    }
}

static void descend_tower(const solver *s) {
    bigpoly above[2], fg[2];
    for (unsigned depth = 2; depth <= s->logn; depth++) {
        tercel_arena arena = locate_norms(s, fg, depth);
        if (depth == 2) {
            take_small_pair(s, above, 1, &arena);
            take_first_norms(s, above, arena);
        }
        for (unsigned which = 0; which < 2; which++) {
            take_norm(s, &fg[which], &above[which], arena);
            above[which] = fg[which];
        }
    }
}

static bool solve_deepest(const solver *s) {
    bigpoly fg[2], FG[2];
    const tercel_arena arena = locate_norms(s, fg, s->logn);
    const size_t bits = (size_t)NTRU_WORD_BITS * tercel_ntru_levels[s->logn].small_words;
    locate_solution(s, FG, s->logn);
    return tercel_ntru_bezout(&FG[0], &FG[1], &fg[0], &fg[1], bits, arena);
}

/* lifted = below(x^2) other(-x). */
static void lift(const solver *s, const bigpoly *lifted, const bigpoly *below, const bigpoly *other,
                 tercel_arena arena) {
    const bigpoly_rotations factor = tercel_bigpoly_rotations(&arena, other, 1, -1);
    tercel_bigpoly_clear(lifted);
    seeded_kernels_of(s->backend)->multiply_add(lifted, below, &factor, 0);
}

static bool solve_between(const solver *s, unsigned depth) {
    const ntru_level *level = &tercel_ntru_levels[depth];
    bigpoly fg[2], FG[2], solution[2];
    tercel_arena arena = locate_norms(s, fg, depth);
    if (depth == 1) {
        take_first_norms(s, fg, arena);
    }

    locate_solution(s, solution, depth + 1);
    for (unsigned which = 0; which < 2; which++) {
        FG[which] = bigpoly_take(&arena, fg[0].n, level->large_limbs);
        lift(s, &FG[which], &solution[which], &fg[1 - which], arena);
    }

    const size_t bits = tercel_ntru_reduce(s->backend, FG, fg, s->logn - depth, level, arena);
    if (bits == 0) {
        return false;
    }
    locate_solution(s, solution, depth);
    for (unsigned which = 0; which < 2; which++) {
        const bigpoly reduced = tercel_bigpoly_wrap(&FG[which], bits);
        tercel_bigpoly_copy(&solution[which], &reduced);
    }
    return true;
}

static bool solve_top(const solver *s) {
    const size_t n = (size_t)1 << s->logn;
    tercel_arena arena = {(uint8_t *)s->fg + 2 * n, s->end};
    bigpoly FG[2], solution[2];

    take_small_pair(s, FG, 0, &arena);
    locate_solution(s, solution, 1);
    for (unsigned which = 0; which < 2; which++) {
        tercel_arena spare = arena;
        const bigpoly other = widen(s, 1 - which, &spare);
        lift(s, &FG[which], &solution[which], &other, spare);
    }
    if (!tercel_ntru_reduce_and_check(s->backend, FG, s->fg, s->logn, arena)) {
        return false;
    }
    /* F narrows in place: byte i is written after limb i / 4 has been read. */
    for (size_t i = 0; i < n; i++) {
        s->fg[2 * n + i] = (int8_t)FG[0].limbs[i];
    }
    return true;
}

bool tercel_ntru_solve(const tercel_backend *backend, unsigned logn, void *work) {
    const solver s = {backend, logn, work, (uint8_t *)work + NTRU_WORK_BYTES(logn)};
    descend_tower(&s);
    if (!solve_deepest(&s)) {
        return false;
    }
    for (unsigned solved = logn; solved > 1; solved--) {
        if (!solve_between(&s, solved - 1)) {
            return false;
        }
    }
    return solve_top(&s);
}

#endif
