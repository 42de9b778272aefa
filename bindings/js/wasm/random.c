/* JavaScript cannot make a function pointer, so its random source is wrapped here. */
#include <tercel/tercel.h>

__attribute__((import_module("host"), import_name("fill"))) int host_fill(void *state, uint8_t *out,
                                                                          size_t len);

const tercel_random *host_random(void) {
    static const tercel_random source = {host_fill, NULL};
    return &source;
}

_Static_assert(sizeof(tercel_sign_stream) <= 640 && sizeof(tercel_verify_stream) <= 640,
               "STATE_BYTES of stream.ts");
