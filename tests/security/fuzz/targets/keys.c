/* The key decoders. */
#include "../harness.h"

static bool run_public_key(fuzz_input *input) {
    const bytes data = take(input, SIZE_MAX);
    const tercel_public_key key = {input->scheme, data.data, data.len, false};
    const size_t len = TERCEL_PREPARED_PUBLIC_KEY_BYTES(input->scheme);
    tercel_public_key prepared;
    const tercel_result result = tercel_prepare_public_key(&prepared, exact_memory(len), len, &key);
    REQUIRE(result ==
            (peer_reads_public_key(input->scheme, data) ? TERCEL_OK : TERCEL_ERR_KEY_MALFORMED));
    return result == TERCEL_OK;
}

static void seed_public_key(const example *valid) { add_plain_seed(valid, valid->public_key); }

const fuzz_target public_key_target = {"public-key", run_public_key, seed_public_key};

static tercel_result sign(bytes *signature, const tercel_private_key *key, bytes message,
                          const tercel_options *options, size_t work_len) {
    const size_t capacity = tercel_signature_size(key->scheme, options->form);
    uint8_t *out = exact_memory(capacity);
    signature->data = out;
    return tercel_sign(out, capacity, &signature->len, key, message.data, message.len, options,
                       &repeatable_random, exact_memory(work_len), work_len);
}

/* The peers check less than we do (not the norms, nor FN-DSA's key hash), so we may refuse more
 * keys, but never call one malformed that they read. What we sign, they must verify. */
static bool run_private_key(fuzz_input *input) {
    const tercel_scheme scheme = input->scheme;
    const bytes data = take(input, SIZE_MAX);
    const tercel_private_key key = {scheme, data.data, data.len, false};
    const size_t public_len = TERCEL_PUBLIC_KEY_BYTES(scheme);
    const size_t work_len = TERCEL_KEY_WORK_BYTES(scheme);
    const size_t prepared_len = TERCEL_PREPARED_PRIVATE_KEY_BYTES(scheme);
    uint8_t *ours = exact_memory(public_len);
    uint8_t *theirs = exact_memory(public_len);
    void *work = exact_memory(work_len);

    const tercel_result result = tercel_derive_public_key(ours, public_len, &key, work, work_len);
    if (peer_reads_private_key(theirs, scheme, data)) {
        REQUIRE(result != TERCEL_ERR_KEY_MALFORMED);
        REQUIRE(result != TERCEL_OK ||
                equal((bytes){ours, public_len}, (bytes){theirs, public_len}));
    } else {
        REQUIRE(result != TERCEL_OK);
    }
    REQUIRE(result == TERCEL_OK || result == TERCEL_ERR_KEY_MALFORMED ||
            result == TERCEL_ERR_KEY_INVALID || result == TERCEL_ERR_KEY_HASH);

    tercel_private_key prepared;
    REQUIRE(tercel_prepare_private_key(&prepared, exact_memory(prepared_len), prepared_len, &key,
                                       work, work_len) == result);

    tercel_options options = {.form = input->form};
    while (options.form == TERCEL_FORM_ANY || tercel_signature_size(scheme, options.form) == 0) {
        options.form = options.form % TERCEL_FORM_ANY + 1;
    }
    const size_t work_lens[] = {TERCEL_SIGN_WORK_BYTES(scheme),
                                TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(scheme)};
    for (size_t i = 0; i < 2; i++) {
        bytes signature;
        REQUIRE(sign(&signature, &key, data, &options, work_lens[i]) == result);
        REQUIRE(result != TERCEL_OK ||
                peer_accepts(scheme, signature, (bytes){theirs, public_len}, data, &options));
    }
    return result == TERCEL_OK;
}

static void seed_private_key(const example *valid) { add_plain_seed(valid, valid->private_key); }

const fuzz_target private_key_target = {"private-key", run_private_key, seed_private_key};
