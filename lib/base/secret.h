/* Marking, declassifying, hiding and wiping secrets. */
#ifndef TERCEL_BASE_SECRET_H
#define TERCEL_BASE_SECRET_H

#include "base/config.h"

/* With TERCEL_OBSERVED, a test program defines tercel_observe and sees these events. It may change
 * the bytes, to replay a decision or to inject a fault. Without it they compile to nothing. */
typedef enum {
    TERCEL_EVENT_SECRET,       /* from here on, no branch or address may depend on these bytes */
    TERCEL_EVENT_DECLASSIFY,   /* from here on, they may */
    TERCEL_EVENT_BROKEN_BOUND, /* the text of an assertion that failed (base/check.h) */
    TERCEL_EVENT_SAMPLE,       /* a tercel_sample_record: one SamplerZ call */
    TERCEL_EVENT_GENERATED,    /* the sampler's next random bytes, in its generator's buffer */
    TERCEL_EVENT_HASHING,      /* a signer's sponges and nonce, or its copy of a piece of message */
    TERCEL_EVENT_SIGNER,       /* those sponges and that nonce, once the message has ended */
    TERCEL_EVENT_HASHED_POINT, /* c, as int16_t, before signing uses it */
    TERCEL_EVENT_TARGET,       /* t0 and t1, in the engine's own form */
    TERCEL_EVENT_LATTICE,      /* z0 and z1, as int16_t, before the NTT */
    TERCEL_EVENT_SHORT_VECTOR, /* s2, as int16_t, before the norm test */
    TERCEL_EVENT_ACCEPT,       /* a bool: clearing it forces another attempt */
    TERCEL_EVENT_ENCODING,     /* the signature's bytes, before they are verified */
    TERCEL_EVENT_EXACT_TRIAL,  /* the probability of a trial that is judged exactly; not to be
                                  changed */
    TERCEL_EVENT_LEAVES,       /* the lambdas of a tree that is being stored */
    TERCEL_EVENT_SEED,    /* the rounding engine's key for ChaCha20, before the point joins it */
    TERCEL_EVENT_COUNTER, /* its count of blocks, after a draw */
    TERCEL_EVENT_RADII,   /* its radii, between two passes */
    TERCEL_EVENT_NOISE,   /* a walk's X0 and X1, and then the sum of their bits */
    TERCEL_EVENT_MEMORY_TEST, /* a pattern, before it is read back */
    TERCEL_EVENT_FIXED_SAMPLE /* a tercel_fixed_sample_record */
} tercel_event;

typedef struct {
    uint64_t centre, inverse_sigma; /* as binary64 */
    int32_t result;
} tercel_sample_record;

typedef struct {
    uint64_t fraction, inverse_sigma; /* over 2^64; the first is that of the centre */
    int64_t offset;                   /* the result, less the centre's floor */
} tercel_fixed_sample_record;

#ifdef TERCEL_OBSERVED
void tercel_observe(tercel_event event, void *data, size_t len);
#define TERCEL_OBSERVE(event, data, len) tercel_observe(event, (void *)(uintptr_t)(data), len)
#else
#define TERCEL_OBSERVE(event, data, len) ((void)(data), (void)(len))
#endif

#define TERCEL_SECRET(data, len) TERCEL_OBSERVE(TERCEL_EVENT_SECRET, data, len)
#define TERCEL_DECLASSIFY(data, len) TERCEL_OBSERVE(TERCEL_EVENT_DECLASSIFY, data, len)

/* Value barriers: the compiler cannot see that a mask is a condition, and so cannot branch on it.
 */
#ifdef __GNUC__
FORCE_INLINE uint32_t hide32(uint32_t x) {
    __asm__("" : "+r"(x));
    return x;
}

FORCE_INLINE uint64_t hide64(uint64_t x) {
    __asm__("" : "+r"(x));
    return x;
}

/* Keeps a value's computation on this side of the next branch. */
#ifndef PIN_IN_REGISTER /* MemorySanitizer's build leaves it empty */
#define PIN_IN_REGISTER(constraint, x) __asm__ volatile("" : constraint(x))
#endif

FORCE_INLINE uint64_t pin64(uint64_t x) {
    PIN_IN_REGISTER("+r", x);
    return x;
}
#else
#define pin64(x) (x)

FORCE_INLINE uint64_t hide64(uint64_t x) {
    volatile uint64_t hidden = x;
    return hidden;
}

FORCE_INLINE uint32_t hide32(uint32_t x) { return (uint32_t)hide64(x); }
#endif

/* All ones if x's top bit is set, else zero. The inner barrier keeps the top bit of a difference
 * from becoming a comparison, for which many 32-bit cores need a branch. */
FORCE_INLINE uint32_t sign_mask(uint32_t x) {
#if SIZE_MAX <= UINT32_MAX && !defined(TERCEL_HAVE_M4)
    x = hide32(x);
#endif
    return hide32(0 - (x >> 31));
}

/* A value derived from secrets that the algorithm lets timing show. */
FORCE_INLINE uint32_t declassify(uint32_t x) {
    TERCEL_DECLASSIFY(&x, sizeof x);
    return x;
}

/* Declassifies whether x is zero, and nothing else about it. */
FORCE_INLINE bool declassify_is_zero(uint32_t x) { return declassify(sign_mask(x | (0 - x))) == 0; }

/* x >> count for a secret count below 64. A 32-bit target would branch on count >= 32. */
FORCE_INLINE uint64_t shift_right_secret(uint64_t x, uint32_t count) {
#if SIZE_MAX > UINT32_MAX
    return x >> count;
#else
    uint32_t far = hide32(0 - (count >> 5)), near = count & 31;
    uint32_t high = (uint32_t)(x >> 32), low = (uint32_t)x;
    low ^= (low ^ high) & far;
    high &= ~far;
    return (uint64_t)(high >> near) << 32 | low >> near | (high << 1) << (31 - near);
#endif
}

/* floor(a b / 2^64) */
FORCE_INLINE uint64_t multiply_high(uint64_t a, uint64_t b) {
#if defined(__SIZEOF_INT128__) && SIZE_MAX > UINT32_MAX
    return (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
#else
    uint32_t a0 = (uint32_t)a, a1 = (uint32_t)(a >> 32), b0 = (uint32_t)b, b1 = (uint32_t)(b >> 32);
    uint64_t first = (uint64_t)a0 * b1 + ((uint64_t)a0 * b0 >> 32);
    uint64_t second = (uint64_t)a1 * b0 + (uint32_t)first;
    return (uint64_t)a1 * b1 + (first >> 32) + (second >> 32);
#endif
}

/* Compares secret bytes, and declassifies only whether they are all equal. */
static inline bool secrets_equal(const uint8_t *a, const uint8_t *b, size_t len) {
    uint32_t difference = 0;
    for (size_t i = 0; i < len; i++) {
        difference |= (uint32_t)(a[i] ^ b[i]);
    }
    return declassify_is_zero(difference);
}

/* The compiler must assume that this reads and writes the memory, so earlier stores to it happen.
 */
static inline void freeze(void *memory) {
#ifdef __GNUC__
    __asm__ volatile("" : : "r"(memory) : "memory");
#else
    void *(*volatile const opaque)(void *, int, size_t) = memset;
    opaque(memory, 0, 0);
#endif
}

static inline void wipe(void *memory, size_t len) {
    memset(memory, 0, len);
    freeze(memory);
}

#endif
