/* A coefficient's first 16 bits give its sign, and nearly always its size. Only where they tie with
 * a threshold do the other 48 count, and then they can only make it larger. Most candidates are
 * surely dropped on the first bits alone, so the others are drawn for the rest only.
 *
 * The kept candidate takes every step, so timing does not show whether it had a tie. */
#include "ntru/fresh_draw.h"

#include "base/bytes.h"
#include "ntru/candidate.h"
#include "ntru/fresh_kernels.h"

#ifndef TERCEL_NO_KEYGEN

#define TAIL_BITS 48
#define TAIL_MASK (((uint64_t)1 << TAIL_BITS) - 1)

/* For a multiple of 1024 bytes, which every back end makes in whole calls. */
static void fill_from_chacha(const tercel_backend *backend, void *out, size_t len, uint8_t *key) {
    const tercel_key_kernels *kernels = key_kernels_of(backend);
    const size_t step = (size_t)kernels->chacha_buffers * CHACHA_BUFFER_BYTES;
    for (uint8_t *at = out, *end = at + len; at < end; at += step) {
        REPORT_PROGRESS();
        if (kernels->chacha_twice != NULL && at + step < end) {
            kernels->chacha_twice(at, at + step, key);
            at += step;
        } else {
            kernels->chacha(at, key);
        }
    }
}

/* FRESH_POOL coefficients, from 63 bits each and the signs of their words. */
static void look_up_exactly(const fresh_source *source, int8_t *out, uint64_t *values,
                            const int16_t *words) {
    ntru_kernels_of(source->backend)
        ->count_above(values, FRESH_POOL, source->table.entries, source->table.len);
    for (size_t i = 0; i < FRESH_POOL; i++) {
        const int32_t negative = words[i] >> 15;
        out[i] = (int8_t)(((int32_t)values[i] ^ negative) - negative);
    }
}

static void refill_pool(fresh_source *source, uint64_t *scratch) {
    int16_t *signs = (int16_t *)(scratch + FRESH_POOL);
    fill_from_chacha(source->backend, scratch, FRESH_POOL * sizeof *scratch, source->key);
    for (size_t i = 0; i < FRESH_POOL; i++) {
        const uint64_t word = load_le64((const uint8_t *)&scratch[i]);
        signs[i] = (int16_t)(word >> TAIL_BITS);
        scratch[i] = word & INT64_MAX;
    }
    look_up_exactly(source, source->pool, scratch, signs);
    source->used = 0;
}

/* An even draw and an odd one, of which the last coefficient takes the one that makes the sum odd.
 * False only for a stuck generator. */
static bool draw_both_parities(fresh_source *source, int8_t last[2], uint64_t *scratch) {
    unsigned seen = 0;
    for (size_t draws = 0; draws < FRESH_POOL && seen != 3; draws++) {
        if (source->used == FRESH_POOL) {
            refill_pool(source, scratch);
        }
        const int8_t x = source->pool[source->used++];
        /* Public: the key holds a draw of one parity or the other, whatever order they came in. */
        const uint32_t parity = declassify((uint8_t)x & 1U);
        last[parity] = x;
        seen |= 1U << parity;
    }
    return seen == 3;
}

static void make_sums_odd(int8_t *fg, const int8_t last[4], size_t n) {
    for (size_t which = 0; which < 2; which++, fg += n, last += 2) {
        fg[n - 1] = 0;
        const uint32_t even = sign_mask(sum_parity(fg, n) - 1);
        fg[n - 1] = (int8_t)((uint8_t)last[0] ^ ((uint8_t)(last[0] ^ last[1]) & even));
    }
}

/* The thresholds that 15 bits can be under, and the first that they can only tie with. */
static size_t coarse_len(tercel_distribution table) {
    size_t len = 0;
    while (len < table.len && table.entries[len++] > TAIL_MASK) {
    }
    return len;
}

static void draw_tails(const fresh_source *source, int8_t *fg, const int16_t *words, uint8_t *key,
                       uint64_t *values) {
    for (size_t done = 0; done < (size_t)2 << source->logn; done += FRESH_POOL) {
        fill_from_chacha(source->backend, values, FRESH_POOL * sizeof *values, key);
        for (size_t i = 0; i < FRESH_POOL; i++) {
            const uint64_t head = (uint16_t)words[done + i] & INT16_MAX;
            values[i] = head << TAIL_BITS | (load_le64((const uint8_t *)&values[i]) & TAIL_MASK);
        }
        look_up_exactly(source, fg + done, values, words + done);
    }
}

void tercel_start_fresh_source(fresh_source *source, const tercel_backend *backend,
                               tercel_shake *stream, unsigned logn, tercel_distribution table) {
    *source = (fresh_source){backend, stream, table, logn, {0}, {0}, FRESH_POOL};
    tercel_shake_squeeze(backend, stream, source->key, CHACHA_KEY_BYTES);
}

bool tercel_draw_fresh(fresh_source *source, uint64_t orthogonal_limit, void *work) {
    const tercel_backend *backend = source->backend;
    const tercel_distribution table = source->table;
    const size_t n = (size_t)1 << source->logn, len = coarse_len(table);
    int8_t *fg = work, last[4];
    int16_t *coarse = (int16_t *)(fg + 2 * n);
    int16_t *words = (int16_t *)(fg + NTRU_TEST_BYTES(source->logn));
    uint64_t *scratch = (uint64_t *)coarse;

    fill_from_chacha(backend, words, 4 * n, source->key);
    for (size_t i = 0; !HOST_IS_LITTLE_ENDIAN && i < 2 * n; i++) {
        words[i] = (int16_t)(reverse_bytes((uint16_t)words[i]) >> 48);
    }
    words[n - 1] = words[2 * n - 1] = INT16_MAX; /* zeros, until the parity is known */
    const uint32_t least_norm =
        fresh_kernels_of(backend)->draw_from_words(coarse, words, 2 * n, table.entries, len, 0);
    if (!ntru_no_fault((uint64_t)MAX_SQUARED_NORM - least_norm)) {
        return false;
    }
    for (size_t i = 0; i < 2 * n; i += 64) {
        int8_t *restrict out = fg + i;
        const int16_t *restrict in = coarse + i;
        for (size_t j = 0; j < 64; j++) {
            out[j] = (int8_t)in[j];
        }
    }
    if (!draw_both_parities(source, last, scratch) ||
        !draw_both_parities(source, last + 2, scratch)) {
        return false;
    }
    make_sums_odd(fg, last, n);
    if ((table.entries[0] & TAIL_MASK) == 0) {
        return true; /* a table of 15 bits has no ties */
    }

    /* The tails have a key of their own, so the next candidate is the same with or without this
     * test. It pays only where floats are cheap. */
    uint8_t key[CHACHA_KEY_BYTES];
    tercel_shake_squeeze(backend, source->stream, key, sizeof key);
    if (ntru_kernels_of(backend)->prefers_fft) {
        const uint32_t greatest_norm =
            fresh_kernels_of(backend)->draw_from_words(coarse, words, 2 * n, table.entries, len, 1);
        const ntru_faults has_no_tie = ntru_is_zero(greatest_norm - least_norm);
        if (!ntru_no_fault(has_no_tie & tercel_orthogonal_faults(backend, source->logn,
                                                                 orthogonal_limit, work))) {
            return false;
        }
    }
    draw_tails(source, fg, words, key, scratch);
    make_sums_odd(fg, last, n);
    return true;
}

#endif
