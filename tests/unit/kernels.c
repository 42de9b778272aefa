/* Each kernel against its definition, or against the plain code of tests/reference. */
#include "ntru/kernels.h"
#include "arch/backend.h"
#include "digests.h"
#include "plain_signer.h"
#include "ring/hash_to_point.h"
#include "engine/binary64/tables.h"

static int16_t a[1024 + 287], b[1024 + 287], out[1024];

static int32_t centred(int64_t x) { return (int32_t)((x % Q + Q + Q_HALF) % Q) - Q_HALF; }

static size_t reversed(size_t j, unsigned bits) {
    return bits == 0 ? 0 : (j & 1) << (bits - 1) | reversed(j / 2, bits - 1);
}

/* Random values within a bound, or in odd rounds only the two extremes. */
static void fill(int16_t *values, size_t n, int32_t bound, size_t round) {
    for (size_t i = 0; i < n; i++) {
        int32_t value = (int32_t)random_below(2 * (size_t)bound + 1) - bound;
        values[i] = (int16_t)(round % 2 == 0                ? value
                              : round % 8 == 1 || value > 0 ? bound
                                                            : -bound);
    }
}

static void ntt_is_evaluation(void) {
    const tercel_backend *backend = tercel_backend_in_use();
    for (size_t round = 0; round < effort(4, 200, 20000); round++) {
        const unsigned logn = 9 + round / 2 % 2;
        const size_t n = (size_t)1 << logn;
        fill(a, n, INT16_MAX, round);
        fill(b, n, Q * 13 / 10, round);
        memcpy(out, a, n * sizeof *a);
        backend->ntt(out, logn);
        for (size_t probe = 0; probe < 8; probe++) {
            const size_t j = random_below(n);
            const int32_t x = ref_power(logn == 9 ? 49 : 7, 2 * reversed(j, logn) + 1);
            int32_t value = 0;
            for (size_t i = n; i-- > 0;) {
                value = (value * x + a[i]) % Q;
            }
            CHECK_EQUAL(centred(out[j]), centred(value));
        }
        memcpy(out, b, n * sizeof *b);
        backend->inverse_ntt(out, logn);
        CHECK_EQUAL(backend->ring_measure(out, Q * 13 / 10, n).beyond_limit, 0);
        backend->ntt(out, logn);
        for (size_t i = 0; i < n; i++) {
            CHECK_EQUAL(centred(out[i]), centred(b[i] * (int64_t)n));
        }
    }
}

/* Goes through every 16-bit value, and judges those within each kernel's bounds. */
static void reductions_are_exact(void) {
    bounds_may_break = true;
    const tercel_backend *backend = tercel_backend_in_use();
    for (int32_t first = INT16_MIN; first < INT16_MAX; first += 1024) {
        const int16_t factor = (int16_t)centred((int64_t)random_below(Q));
        for (int32_t i = 0; i < 1024; i++) {
            a[i] = (int16_t)(first + i);
        }
        backend->ring_scale(out, a, factor, 1024);
        for (size_t i = 0; i < 1024; i++) {
            CHECK(abs(out[i]) <= Q_HALF && centred(out[i] * R_MOD_Q - a[i] * factor) == 0);
        }
        fill(b, 1024, Q_HALF, (size_t)first / 1024);
        backend->ring_multiply(out, a, b, 1024);
        for (size_t i = 0; i < 1024; i++) {
            CHECK(abs(out[i]) <= Q * 76 / 100 && centred(out[i] * R_MOD_Q - a[i] * b[i]) == 0);
        }
        memset(b, 0, sizeof b);
        backend->ring_subtract(out, a, b, 1024);
        memcpy(b, a, sizeof out);
        backend->reduce_uniform(b, 1024);
        for (size_t i = 0; i < 1024; i++) {
            CHECK(abs(a[i]) > 30722 || out[i] == centred(a[i]));
            CHECK((uint16_t)a[i] >= UNIFORM_LIMIT || b[i] == (uint16_t)a[i] % Q);
        }
    }
}

static void inversion_finds_zeros(void) {
    const tercel_backend *backend = tercel_backend_in_use();
    for (size_t round = 0; round < effort(2, 64, 1024); round++) {
        fill(a, 512, INT16_MAX, round);
        for (size_t i = 0; i < 512; i++) {
            a[i] = (int16_t)(a[i] + (a[i] % Q == 0));
        }
        CHECK_EQUAL(key_kernels_of(backend)->ring_invert(out, a, 512), 0);
        for (size_t i = 0; i < 512; i++) {
            CHECK_EQUAL(centred((int64_t)out[i] * a[i]), centred(R_SQUARED_MOD_Q));
        }
        a[round * 37 % 512] = (int16_t)(((int)round % 5 - 2) * Q);
        CHECK(key_kernels_of(backend)->ring_invert(out, a, 512) != 0);
    }
}

