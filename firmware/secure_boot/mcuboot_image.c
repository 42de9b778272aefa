/* An image in MCUboot's format, signed by `tercel sign-image`. Nothing vouches for any field until
 * the signature has been checked, so every length is held against the slot first. */
#include "image.h"

#include "boot_key.h" /* from `tercel pubkey --c-array boot_key` */
#include "next_key.h"

#define IMAGE_MAGIC 0x96F3B83DU
enum { PROTECTED_MAGIC = 0x6908, UNPROTECTED_MAGIC = 0x6907, FIXED_ROM_ADDRESS = 0x100 };
enum { SECURITY_COUNTER = 0x50, TERCEL_SIGNATURE = 0xFA };
enum { HEADER_BYTES = IMAGE_ADDRESS - SLOT_ADDRESS, VECTOR_BYTES = 8, TAG_BYTES = 4 };
enum { KEY_HINT_BYTES = 8, SIGNATURE_BYTES = 666, KEY_SLOTS = 2 };

typedef struct {
    uint32_t magic, load_address;
    uint16_t header_len, protected_len;
    uint32_t body_len, flags;
} header;

typedef struct {
    const uint8_t *next, *end;
} area;

static const uint8_t *const keys[KEY_SLOTS] = {boot_key, next_key};

/* What the state becomes if the image that was last verified is started. */
static boot_state verified;

static uint32_t read16(const uint8_t *in) { return in[0] | (uint32_t)in[1] << 8; }

/* False unless the area is within the slot, and whole entries fill it. `start` is in the slot. */
static bool open_area(area *entries, const uint8_t *start, uint32_t magic) {
    const uint32_t room = SLOT_ADDRESS + SLOT_BYTES - (uint32_t)start;
    if (room < TAG_BYTES || read16(start) != magic || read16(start + 2) > room) {
        return false;
    }
    const uint32_t len = read16(start + 2);
    uint32_t offset = TAG_BYTES;
    while (offset + TAG_BYTES <= len) {
        offset += TAG_BYTES + read16(start + offset + 2);
    }
    *entries = (area){start + TAG_BYTES, start + len};
    return offset == len;
}

/* The value of the next entry with this type and length, or NULL. */
static const uint8_t *next_entry(area *entries, uint32_t type, uint32_t len) {
    while (entries->next < entries->end) {
        const uint8_t *entry = entries->next;
        entries->next += TAG_BYTES + read16(entry + 2);
        if (read16(entry) == type && read16(entry + 2) == len) {
            return entry + TAG_BYTES;
        }
    }
    return NULL;
}

/* An entry starts with the first bytes of its key. That is a hint, and proves nothing. */
static const uint8_t *signature_by(const uint8_t *key, area entries) {
    const uint8_t *value;
    while ((value = next_entry(&entries, TERCEL_SIGNATURE, KEY_HINT_BYTES + SIGNATURE_BYTES))) {
        size_t same = 0;
        while (same < KEY_HINT_BYTES && value[same] == key[same]) {
            same++;
        }
        if (same == KEY_HINT_BYTES) {
            return value + KEY_HINT_BYTES;
        }
    }
    return NULL;
}

/* The image runs where it lies, in the clear, from a vector table at IMAGE_ADDRESS. */
static bool is_bootable(const header *image) {
    const bool placed_here =
        image->flags == FIXED_ROM_ADDRESS && image->load_address == SLOT_ADDRESS;
    return image->magic == IMAGE_MAGIC && (image->flags == 0 || placed_here) &&
           image->header_len == HEADER_BYTES && image->body_len >= VECTOR_BYTES &&
           image->body_len <= SLOT_BYTES - HEADER_BYTES;
}

tercel_result image_verify(void) {
    static const tercel_options options = {.form = TERCEL_FORM_PADDED};
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_512)];

    const uint8_t *slot = (const uint8_t *)SLOT_ADDRESS;
    const header image = *(const volatile header *)SLOT_ADDRESS;
    area protected, unprotected;
    if (!is_bootable(&image) ||
        !open_area(&protected, slot + HEADER_BYTES + image.body_len, PROTECTED_MAGIC) ||
        protected.end - protected.next + TAG_BYTES != image.protected_len ||
        !open_area(&unprotected, protected.end, UNPROTECTED_MAGIC)) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }

    const uint8_t *counter = next_entry(&protected, SECURITY_COUNTER, sizeof(uint32_t));
    if (counter == NULL) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }
    verified.security_counter = read16(counter) | read16(counter + 2) << 16;
    if (verified.security_counter < BOOT_STATE.security_counter) {
        return TERCEL_ERR_SIGNATURE_INVALID;
    }

    /* The newest key that has signed decides. */
    for (uint32_t index = KEY_SLOTS; index-- > BOOT_STATE.first_key;) {
        const uint8_t *signature = signature_by(keys[index], unprotected);
        if (signature != NULL) {
            const tercel_public_key key = {TERCEL_FALCON_512, keys[index], sizeof boot_key, false};
            verified.first_key = index;
            return tercel_verify(signature, SIGNATURE_BYTES, &key, slot,
                                 (size_t)(protected.end - slot), &options, work, sizeof work);
        }
    }
    return TERCEL_ERR_SIGNATURE_INVALID;
}

void image_accept(void) {
    if (verified.security_counter > BOOT_STATE.security_counter) {
        BOOT_STATE.security_counter = verified.security_counter;
    }
    if (verified.first_key > BOOT_STATE.first_key) {
        BOOT_STATE.first_key = verified.first_key;
    }
}
