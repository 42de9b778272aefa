/* Times a signature through EVP against tercel_sign with a prepared key, in alternating rounds.
 * The EVP side does what libssl does for a handshake: a new context for every signature.
 * A third figure keeps one context, which leaves out libcrypto's cost of making them. */
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/provider.h>
#include <stdio.h>
#include <stdlib.h>
#include <tercel/tercel.h>
#include <time.h>

enum { ROUNDS = 301, CALLS_PER_ROUND = 8, LARGEST = TERCEL_FALCON_1024 };

static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
static const uint8_t message[59];

static void require(bool ok) {
    if (!ok) {
        fputs("overhead: a call failed\n", stderr);
        ERR_print_errors_fp(stderr);
        exit(1);
    }
}

static void sign_directly(void *prepared) {
    const tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
    size_t len = 0;
    require(tercel_sign(signature, sizeof signature, &len, prepared, message, sizeof message,
                        &options, NULL, work, sizeof work) == TERCEL_OK);
}

static void sign_through_evp(void *key) {
    EVP_MD_CTX *context = EVP_MD_CTX_new();
    size_t len = sizeof signature;
    require(context != NULL && EVP_DigestSignInit_ex(context, NULL, NULL, NULL, NULL, key, NULL) &&
            EVP_DigestSign(context, signature, &len, message, sizeof message) == 1);
    EVP_MD_CTX_free(context);
}

static void sign_with_context(void *context) {
    size_t len = sizeof signature;
    require(EVP_PKEY_sign(context, signature, &len, message, sizeof message) == 1);
}

static double microseconds_per_call(void (*sign)(void *), void *key) {
    struct timespec start;
    struct timespec end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (int i = 0; i < CALLS_PER_ROUND; i++) {
        sign(key);
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((double)(end.tv_sec - start.tv_sec) * 1e6 +
            (double)(end.tv_nsec - start.tv_nsec) / 1e3) /
           CALLS_PER_ROUND;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double values[ROUNDS]) {
    qsort(values, ROUNDS, sizeof *values, ascending);
    return values[ROUNDS / 2];
}

static void compare(FILE *table, const char *name, tercel_scheme scheme) {
    EVP_PKEY_CTX *generator = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    EVP_PKEY *key = NULL;
    uint8_t bytes[TERCEL_PRIVATE_KEY_BYTES(LARGEST)];
    tercel_private_key encoded = {scheme, bytes, sizeof bytes, false};
    tercel_private_key prepared;
    require(generator != NULL && EVP_PKEY_keygen_init(generator) == 1 &&
            EVP_PKEY_generate(generator, &key) == 1 &&
            EVP_PKEY_get_raw_private_key(key, bytes, &encoded.len) &&
            tercel_prepare_private_key(&prepared, memory, sizeof memory, &encoded, work,
                                       sizeof work) == TERCEL_OK);

    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    require(context != NULL && EVP_PKEY_sign_init(context) == 1);

    double kept_ratios[ROUNDS];
    double direct[ROUNDS];
    double evp[ROUNDS];
    double ratios[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        direct[i] = microseconds_per_call(sign_directly, &prepared);
        evp[i] = microseconds_per_call(sign_through_evp, key);
        ratios[i] = evp[i] / direct[i];
        kept_ratios[i] = microseconds_per_call(sign_with_context, context) / direct[i];
    }
    const double ratio = median(ratios), kept_ratio = median(kept_ratios);
    const char *version = OpenSSL_version(OPENSSL_VERSION_STRING);
    printf("OpenSSL %-7s %-11s %-8s direct %6.1f us   EVP %6.1f us   %+5.1f%%   one context "
           "%+5.1f%%\n",
           version, name, tercel_backend_current(), median(direct), median(evp), 100 * (ratio - 1),
           100 * (kept_ratio - 1));
    fprintf(table, "openssl-%s.%s.evp-over-direct\t%.4f\n", version, name, ratio);
    fprintf(table, "openssl-%s.%s.one-context-over-direct\t%.4f\n", version, name, kept_ratio);
    EVP_PKEY_CTX_free(context);
    EVP_PKEY_free(key);
    EVP_PKEY_CTX_free(generator);
}

int main(int argc, char **argv) {
    FILE *table = argc == 2 ? fopen(argv[1], "a") : NULL;
    if (table == NULL) {
        fputs("usage: overhead TABLE.tsv\n", stderr);
        return 2;
    }
    require(OSSL_PROVIDER_load(NULL, "default") && OSSL_PROVIDER_load(NULL, "tercel"));
    compare(table, "falcon512", TERCEL_FALCON_512);
    compare(table, "falcon1024", TERCEL_FALCON_1024);
    return fclose(table) == 0 ? 0 : 1;
}
