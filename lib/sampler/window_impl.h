/* Reading SamplerZ's trials without showing where they are.
 *
 * A trial takes 11 bytes, and one more for each *tie*, a byte at which BerExp's uniform value
 * equals its probability. A tied trial's sample is wider than others, so ties are secret. Trial t
 * of a *window* of 46 therefore starts at byte 11 t + drift, where t is public and the drift is a
 * secret shift, of at most 6 bytes. ChaCha20 refills after each window and drops what is left.
 * SHAKE256 drops nothing, so its windows' drifts add up to a secret *lag*, by which each is
 * shifted. */
#ifndef TERCEL_SAMPLER_WINDOW_IMPL_H
#define TERCEL_SAMPLER_WINDOW_IMPL_H

#include "sampler/base_sampler_impl.h"
#include "sampler/generator.h"

#define MOST_DRIFT_BITS (8 * 6)
#define MOST_LAG 63
_Static_assert(WINDOW_BYTES + MOST_DRIFT_BITS / 8 == CHACHA_BUFFER_BYTES &&
                   CHACHA_BUFFER_BYTES + MOST_LAG <= SHAKE_WINDOW_BYTES,
               "no trial of a window straddles a refill");

typedef struct {
#ifdef VECTOR_BYTES
    _Alignas(VECTOR_BYTES) uint8_t candidates[CHACHA_BUFFER_BYTES + 8]; /* at each byte */
#endif
    tercel_generator *generator;
    const uint8_t *bytes;
    size_t at;           /* 11 t */
    uint32_t drift, lag; /* secret: in bits, and in bytes */
    bool wide_draw;
    bool exposed; /* the drift or the lag overflowed, and the generator's position is public */
} trial_window;

FORCE_INLINE void start_window(trial_window *window, tercel_generator *generator, bool wide_draw) {
#ifdef VECTOR_BYTES
    memset(window->candidates + WINDOW_BYTES, 0, sizeof window->candidates - WINDOW_BYTES);
#endif
    window->generator = generator;
    window->bytes = generator->buffer;
    window->at = WINDOW_BYTES;
    window->drift = window->lag = 0;
    window->wide_draw = wide_draw;
    window->exposed = false;
}

/* Hands the stream back to the generator, at the window's next trial. */
OUT_OF_LINE void expose_window(trial_window *window) {
    /* Public: this is the one exception, in about 2^-23 of attempts (docs/internals/sampler.md). */
    const uint32_t both = declassify(window->lag << 8 | window->drift / 8);
    window->generator->position += window->at + (both & 0xFF);
    window->generator->end -= both >> 8;
    window->exposed = true;
}

/* bytes[i] becomes bytes[i + lag], one bit of the lag at a time. It reads up to 48 bytes more. */
#ifdef VECTOR_BYTES
FORCE_INLINE void shift_by_lag(uint8_t *bytes, uint32_t lag) {
    for (uint32_t step = (MOST_LAG + 1) / 2; step > 0; step /= 2) {
        const uint32_t moves = sign_mask(0 - (lag & step));
        for (size_t i = 0; i < SHAKE_WINDOW_BYTES; i += VECTOR_BYTES) {
            vb here = vb_load(bytes + i);
            here ^= (here ^ vb_load(bytes + i + step)) & (vb)vw_splat(moves);
            COPY_FIXED(bytes + i, &here, sizeof here);
        }
    }
}
#else
FORCE_INLINE uint32_t either_word(uint32_t here, uint32_t ahead, uint32_t moves) {
    return here ^ ((here ^ ahead) & moves);
}

/* Two passes over words, each of which keeps in registers what it has read ahead. */
FORCE_INLINE void shift_by_lag(uint8_t *bytes, uint32_t lag) {
    const uint32_t by_32 = sign_mask(lag << 26), by_16 = sign_mask(lag << 27);
    for (uint8_t *column = bytes; column != bytes + 16; column += 4) {
        uint32_t here = either_word(load_le32(column), load_le32(column + 32), by_32);
        for (uint8_t *at = column; at != column + SHAKE_WINDOW_BYTES; at += 16) {
            const uint32_t next = either_word(load_le32(at + 16), load_le32(at + 48), by_32);
            store_le32(at, either_word(here, next, by_16));
            here = next;
        }
    }
    const uint32_t by_8 = sign_mask(lag << 28), by_4 = sign_mask(lag << 29), bits = lag % 4 * 8;
    uint32_t ahead = either_word(load_le32(bytes + 4), load_le32(bytes + 12), by_8);
    uint32_t here =
        either_word(either_word(load_le32(bytes), load_le32(bytes + 8), by_8), ahead, by_4);
    for (uint8_t *at = bytes; at != bytes + SHAKE_WINDOW_BYTES; at += 4) {
        const uint32_t further = either_word(load_le32(at + 8), load_le32(at + 16), by_8);
        /* The barrier keeps the shifts scalar: Valgrind refuses a vector's secret count. */
        const uint32_t next = hide32(either_word(ahead, further, by_4));
        store_le32(at, here >> bits | next << 1 << (31 - bits));
        here = next;
        ahead = further;
    }
}
#endif

