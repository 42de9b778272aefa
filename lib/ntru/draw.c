#include "ntru/draw.h"

#include "base/bytes.h"
#include "base/secret.h"
#include "ntru/kernels.h"

#ifndef TERCEL_NO_KEYGEN

/* Draws at a time. Fresh ones take two of ChaCha's buffers, on every back end. */
#define BATCH ((size_t)128)
#define MAX_REDRAWS 128

/* A stream of coefficients, which lives in work memory. */
typedef struct source source;

struct source {
    void (*draw)(source *from, int8_t *out, size_t count);
    const tercel_backend *backend;
    tercel_distribution table;
    uint8_t bytes[16 * BATCH];
    uint64_t sizes[BATCH];
    union {
        struct {
            tercel_shake *stream;
            size_t terms; /* base draws summed in a coefficient */
        } reference;
        struct {
            uint8_t key[CHACHA_KEY_BYTES];
            int8_t pool[BATCH];
            size_t used;
        } fresh;
    };
};

_Static_assert(sizeof(source) <= DRAW_SCRATCH_BYTES, "the source must fit");

/* size, negated if the top bit of word is set. */
static uint32_t with_sign(uint64_t size, uint64_t word) {
    const uint32_t negative = (uint32_t)(word >> 63);
    return ((uint32_t)size ^ (0 - negative)) + negative;
}

/* A base draw is two words. One gives its sign and whether it is zero, the next its size. */
static void draw_reference_batch(source *from, int8_t *out, size_t count) {
    const size_t terms = from->reference.terms, draws = count * terms;
    tercel_shake_squeeze(from->backend, from->reference.stream, from->bytes, 16 * draws);
    for (size_t i = 0; i < draws; i++) {
        from->sizes[i] = load_le64(from->bytes + 16 * i + 8) & INT64_MAX;
    }
    ntru_kernels_of(from->backend)
        ->count_above(from->sizes, ROUND_UP(draws, NTRU_DRAW_BLOCK), from->table.entries + 1,
                      from->table.len - 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t sum = 0;
        for (size_t j = i * terms; j < (i + 1) * terms; j++) {
            const uint64_t word = load_le64(from->bytes + 16 * j);
            const uint64_t zero = ((word & INT64_MAX) - from->table.entries[0]) >> 63;
            sum += with_sign((from->sizes[j] + 1) & hide64(zero - 1), word);
        }
        out[i] = (int8_t)sum;
    }
}

static void draw_like_reference(source *from, int8_t *out, size_t count) {
    const size_t most = BATCH / from->reference.terms;
    for (size_t done = 0; done < count; done += most) {
        draw_reference_batch(from, out + done, min_size(count - done, most));
    }
}

/* A coefficient is one word: its sign, and 63 bits to look up in the table. */
static void refill_pool(source *from) {
    const tercel_backend *backend = from->backend;
    for (size_t done = 0; done < 8 * BATCH;) {
        key_kernels_of(backend)->chacha(from->bytes + done, from->fresh.key);
        done += (size_t)key_kernels_of(backend)->chacha_buffers * CHACHA_BUFFER_BYTES;
    }
    for (size_t i = 0; i < BATCH; i++) {
        from->sizes[i] = load_le64(from->bytes + 8 * i) & INT64_MAX;
    }
    ntru_kernels_of(backend)->count_above(from->sizes, BATCH, from->table.entries, from->table.len);
    for (size_t i = 0; i < BATCH; i++) {
        from->fresh.pool[i] = (int8_t)with_sign(from->sizes[i], load_le64(from->bytes + 8 * i));
    }
    from->fresh.used = 0;
}

static void draw_fresh(source *from, int8_t *out, size_t count) {
    for (size_t done = 0, len; done < count; done += len) {
        if (from->fresh.used == BATCH) {
            refill_pool(from);
        }
        len = min_size(count - done, BATCH - from->fresh.used);
        memcpy(out + done, from->fresh.pool + from->fresh.used, len);
        from->fresh.used += len;
    }
}

/* The last coefficient is drawn until the sum is odd. Either parity comes half of the time, so
 * the number of draws says nothing about the others. */
static bool draw_polynomial(source *from, int8_t *out, size_t n) {
    from->draw(from, out, n - 1);
    out[n - 1] = 0;
    uint64_t bytes = 0;
    for (size_t i = 0; i < n; i += 8) {
        bytes ^= load_le64((const uint8_t *)out + i);
    }
    bytes ^= bytes >> 32;
    bytes ^= bytes >> 16;
    const uint32_t others = (uint32_t)(bytes ^ bytes >> 8);
    for (unsigned draws = 0; draws < MAX_REDRAWS; draws++) {
        from->draw(from, out + n - 1, 1);
        /* Public: a fair coin, whatever the other coefficients are. */
        if (declassify((others ^ (uint8_t)out[n - 1]) & 1)) {
            return true;
        }
    }
    return false;
}

static source *start_source(const tercel_backend *backend, unsigned logn, tercel_distribution table,
                            void *work) {
    source *from = (void *)((uint8_t *)work + ((size_t)2 << logn));
    from->backend = backend;
    from->table = table;
    return from;
}

static bool draw_pair(source *from, unsigned logn, int8_t *fg) {
    const size_t n = (size_t)1 << logn;
    return draw_polynomial(from, fg, n) && draw_polynomial(from, fg + n, n);
}

bool tercel_draw_like_reference(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                                tercel_distribution table, void *work) {
    source *from = start_source(backend, logn, table, work);
    from->draw = draw_like_reference;
    from->reference.stream = stream;
    from->reference.terms = (size_t)1024 >> logn;
    return draw_pair(from, logn, work);
}

bool tercel_draw_fresh(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                       tercel_distribution table, void *work) {
    source *from = start_source(backend, logn, table, work);
    from->draw = draw_fresh;
    from->fresh.used = BATCH;
    tercel_shake_squeeze(backend, stream, from->fresh.key, CHACHA_KEY_BYTES);
    return draw_pair(from, logn, work);
}

#endif
