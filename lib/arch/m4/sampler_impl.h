/* The sampler's generator, base sample and exponential, on chacha.S and sampler.S. */
#ifndef TERCEL_ARCH_M4_SAMPLER_IMPL_H
#define TERCEL_ARCH_M4_SAMPLER_IMPL_H

#include "arch/contract.h"
#include "arch/m4/asm.h"

FORCE_INLINE uint64_t approx_exp(uint64_t y, uint64_t kappa) {
    return tercel_m4_approx_exp(y, kappa);
}

FORCE_INLINE uint32_t base_sample(const uint32_t words[3], bool wide_draw) {
    return wide_draw ? tercel_m4_base_sample_79(words[0], words[1], words[2])
                     : tercel_m4_base_sample_72(words[0], words[1], words[2]);
}

/* The key is twelve words and a 64-bit block counter, which masks the last two. */
KERNEL void chacha(uint8_t *out, uint8_t key[CHACHA_KEY_BYTES]) {
    uint32_t input[16] = {0x61707865, 0x3320646E, 0x79622D32, 0x6B206574};
    uint64_t counter = load_le64(key + 48);
    memcpy(input + 4, key, 40);
    for (size_t block = 0; block < 8; block++, counter++) {
        store_le64((uint8_t *)(input + 14), load_le64(key + 40) ^ counter);
        tercel_m4_chacha_block(out + 4 * block, input);
    }
    store_le64(key + 48, counter);
}

#endif
