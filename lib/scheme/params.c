#include "scheme/params.h"

/* The macros of sizes.h read the list, and so cannot be used while it is being expanded. */
enum {
    KEY_512 = TERCEL_PUBLIC_KEY_BYTES(TERCEL_FALCON_512),
    KEY_1024 = TERCEL_PUBLIC_KEY_BYTES(TERCEL_FALCON_1024),
    WORK_512 = TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_512),
    WORK_1024 = TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_1024),
    LONGEST_512 = TERCEL_SIGNATURE_MAX_BYTES(TERCEL_FALCON_512),
    LONGEST_1024 = TERCEL_SIGNATURE_MAX_BYTES(TERCEL_FALCON_1024),
};
#define LONGEST(logn) ((logn) == 9 ? LONGEST_512 : LONGEST_1024)

#define DEFINE(constant, number, name, revision, logn, key_hash, spare, compressed, padded, ct) \
    _Static_assert((number) > 0 && (number) < 64 && ((logn) == 9 || (logn) == 10), name); \
    _Static_assert((compressed) <= LONGEST(logn) && (padded) <= LONGEST(logn) && \
                       (ct) <= LONGEST(logn), \
                   name); \
    static const tercel_params params_##constant = {name, \
                                                    &tercel_##revision##_revision, \
                                                    constant, \
                                                    logn, \
                                                    (key_hash) * TERCEL_KEY_HASH_BYTES, \
                                                    (spare) * TERCEL_SPARE_BYTES, \
                                                    compressed, \
                                                    padded, \
                                                    ct, \
                                                    (logn) == 9 ? KEY_512 : KEY_1024, \
                                                    (logn) == 9 ? WORK_512 : WORK_1024};
TERCEL_SCHEMES(DEFINE)

/* As case labels, two lines with one number stop the build. */
const tercel_params *tercel_params_of(tercel_scheme scheme) {
    switch (scheme) {
#define CASE(constant, ...) \
    case constant: return IS_SCHEME(scheme, constant) ? &params_##constant : NULL;
        TERCEL_SCHEMES(CASE)
    default: return NULL;
    }
}
