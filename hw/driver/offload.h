/* The steps of arch/offload.h, on the integer unit. device.c compiles this. */
#ifndef TERCEL_HW_OFFLOAD_H
#define TERCEL_HW_OFFLOAD_H

#include "arch/offload.h"
#include "base/bytes.h"
#include "driver/device.h"

#define SPONGE_BYTES (4 * (size_t)TERCEL_HW_SPONGE_WORDS)
#define INVERSE_R 2304 /* mod q */

bool tercel_offload_verifies(void) { return (tercel_hw_units() & TERCEL_HW_INTEGER_UNIT) != 0; }

/* ---- Programs ---- */

/* An operand is a scalar, which is one of the first words of the RAM, or one of the arrays of n
 * int16 that lie above those. The verifier's RAM has room for three. */
enum { S1_MEASURE, S2_MEASURE, THIRD_MEASURE, FOURTH_MEASURE, FACTOR, FACTOR_2, FACTOR_3, ARRAYS };

typedef struct {
    uint8_t function, d, a, b;
} instruction;

static uint32_t address_of(uint32_t operand, size_t n) {
    return operand < ARRAYS ? operand : (operand - ARRAYS + 1) * (uint32_t)n / 4;
}

static void put_array(uint32_t operand, const int16_t *values, size_t count, size_t n) {
    tercel_hw_put(address_of(operand, n), values, count * sizeof *values);
}

static void put_factor(uint32_t scalar, int32_t factor) {
    tercel_hw_write(TERCEL_HW_RAM_WINDOW + 8 * scalar, (uint32_t)factor);
}

static int32_t inverse_of_degree(size_t n) { return n == 512 ? -24 : -12; }

static tercel_measure get_measure(uint32_t scalar, int16_t limit) {
    const uint32_t offset = TERCEL_HW_RAM_WINDOW + 8 * scalar, norm = tercel_hw_read(offset);
    return (tercel_measure){norm, ((uint32_t)limit - tercel_hw_read(offset + 4)) >> 31};
}

static void get_measures(tercel_vector_measures *measures) {
    measures->s1 = get_measure(S1_MEASURE, measures->s1_limit);
    measures->s2 = get_measure(S2_MEASURE, measures->s2_limit);
}

static bool begin_program(void) {
    tercel_hw_zeroize_later();
    return tercel_hw_begin();
}

/* A block that fails is zeroized, which also ends whatever held it up. */
static bool run_program(const instruction *program, size_t count, size_t n, uint32_t options) {
    bool queued = true;
    for (const instruction *step = program; queued && step != program + count; step++) {
        const tercel_hw_command command = {(tercel_hw_function)step->function,
                                           address_of(step->a, n), address_of(step->b, n), 0,
                                           address_of(step->d, n)};
        queued = tercel_hw_submit(&command, n == 512 ? 9 : 10, options);
    }
    if (queued && tercel_hw_finish() == 0) {
        return true;
    }
    tercel_hw_zeroize();
    return false;
}

#define NTT(d) {TERCEL_HW_NTT, d, d, 0}
#define INVERSE_NTT(d) {TERCEL_HW_INVERSE_NTT, d, d, 0}
#define PRODUCT(d, a, b) {TERCEL_HW_RING_MUL, d, a, b}
#define SCALE(d, factor) {TERCEL_HW_RING_SCALE, d, d, factor}
#define DIFFERENCE(d, a, b) {TERCEL_HW_RING_SUB, d, a, b}
#define MEASURE(scalar, a) {TERCEL_HW_RING_MEASURE, scalar, a, 0}
#define HASH_TO_POINT(d) {TERCEL_HW_HASH_TO_POINT, d, 0, 0}

/* ---- Hashing ---- */

/* Hashing never waits for the block: it may be sampling, with the host hashing for it. */
static bool sponge_is_free(void) {
    const uint32_t taken = TERCEL_HW_STATUS_BUSY | TERCEL_HW_STATUS_GENERATING;
    if (!tercel_offload_verifies() || (tercel_hw_read(TERCEL_HW_STATUS) & taken) != 0) {
        return false;
    }
    tercel_hw_write(TERCEL_HW_ERROR, ~0U);
    return true;
}

static bool sponge_used;

/* Zeroizing takes long, so after hashing alone only the sponge is cleared. */
bool tercel_offload_forget(void) {
    static const uint8_t zeros[SPONGE_BYTES];
    if (zeroizing_is_due || (sponge_used && !sponge_is_free())) {
        tercel_hw_zeroize();
    } else if (sponge_used) {
        tercel_hw_put_sponge(zeros, sizeof zeros);
    }
    sponge_used = false;
    return true;
}

