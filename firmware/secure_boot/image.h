/* The application's slot in flash. mcuboot_image.c and raw_image.c each read one format. */
#ifndef IMAGE_H
#define IMAGE_H

#include <tercel/tercel.h>

#define SLOT_ADDRESS 0x40000U
#define IMAGE_ADDRESS 0x40400U
#define SLOT_BYTES 0x80400U

/* Both numbers only rise. A product keeps them in fuses, or in flash that only its bootloader can
 * write. The emulated chip has neither, so here they are in RAM that a reset leaves alone. */
typedef struct {
    uint32_t security_counter; /* an image with a lower one is refused */
    uint32_t first_key;        /* the key slots below this one are retired */
} boot_state;
#define BOOT_STATE (*(volatile boot_state *)0x20000000U)

/* Checks the image from the start. TERCEL_OK means that it may run. */
TERCEL_MUST_CHECK tercel_result image_verify(void);

/* Raises the state to that of the image, which has been verified. */
void image_accept(void);

/* Hands the processor over. It is inlined so that no skipped return can fall into it. */
static inline __attribute__((always_inline, noreturn)) void image_start(void) {
    const volatile uint32_t *vectors = (const volatile uint32_t *)IMAGE_ADDRESS;
    *(volatile uint32_t *)0xE000ED08 = IMAGE_ADDRESS; /* VTOR */
    __asm__ volatile("dsb\n\tmov sp, %0\n\tbx %1" : : "r"(vectors[0]), "r"(vectors[1]) : "memory");
    __builtin_unreachable();
}

#endif
