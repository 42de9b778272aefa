/* The application's slot in flash: a padded Falcon-512 signature and, 1 KiB on, the signed image.
 * The image starts with its vector table, whose reserved word 7 holds the image's length. */
#ifndef IMAGE_H
#define IMAGE_H

#include <tercel/tercel.h>

#define SIGNATURE_ADDRESS 0x40000U
#define IMAGE_ADDRESS 0x40400U
#define IMAGE_MAX_BYTES 0x80000U

/* Streams the image through verification with the built-in key. TERCEL_OK means authentic. */
TERCEL_MUST_CHECK tercel_result image_verify(void);

/* Hands the processor over. It is inlined so that no skipped return can fall into it. */
static inline __attribute__((always_inline, noreturn)) void image_start(void) {
    const volatile uint32_t *vectors = (const volatile uint32_t *)IMAGE_ADDRESS;
    *(volatile uint32_t *)0xE000ED08 = IMAGE_ADDRESS; /* VTOR */
    __asm__ volatile("dsb\n\tmov sp, %0\n\tbx %1" : : "r"(vectors[0]), "r"(vectors[1]) : "memory");
    __builtin_unreachable();
}

#endif
