/* Tercel through its public calls. The subject is a scheme's name; TERCEL_BACKEND is honoured. */
#include <string.h>
#include <tercel/tercel.h>

#include "region.h"
#include "subject.h"

#define LARGEST TERCEL_FALCON_1024

static int fill(void *state, uint8_t *out, size_t len) {
    (void)state;
    repeatable_random(out, len);
    return 0;
}

static const tercel_random source = {fill, NULL};
static tercel_options options = {.form = TERCEL_FORM_COMPRESSED};
static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_WORK_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t expanded[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t private_bytes[TERCEL_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t public_bytes[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
static uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
static size_t signature_len;
static tercel_private_key private_key, prepared_key;
static tercel_public_key public_key;

void subject_start(const char *name) {
    const tercel_scheme scheme = strcmp(name, "falcon-512") == 0 ? TERCEL_FALCON_512 : LARGEST;
    REQUIRE(strcmp(name, tercel_scheme_name(scheme)) == 0);
    REQUIRE(tercel_backend_select(getenv("TERCEL_BACKEND")) == TERCEL_OK);
    private_key =
        (tercel_private_key){scheme, private_bytes, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    public_key = (tercel_public_key){scheme, public_bytes, TERCEL_PUBLIC_KEY_BYTES(scheme), false};
}

void subject_keygen(void) {
    REQUIRE(tercel_keygen(private_bytes, sizeof private_bytes, public_bytes, sizeof public_bytes,
                          private_key.scheme, &source, work, sizeof work) == TERCEL_OK);
}

void subject_prepare(void) {
    REQUIRE(tercel_prepare_private_key(&prepared_key, expanded, sizeof expanded, &private_key, work,
                                       sizeof work) == TERCEL_OK);
}

void subject_hash_in_constant_time(bool wanted) {
    options.form = wanted ? TERCEL_FORM_CT : TERCEL_FORM_COMPRESSED;
}

static void sign_with(const tercel_private_key *key, const uint8_t *message, size_t len) {
    REQUIRE(tercel_sign(signature, sizeof signature, &signature_len, key, message, len, &options,
                        &source, work, sizeof work) == TERCEL_OK);
}

void subject_sign(const uint8_t *message, size_t len) { sign_with(&private_key, message, len); }

void subject_sign_prepared(const uint8_t *message, size_t len) {
    sign_with(&prepared_key, message, len);
}

void subject_verify(const uint8_t *message, size_t len) {
    REQUIRE(tercel_verify(signature, signature_len, &public_key, message, len, &options, work,
                          sizeof work) == TERCEL_OK);
}
