/* u = 1/f mod g comes from division steps, and v = (u f - 1)/g from an exact division. */
#include "ntru/bezout.h"

#include "arch/backend.h"
#include "ntru/digits.h"
#include "ntru/reject.h"

#ifndef TERCEL_NO_KEYGEN

static void apply_exactly(digit *restrict a, digit *restrict b, transition t, size_t len) {
    double_digit next_a = (double_digit)t.aa * a[0] + (double_digit)t.ab * b[0];
    double_digit next_b = (double_digit)t.ba * a[0] + (double_digit)t.bb * b[0];
    for (size_t i = 1; i < len; i++) {
        next_a = (next_a >> DIGIT_BITS) + (double_digit)t.aa * a[i] + (double_digit)t.ab * b[i];
        next_b = (next_b >> DIGIT_BITS) + (double_digit)t.ba * a[i] + (double_digit)t.bb * b[i];
        a[i - 1] = low_digit(next_a);
        b[i - 1] = low_digit(next_b);
    }
    a[len - 1] = (digit)(next_a >> DIGIT_BITS);
    b[len - 1] = (digit)(next_b >> DIGIT_BITS);
}

/* The multiple of m that makes x a + y b divisible by B. It first adds m to whichever of a and b
 * is negative, and then only subtracts, so values in (-2m, m) stay there. */
static digit clearing_multiple(digit x, digit y, const digit *a, const digit *b, udigit m_inverse,
                               size_t len) {
    const udigit lift = ((udigit)x & negative_mask((udigit)a[len - 1])) +
                        ((udigit)y & negative_mask((udigit)b[len - 1]));
    const udigit low = (udigit)x * (udigit)a[0] + (udigit)y * (udigit)b[0];
    return (digit)(lift - ((low * m_inverse + lift) & DIGIT_MASK));
}

static void apply_modulo(digit *restrict a, digit *restrict b, transition t, const digit *m,
                         udigit m_inverse, size_t len) {
    const digit am = clearing_multiple(t.aa, t.ab, a, b, m_inverse, len);
    const digit bm = clearing_multiple(t.ba, t.bb, a, b, m_inverse, len);
    double_digit next_a =
        (double_digit)t.aa * a[0] + (double_digit)t.ab * b[0] + (double_digit)am * m[0];
    double_digit next_b =
        (double_digit)t.ba * a[0] + (double_digit)t.bb * b[0] + (double_digit)bm * m[0];
    for (size_t i = 1; i < len; i++) {
        next_a = (next_a >> DIGIT_BITS) + (double_digit)t.aa * a[i] + (double_digit)t.ab * b[i] +
                 (double_digit)am * m[i];
        next_b = (next_b >> DIGIT_BITS) + (double_digit)t.ba * a[i] + (double_digit)t.bb * b[i] +
                 (double_digit)bm * m[i];
        a[i - 1] = low_digit(next_a);
        b[i - 1] = low_digit(next_b);
    }
    a[len - 1] = (digit)(next_a >> DIGIT_BITS);
    b[len - 1] = (digit)(next_b >> DIGIT_BITS);
}

/* sum += factor a, for |factor| < B. The top digit wraps. sum may be a. */
static void add_multiple(digit *sum, const digit *a, digit factor, size_t len) {
    double_digit carry = 0;
    for (size_t i = 0; i + 1 < len; i++) {
        carry += sum[i] + (double_digit)factor * a[i];
        sum[i] = low_digit(carry);
        carry >>= DIGIT_BITS;
    }
    sum[len - 1] = (digit)(udigit)(carry + sum[len - 1] + (double_digit)factor * a[len - 1]);
}

static digit is_negative(const digit *a, size_t len) {
    return (digit)digit_barrier(negative_mask((udigit)a[len - 1]) & 1);
}

static void make_absolute_like(digit *a, const digit *sign_of, size_t len) {
    add_multiple(a, a, -2 * is_negative(sign_of, len), len);
}

