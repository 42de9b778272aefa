#include "fixtures.h"

#include "scheme/private_key.h"

const tercel_scheme all_schemes[SCHEME_COUNT] = {TERCEL_FALCON_512,      TERCEL_FALCON_1024,
                                                 TERCEL_FN_DSA_PRE1_512, TERCEL_FN_DSA_PRE1_1024,
                                                 TERCEL_FALCON_DET_1024, TERCEL_FALCON_DET_512};

_Alignas(TERCEL_ALIGNMENT) uint8_t work[WORK_BYTES];

bool blobs_equal(const blob *a, const blob *b) {
    return a->len == b->len && memcmp(a->bytes, b->bytes, a->len) == 0;
}

bool all_bytes_are(const void *memory, size_t len, uint8_t value) {
    const uint8_t *bytes = memory;
    return len == 0 || (bytes[0] == value && memcmp(bytes, bytes + 1, len - 1) == 0);
}

void prepare_for(key_pair *pair, uint32_t engine) {
    const tercel_scheme scheme = pair->private_key.scheme;
    CHECK_OK(tercel_prepare_private_key_for(&pair->prepared_private_key, pair->private_memory,
                                            TERCEL_PREPARED_PRIVATE_KEY_BYTES(scheme),
                                            &pair->private_key, engine, work,
                                            TERCEL_KEY_WORK_BYTES(scheme)));
}

void complete_key_pair(key_pair *pair, tercel_scheme scheme) {
    pair->pk.len = TERCEL_PUBLIC_KEY_BYTES(scheme);
    pair->private_key = (tercel_private_key){scheme, pair->sk.bytes, pair->sk.len, false};
    pair->public_key = (tercel_public_key){scheme, pair->pk.bytes, pair->pk.len, false};
    CHECK_OK(tercel_derive_public_key(pair->pk.bytes, pair->pk.len, &pair->private_key, work,
                                      TERCEL_KEY_WORK_BYTES(scheme)));
    prepare_for(pair, 0);
    CHECK_OK(tercel_prepare_public_key(&pair->prepared_public_key, pair->public_memory,
                                       TERCEL_PREPARED_PUBLIC_KEY_BYTES(scheme),
                                       &pair->public_key));
}

void make_key_pair(key_pair *pair, tercel_scheme scheme, const uint8_t *seed, size_t seed_len) {
    const tercel_params *params = tercel_params_of(scheme);
    const bool fn_dsa = params->key_hash_len > 0;
    const tercel_scheme source = fn_dsa ? scheme & 0x0F : scheme;
    static blob generated;
    generated.len = TERCEL_PUBLIC_KEY_BYTES(scheme);
    CHECK_OK(tercel_hazmat_keygen_from_seed(pair->sk.bytes, sizeof pair->sk.bytes, generated.bytes,
                                            generated.len, source, seed, seed_len, work,
                                            TERCEL_KEYGEN_WORK_BYTES(scheme)));
    if (fn_dsa) {
        const tercel_backend *backend = tercel_backend_in_use();
        const tercel_private_key key = {source, pair->sk.bytes, TERCEL_PRIVATE_KEY_BYTES(source),
                                        0};
        CHECK_OK(tercel_load_private_key(backend, tercel_params_of(source), (int8_t *)work,
                                         (int16_t *)(work + 8192), &key, work + 16384));
        CHECK_OK(tercel_encode_key_pair(backend, params, pair->sk.bytes, generated.bytes, work));
    }
    pair->sk.len = TERCEL_PRIVATE_KEY_BYTES(scheme);
    complete_key_pair(pair, scheme);
    CHECK(blobs_equal(&pair->pk, &generated));
}

static size_t index_of(tercel_scheme scheme) {
    size_t index = 0;
    while (all_schemes[index] != scheme) {
        index++;
    }
    return index;
}

const key_pair *fixed_keys(tercel_scheme scheme, size_t which) {
    static key_pair pairs[SCHEME_COUNT][2];
    key_pair *pair = &pairs[index_of(scheme)][which];
    if (pair->sk.len == 0) {
        make_key_pair(pair, scheme, (const uint8_t[]){(uint8_t)scheme, (uint8_t)which}, 2);
    }
    if (((const tercel_prepared_private *)pair->prepared_private_key.data)->engine !=
        default_engine_of(scheme)) {
        prepare_for(pair, 0);
    }
    return pair;
}

const tercel_private_key *fixed_key_for(tercel_scheme scheme, size_t which, uint32_t engine) {
    static struct {
        tercel_private_key key;
        uint8_t *allocation;
    } keys[SCHEME_COUNT][2][ENGINE_FLAGS / TERCEL_FLAG_REFERENCE];
    const size_t row = index_of(scheme), column = engine / TERCEL_FLAG_REFERENCE,
                 len = TERCEL_PREPARED_PRIVATE_KEY_BYTES(scheme);
    tercel_private_key *key = &keys[row][which][column].key;
    if (key->data == NULL) {
        uint8_t *memory = keys[row][which][column].allocation = malloc(len + TERCEL_ALIGNMENT);
        CHECK_OK(tercel_prepare_private_key_for(
            key, memory + (0 - (uintptr_t)memory) % TERCEL_ALIGNMENT, len,
            &fixed_keys(scheme, which)->private_key, engine, work, sizeof work));
    }
    return key;
}

tercel_options usual_options(tercel_scheme scheme) {
    bool compressed = tercel_signature_size(scheme, TERCEL_FORM_COMPRESSED) > 0;
    return (tercel_options){.form = compressed ? TERCEL_FORM_COMPRESSED : TERCEL_FORM_PADDED};
}

static int fill_counting(void *state, uint8_t *out, size_t len) {
    counting_source *source = state;
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)((source->next >> i % 8 * 8) + i);
    }
    return source->next++ == source->fail_at;
}

const tercel_random *start_source(counting_source *source, uint64_t first) {
    *source = (counting_source){{fill_counting, source}, first, UINT64_MAX};
    return &source->random;
}

tercel_result sign_with(blob *signature, const tercel_private_key *key, const blob *message,
                        const tercel_options *options, uint64_t randomness, tercel_size_kind size) {
    counting_source source;
    return tercel_sign(signature->bytes, sizeof signature->bytes, &signature->len, key,
                       message->bytes, message->len, options, start_source(&source, randomness),
                       work, tercel_size(key->scheme, size));
}

tercel_result verify_with(const blob *signature, const tercel_public_key *key, const blob *message,
                          const tercel_options *options) {
    /* A copy of the exact length lets AddressSanitizer see any read past the end. */
    uint8_t *exact = malloc(signature->len + (signature->len == 0));
    memcpy(exact, signature->bytes, signature->len);
    tercel_result result = tercel_verify(exact, signature->len, key, message->bytes, message->len,
                                         options, work, TERCEL_VERIFY_WORK_BYTES(key->scheme));
    free(exact);
    return result;
}

void random_message(blob *message, size_t max_len) {
    message->len = random_below(max_len + 1);
    random_bytes(message->bytes, message->len);
}

void make_ties_common(uint8_t *bytes, size_t len, unsigned level) {
    for (size_t i = 0; i < len; i++) {
        bytes[i] = bytes[i] < level ? 0 : bytes[i];
    }
}