static void norms_saturate(void) {
    for (size_t round = 0; round < effort(8, 400, 40000); round++) {
        const int32_t bound = (int32_t)random_below(Q_HALF + 1);
        const int16_t limit = (int16_t)(bound - (bound > 0 && round % 3 == 0));
        uint64_t norm = 0;
        bool beyond = false;
        fill(a, 1024, bound, round);
        for (size_t i = 0; i < 1024; i++) {
            norm += (uint64_t)(a[i] * a[i]);
            beyond |= abs(a[i]) > limit;
        }
        const tercel_measure measure = tercel_backend_in_use()->ring_measure(a, limit, 1024);
        CHECK(norm >> 31 != 0 ? measure.squared_norm >> 31 != 0 : measure.squared_norm == norm);
        CHECK_EQUAL(measure.beyond_limit != 0, beyond);
    }
}

/* W[j] for j = 2 to 1023. The first half of each octave is the blocks' twiddles, and the second
 * half is their mirror image in the imaginary axis, in reverse order. */
static void twiddles_are_correctly_rounded(void) {
    static uint8_t table[1022 * 16];
    const f64 sign = (f64)1 << 63;
    for (size_t j = 2; j < 1024; j++) {
        size_t octave = 2;
        while (2 * octave <= j) {
            octave *= 2;
        }
        const bool mirrored = j - octave >= octave / 2;
        const size_t t = (mirrored ? 3 * octave - 1 - j : j) - octave / 2;
        store_le64(table + 16 * (j - 2),
                   tercel_fft_twiddles[t] ^ (t % 2 ? sign : 0) ^ (mirrored ? sign : 0));
        store_le64(table + 16 * (j - 2) + 8, tercel_fft_twiddles[t ^ 1]);
    }
    CHECK(sha256_is(table, sizeof table,
                    "8e7afabb6cef25f617ed85f2ef21b6ca45b5843b31aa52a85fec5eb0f7ce52b0"));
}

static bool has_bits(const f64 *floats, const ref_complex *slots, size_t count) {
    bool same = true;
    for (size_t j = 0; j < count; j++) {
        same &= ref_from_bits(floats[j]) == slots[j].re &&
                ref_from_bits(floats[count + j]) == slots[j].im;
    }
    return same;
}

static void fft_has_the_same_bits(void) {
    static f64 mine[1024];
    static ref_complex theirs[512];
    const ntru_kernels *kernels = ntru_kernels_of(tercel_backend_in_use());
    for (unsigned logn = 1; reference_is_exact() && logn <= 10; logn++) {
        const size_t count = (size_t)1 << (logn - 1);
        for (size_t i = 0; i < 2 * count; i++) {
            mine[i] = (random_word() & 0x803FFFFFFFFFFFFFU) | 0x4000000000000000U;
            *(i < count ? &theirs[i].re : &theirs[i - count].im) = ref_from_bits(mine[i]);
        }
        kernels->fft(mine, logn);
        ref_fft(theirs, count);
        CHECK(has_bits(mine, theirs, count));
        kernels->inverse_fft(mine, logn);
        ref_inv_fft(theirs, count);
        CHECK(has_bits(mine, theirs, count));
    }
}

static void compare_keccak(const tercel_backend *backend) {
    static uint64_t states[MAX_WAYS][25], wanted[MAX_WAYS][25];
    for (size_t count = 1; count <= backend->keccak_ways; count++) {
        uint64_t *pointers[MAX_WAYS];
        random_bytes((uint8_t *)states, sizeof states);
        memcpy(wanted, states, sizeof states);
        for (size_t i = 0; i < count; i++) {
            pointers[i] = states[count - 1 - i];
            ref_keccak(wanted[i]);
        }
        count == 1 ? backend->keccak(*pointers) : backend->keccak_many(pointers, count);
        CHECK(memcmp(states, wanted, sizeof states) == 0);
    }
}

/* In every variant. Apple's needs only the SHA3 instructions to run. */
static void keccak_lanes_are_independent(void) {
    for (const tercel_backend *const *each = tercel_backends; *each != NULL; each++) {
        if (strcmp((*each)->name, tercel_backend_current()) == 0 &&
            ((*each)->needs & ~(tercel_cpu_detect() | CPU_ARM_APPLE)) == 0) {
            compare_keccak(*each);
        }
    }
    uint8_t digest[64];
    digest_of(digest, TERCEL_INPUT_SHA3_256, NULL, 0);
    CHECK(load_le64(digest) == 0x66D71EBFF8C6FFA7U);
}

