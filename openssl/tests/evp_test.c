/* What the openssl command cannot reach: streams and their copies, threads, the secure heap and raw
 * keys. `evp_test CASE` runs one case, and `evp_test` lists them. */
#include <openssl/core_names.h>
#include <openssl/decoder.h>
#include <openssl/encoder.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/params.h>
#include <openssl/provider.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tercel/tercel.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define SCHEME TERCEL_FALCON_512

typedef struct {
    uint8_t bytes[TERCEL_SIGNATURE_MAX_BYTES(TERCEL_FALCON_1024)];
    size_t len;
} signature;

static const uint8_t message[] = "a message in two parts";
enum { FIRST_PART = 9, SECOND_PART = sizeof message - FIRST_PART };

static OSSL_LIB_CTX *library;

static void check(bool ok, const char *condition, int line) {
    if (!ok) {
        fprintf(stderr, "line %d: %s\n", line, condition);
        ERR_print_errors_fp(stderr);
        exit(1);
    }
}

/* Empties the error stack. */
static bool was_reported(const char *reason) {
    bool found = false;
    for (unsigned long error = ERR_get_error(); error != 0; error = ERR_get_error()) {
        const char *text = ERR_reason_error_string(error);
        found = found || (text != NULL && strcmp(text, reason) == 0);
    }
    return found;
}

static EVP_PKEY *new_key(const char *name) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(library, name, NULL);
    EVP_PKEY *key = NULL;
    CHECK(context != NULL && EVP_PKEY_keygen_init(context) == 1);
    CHECK(EVP_PKEY_generate(context, &key) == 1);
    EVP_PKEY_CTX_free(context);
    return key;
}

static EVP_MD_CTX *signer(EVP_PKEY *key) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(EVP_DigestSignInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
    return context;
}

static EVP_MD_CTX *verifier(EVP_PKEY *key) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    CHECK(EVP_DigestVerifyInit_ex(context, NULL, NULL, library, NULL, key, NULL) == 1);
    return context;
}

static signature sign(EVP_PKEY *key) {
    EVP_MD_CTX *context = signer(key);
    signature sig = {.len = sizeof sig.bytes};
    CHECK(EVP_DigestSign(context, sig.bytes, &sig.len, message, sizeof message) == 1);
    EVP_MD_CTX_free(context);
    return sig;
}

static signature finish(EVP_MD_CTX *context) {
    signature sig = {.len = sizeof sig.bytes};
    CHECK(EVP_DigestSignFinal(context, sig.bytes, &sig.len) == 1);
    return sig;
}

static bool verifies(EVP_PKEY *key, signature sig, size_t message_len) {
    EVP_MD_CTX *context = verifier(key);
    int verdict = EVP_DigestVerify(context, sig.bytes, sig.len, message, message_len);
    EVP_MD_CTX_free(context);
    return verdict == 1;
}

static bool same(signature a, signature b) {
    return a.len == b.len && memcmp(a.bytes, b.bytes, a.len) == 0;
}

static EVP_MD_CTX *copy_of(const EVP_MD_CTX *context) {
    EVP_MD_CTX *copy = EVP_MD_CTX_new();
    CHECK(EVP_MD_CTX_copy_ex(copy, context) == 1);
    return copy;
}

static void copied_streams_agree(EVP_PKEY *key) {
    EVP_MD_CTX *original = signer(key);
    EVP_MD_CTX *early = copy_of(original);
    CHECK(EVP_DigestSignUpdate(original, message, FIRST_PART) == 1);
    EVP_MD_CTX *late = copy_of(original);
    CHECK(verifies(key, finish(original), FIRST_PART));

    CHECK(EVP_DigestSignUpdate(original, message + FIRST_PART, SECOND_PART) == 1);
    CHECK(EVP_DigestSignUpdate(late, message + FIRST_PART, SECOND_PART) == 1);
    CHECK(EVP_DigestSignUpdate(early, message, sizeof message) == 1);
    const signature sig = finish(original);
    CHECK(verifies(key, sig, sizeof message));
    CHECK(same(sig, finish(late)));
    CHECK(same(sig, finish(original)));
    CHECK(memcmp(sig.bytes + 1, finish(early).bytes + 1, 40) != 0); /* another nonce */

    CHECK(EVP_DigestSignInit_ex(original, NULL, NULL, library, NULL, NULL, NULL) == 1);
    CHECK(verifies(key, finish(original), 0));
    EVP_MD_CTX_free(original);
    EVP_MD_CTX_free(early);
    EVP_MD_CTX_free(late);
}

