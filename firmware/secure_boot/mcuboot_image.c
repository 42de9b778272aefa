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

/* The next entry of this type, from its tag on, or NULL. */
static const uint8_t *next_entry(area *entries, uint32_t type) {
    while (entries->next < entries->end) {
        const uint8_t *entry = entries->next;
        entries->next += TAG_BYTES + read16(entry + 2);
        if (read16(entry) == type) {
            return entry;
        }
    }
    return NULL;
}

/* The value of the next entry with this type and length, or NULL. */
static const uint8_t *next_value(area *entries, uint32_t type, uint32_t len) {
    const uint8_t *entry;
    do {
        entry = next_entry(entries, type);
    } while (entry != NULL && read16(entry + 2) != len);
    return entry != NULL ? entry + TAG_BYTES : NULL;
}

/* Beside a signature for MCUboot, ours lie in a protected entry whose value is a whole area.
 * Returns that entry, which is empty if there is none. */
static area open_carrier(area *carried, area protected) {
    const uint8_t *entry = next_entry(&protected, TERCEL_SIGNATURE);
    if (entry != NULL && open_area(carried, entry + TAG_BYTES, UNPROTECTED_MAGIC) &&
        carried->end == protected.next) {
        return (area){entry, protected.next};
    }
    *carried = (area){protected.end, protected.end};
    return *carried;
}

/* An entry starts with the first bytes of its key. That is a hint, and proves nothing. */
static const uint8_t *signature_by(const uint8_t *key, area entries) {
    const uint8_t *value;
    while ((value = next_value(&entries, TERCEL_SIGNATURE, KEY_HINT_BYTES + SIGNATURE_BYTES))) {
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

/* Verifies the header, the body and the protected area, as they would be without one entry. */
static tercel_result verify_without(area entry, area protected, const uint8_t *signature,
                                    const uint8_t *key_bytes) {
    static const tercel_options options = {.form = TERCEL_FORM_PADDED};
    static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_512)];

    const uint8_t *slot = (const uint8_t *)SLOT_ADDRESS;
    const uint8_t *len_in_header = slot + offsetof(header, protected_len);
    const uint32_t shorter = read16(len_in_header) - (uint32_t)(entry.end - entry.next);
    const uint8_t len[2] = {(uint8_t)shorter, (uint8_t)(shorter >> 8)};
    const area pieces[] = {
        {slot, len_in_header},
        {len, len + sizeof len},
        {len_in_header + sizeof len, protected.next - sizeof len},
        {len, len + sizeof len},
        {protected.next, entry.next},
        {entry.end, protected.end},
    };

    const tercel_public_key key = {TERCEL_FALCON_512, key_bytes, sizeof boot_key, false};
    tercel_verify_stream stream;
    tercel_result result = tercel_verify_start(&stream, signature, SIGNATURE_BYTES, &key, &options);
    for (size_t i = 0; result == TERCEL_OK && i < sizeof pieces / sizeof *pieces; i++) {
        result =
            tercel_verify_update(&stream, pieces[i].next, (size_t)(pieces[i].end - pieces[i].next));
    }
    return result == TERCEL_OK ? tercel_verify_finish(&stream, work, sizeof work) : result;
}

tercel_result image_verify(void) {
    const uint8_t *slot = (const uint8_t *)SLOT_ADDRESS;
    const header image = *(const volatile header *)SLOT_ADDRESS;
    area protected, unprotected, carried;
    if (!is_bootable(&image) ||
        !open_area(&protected, slot + HEADER_BYTES + image.body_len, PROTECTED_MAGIC) ||
        protected.end - protected.next + TAG_BYTES != image.protected_len ||
        !open_area(&unprotected, protected.end, UNPROTECTED_MAGIC)) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }

    area unread = protected;
    const uint8_t *counter = next_value(&unread, SECURITY_COUNTER, sizeof(uint32_t));
    if (counter == NULL) {
        return TERCEL_ERR_SIGNATURE_MALFORMED;
    }
    verified.security_counter = read16(counter) | read16(counter + 2) << 16;
    if (verified.security_counter < BOOT_STATE.security_counter) {
        return TERCEL_ERR_SIGNATURE_INVALID;
    }

    /* The newest key that has signed decides. */
    const area carrier = open_carrier(&carried, protected),
               nothing = {protected.end, protected.end};
    for (uint32_t index = KEY_SLOTS; index-- > BOOT_STATE.first_key;) {
        const uint8_t *outer = signature_by(keys[index], unprotected);
        const uint8_t *signature = outer != NULL ? outer : signature_by(keys[index], carried);
        if (signature != NULL) {
            verified.first_key = index;
            return verify_without(outer != NULL ? nothing : carrier, protected, signature,
                                  keys[index]);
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
