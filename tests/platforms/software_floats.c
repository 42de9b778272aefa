/* Compares the software floats with this machine's, bit for bit.
 * Usage: compare OPERAND_PAIRS */
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "arch/softfloat/binary64.h"

#if FLT_EVAL_METHOD != 0
#error "the oracle must evaluate doubles as binary64"
#endif

static const uint64_t FRACTION = ((uint64_t)1 << 52) - 1;

static struct {
    uint64_t results, zeros, sum_ties, product_ties, conversion_ties, exact_roots;
} seen;

static uint64_t random_word(void) {
    static uint64_t state = 0x243F6A8885A308D3;
    state ^= state << 13;
    state ^= state >> 7;
    state ^= state << 17;
    return state;
}

static double value_of(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static uint64_t bits_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Uniform bits almost never tie or carry far; short patterns and long runs do. */
static uint64_t random_pattern(void) {
    uint64_t word = random_word(), choice = random_word();
    uint64_t run = UINT64_MAX << (choice >> 8 & 63), bit = (uint64_t)1 << (choice >> 16 & 63);
    switch (choice & 7) {
    case 0:
    case 1: return word & run;
    case 2: return word | ~run;
    case 3: return run ^ bit;
    case 4: return ~run ^ bit;
    default: return word;
    }
}

/* Zero, or a float within a factor of 2^spread of 2^(centre - 1023). */
static uint64_t random_float(uint32_t centre, uint32_t spread) {
    uint64_t choice = random_word();
    uint64_t exponent = centre - spread + (uint32_t)(choice >> 16) % (2 * spread + 1);
    uint64_t magnitude = exponent << 52 | (random_pattern() & FRACTION);
    return (choice & SOFT_SIGN_BIT) | ((choice & 63) == 0 ? 0 : magnitude);
}

static void expect(const char *operation, uint64_t a, uint64_t b, uint64_t got, uint64_t wanted) {
    if (got != wanted) {
        printf("FAIL %s(%016" PRIx64 ", %016" PRIx64 ") = %016" PRIx64 ", not %016" PRIx64 "\n",
               operation, a, b, got, wanted);
        exit(1);
    }
    seen.results++;
}

static void expect_float(const char *operation, uint64_t a, uint64_t b, uint64_t got,
                         double wanted) {
    /* Overflow is unspecified, and so is rounding up to the least normal number. */
    if (isinf(wanted) || fabs(wanted) == DBL_MIN) {
        return;
    }
    seen.zeros += wanted == 0;
    expect(operation, a, b, got, bits_of(fabs(wanted) < DBL_MIN ? copysign(0, wanted) : wanted));
}

static int is_half_an_ulp(double error, double result) {
    return error != 0 && fabs(error) == value_of(bits_of(result) & 0x7FFULL << 52) * 0x1p-53;
}

static void check_arithmetic(uint64_t a, uint64_t b) {
    double x = value_of(a), y = value_of(b);
    expect_float("add", a, b, tercel_soft_add(a, b), x + y);
    expect_float("mul", a, b, tercel_soft_mul(a, b), x * y);
    expect("less", a, b, tercel_soft_less(a, b), x < y);
    expect("less", a, a, tercel_soft_less(a, a), 0);
    if (y != 0) {
        expect_float("div", a, b, tercel_soft_div(a, b), x / y);
    }
    seen.sum_ties += fabs(x) >= fabs(y) && is_half_an_ulp(y - ((x + y) - x), x + y);
    seen.product_ties += is_half_an_ulp(fma(x, y, -(x * y)), x * y);
}

static void check_root(uint64_t a) {
    double root = sqrt(value_of(a));
    expect_float("sqrt", a, 0, tercel_soft_sqrt(a), root);
    seen.exact_roots += root != 0 && fma(root, root, -value_of(a)) == 0;
}

static void check_conversions(uint64_t a, int64_t integer) {
    double x = value_of(a), converted = (double)integer;
    if (fabs(x) < 0x1p63) {
        expect("trunc", a, 0, (uint64_t)tercel_soft_trunc(a), (uint64_t)(int64_t)x);
        expect("floor", a, 0, (uint64_t)tercel_soft_floor(a), (uint64_t)(int64_t)floor(x));
    }
    expect_float("from_int", (uint64_t)integer, 0, tercel_soft_from_int(integer), converted);
    seen.conversion_ties += fabs(converted) < 0x1p63 &&
                            is_half_an_ulp((double)(integer - (int64_t)converted), converted);
}

int main(int argc, char **argv) {
    uint64_t pairs = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
    if (pairs == 0) {
        puts("usage: compare OPERAND_PAIRS");
        return 2;
    }
    static const uint32_t spreads[4] = {1, 32, 66, 1022};
    for (uint64_t i = 0; i < pairs; i++) {
        uint64_t a = random_float(1023, spreads[i % 4]), b = random_float(1023, spreads[i % 4]);
        if (i % 7 == 0 && a << 1 != 0) { /* cancellation of any depth, up to all of it */
            b = a ^ SOFT_SIGN_BIT ^ (b & FRACTION) >> (random_word() & 63);
        }
        check_arithmetic(a, b);

        /* Squares and their neighbours have the roots that are hardest to round. */
        double base = value_of(random_float(1023, 500));
        uint64_t near_square = bits_of(base * base) + (base != 0 ? i % 3 - 1 : 0);
        check_root(i % 5 < 2 ? near_square : a << 1 == 0 ? a : a & ~SOFT_SIGN_BIT);

        int64_t integer = (int64_t)(random_pattern() >> 1 >> (random_word() & 63));
        check_conversions(a, b >> 63 != 0 ? -integer : integer);
    }

    printf("software floats: %" PRIu64 " pairs, %" PRIu64 " results equal; %" PRIu64 " zeros, "
           "%" PRIu64 " exact roots; ties in %" PRIu64 " sums, %" PRIu64 " products, %" PRIu64
           " conversions\n",
           pairs, seen.results, seen.zeros, seen.exact_roots, seen.sum_ties, seen.product_ties,
           seen.conversion_ties);
    if (!(seen.zeros && seen.exact_roots && seen.sum_ties && seen.product_ties &&
          seen.conversion_ties)) {
        puts("FAIL: some kind of edge case never arose");
        return 1;
    }
    return 0;
}
