#include "ntru/bigpoly.h"

#ifndef TERCEL_NO_KEYGEN

void tercel_bigpoly_clear(const bigpoly *a) {
    memset(a->limbs, 0, a->n * a->len * sizeof(int32_t));
}

void tercel_bigpoly_from_small(const bigpoly *a, const int8_t *b) {
    for (size_t i = 0; i < a->n; i++) {
        a->limbs[i] = (int32_t)b[i];
    }
}

void tercel_bigpoly_half(const bigpoly *half, const bigpoly *a, unsigned parity) {
    for (size_t i = 0; i < half->n * half->len; i++) {
        half->limbs[i] = a->limbs[2 * i + parity];
    }
}

bigpoly_rotations tercel_bigpoly_rotations(tercel_arena *arena, const bigpoly *a, int32_t even_sign,
                                           int32_t odd_sign) {
    const size_t n = a->n;
    /* Unsigned, because the limbs of a pair that is about to be rejected may be anything. */
    const uint32_t signs[2] = {(uint32_t)even_sign, (uint32_t)odd_sign};
    int32_t *limbs = arena_take(arena, 2 * n * a->len * sizeof(int32_t));
    for (size_t l = 0; l < a->len; l++) {
        for (size_t i = 0; i < n; i++) {
            const uint32_t limb = (uint32_t)a->limbs[l * n + i] * signs[i & 1];
            limbs[2 * l * n + i] = (int32_t)(0 - limb);
            limbs[2 * l * n + n + i] = (int32_t)limb;
        }
    }
    return (bigpoly_rotations){limbs, a->len};
}

bigpoly tercel_bigpoly_wrap(const bigpoly *a, size_t bits) {
    const size_t n = a->n, top = (bits - 1) / BIGPOLY_LIMB_BITS;
    if (top >= a->len) {
        return *a;
    }
    const unsigned spare = (unsigned)(32 - (bits - top * BIGPOLY_LIMB_BITS));
    for (size_t i = top * n; i < (top + 1) * n; i++) {
        a->limbs[i] = (int32_t)((uint32_t)a->limbs[i] << spare) >> spare;
    }
    return (bigpoly){a->limbs, n, top + 1};
}

void tercel_bigpoly_copy(const bigpoly *out, const bigpoly *a) {
    const size_t n = a->n, top = a->len - 1, last = out->len - 1;
    memcpy(out->limbs, a->limbs, ((top < last ? top : last) + 1) * n * sizeof(int32_t));
    for (size_t i = top * n; i < last * n; i++) {
        out->limbs[i + n] = out->limbs[i] >> BIGPOLY_LIMB_BITS;
        out->limbs[i] &= BIGPOLY_LIMB_MASK;
    }
    if (top > last) {
        for (size_t i = last * n; i < (last + 1) * n; i++) {
            out->limbs[i] |= (int32_t)((uint32_t)a->limbs[i + n] << BIGPOLY_LIMB_BITS);
        }
    }
}

#endif