/* For when `at` is WINDOW_BYTES. False if the lag overflows, which exposes the window. */
OUT_OF_LINE bool next_window(trial_window *window) {
    tercel_generator *generator = window->generator;
    if (generator->streams == NULL) {
        tercel_generator_refill(generator);
    } else {
        const uint32_t lag = window->lag + window->drift / 8;
        /* Public: 64 ties in an attempt have a probability below 2^-60. */
        if (declassify(sign_mask(MOST_LAG - lag))) {
            expose_window(window);
            return false;
        }
        tercel_generator_slide(generator);
        shift_by_lag(generator->buffer, window->lag = lag);
    }
    window->bytes = generator->buffer + generator->position;
    window->at = window->drift = 0;
#ifdef VECTOR_BYTES
    candidates_at_every_byte(window->candidates, window->bytes, CHACHA_BUFFER_BYTES,
                             window->wide_draw);
#endif
    return true;
}

/* A trial's candidate, and the eight bytes after its draw as a big-endian number. */
typedef struct {
    int64_t candidate;
    uint64_t uniform;
} trial;

/* With 32-bit shifts only, and the exact base sampler. */
FORCE_INLINE trial read_trial_exactly(const trial_window *window, size_t at, uint32_t drift) {
    const uint32_t skips_a_word = sign_mask(drift << 26), bits = drift & 31;
    uint32_t words[7];
    UNROLL
    for (size_t i = 0; i < 7; i++) {
        words[i] = load_le32(window->bytes + at + 4 * i);
    }
    UNROLL
    for (size_t i = 0; i < 6; i++) {
        words[i] ^= (words[i] ^ words[i + 1]) & skips_a_word;
    }
    UNROLL
    for (size_t i = 0; i < 5; i++) {
        /* The barrier keeps the secret count out of vector shifts, which Valgrind cannot follow. */
        words[i] = hide32(words[i] >> bits | words[i + 1] << 1 << (31 - bits));
    }
    const uint64_t after_draw =
        words[2] >> 16 | (uint64_t)words[3] << 16 | (uint64_t)words[4] << 48;
    return (trial){exact_candidate(words, window->wide_draw), reverse_bytes(after_draw)};
}

/* For a core with 64-bit shifts. The candidate may be in doubt. */
FORCE_INLINE trial read_trial(const trial_window *window, size_t at, uint32_t drift) {
#ifdef VECTOR_BYTES
    const uint8_t *after_draw = window->bytes + at + DRAW_BYTES;
    const uint64_t first = reverse_bytes(load_le64(after_draw));
    const uint64_t second = reverse_bytes(load_le64(after_draw + 8));
    return (trial){(int8_t)(load_le64(window->candidates + at) >> drift),
                   first << drift | second >> 1 >> (63 - drift)};
#else
    return read_trial_exactly(window, at, drift);
#endif
}

/* Eight times the number of ties, which is at most 7, in comparing a uniform value with p. */
FORCE_INLINE uint32_t tied_bits(uint64_t uniform, uint64_t p) {
    const uint64_t difference = uniform ^ p;
#if defined(__GNUC__) && (defined(__x86_64__) || defined(__aarch64__) || defined(__wasm__))
    return (uint32_t)__builtin_clzll(difference | 1) & 56;
#else
    uint32_t word = (uint32_t)(difference >> 32), zero = ~sign_mask(word | (0 - word));
    uint32_t count = 32 & zero;
    word |= (uint32_t)difference & zero;
    for (uint32_t bits = 8; bits < 32; bits += 8) {
        count += 8 & sign_mask((word >> bits) - 1);
    }
    return count;
#endif
}

#endif
