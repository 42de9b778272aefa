/* Flips bits in the signer's memory and checks what comes out: an error and no output, or a
 * signature that the true public key accepts. `faults COUNT` injects COUNT faults at each site, for
 * each scheme, way of signing and back end. */
#include "base/secret.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <tercel/tercel.h>

enum { LARGEST = TERCEL_FN_DSA_PRE1_1024, UNWRITTEN = 0xA5, BATCH = 2 };

typedef enum { PREPARED, ENCODED, LOW_MEMORY, STREAMED, BATCHED, BATCHED_ENCODED, WAYS } way;
typedef enum { REFUSED, SAME, OTHER_VALID, INVALID, OUTCOMES } outcome;

typedef struct {
    const char *name;
    int event;    /* or IN_KEY */
    bool lasting; /* strikes the same bit each time the site is passed, and not once at random */
} site;

enum { IN_KEY = -1, IN_KEY_MIDWAY = -2, IN_STREAM = -3, NOWHERE = -4 };

static const site sites[] = {
    {"key", IN_KEY, true},
    {"key, after its check", IN_KEY_MIDWAY, false},
    {"stream, between calls", IN_STREAM, false},
    {"signer, while hashing", TERCEL_EVENT_HASHING, false},
    {"signer, after hashing", TERCEL_EVENT_SIGNER, false},
    {"hashed point", TERCEL_EVENT_HASHED_POINT, false},
    {"hashed point, lasting", TERCEL_EVENT_HASHED_POINT, true},
    {"target", TERCEL_EVENT_TARGET, false},
    {"target, lasting", TERCEL_EVENT_TARGET, true},
    {"NTT input", TERCEL_EVENT_LATTICE, false},
    {"NTT output", TERCEL_EVENT_SHORT_VECTOR, false},
    {"encoding", TERCEL_EVENT_ENCODING, false},
    {"encoding, lasting", TERCEL_EVENT_ENCODING, true},
};

typedef struct {
    uint8_t bytes[TERCEL_SIGNATURE_MAX_BYTES(LARGEST)];
    size_t len;
    tercel_result result;
} signature;

static struct {
    site site;
    uint64_t bit;                     /* modulo the size of what is struck */
    unsigned strikes, passes, spared; /* a single fault spares that many passes */
    const tercel_private_key *key;
} fault = {.site.event = NOWHERE};

static _Alignas(TERCEL_ALIGNMENT) uint8_t work[TERCEL_SIGN_BATCH_WORK_BYTES(LARGEST)];
static _Alignas(TERCEL_ALIGNMENT) uint8_t
    prepared_bytes[TERCEL_PREPARED_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t private_bytes[TERCEL_PRIVATE_KEY_BYTES(LARGEST)];
static uint8_t public_bytes[TERCEL_PUBLIC_KEY_BYTES(LARGEST)];
static tercel_private_key encoded_key;
static tercel_private_key prepared_key;
static unsigned long totals[COUNT_OF(sites)][OUTCOMES];
static unsigned failures;

static void fail(const char *what, const char *where) {
    if (failures++ < 10) {
        printf("FAIL: %s (%s, %s, %s, bit %llu)\n", what, where,
               tercel_scheme_name(encoded_key.scheme), tercel_backend_current(),
               (unsigned long long)fault.bit);
    }
}

static uint64_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return state >> 32;
}

static void flip(const void *data, size_t len) {
    const uint64_t bit = fault.bit % (8 * len);
    ((uint8_t *)data)[bit / 8] ^= (uint8_t)(1U << bit % 8);
    fault.strikes++;
}

static void pass_site(int event, const void *data, size_t len) {
    if (event == fault.site.event && (fault.passes++ == fault.spared || fault.site.lasting)) {
        flip(data, len);
    }
}

void tercel_observe(tercel_event event, void *data, size_t len) {
    pass_site((int)event, data, len);
    if (event == TERCEL_EVENT_HASHING && fault.key != NULL) {
        pass_site(IN_KEY_MIDWAY, fault.key->data, fault.key->len);
    }
}

/* The same bytes every time, so that a faulty run can be compared with a sound one. */
static int fill_constant(void *state, uint8_t *out, size_t len) {
    (void)state;
    memset(out, 7, len);
    return 0;
}

static const tercel_random constant_random = {fill_constant, NULL};

