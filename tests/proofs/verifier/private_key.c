/* tercel_derive_public_key on any key: it runs all of the private-key decoder, which signing and
 * preparing share. */
#include "absorbing.h"
#include "api/private_keys.c"
#include "caller.h"
#include "scheme/private_key.c"
#include "scheme/public_key.c"

enum {
    ENCODED_BYTES = TERCEL_PRIVATE_KEY_BYTES(SCHEME),
    PREPARED_KEY_BYTES = TERCEL_PREPARED_PRIVATE_KEY_BYTES(SCHEME),
    PUBLIC_BYTES = TERCEL_PUBLIC_KEY_BYTES(SCHEME),
    WORK_BYTES = TERCEL_KEY_WORK_BYTES(SCHEME),
};

_Static_assert(PREPARED_BYTES(TERCEL_BY_DEGREE(SCHEME, 9, 10)) == PREPARED_KEY_BYTES, "the layout");

static void derive(size_t readable, size_t shortest, size_t longest, bool prepared) {
    const tercel_private_key key = {SCHEME, any_bytes(readable), any_size(shortest, longest),
                                    prepared};
    if (tercel_derive_public_key(malloc(PUBLIC_BYTES), any_size(0, SIZE_MAX), &key,
                                 any_bytes(WORK_BYTES), any_size(0, SIZE_MAX)) == TERCEL_OK) {
        Frama_C_show_each_accepted(prepared);
    }
}

void main(void) {
    derive(0, 0, ENCODED_BYTES - 1, false);
    derive(ENCODED_BYTES, ENCODED_BYTES, ENCODED_BYTES, false);
    derive(0, ENCODED_BYTES + 1, SIZE_MAX, false);
    derive(0, 0, PREPARED_KEY_BYTES - 1, true);
    derive(PREPARED_KEY_BYTES, PREPARED_KEY_BYTES, SIZE_MAX, true);
    Frama_C_show_each_returned();
}
