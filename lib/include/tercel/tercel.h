/* Tercel: Falcon and provisional FN-DSA signatures.
 *
 * Conventions:
 *  - Arguments come in one order: outputs, key, message, options, randomness, work memory.
 *  - Every buffer has a length. A pointer may be NULL when its length is 0.
 *  - A call that fails writes no output, except that it sets an output length to 0.
 *  - The library allocates nothing. Work memory is the caller's, starts on a multiple of
 *    TERCEL_ALIGNMENT, serves one call at a time, and holds no secret when the call returns.
 *  - Outputs and work memory must not overlap any other argument.
 */
#ifndef TERCEL_TERCEL_H
#define TERCEL_TERCEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define TERCEL_VERSION "0.3.0"

#if defined(_WIN32) && defined(TERCEL_BUILDING_SHARED)
#define TERCEL_API __declspec(dllexport)
#elif defined(__GNUC__) && defined(TERCEL_BUILDING_SHARED)
#define TERCEL_API __attribute__((visibility("default")))
#else
#define TERCEL_API
#endif

#if defined(__GNUC__)
#define TERCEL_MUST_CHECK TERCEL_API __attribute__((warn_unused_result))
#else
#define TERCEL_MUST_CHECK TERCEL_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Results ---- */

/* The enumerations of this header are 32-bit integers, whatever size a compiler gives an enum. */
typedef int32_t tercel_result;
enum {
    TERCEL_OK = 0,
    TERCEL_ERR_SIGNATURE_INVALID = 1,   /* well formed, but not for this key and message */
    TERCEL_ERR_SIGNATURE_MALFORMED = 2, /* wrong length or header, or not canonical */
    TERCEL_ERR_KEY_MALFORMED = 3,       /* wrong length or header, or not canonical */
    TERCEL_ERR_KEY_INVALID = 4,         /* a private key that is no valid basis */
    TERCEL_ERR_KEY_HASH = 5,            /* an FN-DSA private key's stored key hash is wrong */
    TERCEL_ERR_SCHEME = 6,              /* unknown, not built in, or not offered by this call */
    TERCEL_ERR_FORM = 7,                /* unknown, or not one of the scheme's */
    TERCEL_ERR_OPTION = 8,              /* a context, pre-hash or flag that the scheme lacks */
    TERCEL_ERR_CONTEXT_LENGTH = 9,      /* over TERCEL_CONTEXT_MAX_BYTES */
    TERCEL_ERR_DIGEST_LENGTH = 10,      /* not the length of the named pre-hash, or of mu */
    TERCEL_ERR_SEED_LENGTH = 11,        /* under TERCEL_SEED_MIN_BYTES */
    TERCEL_ERR_OUTPUT_SIZE = 12,        /* an output buffer is too short */
    TERCEL_ERR_WORK_SIZE = 13,          /* the work memory is too short */
    TERCEL_ERR_ALIGNMENT = 14,          /* work or prepared-key memory is misaligned */
    TERCEL_ERR_RANDOM = 15,             /* the random source failed, or there is none */
    TERCEL_ERR_ARGUMENT = 16,           /* a NULL pointer */
    TERCEL_ERR_STREAM = 17,             /* the stream is not started, or is already finished */
    TERCEL_ERR_BACKEND = 18,            /* unknown, or not usable on this CPU */
    TERCEL_ERR_FAULT = 19,              /* a self-check failed: memory or the CPU is faulty */
    TERCEL_ERR_DOES_NOT_FIT = 20,       /* this signature has no encoding in the form asked for */
    TERCEL_ERR_KEY_CHANGED = 21,        /* a stream's key or signature changed while it was open */
    TERCEL_ERR_ENGINE = 22,             /* not built in, or not the key's or the stream's */
    TERCEL_ERR_SIGNATURE_FORM = 23      /* well formed, but not in the form that was asked for */
};

/* A short English description. Never NULL. */
TERCEL_API const char *tercel_result_text(tercel_result result);

/* The version of the linked library, to compare with TERCEL_VERSION. */
TERCEL_API const char *tercel_version(void);

/* ---- Schemes and sizes ---- */