/* The block counter carries into its high word, and wraps, between two lanes. */
static void chacha_counter_carries(void) {
    static uint8_t mine[4 * CHACHA_BUFFER_BYTES], theirs[CHACHA_BUFFER_BYTES];
    const tercel_backend *backend = tercel_backend_in_use();
    for (uint64_t back = 0; back < 66; back++) {
        uint8_t key[CHACHA_KEY_BYTES], single[CHACHA_KEY_BYTES];
        const uint64_t counter = (back % 2 ? 0 : (uint64_t)7 << 32) - back / 2;
        random_bytes(key, sizeof key);
        memcpy(single, key, sizeof key);
        store_le64(key + 48, counter);
        key_kernels_of(backend)->chacha(mine, key);
        CHECK(load_le64(key + 48) ==
              counter + (uint64_t)8 * key_kernels_of(backend)->chacha_buffers);
        store_le64(single + 48, counter);
        for (size_t i = 0; i < key_kernels_of(backend)->chacha_buffers; i++) {
            ref_chacha_buffer(theirs, single);
            CHECK(memcmp(mine + i * CHACHA_BUFFER_BYTES, theirs, sizeof theirs) == 0);
        }
        if (key_kernels_of(backend)->chacha_twice != NULL) {
            store_le64(key + 48, counter);
            store_le64(single + 48, counter);
            const size_t buffers = key_kernels_of(backend)->chacha_buffers;
            key_kernels_of(backend)->chacha_twice(mine, mine + buffers * CHACHA_BUFFER_BYTES, key);
            for (size_t i = 0; i < 2 * buffers; i++) {
                ref_chacha_buffer(theirs, single);
                CHECK(memcmp(mine + i * CHACHA_BUFFER_BYTES, theirs, sizeof theirs) == 0);
            }
            CHECK(memcmp(key, single, sizeof key) == 0);
        }
    }
}

static void both_hashes_to_point_follow_the_definition(void) {
    const tercel_backend *backend = tercel_backend_in_use();
    for (size_t round = 0; round < effort(2, 100, 20000); round++) {
        const tercel_params *params = tercel_params_of(all_schemes[round % 2]);
        tercel_shake sponges[3];
        tercel_shake_init(sponges);
        sponges[0].state[0] = random_word();
        tercel_shake_pad(backend, sponges);
        sponges[1] = sponges[2] = sponges[0];
        for (size_t i = 0; i < degree_of(params);) {
            uint8_t bytes[2];
            tercel_shake_squeeze(backend, sponges, bytes, 2);
            out[i] = (int16_t)((bytes[0] << 8 | bytes[1]) % Q);
            i += (bytes[0] << 8 | bytes[1]) < UNIFORM_LIMIT;
        }
        tercel_hash_to_points(backend, degree_of(params), params->revision->order,
                              &(tercel_point_request){a, &sponges[1], false}, 1);
        tercel_hash_to_points(backend, degree_of(params), params->revision->order,
                              &(tercel_point_request){b, &sponges[2], true}, 1);
        CHECK(memcmp(a, out, degree_of(params) * sizeof *a) == 0);
        CHECK(memcmp(b, out, degree_of(params) * sizeof *b) == 0);
    }
}

/* Encodings with runs of every length, cut anywhere and with a stretch of zeros or a changed byte.
 */
static void decoders_agree(void) {
    static uint8_t bytes[3 * 1024 + 8];
    static int32_t wanted[1024];
    size_t accepted = 0, refused = 0;
    for (size_t round = 0; round < effort(40, 2000, 200000); round++) {
        const tercel_bit_order order = round % 2 ? MSB_FIRST : LSB_FIRST;
        const size_t n = round % 4 < 2 ? 512 : 1024, size = 1 + random_below(2047);
        for (size_t i = 0; i < n; i++) {
            out[i] = (int16_t)((int)random_below(2 * size + 1) - (int)size);
        }
        size_t len = key_kernels_of(tercel_backend_in_use())->compressed_len(out, n);
        key_kernels_of(tercel_backend_in_use())->compress_vartime(bytes, out, n, order);
        const size_t at = random_below(len), change = random_below(4);
        if (change == 1) {
            len = round % 8 < 4 ? at : len - 1;
        } else if (change == 2) {
            memset(bytes + at, 0, min_size(len - at, 1 + random_below(round % 8 < 4 ? 3 : 600)));
        } else if (change == 3) {
            bytes[at] = (uint8_t)random_below(256);
        }
        ref_bits bits = {bytes, len, 0, order == LSB_FIRST, false};
        const size_t used = ref_decompress(&bits, wanted, n) ? bits.bit / 8 : 0;
        for (size_t i = 0; i < n; i++) {
            a[i] = (int16_t)wanted[i];
        }
        CHECK_EQUAL(tercel_backend_in_use()->decompress_vartime(b, n, bytes, len, 2047, order),
                    used);
        CHECK(used == 0 || memcmp(a, b, n * sizeof *a) == 0);
        CHECK(change != 0 || (used == len && memcmp(b, out, n * sizeof *b) == 0));
        *(used > 0 ? &accepted : &refused) += 1;
    }
    CHECK(accepted > 0 && refused > 0);
}

