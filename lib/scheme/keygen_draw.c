#include "scheme/keygen_draw.h"

#include "base/bytes.h"
#include "math/ntru/reject.h"
#include "tables/keygen.h"

#ifndef TERCEL_NO_KEYGEN

#define BATCH 64 /* coefficients */
#define MAX_REDRAWS 128

typedef struct source source;

struct source {
    void (*draw)(source *from, int8_t *out, size_t count); /* count <= BATCH */
    const tercel_backend *backend;
    uint64_t sizes[2 * BATCH];
    union {
        struct {
            tercel_shake *stream;
            size_t terms; /* base draws summed in a coefficient */
            uint8_t bytes[2 * BATCH * 16];
        } reference;
        struct {
            const uint64_t *tails;
            size_t len;
            tercel_shake *stream;
            uint8_t bytes[8 * BATCH];
        } fresh;
    };
};

_Static_assert(sizeof(source) <= DRAW_SCRATCH_BYTES, "the source lives in work memory");

/* size, negated if the top bit of word is set. */
static uint32_t with_sign(uint64_t size, uint64_t word) {
    const uint32_t negative = (uint32_t)(word >> 63);
    return ((uint32_t)size ^ (0 - negative)) + negative;
}

/* A base draw is two words. The first gives the sign and whether it is zero, the second its size.
 */
static void draw_like_reference(source *from, int8_t *out, size_t count) {
    const size_t terms = from->reference.terms, draws = count * terms;
    const uint8_t *bytes = from->reference.bytes;
    tercel_shake_squeeze(from->backend, from->reference.stream, from->reference.bytes, 16 * draws);
    for (size_t i = 0; i < draws; i++) {
        from->sizes[i] = load_le64(bytes + 16 * i + 8) & INT64_MAX;
    }
    from->backend->ntru.count_above(from->sizes, ROUND_UP(draws, NTRU_DRAW_BLOCK),
                                    tercel_falcon_base_draw + 1,
                                    COUNT_OF(tercel_falcon_base_draw) - 1);
    for (size_t i = 0; i < count; i++) {
        uint32_t sum = 0;
        for (size_t j = i * terms; j < (i + 1) * terms; j++) {
            const uint64_t word = load_le64(bytes + 16 * j);
            const uint64_t zero = ((word & INT64_MAX) - tercel_falcon_base_draw[0]) >> 63;
            sum += with_sign((from->sizes[j] + 1) & hide64(zero - 1), word);
        }
        out[i] = (int8_t)sum;
    }
}

/* A coefficient is one word: its sign, and 63 bits to look up in the table. */
static void draw_fresh(source *from, int8_t *out, size_t count) {
    const uint8_t *bytes = from->fresh.bytes;
    tercel_shake_squeeze(from->backend, from->fresh.stream, from->fresh.bytes, 8 * count);
    for (size_t i = 0; i < count; i++) {
        from->sizes[i] = load_le64(bytes + 8 * i) & INT64_MAX;
    }
    from->backend->ntru.count_above(from->sizes, ROUND_UP(count, NTRU_DRAW_BLOCK),
                                    from->fresh.tails, from->fresh.len);
    for (size_t i = 0; i < count; i++) {
        out[i] = (int8_t)with_sign(from->sizes[i], load_le64(bytes + 8 * i));
    }
}

/* The last coefficient is drawn until the sum is odd. Either parity comes half of the time, so
 * the number of draws says nothing about the others. */
static bool draw_polynomial(source *from, int8_t *out, size_t n) {
    uint8_t sum = 0;
    for (size_t i = 0; i < n; i += BATCH) {
        from->draw(from, out + i, BATCH);
        for (size_t j = 0; j < BATCH; j++) {
            sum ^= (uint8_t)out[i + j];
        }
    }
    sum ^= (uint8_t)out[n - 1];
    for (unsigned redraws = 0; redraws < MAX_REDRAWS; redraws++) {
        if (ntru_no_fault(~(ntru_faults)(sum ^ (uint8_t)out[n - 1]) << 63)) {
            return true;
        }
        from->draw(from, out + n - 1, 1);
    }
    return false;
}

static source *start_source(const tercel_backend *backend, unsigned logn, void *work) {
    source *from = (void *)((uint8_t *)work + ((size_t)2 << logn));
    from->backend = backend;
    return from;
}

static bool draw_pair(source *from, unsigned logn, int8_t *fg) {
    const size_t n = (size_t)1 << logn;
    return draw_polynomial(from, fg, n) && draw_polynomial(from, fg + n, n);
}

bool tercel_draw_like_reference(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                                void *work) {
    source *from = start_source(backend, logn, work);
    from->draw = draw_like_reference;
    from->reference.stream = stream;
    from->reference.terms = (size_t)1024 >> logn;
    return draw_pair(from, logn, work);
}

bool tercel_draw_fresh(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                       bool fn_dsa, void *work) {
    static const struct {
        const uint64_t *tails;
        size_t len;
    } distributions[2][2] = {
        {{tercel_falcon_512_tails, COUNT_OF(tercel_falcon_512_tails)},
         {tercel_falcon_1024_tails, COUNT_OF(tercel_falcon_1024_tails)}},
        {{tercel_fn_dsa_512_tails, COUNT_OF(tercel_fn_dsa_512_tails)},
         {tercel_fn_dsa_1024_tails, COUNT_OF(tercel_fn_dsa_1024_tails)}},
    };
    source *from = start_source(backend, logn, work);
    from->draw = draw_fresh;
    from->fresh.tails = distributions[fn_dsa][logn - 9].tails;
    from->fresh.len = distributions[fn_dsa][logn - 9].len;
    from->fresh.stream = stream;
    return draw_pair(from, logn, work);
}

#endif
