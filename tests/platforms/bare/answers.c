/* Runs the self-test, and prints digests of each scheme's keys and signatures, to compare with the
 * host's. Without an operating system it also prints how deep each operation's stack went. */
#include <stdio.h>
#include <stdlib.h>

#include <tercel/tercel.h>

#include "base/config.h"

#define LARGEST TERCEL_FN_DSA_PRE1_1024

static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
/* At odd addresses, as a caller's bytes may be. */
static _Alignas(8) struct {
    uint8_t odd, private_key[TERCEL_PRIVATE_KEY_BYTES(LARGEST) + 1];
    uint8_t public_key[TERCEL_PUBLIC_KEY_BYTES(LARGEST) + 1], message[300];
    uint8_t signature[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
} bytes;

static tercel_private_key key, prepared;
static tercel_public_key public_key;
static tercel_options options;
static size_t signature_len;

static int count_up(void *state, uint8_t *out, size_t len) {
    (void)state;
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)i;
    }
    return 0;
}

static const tercel_random counting = {count_up, NULL};

static tercel_result keygen(void) {
    return tercel_keygen(bytes.private_key, key.len, bytes.public_key, public_key.len, key.scheme,
                         &counting, work, TERCEL_KEYGEN_WORK_BYTES(key.scheme));
}

static tercel_result sign_with(const tercel_private_key *signer, size_t work_len) {
    return tercel_sign(bytes.signature, sizeof bytes.signature, &signature_len, signer,
                       bytes.message, sizeof bytes.message, &options, &counting, work, work_len);
}

static tercel_result sign(void) {
    return sign_with(&key, TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(key.scheme));
}
static tercel_result sign_smallest(void) {
    return sign_with(&key, TERCEL_SIGN_SMALLEST_WORK_BYTES(key.scheme));
}
static tercel_result sign_prepared(void) {
    return sign_with(&prepared, TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(key.scheme));
}

static tercel_result prepare(void) {
    return tercel_prepare_private_key_for(&prepared, memory, sizeof memory, &key, options.flags,
                                          work, TERCEL_KEY_WORK_BYTES(key.scheme));
}

static tercel_result verify(void) {
    return tercel_verify(bytes.signature, signature_len, &public_key, bytes.message,
                         sizeof bytes.message, &(tercel_options){.form = options.form}, work,
                         sizeof work);
}

static void require(bool condition, const char *what) {
    if (!condition) {
        printf("FAIL: %s\n", what);
        abort();
    }
}

#ifdef TERCEL_MICROCONTROLLER
enum { PAINT = 0x5AA5C33C, PAINTED_WORDS = 5000, MEMSET_WORDS = 16, ENTRY_WORDS = 256 };

NEVER_INLINE static uintptr_t stack_pointer(void) { return (uintptr_t)__builtin_frame_address(0); }

/* After work on secrets, only memset's frame lies below the zeros, and the entry point's above. */
NEVER_INLINE static void run(const char *name, tercel_result (*volatile operation)(void)) {
    volatile uint32_t *top = (volatile uint32_t *)stack_pointer(), *deepest = top - PAINTED_WORDS;
    for (volatile uint32_t *word = deepest; word < top; word++) {
        *word = PAINT;
    }
    const tercel_result result = operation();
    while (*deepest == PAINT) {
        deepest++;
    }
    uint32_t residue = 0;
    for (volatile uint32_t *word = deepest + MEMSET_WORDS; word < top - ENTRY_WORDS; word++) {
        residue |= *word;
    }
    printf("stack %s.%s %u\n", tercel_scheme_name(key.scheme), name, 4 * (unsigned)(top - deepest));
    require(result == TERCEL_OK, name);
    require(residue == 0 || operation == verify, "the stack is not wiped to its full depth");
}
#else
static void run(const char *name, tercel_result (*operation)(void)) {
    require(operation() == TERCEL_OK, name);
}
#endif

/* FNV-1a of the keys and the signature. */
static void print_answer(void) {
    uint32_t digest = 2166136261U;
    for (size_t i = 0; i < sizeof bytes; i++) {
        digest = (digest ^ ((const uint8_t *)&bytes)[i]) * 16777619U;
    }
    printf("answer %s %u\n", tercel_scheme_name(key.scheme), (unsigned)digest);
}

static void check(tercel_scheme scheme) {
    key = (tercel_private_key){scheme, bytes.private_key, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    public_key =
        (tercel_public_key){scheme, bytes.public_key, TERCEL_PUBLIC_KEY_BYTES(scheme), false};
    const bool pads = tercel_signature_size(scheme, TERCEL_FORM_PADDED) > 0;
    options.form = pads ? TERCEL_FORM_PADDED : TERCEL_FORM_COMPRESSED;
    /* The host is asked for the engine that a microcontroller must choose unasked. */
    const bool falcon = scheme == TERCEL_FALCON_512 || scheme == TERCEL_FALCON_1024;
#ifndef TERCEL_MICROCONTROLLER
    options.flags = falcon ? TERCEL_FLAG_FIXED_POINT : 0;
#endif
    run("keygen", keygen);
    if (falcon) {
        run("sign-smallest", sign_smallest);
        print_answer();
    }
    run("sign", sign);
    print_answer();
    run("verify", verify);
    bytes.message[scheme] ^= 1;
    require(verify() == TERCEL_ERR_SIGNATURE_INVALID, "another message");
    run("prepare", prepare);
    run("sign-prepared", sign_prepared);
    print_answer();
}

int main(int argc, char **argv) {
    (void)argc, (void)argv;
    printf("back end %s\n", tercel_backend_current());
    require(tercel_self_test(work, sizeof work) == TERCEL_OK, "self-test");
#define CHECK(constant, ...) check(constant);
    TERCEL_SCHEMES(CHECK)
    return 0;
}