/* In a batch, this is the first item; the others are only there to fill lanes. */
static signature sign(way how, const tercel_private_key *key, const uint8_t *message, size_t len,
                      const tercel_options *options) {
    const tercel_scheme scheme = key->scheme;
    signature out[BATCH];
    memset(out, UNWRITTEN, sizeof out);
    if (how == STREAMED) {
        tercel_sign_stream stream;
        out->len = 0;
        out->result = tercel_sign_start(&stream, key, options, &constant_random);
        if (out->result == TERCEL_OK) {
            pass_site(IN_STREAM, &stream, sizeof stream);
            out->result = tercel_sign_update(&stream, message, len);
        }
        if (out->result == TERCEL_OK) {
            pass_site(IN_STREAM, &stream, sizeof stream);
            out->result = tercel_sign_finish(out->bytes, sizeof out->bytes, &out->len, &stream,
                                             work, sizeof work);
        }
    } else if (how == BATCHED || how == BATCHED_ENCODED) {
        tercel_sign_item items[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            items[i] = (tercel_sign_item){out[i].bytes, sizeof out->bytes, key, message,
                                          len - i,      options,           0,   TERCEL_OK};
        }
        const tercel_result all =
            tercel_sign_batch(items, BATCH, &constant_random, work, sizeof work);
        out->len = items->signature_len;
        out->result = items->result;
        if (all == TERCEL_OK && out->result != TERCEL_OK) {
            fail("a batch hid an item's error", fault.site.name);
        }
    } else {
        const size_t work_len = how != LOW_MEMORY ? sizeof work
                                : options->flags == TERCEL_FLAG_FIXED_POINT
                                    ? TERCEL_SIGN_SMALLEST_WORK_BYTES(scheme)
                                    : TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(scheme);
        out->result = tercel_sign(out->bytes, sizeof out->bytes, &out->len, key, message, len,
                                  options, &constant_random, work, work_len);
    }
    return out[0];
}

static bool is_unwritten(const signature *sig) {
    return sig->len == 0 && sig->bytes[0] == UNWRITTEN &&
           memcmp(sig->bytes, sig->bytes + 1, sizeof sig->bytes - 1) == 0;
}

static outcome judge(const signature *faulty, const signature *sound, const uint8_t *message,
                     size_t len, const tercel_options *options) {
    const tercel_scheme scheme = encoded_key.scheme;
    const tercel_public_key key = {scheme, public_bytes, TERCEL_PUBLIC_KEY_BYTES(scheme), false};
    if (faulty->result != TERCEL_OK) {
        return is_unwritten(faulty) ? REFUSED : INVALID;
    }
    if (tercel_verify(faulty->bytes, faulty->len, &key, message, len,
                      &(tercel_options){.form = options->form}, work, sizeof work) != TERCEL_OK) {
        return INVALID;
    }
    const bool same =
        faulty->len == sound->len && memcmp(faulty->bytes, sound->bytes, sound->len) == 0;
    return same ? SAME : OTHER_VALID;
}

/* A randomised scheme hashes its message once, with FN-DSA's key hash. Damage to that gives a
 * signature on another point, with a seed of its own. */
static bool goes_unseen(const site *where, tercel_scheme scheme) {
    const bool fn_dsa = scheme == TERCEL_FN_DSA_PRE1_512 || scheme == TERCEL_FN_DSA_PRE1_1024;
    return (where->event == TERCEL_EVENT_HASHING && scheme != TERCEL_FALCON_DET_1024) ||
           (where->event == IN_KEY_MIDWAY && fn_dsa);
}