static void verification_streams(EVP_PKEY *key) {
    const signature sig = sign(key);
    EVP_MD_CTX *context = verifier(key);
    CHECK(EVP_DigestVerifyUpdate(context, message, FIRST_PART) == 1);
    CHECK(EVP_DigestVerifyFinal(context, sig.bytes, sig.len) == 0);
    CHECK(was_reported("bad signature"));
    EVP_MD_CTX *copy = copy_of(context);
    CHECK(EVP_DigestVerifyUpdate(context, message + FIRST_PART, SECOND_PART) == 1);
    CHECK(EVP_DigestVerifyUpdate(copy, message, SECOND_PART) == 1);
    CHECK(EVP_DigestVerifyFinal(context, sig.bytes, sig.len) == 1);
    CHECK(EVP_DigestVerifyFinal(copy, sig.bytes, sig.len) == 0);
    EVP_MD_CTX_free(copy);
    EVP_MD_CTX_free(context);
}

#if OPENSSL_VERSION_PREREQ(3, 4)
static void message_calls_stream(EVP_PKEY *key) {
    EVP_SIGNATURE *algorithm = EVP_SIGNATURE_fetch(library, "falcon512", NULL);
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(library, key, NULL);
    signature sig = {.len = 1};
    CHECK(EVP_PKEY_sign_message_init(context, algorithm, NULL) == 1);
    CHECK(EVP_PKEY_sign_message_update(context, message, sizeof message) == 1);
    CHECK(EVP_PKEY_sign_message_final(context, sig.bytes, &sig.len) <= 0);
    CHECK(was_reported("buffer too small"));
    sig.len = sizeof sig.bytes;
    CHECK(EVP_PKEY_sign_message_final(context, sig.bytes, &sig.len) == 1);
    CHECK(EVP_PKEY_sign_message_update(context, message, 1) <= 0);
    CHECK(was_reported("call out of order"));

    CHECK(EVP_PKEY_verify_message_init(context, algorithm, NULL) == 1);
    CHECK(EVP_PKEY_CTX_set_signature(context, sig.bytes, sig.len) == 1);
    CHECK(EVP_PKEY_verify_message_update(context, message, sizeof message) == 1);
    CHECK(EVP_PKEY_verify_message_final(context) == 1);
    EVP_PKEY_CTX_free(context);
    EVP_SIGNATURE_free(algorithm);
}
#endif

static signature converted(signature sig, tercel_form form) {
    signature out;
    CHECK(tercel_convert_signature(out.bytes, sizeof out.bytes, &out.len, SCHEME, sig.bytes,
                                   sig.len, form) == TERCEL_OK);
    return out;
}

static EVP_PKEY *public_half(EVP_PKEY *key, const char *name) {
    uint8_t bytes[TERCEL_PUBLIC_KEY_BYTES(SCHEME)];
    size_t len = sizeof bytes;
    CHECK(EVP_PKEY_get_raw_public_key(key, bytes, &len) == 1);
    return EVP_PKEY_new_raw_public_key_ex(library, name, NULL, bytes, len);
}

static void each_algorithm_takes_its_forms(EVP_PKEY *key) {
    EVP_PKEY *padded_key = public_half(key, "falconpadded512");
    signature compressed = sign(key);
    while (compressed.len >= tercel_signature_size(SCHEME, TERCEL_FORM_PADDED) - 1) {
        compressed = sign(key);
    }
    signature padded = converted(compressed, TERCEL_FORM_PADDED);
    CHECK(verifies(key, compressed, sizeof message) && verifies(key, padded, sizeof message));
    CHECK(verifies(padded_key, padded, sizeof message));
    CHECK(!verifies(padded_key, compressed, sizeof message));
    CHECK(!verifies(key, converted(compressed, TERCEL_FORM_CT), sizeof message));
    padded.len--;
    CHECK(!verifies(key, padded, sizeof message) && !verifies(padded_key, padded, sizeof message));
    EVP_PKEY_free(padded_key);
}

static void raw_keys_are_checked(EVP_PKEY *key) {
    uint8_t bytes[TERCEL_PRIVATE_KEY_BYTES(SCHEME)];
    size_t len = sizeof bytes;
    CHECK(EVP_PKEY_get_raw_private_key(key, bytes, &len) == 1);
    EVP_PKEY *again = EVP_PKEY_new_raw_private_key_ex(library, "falcon512", NULL, bytes, len);
    EVP_PKEY *other = new_key("falcon512");
    CHECK(again != NULL && EVP_PKEY_eq(key, again) == 1 && EVP_PKEY_eq(key, other) == 0);
    EVP_PKEY_free(again);
    EVP_PKEY_free(other);

    CHECK(EVP_PKEY_new_raw_private_key_ex(library, "falcon1024", NULL, bytes, len) == NULL);
    CHECK(was_reported("bad key"));
    CHECK(EVP_PKEY_new_raw_public_key_ex(library, "falcon512", NULL, bytes, 897) == NULL);
    CHECK(was_reported("bad key"));
    bytes[len - 1] ^= 1;
    CHECK(EVP_PKEY_new_raw_private_key_ex(library, "falcon512", NULL, bytes, len) == NULL);
    CHECK(was_reported("bad key"));
}