/* A decoder that kept positions in a byte would take these runs for short ones. */
static void runs_of_256_are_refused(void) {
    static uint8_t bytes[576 + 32];
    const tercel_backend *backend = tercel_backend_in_use();
    memset(out, 0, sizeof out);
    for (size_t eighth = 0; eighth < 512; eighth += 8) {
        const tercel_bit_order order = eighth % 16 ? MSB_FIRST : LSB_FIRST;
        const size_t run_at = eighth / 8 * 9 + 1;
        key_kernels_of(backend)->compress_vartime(bytes, out, 512, order);
        CHECK_EQUAL(backend->decompress_vartime(b, 512, bytes, sizeof bytes, 2047, order), 576);
        memmove(bytes + run_at + 32, bytes + run_at, 576 - run_at);
        memset(bytes + run_at, 0, 32);
        CHECK_EQUAL(backend->decompress_vartime(b, 512, bytes, sizeof bytes, 2047, order), 0);
    }
}

/* Vector decoders copy the input's end into a buffer, whose edge the sanitizers watch. */
static void every_cut_encoding_is_refused(void) {
    static uint8_t bytes[576 + 32];
    const tercel_backend *backend = tercel_backend_in_use();
    memset(out, 0, sizeof out);
    key_kernels_of(backend)->compress_vartime(bytes, out, 512, MSB_FIRST);
    for (size_t len = 0; len <= 576; len++) {
        CHECK_EQUAL(backend->decompress_vartime(b, 512, bytes, len, 2047, MSB_FIRST),
                    len == 576 ? 576 : 0);
    }
}

#if defined(TERCEL_CHECKED) && defined(TERCEL_OBSERVED)
static size_t broken_bounds;

static void count_broken_bounds(tercel_event event, void *data, size_t len) {
    (void)data, (void)len;
    broken_bounds += event == TERCEL_EVENT_BROKEN_BOUND;
}

static void a_checked_build_sees_a_broken_bound(void) {
    bounds_may_break = true;
    observer = count_broken_bounds;
    for (int16_t beyond = 0; beyond < 2; beyond++) {
        broken_bounds = 0;
        memset(a, 0, sizeof a);
        a[511] = (int16_t)(Q * 13 / 10 + beyond);
        tercel_backend_in_use()->inverse_ntt(a, 9);
        CHECK_EQUAL(broken_bounds, beyond);
    }
}
#endif

/* Whatever features are missing, the best back end that needs none of them is chosen. */
static void every_subset_of_features(void) {
    const uint32_t present = tercel_cpu_detect();
    for (uint32_t mask = present;; mask = (mask - 1) & present) {
        tercel_mask_cpu_features(mask);
        size_t usable = 0;
        for (const tercel_backend *const *backend = tercel_backends; *backend != NULL; backend++) {
            const bool is_lesser_variant =
                usable > 0 && strcmp((*backend)->name, tercel_backend_name(usable - 1)) == 0;
            if (((*backend)->needs & ~mask) == 0 && !is_lesser_variant) {
                CHECK(usable > 0 || tercel_backend_in_use() == *backend);
                CHECK(tercel_backend_name(usable++) == (*backend)->name);
            }
        }
        CHECK(usable > 0 && tercel_backend_name(usable) == NULL);
        CHECK(mask & CPU_AVX2 || tercel_backend_select("avx2") == TERCEL_ERR_BACKEND);
        if (mask == 0) {
            break;
        }
    }
    tercel_mask_cpu_features(UINT32_MAX);
}

const test_case kernels_tests[] = {
    TEST(ntt_is_evaluation),
    TEST(reductions_are_exact),
    TEST(inversion_finds_zeros),
    TEST(norms_saturate),
    TEST(twiddles_are_correctly_rounded),
    TEST(fft_has_the_same_bits),
    TEST(keccak_lanes_are_independent),
    TEST(chacha_counter_carries),
    TEST(both_hashes_to_point_follow_the_definition),
    TEST(decoders_agree),
    TEST(runs_of_256_are_refused),
    TEST(every_cut_encoding_is_refused),
    TEST(every_subset_of_features),
#if defined(TERCEL_CHECKED) && defined(TERCEL_OBSERVED)
    TEST(a_checked_build_sees_a_broken_bound),
#endif
    END_OF_TESTS,
};
