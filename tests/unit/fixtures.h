/* Keys, work memory and shorthand calls for the tests. */
#ifndef TESTS_UNIT_FIXTURES_H
#define TESTS_UNIT_FIXTURES_H

#include "harness.h"

#define LARGEST TERCEL_FN_DSA_PRE1_1024
#define SCHEME_COUNT 5
extern const tercel_scheme all_schemes[SCHEME_COUNT];

#define FOR_EACH_SCHEME(scheme) \
    for (tercel_scheme scheme##_index = 0, scheme; \
         scheme##_index < SCHEME_COUNT && ((scheme) = all_schemes[scheme##_index]) != 0; \
         scheme##_index++)

#define FOR_EACH_FORM(form, scheme) \
    for (tercel_form form = TERCEL_FORM_COMPRESSED; (form) <= TERCEL_FORM_CT; (form)++) \
        if (tercel_signature_size(scheme, form) > 0)

#define WORK_BYTES TERCEL_SIGN_BATCH_WORK_BYTES(LARGEST)
extern uint8_t work[WORK_BYTES];

/* A byte string of up to a signed message's length. */
typedef struct {
    size_t len;
    uint8_t bytes[5120];
} blob;

bool blobs_equal(const blob *a, const blob *b);
bool all_bytes_are(const void *memory, size_t len, uint8_t value);

typedef struct {
    _Alignas(TERCEL_ALIGNMENT) uint8_t private_memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
    uint8_t public_memory[TERCEL_PREPARED_PUBLIC_KEY_BYTES(LARGEST)];
    blob sk, pk;
    tercel_private_key private_key, prepared_private_key;
    tercel_public_key public_key, prepared_public_key;
} key_pair;

/* Fills in the rest from `sk`. */
void complete_key_pair(key_pair *pair, tercel_scheme scheme);

/* The reference's key for a seed; for FN-DSA, that same basis re-encoded. */
void make_key_pair(key_pair *pair, tercel_scheme scheme, const uint8_t *seed, size_t seed_len);

/* One of two fixed pairs of a scheme, made on first use. */
const key_pair *fixed_keys(tercel_scheme scheme, size_t which);

/* The scheme's first form. */
tercel_options usual_options(tercel_scheme scheme);

/* A repeatable source: request i gets bytes made from next + i. It fails at request fail_at. */
typedef struct {
    tercel_random random;
    uint64_t next, fail_at;
} counting_source;

const tercel_random *start_source(counting_source *source, uint64_t first);

/* Signs with work memory for the given kind of size, and a source that starts at `randomness`. */
tercel_result sign_with(blob *signature, const tercel_private_key *key, const blob *message,
                        const tercel_options *options, uint64_t randomness, tercel_size_kind size);

tercel_result verify_with(const blob *signature, const tercel_public_key *key, const blob *message,
                          const tercel_options *options);

void random_message(blob *message, size_t max_len);

#endif
