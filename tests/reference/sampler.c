/* SamplerZ: an integer from the Gaussian with centre mu and deviation sigma. */
#include <math.h>

#include "reference.h"

/* The half-Gaussian of deviation 1.8205: P(z0 > i), times 2^72 for Falcon and 2^79 for FN-DSA. */
static const struct {
    uint16_t high;
    uint64_t low;
} RCDT[2][18] = {{{0xA3, 0xF7F42ED3AC391802U},
                  {0x54, 0xD32B181F3F7DDB82U},
                  {0x22, 0x7DCDD0934829C1FFU},
                  {0xA, 0xD1754377C7994AE4U},
                  {0x2, 0x95846CAEF33F1F6FU},
                  {0x0, 0x774AC754ED74BD5FU},
                  {0x0, 0x1024DD542B776AE4U},
                  {0x0, 0x1A1FFDC65AD63DAU},
                  {0x0, 0x1F80D88A7B6428U},
                  {0x0, 0x1C3FDB2040C69U},
                  {0x0, 0x12CF24D031FBU},
                  {0x0, 0x949F8B091FU},
                  {0x0, 0x3665DA998U},
                  {0x0, 0xEBF6EBBU},
                  {0x0, 0x2F5D7EU},
                  {0x0, 0x7098U},
                  {0x0, 0xC6U},
                  {0x0, 0x1U}},
                 {{0x51FB, 0xFA1769D61C8C051AU},
                  {0x2A69, 0x958C0F9FBEEDC4F7U},
                  {0x113E, 0xE6E849A414E10303U},
                  {0x568, 0xBAA1BBE3CCA57519U},
                  {0x14A, 0xC23657799F8FBA96U},
                  {0x3B, 0xA563AA76BA5EB23AU},
                  {0x8, 0x126EAA15BBB574B0U},
                  {0x0, 0xD0FFEE32D6B1EF7CU},
                  {0x0, 0xFC06C453DB21633U},
                  {0x0, 0xE1FED90206364EU},
                  {0x0, 0x967926818FF3CU},
                  {0x0, 0x4A4FC58490CEU},
                  {0x0, 0x1B32ED4CCD9U},
                  {0x0, 0x75FB75E32U},
                  {0x0, 0x17AEBF7DU},
                  {0x0, 0x384C6BU},
                  {0x0, 0x630AU},
                  {0x0, 0x81U}}};

int32_t ref_base_sampler(const ref_sampler *sampler, int32_t *b) {
    const unsigned wide = sampler->draws_79_bits;
    uint8_t bytes[10];
    sampler->read(sampler->state, bytes, sizeof bytes);
    uint64_t low = 0, high = bytes[8] | (wide ? (uint64_t)bytes[9] << 8 : 0);
    for (int i = 7; i >= 0; i--) {
        low = low << 8 | bytes[i];
    }
    *b = bytes[wide ? 0 : 9] & 1;
    if (wide) {
        low = low >> 1 | high << 63;
        high >>= 1;
    }
    int32_t z0 = 0;
    for (int i = 0; i < 18; i++) {
        z0 += high < RCDT[wide][i].high || (high == RCDT[wide][i].high && low < RCDT[wide][i].low);
    }
    return z0;
}

/* floor(a b / 2^64) */
static uint64_t high_product(uint64_t a, uint64_t b) {
    const uint64_t a0 = a & UINT32_MAX, a1 = a >> 32, b0 = b & UINT32_MAX, b1 = b >> 32;
    const uint64_t middle = (a0 * b0 >> 32) + (a0 * b1 & UINT32_MAX) + (a1 * b0 & UINT32_MAX);
    return a1 * b1 + (a0 * b1 >> 32) + (a1 * b0 >> 32) + (middle >> 32);
}

uint64_t ref_approx_exp(uint64_t z, uint64_t ccs) {
    static const uint64_t C[13] = {0x00000004741183A3U, 0x00000036548CFC06U, 0x0000024FDCBF140AU,
                                   0x0000171D939DE045U, 0x0000D00CF58F6F84U, 0x000680681CF796E3U,
                                   0x002D82D8305B0FEAU, 0x011111110E066FD0U, 0x0555555555070F00U,
                                   0x155555555581FF00U, 0x400000000002B400U, 0x7FFFFFFFFFFF4800U,
                                   0x8000000000000000U};
    uint64_t y = C[0];
    for (int u = 1; u < 13; u++) {
        y = C[u] - high_product(z, y);
    }
    return high_product(ccs, y);
}

bool ref_bernoulli(const ref_sampler *sampler, uint64_t z) {
    for (int shift = 56; shift >= 0; shift -= 8) {
        uint8_t byte;
        sampler->read(sampler->state, &byte, 1);
        if (byte != (uint8_t)(z >> shift)) {
            return byte < (uint8_t)(z >> shift);
        }
    }
    return false;
}

static uint64_t as_fraction(double x) { return 2 * (uint64_t)(int64_t)(x * 0x1p63); }

/* True with probability ccs exp(-x). */
static bool BerExp(const ref_sampler *sampler, double x, double ccs) {
    const int s = (int)ref_mul(x, 0x1.71547652B82FEp0); /* x / ln 2 */
    const double r = x - ref_mul(s, 0x1.62E42FEFA39EFp-1);
    const uint64_t power = ref_approx_exp(as_fraction(r), as_fraction(ccs));
    return ref_bernoulli(sampler, (2 * power - 1) >> (s < 63 ? s : 63));
}

int32_t ref_sampler_z(const ref_sampler *sampler, double mu, double inverse_sigma) {
    const double r = mu - floor(mu), ccs = ref_mul(inverse_sigma, sampler->sigma_min);
    const double d = ref_mul(inverse_sigma, inverse_sigma) * 0.5;
    const double K0 = 0x1.34F8BC183BBC2p-3; /* 1 / (2 1.8205^2) */
    for (;;) {
        int32_t b;
        const int32_t z0 = ref_base_sampler(sampler, &b), z = b + (2 * b - 1) * z0;
        const double x = ref_mul(ref_mul(z - r, z - r), d) - ref_mul(z0 * z0, K0);
        if (BerExp(sampler, x, ccs)) {
            return z + (int32_t)floor(mu);
        }
    }
}
