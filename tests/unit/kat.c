/* Known answers that need no files: NIST's and Algorand's, regenerated from their seeds, and
 * digests that hold every platform to the same bytes where no outside answer exists. */
#include "digests.h"
#include "plain_signer.h"

#define RECORDS 100

typedef struct {
    size_t len, first_record_end;
    char text[1800000];
} response_file;

static void put_number(response_file *file, const char *name, size_t value) {
    file->len += (size_t)snprintf(file->text + file->len, 32, "%s = %u\n", name, (unsigned)value);
}

static void put_bytes(response_file *file, const char *name, const blob *value) {
    file->len += (size_t)snprintf(file->text + file->len, 32, "%s = ", name);
    for (size_t i = 0; i < 2 * value->len; i++) {
        file->text[file->len++] = "0123456789ABCDEF"[value->bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    }
    file->text[file->len++] = '\n';
}

static void put_record(response_file *file, size_t count, const blob *seed, const blob *message,
                       const key_pair *keys, const blob *signed_message) {
    put_number(file, "count", count);
    put_bytes(file, "seed", seed);
    put_number(file, "mlen", message->len);
    put_bytes(file, "msg", message);
    put_bytes(file, "pk", &keys->pk);
    put_bytes(file, "sk", &keys->sk);
    put_number(file, "smlen", signed_message->len);
    put_bytes(file, "sm", signed_message);
    if (count == 0) {
        file->first_record_end = file->len;
    }
    file->text[file->len++] = '\n';
}

/* Signs in all three memory modes, and with the plain signer, which must all agree. */
static void sign_every_way(blob *signature, const key_pair *keys, const blob *message,
                           tercel_form form, const uint8_t randomness[88]) {
    static const tercel_size_kind sizes[] = {TERCEL_SIZE_SIGN_PREPARED_WORK, TERCEL_SIZE_SIGN_WORK,
                                             TERCEL_SIZE_SIGN_LOW_MEMORY_WORK};
    static blob other;
    const tercel_options options = {.form = form};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const tercel_private_key *key = i == 0 ? &keys->prepared_private_key : &keys->private_key;
        blob *out = i == 0 ? signature : &other;
        CHECK_OK(tercel_hazmat_sign(out->bytes, sizeof out->bytes, &out->len, key, message->bytes,
                                    message->len, &options, randomness, 40, randomness + 40, 48,
                                    work, tercel_size(key->scheme, sizes[i])));
        CHECK(blobs_equal(out, signature));
    }
    if (plain_signer_takes_a_turn()) {
        sign_plainly(&other, keys, message, &options,
                     &(ref_randomness){.nonce = randomness, .seed = randomness + 40});
        CHECK(blobs_equal(&other, signature));
    }
    CHECK_OK(verify_with(signature, &keys->public_key, message, &options));
    CHECK_OK(verify_with(signature, &keys->prepared_public_key, message, &options));
}

/* digests: official, single, all, padded single, padded all. */
static void regenerate(tercel_scheme scheme, const char *const digests[5]) {
    static response_file plain, padded;
    static key_pair keys;
    static blob seed = {.len = 48}, message, signature, signed_message;
    const size_t records = effort(1, RECORDS, RECORDS);
    const size_t title = (size_t)snprintf(plain.text, 32, "# Falcon-%d\n\n", 1 << (scheme & 15));
    plain.len = title;
    padded.len = 0;

    drbg cases, source;
    for (size_t i = 0; i < seed.len; i++) {
        seed.bytes[i] = (uint8_t)i;
    }
    drbg_start(&cases, seed.bytes);
    for (size_t count = 0; count < records; count++) {
        uint8_t key_seed[48], randomness[88];
        message.len = 33 * (count + 1);
        drbg_request(&cases, seed.bytes, seed.len);
        drbg_request(&cases, message.bytes, message.len);
        drbg_start(&source, seed.bytes);
        drbg_request(&source, key_seed, sizeof key_seed);
        drbg_request(&source, randomness, 40);
        drbg_request(&source, randomness + 40, 48);
        make_key_pair(&keys, scheme, key_seed, sizeof key_seed);
        prepare_for(&keys, TERCEL_FLAG_REFERENCE);

        sign_every_way(&signature, &keys, &message, TERCEL_FORM_COMPRESSED, randomness);
        CHECK_OK(tercel_to_signed_message(signed_message.bytes, sizeof signed_message.bytes,
                                          &signed_message.len, scheme, signature.bytes,
                                          signature.len, message.bytes, message.len));
        put_record(&plain, count, &seed, &message, &keys, &signed_message);

        sign_every_way(&signed_message, &keys, &message, TERCEL_FORM_PADDED, randomness);
        memcpy(signed_message.bytes + signed_message.len, message.bytes, message.len);
        signed_message.len += message.len;
        put_record(&padded, count, &seed, &message, &keys, &signed_message);
    }
    CHECK(sha256_is(plain.text + title, plain.first_record_end - title, digests[1]));
    CHECK(sha256_is(padded.text, padded.first_record_end, digests[3]));
    if (records == RECORDS) {
        CHECK(sha256_is(plain.text, plain.len, digests[0]));
        CHECK(sha256_is(plain.text + title, plain.len - title - 1, digests[2]));
        CHECK(sha256_is(padded.text, padded.len - 1, digests[4]));
    }
}

