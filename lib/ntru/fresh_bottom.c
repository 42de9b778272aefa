/* After k division steps from (a, b) = (f, g), a 2^k = u f + v g, and at the end a = +-1. So
 * F = -q a v / 2^k mod f, and the x with x f = q a v mod 2^k gives x / 2^k = F / f + q a v / (f
 * 2^k). Only v is tracked, as a plain integer. It grows as a and b shrink, so that a round of steps
 * always works on about as many digits as f has. */
#include "ntru/digits.h"
#include "ntru/fresh_solver.h"
#include "ntru/reject.h"

#ifndef TERCEL_NO_KEYGEN

/* Lengths count units of 60 bits, whatever a digit is. */
#define UNIT_BITS 60
#define UNIT_DIGITS (UNIT_BITS / DIGIT_BITS)

/* g is first divided by 2^180 mod f. That adds 180 to k, and so to the precision. */
#define HEAD_START (3 * UNIT_DIGITS)

typedef struct {
    digit *a, *b;
    size_t len;
} digit_pair;

static size_t digits_for(size_t bits) { return (bits / UNIT_BITS + 1) * UNIT_DIGITS; }

static digit *take_digits(tercel_arena *arena, size_t len) {
    return memset(arena_take(arena, len * sizeof(digit)), 0, len * sizeof(digit));
}

static void read_limbs(digit *out, size_t len, const bigpoly *a) {
    double_digit pending = 0;
    for (size_t i = 0, limb = 0; i < len; i++) {
        for (; limb < a->len && limb * FRESH_LIMB_BITS < (i + 1) * DIGIT_BITS; limb++) {
            const udigit weight = (udigit)1 << (limb * FRESH_LIMB_BITS - i * DIGIT_BITS);
            pending += (double_digit)a->limbs[limb] * (digit)weight;
        }
        out[i] = low_digit(pending);
        pending >>= DIGIT_BITS;
    }
}

/* g = g / B mod f, as in Montgomery's reduction. */
static void divide_by_base(digit *g, const digit *f, udigit f_inverse, size_t len) {
    const digit multiple = (digit)((0 - (udigit)g[0] * f_inverse) & DIGIT_MASK);
    double_digit sum = (double_digit)multiple * f[0] + g[0];
    for (size_t i = 1; i < len; i++) {
        sum = (sum >> DIGIT_BITS) + (double_digit)multiple * f[i] + g[i];
        g[i - 1] = low_digit(sum);
    }
    g[len - 1] = (digit)(sum >> DIGIT_BITS);
}

/* x a + y b + *carry as a digit and the next carry. The factors come times 4, which for 60-bit
 * digits puts the carry where no shift across two words is needed. */
FORCE_INLINE digit combine_digits(digit *carry, digit x, digit a, digit y, digit b) {
    const double_digit sum = (double_digit)x * a + (double_digit)y * b;
#if DIGIT_BITS == 60
    const digit low = (digit)(((udigit)sum >> 2) + (udigit)*carry);
    *carry = (digit)(((udigit)(sum >> 64) << 2) + (udigit)(low >> DIGIT_BITS));
    return (digit)((udigit)low & DIGIT_MASK);
#else
    const double_digit whole = sum + *carry;
    *carry = (digit)(whole >> DIGIT_BITS);
    return low_digit(whole);
#endif
}

/* Multiplies by the matrix, without its division. The result has `len` digits, less the zero digits
 * that are `dropped` from its low end. */
FORCE_INLINE void transform_pair(digit_pair *pair, transition t, size_t dropped, size_t len) {
    const digit scale = DIGIT_BITS == 60 ? 4 : 1;
    const digit aa = scale * t.aa, ab = scale * t.ab, ba = scale * t.ba, bb = scale * t.bb;
    digit *a = pair->a - dropped, *b = pair->b - dropped, a_carry = 0, b_carry = 0;
    const size_t count = pair->len;
    for (size_t i = 0; i < count; i++) {
        const digit x = a[i + dropped], y = b[i + dropped];
        a[i] = combine_digits(&a_carry, aa, x, ab, y);
        b[i] = combine_digits(&b_carry, ba, x, bb, y);
    }
    a[count] = a_carry;
    b[count] = b_carry;
    for (pair->len = count + 1 - dropped; pair->len > len; pair->len--) {
        const size_t top = pair->len - 1;
        pair->a[top - 1] = (digit)((udigit)pair->a[top - 1] + ((udigit)pair->a[top] << DIGIT_BITS));
        pair->b[top - 1] = (digit)((udigit)pair->b[top - 1] + ((udigit)pair->b[top] << DIGIT_BITS));
    }
}

/* A step takes 0.495 bits from a and b on average, and gives the cofactors 0.505. Once b is 0,
 * which is seldom before 1.9 steps for each bit allowed, it gives them a whole bit. */