/* What the provider signs under a scheme's name, the library verifies under its number. */
static void check_scheme(tercel_scheme scheme, const char *name) {
    EVP_PKEY *generated = new_key(name);
    uint8_t bytes[4096];
    size_t len = sizeof bytes;
    CHECK(EVP_PKEY_get_raw_private_key(generated, bytes, &len) == 1);
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(library, name, NULL, bytes, len);
    EVP_MD_CTX *stream = signer(key);
    CHECK(EVP_DigestSignUpdate(stream, message, sizeof message) == 1);
    CHECK(verifies(generated, finish(stream), sizeof message));
    const signature sig = sign(key);
    CHECK(!verifies(generated, sig, FIRST_PART) && was_reported("bad signature"));

    len = sizeof bytes;
    CHECK(EVP_PKEY_get_raw_public_key(key, bytes, &len) == 1);
    const tercel_public_key public_key = {scheme, bytes, len, false};
    const tercel_options options = {.form = TERCEL_FORM_ANY};
    _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_1024)];
    CHECK(tercel_verify(sig.bytes, sig.len, &public_key, message, sizeof message, &options, work,
                        sizeof work) == TERCEL_OK);
    EVP_MD_CTX_free(stream);
    EVP_PKEY_free(generated);
    EVP_PKEY_free(key);
}

static void every_scheme_signs(EVP_PKEY *unused) {
    (void)unused;
#define CHECK_SCHEME(constant, number, name, ...) check_scheme(constant, name);
    TERCEL_SCHEMES(CHECK_SCHEME)
}

