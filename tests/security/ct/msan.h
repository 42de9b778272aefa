/* Included before every file of a MemorySanitizer build. The sanitizer reports any secret that
 * enters inline assembly, so this removes the value barriers and replaces the square root. */
#ifndef CT_MSAN_H
#define CT_MSAN_H
#ifndef __ASSEMBLER__

#define CT_MSAN
#define __asm__(...) /* `__asm__ volatile` stays */

#define TERCEL_ARCH_PORTABLE_SQRT_H
#define double_sqrt __builtin_elementwise_sqrt

/* Likewise for AVX-512 operations that it has no model of. The logic is always a ^ b ^ c. */
#define __builtin_ia32_pternlogq256_mask(a, b, c, table, mask) ((a) ^ (b) ^ (c))
#define __builtin_ia32_pternlogq512_mask(a, b, c, table, mask) ((a) ^ (b) ^ (c))
#define __builtin_ia32_reducepd512_mask(a, ...) ((a) - __builtin_elementwise_floor(a))

/* It reports a secret index into registers too. This look-up only compares and selects. */
#define __builtin_ia32_vpermi2vard512(low, index, high) \
    __extension__({ \
        const __v16si low_ = (low), index_ = (index) & 31, high_ = (high); \
        __v16si found_ = {0}; \
        for (int i_ = 0; i_ < 16; i_++) { \
            found_ |= ((index_ == i_) & low_[i_]) | ((index_ == 16 + i_) & high_[i_]); \
        } \
        found_; \
    })

#endif
#endif