#include "schemes.def"

/* TERCEL_FALCON_512, TERCEL_FALCON_1024, TERCEL_FN_DSA_PRE1_512 and the rest of that list. */
typedef int32_t tercel_scheme;
#define TERCEL_SCHEME_CONSTANT(constant, number, ...) constant = (number),
enum { TERCEL_SCHEMES(TERCEL_SCHEME_CONSTANT) };
#undef TERCEL_SCHEME_CONSTANT

/* "falcon-512" and so on, or NULL for a scheme that is unknown or not built in. */
TERCEL_API const char *tercel_scheme_name(tercel_scheme scheme);

typedef int32_t tercel_form;
enum {
    TERCEL_FORM_COMPRESSED = 1, /* variable length; Falcon and deterministic Falcon */
    TERCEL_FORM_PADDED = 2,     /* fixed length; Falcon and FN-DSA */
    TERCEL_FORM_CT = 3,         /* fixed length, and hides the message from timing; not FN-DSA */
    TERCEL_FORM_ANY = 4,        /* on input only: any form that the scheme has */
    TERCEL_FORM_COMPRESSED_OR_PADDED = 5 /* on input only: any but ct, as PQClean accepts */
};

#define TERCEL_ALIGNMENT 64
#define TERCEL_SEED_MIN_BYTES 32
#define TERCEL_CONTEXT_MAX_BYTES 255
#define TERCEL_MU_BYTES 64

#include "sizes.h"

/* The macros of sizes.h, for programs that choose a scheme at run time or bind another language. */
typedef int32_t tercel_size_kind;
enum {
    TERCEL_SIZE_PUBLIC_KEY = 1,
    TERCEL_SIZE_PRIVATE_KEY = 2,
    TERCEL_SIZE_SIGNATURE_MAX = 3,
    TERCEL_SIZE_PREPARED_PUBLIC_KEY = 4,
    TERCEL_SIZE_PREPARED_PRIVATE_KEY = 5,
    TERCEL_SIZE_KEYGEN_WORK = 6,
    TERCEL_SIZE_KEY_WORK = 7,
    TERCEL_SIZE_SIGN_WORK = 8,
    TERCEL_SIZE_SIGN_LOW_MEMORY_WORK = 9,
    TERCEL_SIZE_SIGN_PREPARED_WORK = 10,
    TERCEL_SIZE_SIGN_BATCH_WORK = 11,
    TERCEL_SIZE_VERIFY_WORK = 12,
    TERCEL_SIZE_VERIFY_BATCH_WORK = 13,
    TERCEL_SIZE_SIGN_FIXED_POINT_WORK = 14,
    TERCEL_SIZE_SIGN_SMALLEST_WORK = 15
};

/* In bytes; 0 for an unknown scheme or kind. */
TERCEL_API size_t tercel_size(tercel_scheme scheme, tercel_size_kind kind);

/* The most bytes that signing writes in a form; 0 if the scheme lacks the form. */
TERCEL_API size_t tercel_signature_size(tercel_scheme scheme, tercel_form form);

/* ---- Randomness ---- */

/* A caller's random source. Wherever one is taken, NULL means the operating system's. */
typedef struct {
    int (*fill)(void *state, uint8_t *out, size_t len); /* returns 0 on success */
    void *state;
} tercel_random;

/* ---- Keys ---- */

/* A key is a view of the caller's memory. For an encoded key, write
 * `tercel_public_key key = {scheme, bytes, len, false}`; the prepare calls fill in the others. */
typedef struct {
    tercel_scheme scheme;
    const void *data;
    size_t len;
    bool prepared;
} tercel_private_key;

typedef struct {
    tercel_scheme scheme;
    const void *data;
    size_t len;
    bool prepared;
} tercel_public_key;

/* Writes TERCEL_PRIVATE_KEY_BYTES and TERCEL_PUBLIC_KEY_BYTES.
 * Work: TERCEL_KEYGEN_WORK_BYTES.
 */
