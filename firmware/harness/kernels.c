/* One back end's kernels as plain functions: m4's on the chip, and the portable ones on the host.
 */
#include "arch/available.h"

#ifdef TERCEL_HAVE_M4
#include "arch/m4/m4.h"
#define TABLE (&tercel_backend_m4)
#else
#include "arch/portable/portable.h"
#define TABLE (&tercel_backend_portable)
#endif

#include "arch/complex_impl.h"
#include "engine/fixed/walk_impl.h"
#include "sampler/approx_exp_impl.h"
#include "sampler/base_sampler_impl.h"
#include "ntru/kernels.h"

/* Each replaces the first of every pair of operands with the result. */
#define FLOAT_OPERATION(name, result) \
    void harness_##name(f64 *pair, size_t count) { \
        for (; count > 0; count--, pair += 2) { \
            MAYBE_UNUSED vf x = vf_load(pair), y = vf_load(pair + 1); \
            pair[0] = (f64)(result); \
        } \
    }

void harness_add_sub(f64 *pair, size_t count) {
    for (; count > 0; count--, pair += 2) {
        vf sum, difference;
        vf_add_sub(&sum, &difference, vf_load(pair), vf_load(pair + 1));
        vf_store(pair, sum);
        vf_store(pair + 1, difference);
    }
}

FLOAT_OPERATION(add, vf_first(vf_add(x, y)))
FLOAT_OPERATION(sub, vf_first(vf_sub(x, y)))
FLOAT_OPERATION(mul, vf_first(vf_mul(x, y)))
FLOAT_OPERATION(div, vf_first(vf_div(x, y)))
FLOAT_OPERATION(sqrt, vf_first(vf_sqrt(x)))
FLOAT_OPERATION(half, vf_first(vf_scale(x, -1)))
FLOAT_OPERATION(less, vf_less(x, y))
FLOAT_OPERATION(from_int, vf_first(vf_from_int((int32_t)pair[0])))
FLOAT_OPERATION(trunc, vf_trunc64(x))
FLOAT_OPERATION(floor, vf_floor32(x))

void harness_keccak(uint64_t *state) { TABLE->keccak(state); }
void harness_fft(f64 *a, size_t logn) { ntru_kernels_of(TABLE)->fft(a, (unsigned)logn); }
void harness_inverse_fft(f64 *a, size_t logn) {
    ntru_kernels_of(TABLE)->inverse_fft(a, (unsigned)logn);
}

/* A transform's output is defined only mod q, so it is centred for comparison. */
void harness_ntt(int16_t *a, size_t logn) {
    TABLE->ntt(a, (unsigned)logn);
    TABLE->ring_scale(a, a, R_MOD_Q, (size_t)1 << logn);
}

/* Returns nonzero if an output is beyond 1.3 q. */
uint32_t harness_inverse_ntt(int16_t *a, size_t logn) {
    TABLE->inverse_ntt(a, (unsigned)logn);
    uint32_t beyond = TABLE->ring_measure(a, 13 * Q / 10, (size_t)1 << logn).beyond_limit;
    TABLE->ring_scale(a, a, R_MOD_Q, (size_t)1 << logn);
    return beyond;
}

/* Replaces the two halves of `a` with their product and with the inverse of the second. */
uint32_t harness_ring(int16_t *a, size_t n) {
    int16_t second[1024];
    memcpy(second, a + n, n * sizeof *a);
    TABLE->ring_multiply(a, a, second, n);
    TABLE->ring_subtract(a, a, second, n);
    return key_kernels_of(TABLE)->ring_invert(a + n, second, n);
}

/* The input is at the start of `data` and the output replaces it; `order` is a tercel_bit_order. */
size_t harness_keep_uniform(uint64_t *data, size_t order) {
    int16_t kept[SHAKE_RATE / 2];
    size_t count = TABLE->keep_uniform_vartime(kept, data, (tercel_bit_order)order);
    memcpy(data, kept, count * sizeof *kept);
    return count;
}

size_t harness_decompress(uint8_t *data, size_t len, size_t n, size_t limit, size_t order) {
    int16_t values[1024];
    size_t used =
        TABLE->decompress_vartime(values, n, data, len, (int16_t)limit, (tercel_bit_order)order);
    memcpy(data, values, used > 0 ? n * sizeof *values : 0);
    return used;
}

/* Returns whether the fields are all below q, and then puts their values in their place. */
uint32_t harness_unpack_residues(uint8_t *data, size_t order) {
    int16_t values[16];
    bool valid = TABLE->unpack_residues(values, data, COUNT_OF(values), (tercel_bit_order)order);
    memcpy(data, values, valid ? sizeof values : 0);
    return valid;
}

/* The key follows the buffer. */
void harness_chacha(uint8_t *data) {
    key_kernels_of(TABLE)->chacha(data, data + CHACHA_BUFFER_BYTES);
}

/* Replaces the first word of each three with z0. */
void harness_base_sample(uint32_t *words, size_t count, size_t wide_draw) {
    for (; count > 0; count--, words += 3) {
        words[0] = base_sample(words, wide_draw);
    }
}

void harness_approx_exp(uint64_t *pair, size_t count) {
    for (; count > 0; count--, pair += 2) {
        pair[0] = approx_exp(pair[0], pair[1]);
    }
}

/* On two slots and a ratio, with twiddle j of 256. */
void harness_fixed_steps(fx_slot *slots, size_t j, size_t subtract) {
    twist(&slots[1].re, &slots[1].im, 256, j);
    correct(slots, slots + 1, &slots[2].re, subtract != 0);
    join_slots(slots, slots + 1);
}

void harness_prime_ntt(residue *a, size_t n) { prime_ntt(a, n); }
void harness_inverse_prime_ntt(residue *a, size_t n) { inverse_prime_ntt(a, n); }

/* The thresholds follow the NTRU_DRAW_BLOCK values. */
void harness_count_above(uint64_t *data, size_t len) {
    ntru_kernels_of(TABLE)->count_above(data, NTRU_DRAW_BLOCK, data + NTRU_DRAW_BLOCK, len);
}

/* `limbs` holds a sum of 5n limbs, then 2n for one factor and 4n for the other's rotations. */
void harness_multiply_add(int32_t *limbs, size_t n, size_t stride) {
    const bigpoly sum = {limbs, n, 5}, a = {limbs + 5 * n, n / stride, 2};
    seeded_kernels_of(TABLE)->multiply_add(&sum, &a, &(bigpoly_rotations){limbs + 7 * n, 2}, 7);
}
