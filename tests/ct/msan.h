/* Included before every file of a MemorySanitizer build. The sanitizer reports any secret that
 * enters inline assembly, so this removes the value barriers and replaces the square root. */
#ifndef CT_MSAN_H
#define CT_MSAN_H
#ifndef __ASSEMBLER__

#define CT_MSAN
#define __asm__(...) /* `__asm__ volatile` stays */

#define TERCEL_ARCH_PORTABLE_SQRT_H
#define double_sqrt __builtin_elementwise_sqrt

#endif
#endif