TERCEL_MUST_CHECK tercel_result tercel_keygen(uint8_t *private_key, size_t private_key_capacity,
                                              uint8_t *public_key, size_t public_key_capacity,
                                              tercel_scheme scheme, const tercel_random *random,
                                              void *work, size_t work_len);

/* The key that the Falcon reference derives from this seed. Not for FN-DSA.
 * Use each seed for one scheme and size only. Work: as for tercel_keygen. */
TERCEL_MUST_CHECK tercel_result
tercel_keygen_from_seed(uint8_t *private_key, size_t private_key_capacity, uint8_t *public_key,
                        size_t public_key_capacity, tercel_scheme scheme, const uint8_t *seed,
                        size_t seed_len, void *work, size_t work_len);

/* Checks an encoded private key in full and writes its public key. Work: TERCEL_KEY_WORK_BYTES. */
TERCEL_MUST_CHECK tercel_result tercel_derive_public_key(uint8_t *public_key,
                                                         size_t public_key_capacity,
                                                         const tercel_private_key *key, void *work,
                                                         size_t work_len);

/* Checks an encoded key and does once what every signature would repeat. `prepared` becomes a view
 * of `memory`: TERCEL_PREPARED_PRIVATE_KEY_BYTES, aligned, and as secret as the key. It is never
 * written again, so threads may share it. It is no storage format. Work: TERCEL_KEY_WORK_BYTES. */
TERCEL_MUST_CHECK tercel_result tercel_prepare_private_key(tercel_private_key *prepared,
                                                           void *memory, size_t memory_len,
                                                           const tercel_private_key *key,
                                                           void *work, size_t work_len);

/* A prepared key serves one engine, which above is the default. Here `engine_flag` names it:
 * TERCEL_FLAG_ROUNDING, TERCEL_FLAG_REFERENCE, TERCEL_FLAG_FIXED_POINT, or 0 for the default. */
TERCEL_MUST_CHECK tercel_result tercel_prepare_private_key_for(tercel_private_key *prepared,
                                                               void *memory, size_t memory_len,
                                                               const tercel_private_key *key,
                                                               uint32_t engine_flag, void *work,
                                                               size_t work_len);

/* That, with TERCEL_FLAG_FIXED_POINT. */
TERCEL_MUST_CHECK tercel_result tercel_prepare_fixed_point_key(tercel_private_key *prepared,
                                                               void *memory, size_t memory_len,
                                                               const tercel_private_key *key,
                                                               void *work, size_t work_len);

/* The same for a public key, in TERCEL_PREPARED_PUBLIC_KEY_BYTES. */
TERCEL_MUST_CHECK tercel_result tercel_prepare_public_key(tercel_public_key *prepared, void *memory,
                                                          size_t memory_len,
                                                          const tercel_public_key *key);

/* Zeroes memory in a way that the compiler cannot drop. */
TERCEL_API void tercel_wipe(void *memory, size_t len);

/* ---- Options ---- */

/* What the bytes given as the message are. All but the first are for FN-DSA only. */
typedef int32_t tercel_input;
enum {
    TERCEL_INPUT_MESSAGE = 0,
    TERCEL_INPUT_SHA_256 = 0x01, /* the caller's digest of the message */
    TERCEL_INPUT_SHA_384 = 0x02,
    TERCEL_INPUT_SHA_512 = 0x03,
    TERCEL_INPUT_SHA_512_256 = 0x06,
    TERCEL_INPUT_SHA3_256 = 0x08,
    TERCEL_INPUT_SHA3_384 = 0x09,
    TERCEL_INPUT_SHA3_512 = 0x0A,
    TERCEL_INPUT_SHAKE128 = 0x0B, /* 32 bytes */
    TERCEL_INPUT_SHAKE256 = 0x0C, /* 64 bytes */
    TERCEL_INPUT_MU = 0x100       /* the message representative, which includes the context */
};

/* FN-DSA signing only: sample from eight SHAKE256 streams. The signatures are faster to make and
 * verify everywhere, but are not the known answers. */
#define TERCEL_FLAG_PARALLEL_GENERATOR 0x1U

/* Signing only: SamplerZ judges every trial exactly, with no table in registers. The bytes are the
 * same. The rounding engine has no SamplerZ, and ignores it. */