static void nist_512(void) {
    regenerate(TERCEL_FALCON_512,
               (const char *[]){
                   "dd75c946fdedef4ec46a2bee7e10c65c9126f1a839b9ced6921fd45f7354b5cd",
                   "da27fe8a462de7307ddf1f9b00072a457d9c5b14e838c148fbe2662094b9a2ca",
                   "f4f23c1153682007d5dec02c35e47061c17900fcf0adb3fd0437f1988fa13655",
                   "91842d41138e7cfaf6e2e8f12a03c3b3411302255121e4d07d02f91a003c0395",
                   "362ecc0537ca1fe25143fb7ccb04de8ee7703469d13ebcf311ab124a5c374a65",
               });
}

static void nist_1024(void) {
    regenerate(TERCEL_FALCON_1024,
               (const char *[]){
                   "036a0bf5260573cec44977284dfef756cd1143db9961b981bd1fb55828acb20d",
                   "e699d88eb214fef30597385f40814baeb84ac505d5f05f5c257b0726fc4530b8",
                   "46f9682ebf6fd31bae60c3191ed1a6c56aa09fb4945a266f86732a90c6c4db67",
                   "ddcc5683293388249e6fe85e992ea19d0986d34e060a44f82bc3db524a8c8390",
                   "907a4931ddc2ce8360478a45f1bffededd6a04015b00233ecd851a62ecba06c1",
               });
}

/* Algorand's cases take their keys and messages from names. Each is signed in the compressed form,
 * and then if asked in the ct form. */
static bool algorand_digest_is(tercel_scheme scheme, unsigned records, size_t forms,
                               const char *digest) {
    static uint8_t all[512 * TERCEL_SIGNATURE_MAX_BYTES(TERCEL_FALCON_DET_512)];
    static key_pair keys;
    static blob message, signature;
    size_t len = 0;
    for (unsigned count = 0; count < records; count++) {
        char name[16];
        ref_shake sponge = {0};
        ref_absorb(&sponge, name, (size_t)snprintf(name, sizeof name, "msg-%04u", count));
        ref_squeeze(&sponge, message.bytes, message.len = count);
        make_key_pair(&keys, scheme, (const uint8_t *)name,
                      (size_t)snprintf(name, sizeof name, "key-%04u", count));
        for (size_t ct = 0; ct < forms; ct++) {
            const tercel_options options = {.form = ct ? TERCEL_FORM_CT : TERCEL_FORM_COMPRESSED};
            CHECK_OK(sign_with(&signature, &keys.private_key, &message, &options, 0,
                               TERCEL_SIZE_SIGN_WORK));
            memcpy(all + len, signature.bytes, signature.len);
            len += signature.len;
        }
    }
    return sha256_is(all, len, digest);
}

/* Of Algorand's published signatures. */
static void algorand_1024(void) {
    CHECK(
        effort(true, false, false)
            ? algorand_digest_is(TERCEL_FALCON_DET_1024, 1, 2,
                                 "0077aed805e28b086743b9ab03d52fffa0cbc2031f3074dd86d523c08c669c40")
            : algorand_digest_is(
                  TERCEL_FALCON_DET_1024, 32, 2,
                  "97f6ee1bd55f14a1ab9b2d7e7e941777224213d75a3f01b59ae4e89bb4c53f76"));
}

/* This digest is our own, made with explicit nonces. Only the ends of three of its signatures were
 * compared with Algorand's. */
static void algorand_512(void) {
    if (effort(false, tercel_backend_current() == tercel_backend_name(0), true)) {
        CHECK(
            algorand_digest_is(TERCEL_FALCON_DET_512, 512, 1,
                               "e1b37b343211f77b5aafd7b288f5c00bbdd24d9c67287bfcd555107854424e22"));
    }
}

/* The reference engine in every scheme and form, and with the parallel generator. The digest is
 * this library's own, taken when all outside vectors passed. */
static void same_bytes_everywhere(void) {
    static uint8_t all[32768];
    static blob message, signature;
    size_t len = 0;
    FOR_EACH_SCHEME(scheme) {
        if (scheme == TERCEL_FALCON_DET_512) { /* which is newer than the digest */
            continue;
        }
        const key_pair *keys = fixed_keys(scheme, 0);
        const uint32_t flags = (tercel_signing_of(tercel_params_of(scheme))->flags & ~ENGINE_FLAGS);
        FOR_EACH_FORM(form, scheme) {
            for (uint32_t flag = 0; flag <= flags; flag++) {
                const tercel_options options = {.form = form,
                                                .flags = flag | TERCEL_FLAG_REFERENCE};
                random_message(&message, 300);
                CHECK_OK(sign_with(&signature, &keys->private_key, &message, &options, len,
                                   TERCEL_SIZE_SIGN_WORK));
                memcpy(all + len, signature.bytes, signature.len);
                len += signature.len;
            }
        }
    }
    CHECK(sha256_is(all, len, "d3ad0368b82a537c30952395fc3a4e905fedda8959cea3e6ae9990d521c9dde4"));
}

static void self_test(void) { CHECK_OK(tercel_self_test(work, TERCEL_SELF_TEST_WORK_BYTES)); }

const test_case kat_tests[] = {TEST(nist_512),
                               TEST(nist_1024),
                               TEST(algorand_1024),
                               TEST(algorand_512),
                               TEST(same_bytes_everywhere),
                               TEST(self_test),
                               END_OF_TESTS};
