// Seeded operands for the arithmetic benches. Uniform bits almost never cancel, tie or carry, so
// most draws are built to.
#ifndef TERCEL_DV_OPERANDS_H
#define TERCEL_DV_OPERANDS_H

#include <algorithm>
#include <bit>
#include <cstdint>
#include <random>
#include <vector>

inline double as_double(uint64_t bits) { return std::bit_cast<double>(bits); }
inline uint64_t as_bits(double value) { return std::bit_cast<uint64_t>(value); }
inline int exponent_of(uint64_t bits) { return static_cast<int>(bits >> 52 & 0x7FF); }

class Operands {
  public:
    explicit Operands(uint64_t seed) : rng_(seed) {}

    uint64_t below(uint64_t limit) { return rng_() % limit; }
    int between(int least, int most) { return least + static_cast<int>(below(most - least + 1)); }

    // Random bits, runs of ones, or few bits set or clear.
    uint64_t pattern() {
        switch (below(6)) {
        case 0: return rng_() << below(64);
        case 1: return (~0ULL << below(64)) ^ (~0ULL << below(64));
        case 2: return 1ULL << below(64) | 1ULL << below(64);
        case 3: return ~(1ULL << below(64) | 1ULL << below(64));
        default: return rng_();
        }
    }

    uint64_t with_exponent(int exponent) {
        return rng_() << 63 | static_cast<uint64_t>(std::clamp(exponent, 0, 2047)) << 52 |
               pattern() >> 12;
    }

    // Mostly of moderate size, with some anywhere in the format and some zeros.
    uint64_t number() {
        switch (below(32)) {
        case 0: return rng_() << 63;
        case 1:
        case 2: return with_exponent(between(-8, 2055));
        default: return with_exponent(between(900, 1150));
        }
    }

    // Both signs of each extreme fraction at each extreme exponent.
    static std::vector<uint64_t> edges() {
        const uint64_t top = 1ULL << 51;
        std::vector<uint64_t> all;
        for (uint64_t exponent : {0,    1,    2,    53,   511,  969,  970,  1021, 1022, 1023,
                                  1024, 1074, 1075, 1076, 1085, 1086, 1535, 2045, 2046, 2047}) {
            for (uint64_t fraction : {uint64_t{0}, uint64_t{1}, top, top + 1, 2 * top - 1}) {
                all.push_back(exponent << 52 | fraction);
                all.push_back(exponent << 52 | fraction | 1ULL << 63);
            }
        }
        return all;
    }

  private:
    std::mt19937_64 rng_;
};

#endif