#define TERCEL_FLAG_PLAIN_SAMPLER 0x2U

/* Signing only: at most one of these names the engine. Every engine's signatures verify everywhere.
 * With none it is a prepared key's own; or for Falcon rounding, and fixed point where floats are in
 * software; or the reference's. Deterministic Falcon and hazmat.h have only the reference's. */
#define TERCEL_FLAG_ROUNDING 0x10U   /* the fastest, and its timing shows nothing */
#define TERCEL_FLAG_REFERENCE 0x8U   /* the reference's bytes, and so the known answers */
#define TERCEL_FLAG_FIXED_POINT 0x4U /* no floats; this is not FIPS 206's arithmetic */

/* `form` has no default; zero is the default of everything else. */
typedef struct {
    tercel_form form;
    tercel_input input;
    const uint8_t *context; /* FN-DSA only */
    size_t context_len;
    uint32_t flags;
} tercel_options;

/* ---- Signing ---- */

/* `signature_capacity` is at least tercel_signature_size(). The signature is verified before it is
 * written. Deterministic Falcon ignores `random`; the others make one request of it.
 * Work, for a prepared key: TERCEL_SIGN_PREPARED_WORK_BYTES. For an encoded key:
 * TERCEL_SIGN_WORK_BYTES, or TERCEL_SIGN_LOW_MEMORY_WORK_BYTES for the same bytes, more slowly.
 * Fixed point needs only TERCEL_SIGN_FIXED_POINT_WORK_BYTES, with either kind of key. With an
 * encoded one, and without the parallel generator, TERCEL_SIGN_SMALLEST_WORK_BYTES will do. */
TERCEL_MUST_CHECK tercel_result tercel_sign(uint8_t *signature, size_t signature_capacity,
                                            size_t *signature_len, const tercel_private_key *key,
                                            const uint8_t *message, size_t message_len,
                                            const tercel_options *options,
                                            const tercel_random *random, void *work,
                                            size_t work_len);

/* A message being signed. It is secret, and refers to the key's memory until it is finished. It may
 * be moved or copied: a copy finishes to the same bytes. Wipe one that you abandon. One that
 * is damaged is wiped by the next call, which returns TERCEL_ERR_FAULT. */
typedef struct {
    uint64_t opaque[80];
} tercel_sign_stream;

TERCEL_MUST_CHECK tercel_result tercel_sign_start(tercel_sign_stream *stream,
                                                  const tercel_private_key *key,
                                                  const tercel_options *options,
                                                  const tercel_random *random);

TERCEL_MUST_CHECK tercel_result tercel_sign_update(tercel_sign_stream *stream, const uint8_t *data,
                                                   size_t len);

/* Wipes the stream, unless the error is about this call's own arguments and can be mended. */
TERCEL_MUST_CHECK tercel_result tercel_sign_finish(uint8_t *signature, size_t signature_capacity,
                                                   size_t *signature_len,
                                                   tercel_sign_stream *stream, void *work,
                                                   size_t work_len);

/* ---- Verification ---- */

/* TERCEL_OK means valid; nothing else does. Work: TERCEL_VERIFY_WORK_BYTES. */
TERCEL_MUST_CHECK tercel_result tercel_verify(const uint8_t *signature, size_t signature_len,
                                              const tercel_public_key *key, const uint8_t *message,
                                              size_t message_len, const tercel_options *options,
                                              void *work, size_t work_len);

/* A message being verified. It refers to the memory of the signature and of the key until it is
 * finished. If those change meanwhile, the result is TERCEL_ERR_KEY_CHANGED. It may be moved or
 * copied. */
typedef struct {
    uint64_t opaque[40];
} tercel_verify_stream;

TERCEL_MUST_CHECK tercel_result tercel_verify_start(tercel_verify_stream *stream,
                                                    const uint8_t *signature, size_t signature_len,
                                                    const tercel_public_key *key,
                                                    const tercel_options *options);

TERCEL_MUST_CHECK tercel_result tercel_verify_update(tercel_verify_stream *stream,
                                                     const uint8_t *data, size_t len);