bool tercel_offload_keccak(uint64_t state[25]) {
    if (!sponge_is_free()) {
        return false;
    }
    sponge_used = true;
    tercel_hw_put_sponge(state, SPONGE_BYTES);
    tercel_hw_write(TERCEL_HW_FUNCTION, TERCEL_HW_PERMUTE);
    if (!tercel_hw_poll(TERCEL_HW_STATUS_BUSY) || tercel_hw_read(TERCEL_HW_ERROR) != 0) {
        return false;
    }
    tercel_hw_get_sponge(state, SPONGE_BYTES);
    return true;
}

static uint32_t byte_order(tercel_bit_order order) {
    return order == LSB_FIRST ? TERCEL_HW_FUNCTION_FN_DSA : 0;
}

bool tercel_offload_hash_to_point(int16_t *point, const uint64_t sponge[25], size_t n,
                                  tercel_bit_order order) {
    static const instruction program[] = {HASH_TO_POINT(ARRAYS)};
    if (!sponge_is_free()) {
        return false;
    }
    tercel_hw_zeroize_later();
    tercel_hw_put_sponge(sponge, SPONGE_BYTES);
    if (!run_program(program, COUNT_OF(program), n, byte_order(order))) {
        return false;
    }
    tercel_hw_get(point, address_of(ARRAYS, n), n * sizeof *point);
    return true;
}

/* ---- Verification ---- */

bool tercel_offload_decompress(size_t *used, int16_t *s2, size_t n, const uint8_t *in, size_t len,
                               int16_t limit, tercel_bit_order order) {
    enum { S = ARRAYS, BYTES };
    static const instruction program[] = {{TERCEL_HW_DECOMPRESS, S, BYTES, S2_MEASURE}};
    if (!tercel_offload_verifies() || !tercel_hw_begin()) {
        return false;
    }
    /* Zeros follow the bytes. They are invalid, so the block reads nothing else of its RAM. */
    uint8_t tail[16] = {0};
    const size_t whole = len / 8 * 8;
    memcpy(tail, in + whole, len - whole);
    tercel_hw_put(address_of(BYTES, n), in, whole);
    tercel_hw_put(address_of(BYTES, n) + (uint32_t)whole / 8, tail, sizeof tail);
    if (!run_program(program, COUNT_OF(program), n, byte_order(order))) {
        return false;
    }
    const tercel_measure report = get_measure(S2_MEASURE, limit);
    const size_t bits = report.squared_norm, fill_bits = (0 - bits) % 8;
    *used = report.beyond_limit ? 0 : (bits + fill_bits) / 8;
    const unsigned fill = order == LSB_FIRST ? 0xFF00U >> fill_bits : (1U << fill_bits) - 1;
    if (*used == 0 || *used > len || (in[*used - 1] & fill) != 0) {
        *used = 0;
    } else {
        tercel_hw_get(s2, address_of(S, n), n * sizeof *s2);
    }
    return true;
}

bool tercel_offload_measure_equation(tercel_vector_measures *measures, const int16_t *s2,
                                     const int16_t *h, tercel_key_domain domain,
                                     const uint64_t sponge[25], size_t n, tercel_bit_order order) {
    enum { S = ARRAYS, H, C };
    static const instruction program[] = {
        NTT(H),           SCALE(H, FACTOR),    MEASURE(S2_MEASURE, S),
        NTT(S),           PRODUCT(S, S, H),    INVERSE_NTT(S),
        HASH_TO_POINT(C), DIFFERENCE(S, C, S), MEASURE(S1_MEASURE, S),
    };
    if (!begin_program()) {
        return false;
    }
    put_array(S, s2, n, n);
    put_array(H, h, n, n);
    put_factor(FACTOR, domain == KEY_MULTIPLIER ? INVERSE_R : inverse_of_degree(n));
    tercel_hw_put_sponge(sponge, SPONGE_BYTES);
    const size_t skipped = domain != KEY_COEFFICIENTS;
    if (!run_program(program + skipped, COUNT_OF(program) - skipped, n, byte_order(order))) {
        return false;
    }
    get_measures(measures);
    return true;
}

/* ---- Signing, which needs more RAM than the verifier has ---- */

#ifndef TERCEL_VERIFY_ONLY

bool tercel_offload_signs(void) {
    return tercel_hw_units() == (TERCEL_HW_FLOAT_UNIT | TERCEL_HW_INTEGER_UNIT);
}

static void put_widened(uint32_t operand, const int8_t *values, size_t n) {
    uint32_t offset = TERCEL_HW_RAM_WINDOW + 8 * address_of(operand, n);
    for (const int8_t *end = values + n; values != end; values += 4, offset += 8) {
        tercel_hw_write(offset, (uint16_t)values[0] | (uint32_t)values[1] << 16);
        tercel_hw_write(offset + 4, (uint16_t)values[2] | (uint32_t)values[3] << 16);
    }
}