static void bad_calls_are_reported(EVP_PKEY *key) {
    EVP_PKEY *public_key = public_half(key, "falcon512");
    const OSSL_PARAM with_context[] = {OSSL_PARAM_octet_string("context-string", "x", 1),
                                       OSSL_PARAM_END};
    const struct {
        EVP_PKEY *key;
        const char *digest;
        const OSSL_PARAM *params;
        const char *reason;
    } cases[] = {{public_key, NULL, NULL, "missing key"},
                 {key, "SHA256", NULL, "bad parameter"},
                 {key, NULL, with_context, "bad parameter"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        EVP_MD_CTX *context = EVP_MD_CTX_new();
        CHECK(EVP_DigestSignInit_ex(context, NULL, cases[i].digest, library, NULL, cases[i].key,
                                    cases[i].params) <= 0);
        CHECK(was_reported(cases[i].reason));
        EVP_MD_CTX_free(context);
    }

    EVP_MD_CTX *context = signer(key);
    signature sig = {.len = 600};
    CHECK(EVP_DigestSign(context, sig.bytes, &sig.len, message, sizeof message) <= 0);
    CHECK(was_reported("buffer too small"));
    EVP_MD_CTX_free(context);
    EVP_PKEY_free(public_key);
}

static pthread_barrier_t starting_line;

static void *sign_with_a_copy(void *key) {
    EVP_PKEY *copy = EVP_PKEY_dup(key);
    pthread_barrier_wait(&starting_line);
    for (int i = 0; i < 20; i++) {
        CHECK(verifies(key, sign(i % 2 == 0 ? key : copy), sizeof message));
    }
    EVP_PKEY_free(copy);
    return NULL;
}

static void threads_share_one_prepared_key(EVP_PKEY *unused) {
    enum { THREADS = 8 };
    const size_t prepared = TERCEL_PREPARED_PRIVATE_KEY_BYTES(SCHEME);
    pthread_t threads[THREADS];
    (void)unused;
    CHECK(CRYPTO_secure_malloc_init(1 << 20, 16) != 0);
    EVP_PKEY *key = new_key("falcon512");
    const size_t with_key = CRYPTO_secure_used();
    CHECK(with_key >= TERCEL_PRIVATE_KEY_BYTES(SCHEME) && with_key < prepared);

    pthread_barrier_init(&starting_line, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_create(&threads[i], NULL, sign_with_a_copy, key) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(pthread_join(threads[i], NULL) == 0);
    }
    const size_t growth = CRYPTO_secure_used() - with_key;
    CHECK(growth >= prepared && growth < 2 * prepared);
    EVP_PKEY_free(key);
    CHECK(CRYPTO_secure_used() + TERCEL_PRIVATE_KEY_BYTES(SCHEME) <= with_key);
}

static void a_small_secure_heap_still_signs(EVP_PKEY *unused) {
    (void)unused;
    CHECK(CRYPTO_secure_malloc_init(1 << 14, 16) != 0);
    EVP_PKEY *key = new_key("falcon512");
    CHECK(verifies(key, sign(key), sizeof message));
    CHECK(ERR_peek_error() == 0);
    EVP_PKEY_free(key);
}

/* Does everything that draws random bytes, leaves the context as OpenSSL's manual says, and ends
 * only when the context is gone. */
static void *draw_and_linger(void *unused) {
    EVP_PKEY *key = new_key("falcon512");
    CHECK(verifies(key, sign(key), sizeof message));
    OSSL_ENCODER_CTX *encoder =
        OSSL_ENCODER_CTX_new_for_pkey(key, EVP_PKEY_KEYPAIR, "DER", "PrivateKeyInfo", NULL);
    uint8_t *der = NULL;
    size_t len = 0;
    CHECK(OSSL_ENCODER_CTX_set_cipher(encoder, "AES-256-CBC", NULL) == 1);
    CHECK(OSSL_ENCODER_CTX_set_passphrase(encoder, message, FIRST_PART) == 1);
    CHECK(OSSL_ENCODER_to_data(encoder, &der, &len) == 1);
    OPENSSL_free(der);
    OSSL_ENCODER_CTX_free(encoder);
    EVP_PKEY_free(key);
    OPENSSL_thread_stop_ex(library);
    pthread_barrier_wait(&starting_line);
    pthread_barrier_wait(&starting_line);
    return unused;
}

static void a_thread_outlives_its_context(EVP_PKEY *unused) {
    OSSL_LIB_CTX *outer = library;
    pthread_t thread;
    library = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *standard = OSSL_PROVIDER_load(library, "default");
    OSSL_PROVIDER *tercel = OSSL_PROVIDER_load(library, "tercel");
    pthread_barrier_init(&starting_line, NULL, 2);
    CHECK(pthread_create(&thread, NULL, draw_and_linger, unused) == 0);
    pthread_barrier_wait(&starting_line);
    OSSL_PROVIDER_unload(tercel);
    OSSL_PROVIDER_unload(standard);
    OSSL_LIB_CTX_free(library);
    pthread_barrier_wait(&starting_line);
    CHECK(pthread_join(thread, NULL) == 0);
    library = outer;
}

/* The openssl command hides a decoder's errors, so test_keys.py reads them from here. */
static void decode_standard_input(EVP_PKEY *unused) {
    uint8_t der[8192];
    const uint8_t *next = der;
    size_t len = fread(der, 1, sizeof der, stdin);
    EVP_PKEY *key = NULL;
    OSSL_DECODER_CTX *decoder =
        OSSL_DECODER_CTX_new_for_pkey(&key, "DER", NULL, NULL, 0, library, NULL);
    (void)unused;
    if (!OSSL_DECODER_from_data(decoder, &next, &len)) {
        ERR_print_errors_fp(stdout);
    }
    OSSL_DECODER_CTX_free(decoder);
    EVP_PKEY_free(key);
}

/* Not a test: AddressSanitizer must complain of it. */
static void plant_a_leak(EVP_PKEY *key) {
    for (int i = 0; i < 8; i++) {
        CHECK(EVP_PKEY_dup(key) != NULL);
    }
}

#define CASE(function) {#function, function}
static const struct {
    const char *name;
    void (*run)(EVP_PKEY *key);
} cases[] = {
    CASE(decode_standard_input),
    CASE(plant_a_leak),
    CASE(copied_streams_agree),
    CASE(verification_streams),
#if OPENSSL_VERSION_PREREQ(3, 4)
    CASE(message_calls_stream),
#endif
    CASE(each_algorithm_takes_its_forms),
    CASE(raw_keys_are_checked),
    CASE(every_scheme_signs),
    CASE(bad_calls_are_reported),
    CASE(threads_share_one_prepared_key),
    CASE(a_small_secure_heap_still_signs),
    CASE(a_thread_outlives_its_context),
};

/* A library context of its own, so that a call on the default one would find no provider. */
static void run_case(void (*run)(EVP_PKEY *key)) {
    OSSL_PROVIDER *nothing = OSSL_PROVIDER_load(NULL, "null");
    library = OSSL_LIB_CTX_new();
    OSSL_PROVIDER *standard = OSSL_PROVIDER_load(library, "default");
    OSSL_PROVIDER *tercel = OSSL_PROVIDER_load(library, "tercel");
    CHECK(nothing != NULL && standard != NULL && tercel != NULL);
    EVP_PKEY *key = new_key("falcon512");
    run(key);
    EVP_PKEY_free(key);
    OSSL_PROVIDER_unload(tercel);
    OSSL_PROVIDER_unload(standard);
    OSSL_LIB_CTX_free(library);
    OSSL_PROVIDER_unload(nothing);
}

int main(int argc, char **argv) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        if (argc == 1) {
            puts(cases[i].name);
        } else if (strcmp(argv[1], cases[i].name) == 0) {
            run_case(cases[i].run);
            return 0;
        }
    }
    return argc == 1 ? 0 : 2;
}