/* Ends the stream, unless the error is about the work memory. */
TERCEL_MUST_CHECK tercel_result tercel_verify_finish(tercel_verify_stream *stream, void *work,
                                                     size_t work_len);

/* ---- Batches ---- */

/* Items may differ in scheme, key, options and length. Each gets the result and the bytes that the
 * single call would give, with randomness requested in the items' order. A batch call returns
 * TERCEL_OK if every item did, and otherwise the first item's error. The work memory depends on
 * the largest scheme among the items, and not on their number. */

typedef struct {
    uint8_t *signature;
    size_t signature_capacity;
    const tercel_private_key *key;
    const uint8_t *message;
    size_t message_len;
    const tercel_options *options;
    size_t signature_len; /* output */
    tercel_result result; /* output */
} tercel_sign_item;

/* Work: TERCEL_SIGN_BATCH_WORK_BYTES. Items with different encoded keys gain from up to twice that.
 */
TERCEL_MUST_CHECK tercel_result tercel_sign_batch(tercel_sign_item *items, size_t count,
                                                  const tercel_random *random, void *work,
                                                  size_t work_len);

typedef struct {
    const uint8_t *signature;
    size_t signature_len;
    const tercel_public_key *key;
    const uint8_t *message;
    size_t message_len;
    const tercel_options *options;
    tercel_result result; /* output */
} tercel_verify_item;

/* Work: TERCEL_VERIFY_BATCH_WORK_BYTES. */
TERCEL_MUST_CHECK tercel_result tercel_verify_batch(tercel_verify_item *items, size_t count,
                                                    void *work, size_t work_len);

/* ---- Signature encodings. These check the encoding only: they verify nothing. ---- */

/* The form of a well-formed signature. One that is both compressed and padded counts as padded. */
TERCEL_MUST_CHECK tercel_result tercel_signature_form(tercel_form *form, tercel_scheme scheme,
                                                      const uint8_t *signature,
                                                      size_t signature_len);

/* Re-encodes a signature of any of the scheme's forms. */
TERCEL_MUST_CHECK tercel_result tercel_convert_signature(uint8_t *out, size_t out_capacity,
                                                         size_t *out_len, tercel_scheme scheme,
                                                         const uint8_t *signature,
                                                         size_t signature_len, tercel_form form);

/* Joins a Falcon signature of any form and its message into a NIST signed message, which is at most
 * `message_len + TERCEL_SIGNATURE_MAX_BYTES + 2` long. */
TERCEL_MUST_CHECK tercel_result tercel_to_signed_message(
    uint8_t *out, size_t out_capacity, size_t *out_len, tercel_scheme scheme,
    const uint8_t *signature, size_t signature_len, const uint8_t *message, size_t message_len);

/* Splits a NIST signed message into a compressed signature and the message, which is not copied:
 * `*message` points into `signed_message`. */
TERCEL_MUST_CHECK tercel_result
tercel_from_signed_message(uint8_t *signature, size_t signature_capacity, size_t *signature_len,
                           const uint8_t **message, size_t *message_len, tercel_scheme scheme,
                           const uint8_t *signed_message, size_t signed_message_len);

/* ---- Back ends. ---- */

/* Keys and streams work across back ends, and give the same bytes, with one exception: the rounding
 * engine has one arithmetic with FMA and one without, and a stream finishes only in its own. */

/* The back ends that this CPU can run, best first; NULL past the last. */
TERCEL_API const char *tercel_backend_name(size_t index);

/* The back end in use. */
TERCEL_API const char *tercel_backend_current(void);

/* Forces a back end for the whole process, or with NULL returns to the best. Thread-safe. */
TERCEL_MUST_CHECK tercel_result tercel_backend_select(const char *name);

/* Checks the constant tables and a known answer on the back end in use.
 * Work: TERCEL_SELF_TEST_WORK_BYTES, or in some builds TERCEL_VERIFIER_SELF_TEST_WORK_BYTES. */
TERCEL_MUST_CHECK tercel_result tercel_self_test(void *work, size_t work_len);

#ifdef __cplusplus
}
#endif

#endif
