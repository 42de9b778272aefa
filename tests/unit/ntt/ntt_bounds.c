/* Searches every reduction schedule of the NEON NTT, and requires the library's to be safe and to
 * have the fewest reductions. The bound on a product comes from trying every 16-bit operand. */
#include <stdio.h>
#include <stdlib.h>

#include "arch/barrett_schedule.h"
#include "arch/backend.h"
#include "arch/tables.h"

#define ANY_VALUE 32768
#define INVERSE_BOUND (13 * Q / 10) /* in and out, by the contract in arch/backend.h */
#define REDUCTION 0                 /* no block has this number */

/* Entry [t][b] is the largest product with twiddle t of an operand within b. */
static uint16_t largest[1024][ANY_VALUE + 1];

/* What sqrdmulh, mul and mls compute, before the result wraps to 16 bits. */
static int32_t barrett_product(int32_t a, int32_t w, int32_t w_quotient) {
    return a * w - Q * ((a * w_quotient + (1 << 14)) >> 15);
}

static void try_every_operand(const int16_t *table) {
    for (size_t t = 0; t < 1024; t++) {
        const int32_t w = t == REDUCTION ? 1 : table[t];
        const int32_t quotient = t == REDUCTION ? BARRETT_QUOTIENT_OF_ONE : table[1024 + t];
        int32_t so_far = 0;
        for (int32_t a = 0; a <= ANY_VALUE; a++) {
            const int32_t up = abs(barrett_product(a, w, quotient));
            const int32_t down = abs(barrett_product(-a, w, quotient));
            so_far = up > so_far ? up : so_far;
            so_far = down > so_far ? down : so_far;
            largest[t][a] = (uint16_t)(so_far < UINT16_MAX ? so_far : UINT16_MAX);
        }
    }
}

/* Takes the bounds through one layer. False if a sum or a product may not fit. */
static bool layer_fits(int32_t *bound, size_t n, size_t blocks, bool reduces, bool inverse) {
    const size_t half = n / blocks / 2;
    for (size_t i = 0; i < n; i++) {
        if (i & half) {
            continue;
        }
        const uint16_t *product = largest[blocks + i / (2 * half)];
        int32_t *x = &bound[i], *y = &bound[i + half];
        const int32_t sum =
            inverse ? *x + *y : (reduces ? largest[REDUCTION][*x] : *x) + product[*y];
        if (sum > INT16_MAX || (inverse && product[sum] > INT16_MAX)) {
            return false;
        }
        *x = inverse && reduces ? largest[REDUCTION][sum] : sum;
        *y = inverse ? product[sum] : sum;
    }
    return true;
}

static bool is_safe(unsigned schedule, unsigned logn, bool inverse) {
    const size_t n = (size_t)1 << logn;
    int32_t bound[1024];
    for (size_t i = 0; i < n; i++) {
        bound[i] = inverse ? INVERSE_BOUND : ANY_VALUE;
    }
    for (unsigned step = 0; step < logn; step++) {
        const size_t blocks = (size_t)1 << (inverse ? logn - 1 - step : step);
        if (!layer_fits(bound, n, blocks, schedule & blocks, inverse)) {
            return false;
        }
    }
    for (size_t i = 0; inverse && i < n; i++) {
        if (bound[i] > INVERSE_BOUND) {
            return false;
        }
    }
    return true;
}

static bool check(unsigned schedule, unsigned logn, bool inverse) {
    schedule &= (1U << logn) - 1;
    unsigned best = (1U << logn) - 1;
    for (unsigned other = 0; other < 1U << logn; other++) {
        if (__builtin_popcount(other) < __builtin_popcount(best) && is_safe(other, logn, inverse)) {
            best = other;
        }
    }
    const bool safe = is_safe(schedule, logn, inverse);
    const bool fewest = __builtin_popcount(schedule) == __builtin_popcount(best);
    printf("%-6s %s NTT, n = %4u: schedule %#05x is %s; %#05x has the fewest reductions, %d\n",
           safe && fewest ? "ok" : "FAILED", inverse ? "inverse" : "forward", 1U << logn, schedule,
           safe ? "safe" : "not safe", best, __builtin_popcount(best));
    return safe && fewest;
}

int main(void) {
    bool passed = true;
    for (int inverse = 0; inverse < 2; inverse++) {
        try_every_operand(inverse ? tercel_inverse_barrett_twiddles : tercel_barrett_twiddles);
        for (unsigned logn = 8; logn <= 10; logn++) {
            passed &=
                check(inverse ? NTT_INVERSE_REDUCTIONS : NTT_FORWARD_REDUCTIONS, logn, inverse);
        }
    }
    return !passed;
}