/* u = 1/b mod m in [0, m). Destroys b. Returns zero exactly when the inverse exists. */
static udigit invert(digit *u, digit *b, const digit *m, size_t bits, size_t len,
                     tercel_arena arena) {
    const size_t bytes = len * sizeof(digit);
    digit *a = memcpy(arena_take(&arena, bytes), m, bytes);
    digit *w = memset(arena_take(&arena, bytes), 0, bytes);
    const udigit m_inverse = invert_digit((udigit)m[0]);
    udigit state = (udigit)-1;

    /* Modulo m, a = u b0 and b = w b0. Random numbers need 2.02 steps a bit, the worst 2.31. */
    memset(u, 0, bytes);
    w[0] = 1;
    for (size_t steps = 0; steps < bits * 37 / 16 + 2; steps += DIGIT_BITS) {
        REPORT_PROGRESS();
        const transition t = tercel_division_steps(&state, (udigit)a[0], (udigit)b[0]);
        apply_exactly(a, b, t, len);
        apply_modulo(u, w, t, m, m_inverse, len);
    }

    /* Now a = +-gcd. */
    add_multiple(u, m, is_negative(u, len), len);
    make_absolute_like(u, a, len);
    add_multiple(u, m, is_negative(u, len), len);
    make_absolute_like(a, a, len);
    udigit difference = (udigit)a[0] ^ 1;
    for (size_t i = 1; i < len; i++) {
        difference |= (udigit)a[i];
    }
    return difference;
}

/* v = (u f - 1)/g, which is in [0, f), so the low `len` digits of u f decide it. */
static void find_cofactor(digit *v, const digit *u, const digit *f, const digit *g, size_t len) {
    const udigit g_inverse = invert_digit((udigit)g[0]);
    for (size_t i = 0; i < len; i++) {
        v[i] = (digit)DIGIT_MASK;
    }
    for (size_t i = 0; i < len; i++) {
        add_multiple(v + i, f, u[i], len - i);
        const digit quotient = (digit)(((udigit)v[i] * g_inverse) & DIGIT_MASK);
        add_multiple(v + i, g, -quotient, len - i);
        v[i] = quotient;
    }
}

/* Only the low `bits` bits of a count, and it is taken as positive. */
static void digits_from_limbs(digit *out, size_t len, const bigpoly *a, size_t bits) {
    memset(out, 0, len * sizeof(digit));
    for (size_t at = 0; at < bits; at += BIGPOLY_LIMB_BITS) {
        const unsigned width =
            bits - at < BIGPOLY_LIMB_BITS ? (unsigned)(bits - at) : BIGPOLY_LIMB_BITS;
        const udigit limb = (udigit)a->limbs[at / BIGPOLY_LIMB_BITS] & (((udigit)1 << width) - 1);
        const unsigned offset = at % DIGIT_BITS;
        out[at / DIGIT_BITS] |= (digit)((limb << offset) & DIGIT_MASK);
        if (offset + width > DIGIT_BITS) {
            out[at / DIGIT_BITS + 1] = (digit)(limb >> (DIGIT_BITS - offset));
        }
    }
}

/* out = a wrapped to a signed integer of `bits` bits, the last of which is in out's top limb. */
static void limbs_from_digits(const bigpoly *out, const digit *a, size_t bits) {
    for (size_t at = 0; at < bits; at += BIGPOLY_LIMB_BITS) {
        const unsigned offset = at % DIGIT_BITS;
        udigit limb = (udigit)a[at / DIGIT_BITS] >> offset;
        if (offset + BIGPOLY_LIMB_BITS > DIGIT_BITS && at - offset + DIGIT_BITS < bits) {
            limb |= (udigit)a[at / DIGIT_BITS + 1] << (DIGIT_BITS - offset);
        }
        out->limbs[at / BIGPOLY_LIMB_BITS] = (int32_t)(limb & BIGPOLY_LIMB_MASK);
    }
    tercel_bigpoly_wrap(out, bits);
}

bool tercel_ntru_bezout(const bigpoly *F, const bigpoly *G, const bigpoly *f, const bigpoly *g,
                        size_t bits, tercel_arena arena) {
    const size_t len = bits / DIGIT_BITS + 1;
    digit *f_digits = arena_take(&arena, len * sizeof(digit));
    digit *g_digits = arena_take(&arena, len * sizeof(digit));
    digit *u = arena_take(&arena, len * sizeof(digit));

    digits_from_limbs(f_digits, len, f, bits);
    digits_from_limbs(g_digits, len, g, bits);
    const udigit difference = invert(u, f_digits, g_digits, bits, len, arena);
    if (!ntru_no_fault(~ntru_is_zero(difference))) {
        return false;
    }

    digit *v = arena_take(&arena, len * sizeof(digit));
    digits_from_limbs(f_digits, len, f, bits);
    find_cofactor(v, u, f_digits, g_digits, len);
    add_multiple(u, u, Q - 1, len);
    add_multiple(v, v, Q - 1, len);
    limbs_from_digits(G, u, bits);
    limbs_from_digits(F, v, bits);
    return true;
}

#endif
