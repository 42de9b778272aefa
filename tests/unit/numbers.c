/* The fixed-point engine's arithmetic at the ends of its ranges, against wide integers. */
#include "arch/softfloat/softfloat.h"

#include "../reference/reference.h"
#include "harness.h"

#ifdef TERCEL_HAVE_SOFTFLOAT
#include "awkward_numbers.h"
#include "engine/fixed/tree_impl.h"

static ref_wide widened(fx x) {
    return ref_wide_add(ref_wide_scale(ref_wide_signed(fx_floor(x)), 64),
                        ref_wide_unsigned(fx_fraction(x)));
}

static bool equals(fx x, ref_wide y) {
    const ref_wide wide = widened(x);
    return memcmp(&wide, &y, sizeof y) == 0;
}

/* Whether x is within 2^(bits - 60) of 2^bits. */
static bool is_near_power(ref_wide x, int bits) {
    const ref_wide error = ref_wide_sub(x, ref_wide_scale(ref_wide_unsigned(1), bits));
    return ref_wide_low(ref_wide_scale(error, 60 - bits)) + 1 < 2;
}

static ref_wide rounded_product(ref_wide x, ref_wide y) {
    return ref_wide_scale(ref_wide_add(ref_wide_mul(x, y), ref_wide_unsigned(1ULL << 63)), -64);
}

static void each_operation_rounds_as_stated(void) {
    for (size_t round = 0; round < effort(200, 5000, 2000000); round++) {
        const unsigned bits = (unsigned)random_below(30), count = 1 + (unsigned)random_below(31);
        const fx x = awkward_number(bits), y = awkward_number(29 - bits);
        const ref_wide u = widened(x), v = widened(y), w = ref_wide_unsigned(fx_fraction(y));
        CHECK(equals(fx_add(x, y), ref_wide_add(u, v)) && equals(fx_sub(x, y), ref_wide_sub(u, v)));
        CHECK(equals(fx_shift_right(x, count), ref_wide_scale(u, -(int)count)));
        CHECK(equals(fx_mul(x, y), rounded_product(u, v)));
        CHECK(equals(fx_mul_fraction(x, fx_fraction(y)), rounded_product(u, w)));
        CHECK(equals(fx_of(0, fraction_mul(fx_fraction(x), fx_fraction(y))),
                     ref_wide_scale(ref_wide_mul(ref_wide_unsigned(fx_fraction(x)), w), -64)));
    }
}

static void inverses_and_roots_have_60_bits(void) {
    for (size_t round = 0; round < effort(200, 8000, 4000000); round++) {
        const int32_t power = (int32_t)8 << random_below(26);
        const int32_t wholes[] = {power, power - 1, power + (int32_t)random_below((size_t)power)};
        const fx y = fx_of(wholes[round % 3], awkward_fraction());
        const fx_inverse inverse = fx_invert(y);
        CHECK(is_near_power(ref_wide_mul(widened(y), ref_wide_unsigned(inverse.fraction)),
                            128 + (int)inverse.shift));

        const fx x =
            fx_of(ROOT_FROM + (int32_t)(round % (ROOT_BELOW - ROOT_FROM)), awkward_fraction());
        const ref_wide root = ref_wide_unsigned(fx_inverse_root(x));
        /* Squaring doubles the error, and the mean with 2^12 halves it again. */
        CHECK(is_near_power(ref_wide_add(ref_wide_mul(widened(x), ref_wide_mul(root, root)),
                                         ref_wide_scale(ref_wide_unsigned(1), 204)),
                            205));
    }
}

/* The largest coefficient that c F can have, of either sign. */
static void the_largest_targets_are_exact(void) {
    enum { N = 1024 };
    static residue multipliers[2 * N], scratch[2 * N];
    static int16_t c[N], floors[2 * N], rests[2 * N];
    static int8_t F[N];
    memset(F, 127, sizeof F);
    transform_polynomial(multipliers, F, N);
    transform_polynomial(multipliers + N, F, N);
    for (size_t i = 0; i < N; i++) {
        c[i] = Q_HALF;
    }
    split_target(floors, rests, c, multipliers, 10, scratch);
    for (int64_t i = 0; i < (int64_t)2 * N; i++) {
        const int64_t square = (int64_t)Q * Q,
                      exact = (i < N ? -127 : 127) * (2 * (i % N) + 2 - N) * Q_HALF;
        CHECK(rests[i] >= 0 && rests[i] < Q);
        CHECK_EQUAL(floors[i] * Q + rests[i], (exact % square + square) % square);
    }
}

const test_case numbers_tests[] = {
    TEST(each_operation_rounds_as_stated),
    TEST(inverses_and_roots_have_60_bits),
    TEST(the_largest_targets_are_exact),
    END_OF_TESTS,
};
#else
const test_case numbers_tests[] = {END_OF_TESTS};
#endif
