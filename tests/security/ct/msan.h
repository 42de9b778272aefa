/* Included before every file of a MemorySanitizer build. The sanitizer reports any secret that
 * enters inline assembly, so this removes the value barriers and replaces the square root. */
#ifndef CT_MSAN_H
#define CT_MSAN_H
#ifndef __ASSEMBLER__

#define CT_MSAN
#define __asm__(...) /* `__asm__ volatile` stays */
#define PIN_IN_REGISTER(constraint, x)

#define TERCEL_ARCH_PORTABLE_SQRT_IMPL_H
#define double_sqrt __builtin_elementwise_sqrt

/* Likewise for vector operations that it has no model of. The logic is always a ^ b ^ c. */
#define __builtin_ia32_pternlogq256_mask(a, b, c, table, mask) ((a) ^ (b) ^ (c))
#define __builtin_ia32_pternlogq512_mask(a, b, c, table, mask) ((a) ^ (b) ^ (c))
#define __builtin_ia32_vfmaddsubpd256(a, b, c) \
    __builtin_elementwise_fma(a, b, (c) * (__v4df){-1, 1, -1, 1})
#define __builtin_ia32_vfmaddsubpd512_mask(a, b, c, ...) \
    __builtin_elementwise_fma(a, b, (c) * (__v8df){-1, 1, -1, 1, -1, 1, -1, 1})

#endif
#endif
