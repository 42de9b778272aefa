#include "ntru/draw.h"

#include "base/bytes.h"
#include "base/secret.h"
#include "ntru/kernels.h"

#ifndef TERCEL_NO_KEYGEN

#define BATCH ((size_t)128) /* draws at a time */
#define MAX_REDRAWS 128

/* A stream of coefficients, which lives in work memory. */
typedef struct {
    const tercel_backend *backend;
    tercel_distribution table;
    tercel_shake *stream;
    size_t terms; /* base draws summed in a coefficient */
    uint8_t bytes[16 * BATCH];
    uint64_t sizes[BATCH];
} seeded_source;

_Static_assert(sizeof(seeded_source) <= DRAW_SCRATCH_BYTES, "the source must fit");

/* size, negated if the top bit of word is set. */
static uint32_t with_sign(uint64_t size, uint64_t word) {
    const uint32_t negative = (uint32_t)(word >> 63);
    return ((uint32_t)size ^ (0 - negative)) + negative;
}

/* A base draw is two words. One gives its sign and whether it is zero, the next its size. */
static void draw_reference_batch(seeded_source *from, int8_t *out, size_t count) {
    const size_t terms = from->terms, draws = count * terms;
    tercel_shake_squeeze(from->backend, from->stream, from->bytes, 16 * draws);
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

static void draw_like_reference(seeded_source *from, int8_t *out, size_t count) {
    const size_t most = BATCH / from->terms;
    for (size_t done = 0; done < count; done += most) {
        draw_reference_batch(from, out + done, min_size(count - done, most));
    }
}

/* The last coefficient is drawn until the sum is odd. Either parity comes half of the time, so
 * the number of draws says nothing about the others. */
static bool draw_polynomial(seeded_source *from, int8_t *out, size_t n) {
    draw_like_reference(from, out, n - 1);
    out[n - 1] = 0;
    const uint32_t others = sum_parity(out, n);
    for (unsigned draws = 0; draws < MAX_REDRAWS; draws++) {
        draw_like_reference(from, out + n - 1, 1);
        /* Public: a fair coin, whatever the other coefficients are. */
        if (declassify((others ^ (uint8_t)out[n - 1]) & 1)) {
            return true;
        }
    }
    return false;
}

bool tercel_draw_like_reference(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                                tercel_distribution table, void *work) {
    const size_t n = (size_t)1 << logn;
    int8_t *fg = work;
    seeded_source *from = (void *)(fg + 2 * n);
    from->backend = backend;
    from->table = table;
    from->stream = stream;
    from->terms = 1024 / n;
    return draw_polynomial(from, fg, n) && draw_polynomial(from, fg + n, n);
}

#endif