static void inject_everywhere(way how, uint32_t engine) {
    const tercel_private_key *key = how == ENCODED || how == LOW_MEMORY || how == BATCHED_ENCODED
                                        ? &encoded_key
                                        : &prepared_key;
    const uint64_t counter = next_random();
    const uint8_t *message = (const uint8_t *)&counter;
    tercel_options options = {.flags = engine};
    while (tercel_signature_size(key->scheme, options.form) == 0) {
        options.form = TERCEL_FORM_COMPRESSED + (tercel_form)(next_random() % 3);
    }
    const signature sound = sign(how, key, message, sizeof counter, &options);
    if (judge(&sound, &sound, message, sizeof counter, &options) != SAME) {
        fail("signing fails with no fault", "nowhere");
    }

    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        if (sites[i].event == IN_STREAM && how != STREAMED) {
            continue;
        }
        /* A run that spares every pass counts them. */
        fault.site = (site){sites[i].name, sites[i].event, false};
        fault.key = key;
        fault.passes = 0;
        fault.spared = UINT_MAX;
        if (!sites[i].lasting) {
            sign(how, key, message, sizeof counter, &options);
        }
        fault.site = sites[i];
        fault.spared = fault.passes > 0 ? (unsigned)(next_random() % fault.passes) : 0;
        fault.bit = next_random();
        fault.strikes = fault.passes = 0;
        /* A fault must not hang the signer either: SIGVTALRM ends the test. */
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = 10}, NULL);
        if (sites[i].event == IN_KEY) {
            flip(key->data, key->len);
        }
        const signature faulty = sign(how, key, message, sizeof counter, &options);
        if (sites[i].event == IN_KEY || (sites[i].event == IN_KEY_MIDWAY && fault.strikes > 0)) {
            flip(key->data, key->len);
        }
        fault.site.event = NOWHERE;
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);

        const outcome result = judge(&faulty, &sound, message, sizeof counter, &options);
        totals[i][result]++;
        if (fault.strikes == 0) {
            fail("the site was never reached", sites[i].name);
        } else if (result == INVALID && !goes_unseen(&sites[i], key->scheme)) {
            fail("an invalid signature was released", sites[i].name);
        } else if (sites[i].event == IN_KEY && result == OTHER_VALID) {
            fail("a damaged key went on signing", sites[i].name);
        } else if (sites[i].event == IN_STREAM && result != REFUSED) {
            fail("a damaged stream was not refused", sites[i].name);
        } else if (result == OTHER_VALID && key->scheme == TERCEL_FALCON_DET_1024 &&
                   !sites[i].lasting) {
            fail("deterministic signing gave a second signature", sites[i].name);
        }
    }
}

static void make_key(tercel_scheme scheme, uint32_t engine) {
    encoded_key =
        (tercel_private_key){scheme, private_bytes, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    if (tercel_keygen(private_bytes, sizeof private_bytes, public_bytes, sizeof public_bytes,
                      scheme, &constant_random, work, sizeof work) != TERCEL_OK ||
        tercel_prepare_private_key_for(&prepared_key, prepared_bytes,
                                       TERCEL_PREPARED_PRIVATE_KEY_BYTES(scheme), &encoded_key,
                                       engine, work, sizeof work) != TERCEL_OK) {
        fail("no key", "nowhere");
    }
}

int main(int argc, char **argv) {
    static const tercel_scheme schemes[] = {TERCEL_FALCON_512, TERCEL_FALCON_1024,
                                            TERCEL_FN_DSA_PRE1_512, TERCEL_FN_DSA_PRE1_1024,
                                            TERCEL_FALCON_DET_1024};
    const unsigned long count = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
    if (count == 0) {
        fputs("usage: faults COUNT\n", stderr);
        return 2;
    }
    static const uint32_t engines[] = {TERCEL_FLAG_REFERENCE, TERCEL_FLAG_ROUNDING,
                                       TERCEL_FLAG_FIXED_POINT};
    for (size_t s = 0; s < COUNT_OF(engines) * COUNT_OF(schemes); s++) {
        const uint32_t engine = engines[s / COUNT_OF(schemes)];
        const tercel_scheme scheme = schemes[s % COUNT_OF(schemes)];
        if (scheme == TERCEL_FALCON_DET_1024 && engine != TERCEL_FLAG_REFERENCE) {
            continue;
        }
        make_key(scheme, engine);
        for (size_t b = 0; tercel_backend_name(b) != NULL; b++) {
            if (tercel_backend_select(tercel_backend_name(b)) != TERCEL_OK) {
                fail("cannot select a back end", tercel_backend_name(b));
            }
            for (unsigned long i = 0; i < count * WAYS; i++) {
                inject_everywhere((way)(i % WAYS), engine);
            }
        }
        if (tercel_backend_select(NULL) != TERCEL_OK) {
            fail("cannot select a back end", "the best");
        }
    }
    printf("%-22s %8s %8s %12s %8s\n", "fault", "refused", "same", "other valid", "invalid");
    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        printf("%-22s %8lu %8lu %12lu %8lu\n", sites[i].name, totals[i][REFUSED], totals[i][SAME],
               totals[i][OTHER_VALID], totals[i][INVALID]);
    }
    return failures == 0 ? 0 : 1;
}
