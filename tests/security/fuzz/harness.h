/* What the fuzz targets share. Every input starts with three bytes that choose the scheme, the back
 * end (with its top bit, the plainest variant) and the form; the target reads the rest. */
#ifndef FUZZ_HARNESS_H
#define FUZZ_HARNESS_H

#include "oracle/oracle.h"

typedef struct {
    tercel_scheme scheme;
    tercel_form form; /* any of the four, whether or not the scheme has it */
    bytes rest;
} fuzz_input;

/* A valid key pair, and its signature on `message` in `form`. */
typedef struct {
    tercel_scheme scheme;
    tercel_form form;
    bytes private_key;
    bytes public_key;
    bytes message;
    bytes signature;
} example;

typedef struct {
    const char *name;
    bool (*run)(fuzz_input *input);     /* returns whether the library accepted the input */
    void (*seed)(const example *valid); /* calls add_seed */
} fuzz_target;

extern const fuzz_target public_key_target, private_key_target, signature_target,
    signed_message_target, verify_target, norm_target;

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

#define REQUIRE(condition) require_at(condition, #condition, __FILE__, __LINE__)
void require_at(bool ok, const char *condition, const char *file, int line);

/* Memory of exactly this size, so that AddressSanitizer sees any access outside it. It is aligned,
 * and is freed when the input ends. */
void *exact_memory(size_t len);

/* The next byte, or 0 past the end. */
uint8_t take_byte(fuzz_input *input);

/* A copy in exact memory of the next `len` bytes, or of all that are left. */
bytes take(fuzz_input *input, size_t len);

/* A field behind a 16-bit length. */
bytes take_field(fuzz_input *input);

/* Writes an input for the example's scheme and form, with each part as a field. */
void add_seed(const example *valid, const bytes *parts, size_t count);

/* The same, with one part that has no length. */
void add_plain_seed(const example *valid, bytes data);

/* A random source that counts up, so that runs repeat. */
extern const tercel_random repeatable_random;

bool equal(bytes a, bytes b);

/* tercel_verify's result, after checking that a prepared key, a stream and a batch agree. */
tercel_result verify_every_way(tercel_scheme scheme, bytes signature, bytes key, bytes message,
                               const tercel_options *options);

/* The peer's verdict, in any of the forms that the options allow. */
bool peer_accepts(tercel_scheme scheme, bytes signature, bytes key, bytes message,
                  const tercel_options *options);

#endif
