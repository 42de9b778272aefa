/* tercel_verify on all arguments. A length is an interval here, so a compressed signature, the
 * message and the context lie in objects of their greatest length. handover.c and lengths.c show
 * that a shorter one is not read past its end. */
#include "absorbing.h"
#include "api/verify.c"
#include "arguments.h"
#include "scheme/public_key.c"

static uint8_t *message, *context;
size_t last_window;

static void verify_lengths(const uint8_t *signature, size_t shortest, size_t longest) {
    const size_t len = any_size(shortest, longest);
    //@ loop unroll 5;
    for (tercel_form form = TERCEL_FORM_COMPRESSED; form <= TERCEL_FORM_COMPRESSED_OR_PADDED;
         form++) {
        //@ loop unroll 8;
        for (unsigned i = 0; i < 8; i++) {
            const bool prepared = i & 1, no_message = i & 2, no_context = i & 4;
            if (verify(signature, len, form, &keys[prepared], no_message ? NULL : message,
                       no_message ? 0 : any_size(0, LARGEST_OBJECT), no_context ? NULL : context,
                       no_context ? 0 : any_size(0, SIZE_MAX)) == TERCEL_OK) {
                Frama_C_show_each_accepted(form, prepared);
            }
        }
    }
}

static void verify_every_length(const tercel_params *params) {
    const size_t head = body_offset(params), ct = params->ct_len;
    const size_t longest =
        params->compressed_max > params->padded_len ? params->compressed_max : params->padded_len;
    last_window = 8 * (longest - head) - 57;
    verify_lengths(NULL, 0, 0);
    verify_lengths(any_bytes(0), 0, head);
    verify_lengths(any_bytes(longest), head + 1, longest);
    if (ct > 0) {
        verify_lengths(any_bytes(1), longest + 1, ct - 1);
        verify_lengths(any_bytes(ct), ct, ct);
    }
    verify_lengths(any_bytes(1), (ct > 0 ? ct : longest) + 1, SIZE_MAX);
}

void main(void) {
    make_keys_and_work();
    message = any_bytes(LARGEST_OBJECT);
    context = any_bytes(TERCEL_CONTEXT_MAX_BYTES);
    verify_every_length(tercel_params_of(SCHEME));
}
