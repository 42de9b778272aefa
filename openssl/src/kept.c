#include "kept.h"

#include <openssl/crypto.h>
#include <string.h>

struct kept_bytes {
    atomic_int references;
    size_t len;
    size_t capacity;
    uint8_t data[];
};

byte_span kept_contents(const kept_bytes *kept) {
    return kept == NULL ? (byte_span){NULL, 0} : (byte_span){kept->data, kept->len};
}

kept_bytes *kept_share(kept_bytes *kept) {
    if (kept != NULL) {
        atomic_fetch_add(&kept->references, 1);
    }
    return kept;
}

void kept_release(kept_bytes *kept) {
    if (kept != NULL && atomic_fetch_sub(&kept->references, 1) == 1) {
        OPENSSL_free(kept);
    }
}

/* An unshared block with the same contents and room for `more`, or NULL with `old` untouched. */
static kept_bytes *with_room(kept_bytes *old, size_t more) {
    const size_t len = kept_contents(old).len;
    const bool shared = old != NULL && atomic_load(&old->references) > 1;
    if (old != NULL && !shared && more <= old->capacity - len) {
        return old;
    }
    if (more > SIZE_MAX / 2 - len) {
        return NULL;
    }
    const size_t capacity = len + more + (len / 4);
    kept_bytes *kept = OPENSSL_realloc(shared ? NULL : old, sizeof *kept + capacity);
    if (kept == NULL) {
        return NULL;
    }
    if (shared) {
        memcpy(kept->data, old->data, len);
        kept_release(old);
    }
    atomic_init(&kept->references, 1);
    kept->len = len;
    kept->capacity = capacity;
    return kept;
}

bool kept_append(kept_bytes **kept, const provider *prov, const void *data, size_t len) {
    if (len == 0) {
        return true;
    }
    kept_bytes *grown = with_room(*kept, len);
    if (grown == NULL) {
        REPORT(prov, REASON_NO_MEMORY, "streamed verification keeps the whole message");
        return false;
    }
    memcpy(grown->data + grown->len, data, len);
    grown->len += len;
    *kept = grown;
    return true;
}
