/* The rounding engine's sampler, by its definition and with none of its tables. Each leaf gets two
 * standard normals g from ChaCha20. The sample for a centre is the integer at which the discrete
 * Gaussian's distribution function first reaches Phi(g).
 *
 * The engine's sample differs only when a rounding error crosses a step of that function, which
 * happens in about one signature in 2^31. */
#include <math.h>

#include "reference.h"

static uint64_t little_endian(const uint8_t *bytes, size_t len) {
    uint64_t value = 0;
    while (len-- > 0) {
        value = value << 8 | bytes[len];
    }
    return value;
}

/* Box and Muller's method, on 104 bits for the radius, 52 for an angle, and two signs. */
static void normals(double g[2], uint64_t w0, uint64_t w1, uint64_t w2) {
    const uint64_t low_52 = (1ULL << 52) - 1, lower = w0 >> 52 << 40 | w1 >> 56 << 32 | w2;
    const double u = ldexp((double)(w0 & low_52), -52) + (ldexp((double)lower, -104) + 0x1p-88);
    const double radius = sqrt(-2 * log(fmin(u, 1 - 0x1p-53)));
    const double angle = ldexp((double)(w1 & low_52) + 0.5, -52) * acos(0);
    g[0] = (w1 >> 52 & 1 ? -radius : radius) * cos(angle);
    g[1] = (w1 >> 53 & 1 ? -radius : radius) * sin(angle);
}

/* Where a leaf's words are in its walk's planes. The first walk takes the tree's places upwards,
 * and the second downwards; a place's last three bits choose one of eight runs. */
static size_t plane_index(size_t walk, size_t visit, size_t leaves) {
    const size_t place = walk == 0 ? visit : leaves - 1 - visit;
    const size_t run = (place & 1) << 2 | (place & 2) | (place >> 2 & 1);
    return run * (leaves / 8) + place / 8;
}

void ref_draw_normals(double *g, uint8_t key[56], const int32_t *c, size_t n) {
    static uint8_t bytes[10 * REF_MAX_N];
    const size_t leaves = n / 2;
    for (size_t i = 0; i < 56; i++) {
        key[i] ^= (uint8_t)(c[i / 2] >> i % 2 * 8);
    }
    for (size_t walk = 0; walk < 2; walk++) {
        for (size_t done = 0; done < 20 * leaves; done += 512) {
            ref_chacha_buffer(bytes + done, key);
        }
        for (size_t visit = 0; visit < leaves; visit++, g += 2) {
            const size_t i = plane_index(walk, visit, leaves);
            normals(g, little_endian(bytes + 8 * i, 8), little_endian(bytes + 8 * (leaves + i), 8),
                    little_endian(bytes + 16 * leaves + 4 * i, 4));
        }
    }
}

int32_t ref_sample_by_inversion(double g, double mu, double inverse_sigma) {
    enum { REACH = 32 }; /* the mass beyond it is below 2^-200 */
    if (g > 0) {         /* so that the sums below are of a tail, and lose no precision */
        return -ref_sample_by_inversion(-g, -mu, inverse_sigma);
    }
    const int32_t first = (int32_t)floor(mu) - REACH;
    double below[2 * REACH], sum = 0;
    for (int32_t i = 0; i < 2 * REACH; i++) {
        const double distance = (first + i - mu) * inverse_sigma;
        below[i] = sum += exp(-distance * distance / 2);
    }
    const double phi = erfc(-g / sqrt(2)) / 2;
    int32_t i = 0;
    while (below[i] < phi * sum) {
        i++;
    }
    return first + i;
}