static bool run_division_steps(digit_pair *values, digit_pair *cofactors, size_t bits,
                               size_t rounds) {
    const size_t earliest_end = bits * 19 / 10;
    udigit state = (udigit)-1;
    for (size_t steps = DIGIT_BITS; steps <= rounds * DIGIT_BITS; steps += DIGIT_BITS) {
        REPORT_PROGRESS();
        const transition t =
            tercel_division_steps(&state, (udigit)values->a[0], (udigit)values->b[0]);
        const size_t lost = min_size(steps * 49 / 100, bits + 40);
        const size_t late = steps - min_size(steps, earliest_end);
        transform_pair(values, t, 1, digits_for(bits + 40 - lost));
        transform_pair(cofactors, t, 0, digits_for(steps * 51 / 100 + late / 2 + 40));
    }
    /* a is +-1 and b is 0. */
    const udigit sign = negative_mask((udigit)values->a[values->len - 1]);
    udigit difference = 0;
    for (size_t i = 0; i < values->len; i++) {
        const udigit expected = (sign | (i == 0)) & (i + 1 < values->len ? DIGIT_MASK : (udigit)-1);
        difference |= ((udigit)values->a[i] ^ expected) | (udigit)values->b[i];
    }
    return ntru_no_fault(~ntru_is_zero(difference));
}

/* x = factor v / f mod B^count, a digit at a time (Hensel's division). Its digits are signed, so
 * that a column's products cancel and their sum fits. */
static void divide_exactly(digit *x, size_t count, digit factor, const digit_pair *v,
                           const digit *f, size_t len) {
    const unsigned spare = 8 * sizeof(digit) - DIGIT_BITS;
    const udigit f_inverse = invert_digit((udigit)f[0]);
    double_digit rest = 0;
    for (size_t i = 0; i < count; i++) {
        REPORT_PROGRESS();
        rest += i < v->len ? (double_digit)factor * v->a[i] : 0;
        for (size_t j = min_size(i, len - 1); j > 0; j--) {
            rest -= (double_digit)x[i - j] * f[j];
        }
        x[i] = (digit)((udigit)rest * f_inverse << spare) >> spare;
        rest = (rest - (double_digit)x[i] * f[0]) >> DIGIT_BITS;
    }
}

/* The top limbs of x / B^count mod 1. */
static void write_fraction(const bigpoly *phi, const digit *x, size_t count) {
    const int32_t half = 1 << (FRESH_LIMB_BITS - 1);
    const size_t skipped = count * DIGIT_BITS - phi->len * FRESH_LIMB_BITS;
    size_t next = skipped / DIGIT_BITS, held = DIGIT_BITS - skipped % DIGIT_BITS;
    double_digit pending = x[next++] >> skipped % DIGIT_BITS;
    for (size_t i = 0; i < phi->len; i++, held -= FRESH_LIMB_BITS) {
        if (held < FRESH_LIMB_BITS) {
            pending += (double_digit)x[next++] * ((digit)1 << held);
            held += DIGIT_BITS;
        }
        phi->limbs[i] = (int32_t)((pending + half) & (2 * half - 1)) - half;
        pending = (pending + half) >> FRESH_LIMB_BITS;
    }
}

bool tercel_bottom_fraction(const bigpoly *phi, const bigpoly *f, const bigpoly *g, size_t bits,
                            tercel_arena arena) {
    /* Random numbers need 2.02 steps a bit. */
    const size_t len = digits_for(bits + UNIT_BITS), rounds = digits_for(bits * 203 / 100 + 59);
    const size_t cofactor_len = digits_for(rounds * DIGIT_BITS - bits + bits / 8) + 1;
    digit *modulus = take_digits(&arena, len);
    digit_pair cofactors = {take_digits(&arena, cofactor_len), take_digits(&arena, cofactor_len),
                            1};
    digit *quotient = take_digits(&arena, 2 * (1 + len) + HEAD_START + 4 * UNIT_DIGITS);

    /* Until the quotient comes, its memory holds a and b, each after a spare digit. */
    digit_pair values = {quotient + 1, quotient + len + 2, len};
    read_limbs(modulus, len, f);
    read_limbs(values.b, len, g);
    memcpy(values.a, modulus, len * sizeof(digit));
    for (size_t i = 0; i < HEAD_START; i++) {
        divide_by_base(values.b, modulus, invert_digit((udigit)modulus[0]), len);
    }
    cofactors.b[0] = 1;
    if (!run_division_steps(&values, &cofactors, bits, rounds)) {
        return false;
    }

    const digit sign = (digit)(negative_mask((udigit)values.a[values.len - 1]) | 1);
    divide_exactly(quotient, rounds + HEAD_START, sign * Q, &cofactors, modulus, len);
    write_fraction(phi, quotient, rounds + HEAD_START);
    return true;
}

#endif
