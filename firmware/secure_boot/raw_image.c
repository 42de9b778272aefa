/* A padded Falcon-512 signature at the start of the slot, and the signed image at IMAGE_ADDRESS.
 * The image starts with its vector table, whose reserved word 7 holds the image's length. */
#include "image.h"

#include "boot_key.h" /* from `tercel pubkey --c-array boot_key` */

enum { SIGNATURE_BYTES = 666, LENGTH_WORD = 7, HEADER_BYTES = 32, PAGE_BYTES = 1024 };

tercel_result image_verify(void) {
    static const tercel_public_key key = {TERCEL_FALCON_512, boot_key, sizeof boot_key, false};
    static const tercel_options options = {.form = TERCEL_FORM_PADDED};
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_512)];

    /* Nothing vouches for the length until the signature has been checked. */
    uint32_t len = ((const volatile uint32_t *)IMAGE_ADDRESS)[LENGTH_WORD];
    if (len < HEADER_BYTES || len > SLOT_BYTES - (IMAGE_ADDRESS - SLOT_ADDRESS)) {
        return TERCEL_ERR_SIGNATURE_INVALID;
    }
    tercel_verify_stream stream;
    tercel_result result = tercel_verify_start(&stream, (const uint8_t *)SLOT_ADDRESS,
                                               SIGNATURE_BYTES, &key, &options);
    for (uint32_t done = 0; result == TERCEL_OK && done < len; done += PAGE_BYTES) {
        uint32_t page_len = len - done < PAGE_BYTES ? len - done : PAGE_BYTES;
        result = tercel_verify_update(&stream, (const uint8_t *)IMAGE_ADDRESS + done, page_len);
    }
    return result == TERCEL_OK ? tercel_verify_finish(&stream, work, sizeof work) : result;
}

/* A raw image has no counter. */
void image_accept(void) {}