static void get_narrowed(int8_t *values, uint32_t operand, size_t n) {
    uint32_t offset = TERCEL_HW_RAM_WINDOW + 8 * address_of(operand, n);
    for (const int8_t *end = values + n; values != end; values += 4, offset += 8) {
        const uint32_t low = tercel_hw_read(offset) & 0xFF00FF;
        const uint32_t high = tercel_hw_read(offset + 4) & 0xFF00FF;
        store_le32((uint8_t *)values, ((low | low >> 8) & 0xFFFF) | (high | high >> 8) << 16);
    }
}

bool tercel_offload_complete_basis(uint32_t *invalid, int8_t *small, int16_t *ring, size_t n,
                                   uint32_t norm_bound) {
    enum { H = ARRAYS, SMALL_F, BIG_F, SQUARE, A, B }; /* H starts as g, and B ends as G */
    enum { F_NORM = S1_MEASURE, G_NORM, ONES, BIG_G };
    enum { INVERSE_N = FACTOR, R_OVER_N, MINUS_R_OVER_N };
    /* clang-format off */
    static const instruction program[] = {
        MEASURE(F_NORM, SMALL_F), MEASURE(G_NORM, H), NTT(H), NTT(SMALL_F), NTT(BIG_F),
        /* A = f^(q - 2), by way of the powers 7, 63 and 4095, as q - 2 = 3 * 4095 + 2. */
        PRODUCT(SQUARE, SMALL_F, SMALL_F), PRODUCT(A, SQUARE, SMALL_F), PRODUCT(A, A, A),
        PRODUCT(A, A, SMALL_F),
        PRODUCT(B, A, A), PRODUCT(B, B, B), PRODUCT(B, B, B), PRODUCT(A, A, B),
        PRODUCT(B, A, A), PRODUCT(B, B, B), PRODUCT(B, B, B), PRODUCT(B, B, B), PRODUCT(B, B, B),
        PRODUCT(B, B, B), PRODUCT(A, A, B),
        PRODUCT(B, A, A), PRODUCT(A, A, B), PRODUCT(A, A, SQUARE),
        /* f^(q - 1) is 1 wherever f is not 0. */
        PRODUCT(B, A, SMALL_F), MEASURE(ONES, B),
        PRODUCT(H, H, A), PRODUCT(B, H, BIG_F), INVERSE_NTT(B), SCALE(B, INVERSE_N),
        MEASURE(BIG_G, B),
        SCALE(H, R_OVER_N), SCALE(SMALL_F, R_OVER_N), SCALE(BIG_F, MINUS_R_OVER_N),
    };
    /* clang-format on */
    if (!begin_program()) {
        return false;
    }
    put_widened(SMALL_F, small, n);
    put_widened(H, small + n, n);
    put_widened(BIG_F, small + 2 * n, n);
    put_factor(INVERSE_N, inverse_of_degree(n));
    put_factor(R_OVER_N, n == 512 ? 128 : 64);
    put_factor(MINUS_R_OVER_N, n == 512 ? -128 : -64);
    if (!run_program(program, COUNT_OF(program), n, 0)) {
        return false;
    }
    get_narrowed(small + 3 * n, B, n);
    tercel_hw_get(ring, address_of(H, n), 3 * n * sizeof *ring);
    const uint32_t norm = get_measure(F_NORM, 0).squared_norm + get_measure(G_NORM, 0).squared_norm;
    *invalid = (norm_bound - norm) >> 31 | (get_measure(ONES, 0).squared_norm ^ (uint32_t)n) |
               get_measure(BIG_G, INT8_MAX).beyond_limit;
    return true;
}

bool tercel_offload_short_vector(tercel_vector_measures *measures, int16_t *z, const int16_t *c,
                                 const int16_t *ring, size_t n) {
    enum { S2 = ARRAYS, S1, H, SMALL_F, MINUS_BIG_F, C }; /* S2 and S1 start as z0 and z1 */
    /* clang-format off */
    static const instruction program[] = {
        NTT(S2), NTT(S1), PRODUCT(S2, S2, SMALL_F), PRODUCT(S1, S1, MINUS_BIG_F),
        DIFFERENCE(S2, S2, S1), SCALE(S2, FACTOR), /* NTT(s2) / n */
        PRODUCT(S1, S2, H), SCALE(S1, FACTOR_2), INVERSE_NTT(S1), DIFFERENCE(S1, C, S1),
        INVERSE_NTT(S2), MEASURE(S1_MEASURE, S1), MEASURE(S2_MEASURE, S2),
    };
    /* clang-format on */
    if (!begin_program()) {
        return false;
    }
    put_array(S2, z, 2 * n, n);
    put_array(H, ring, 3 * n, n);
    put_array(C, c, n, n);
    put_factor(FACTOR, INVERSE_R);
    put_factor(FACTOR_2, n == 512 ? 512 * INVERSE_R % Q : 1024 * INVERSE_R % Q);
    if (!run_program(program, COUNT_OF(program), n, 0)) {
        return false;
    }
    tercel_hw_get(z, address_of(S2, n), n * sizeof *z);
    get_measures(measures);
    return true;
}

#endif

#endif
