#include "api/table_check.h"

#include "base/table_digests.h"
#include "engine/binary64/tables.h"
#include "engine/fixed/tables.h"
#include "engine/rounding/tables.h"
#include "sampler/tables.h"
#include "ntru/levels.h"
#include "ring/ntt_twiddles.h"
#include "scheme/ntru_gen.h"

/* Absorbs a table's elements in little-endian order, as they are in memory and not as compiled. */
static void absorb_table(const tercel_backend *backend, tercel_shake *sponge, const void *table,
                         size_t len, size_t element_len) {
    const volatile uint8_t *bytes = table;
    uint8_t word[4];
    for (size_t i = 0; i < len; i += sizeof word) {
        for (size_t k = 0; k < sizeof word; k++) {
            word[k] = bytes[HOST_IS_LITTLE_ENDIAN ? i + k : (i + k) ^ (element_len - 1)];
        }
        tercel_shake_absorb(backend, sponge, word, sizeof word);
    }
}

/* A digest is the first eight bytes of SHAKE256. */
static bool digest_is(const tercel_backend *backend, tercel_shake *sponge, uint64_t digest) {
    tercel_shake_pad(backend, sponge);
    backend->keccak(sponge->state);
    return sponge->state[0] == digest;
}

static bool is_whole(const tercel_backend *backend, const void *table, size_t len,
                     size_t element_len, uint64_t digest) {
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    absorb_table(backend, &sponge, table, len, element_len);
    return digest_is(backend, &sponge, digest);
}

#define WHOLE(table, type) is_whole(backend, table, sizeof(table), sizeof(type), DIGEST_OF_##table)

static bool verification_tables_are_whole(const tercel_backend *backend) {
#ifdef TERCEL_HAVE_M4
    const size_t len = (uintptr_t)tercel_m4_twiddles_end - (uintptr_t)tercel_m4_twiddles;
    bool whole = is_whole(backend, tercel_m4_twiddles, len, sizeof(int16_t),
                          len == 512 ? M4_TWIDDLES_512_DIGEST : M4_TWIDDLES_1024_DIGEST);
#elif defined(TERCEL_HAVE_SMALL_TWIDDLES)
    bool whole =
        is_whole(backend, tercel_small_twiddles, sizeof tercel_small_twiddles, sizeof(int16_t),
                 TERCEL_MAX_DEGREE == 512 ? SMALL_TWIDDLES_512_DIGEST : SMALL_TWIDDLES_1024_DIGEST);
#else
    bool whole = WHOLE(tercel_ntt_twiddles, int16_t) && WHOLE(tercel_inverse_ntt_twiddles, int16_t);
#endif
#ifdef TERCEL_HAVE_BARRETT_TWIDDLES
    whole &=
        WHOLE(tercel_barrett_twiddles, int16_t) && WHOLE(tercel_inverse_barrett_twiddles, int16_t);
#endif
#ifdef TERCEL_HAVE_BARRETT_QUOTIENTS
    whole &= WHOLE(tercel_barrett_quotients, int16_t);
#endif
#ifdef TERCEL_HAVE_COMPACTION_SHUFFLES
    whole &= WHOLE(tercel_compaction_shuffles, uint64_t);
#endif
#ifdef TERCEL_HAVE_AVX2
    whole &= WHOLE(tercel_fused_twiddles, int16_t);
#endif
#ifdef TERCEL_HAVE_DECODER_TRANSITIONS
    whole &=
        WHOLE(tercel_decoder_transitions, uint64_t) && WHOLE(tercel_packing_shuffles, uint64_t);
#endif
    return whole;
}

#ifndef TERCEL_NO_KEYGEN
static bool solver_levels_are_whole(const tercel_backend *backend) {
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    for (size_t i = 0; i < COUNT_OF(tercel_ntru_levels); i++) {
        const uint8_t *level = (const uint8_t *)&tercel_ntru_levels[i];
        absorb_table(backend, &sponge, level, 2 * sizeof(uint64_t), sizeof(uint64_t));
        absorb_table(backend, &sponge, level + offsetof(ntru_level, small_limbs),
                     6 * sizeof(uint16_t), sizeof(uint16_t));
    }
    return digest_is(backend, &sponge, NTRU_LEVELS_DIGEST);
}

static bool distributions_are_whole(const tercel_backend *backend, tercel_scheme scheme) {
    const tercel_params *params = tercel_params_of(scheme);
    if (params == NULL) {
        return true;
    }
    const tercel_keygen_rules *rules = tercel_keygen_rules_of(params);
    const tercel_distribution tables[] = {rules->fresh[0], rules->fresh[1], rules->seeded};
    tercel_shake sponge;
    tercel_shake_init(&sponge);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        absorb_table(backend, &sponge, tables[i].entries, tables[i].len * sizeof(uint64_t),
                     sizeof(uint64_t));
    }
    return digest_is(backend, &sponge, rules->tables_digest);
}
#endif

bool tercel_tables_are_whole(const tercel_backend *backend) {
    bool whole = verification_tables_are_whole(backend);
#if !defined(TERCEL_VERIFY_ONLY) && !defined(TERCEL_ONLY_INTEGERS)
    whole &= WHOLE(tercel_fft_twiddles, uint64_t);
#endif
#ifndef TERCEL_NO_SIGN
    whole &= tercel_sampler_tables_are_whole();
#endif
#ifdef TERCEL_HAVE_ROUNDING_ENGINE
    whole &= WHOLE(tercel_natural_twiddles, uint64_t) &&
             table_has_sum(&tercel_noise_coefficients, sizeof tercel_noise_coefficients,
                           SUM_OF_tercel_noise_coefficients);
#endif
#ifndef TERCEL_NO_FIXED_POINT
    whole &= WHOLE(tercel_fixed_twiddles, uint64_t) && WHOLE(tercel_prime_factors, uint32_t);
#ifndef TERCEL_MICROCONTROLLER
    whole &= WHOLE(tercel_prime_twiddles, uint32_t);
#endif
#endif
#ifndef TERCEL_NO_KEYGEN
#define DISTRIBUTIONS(constant, ...) &&distributions_are_whole(backend, constant)
    whole &= solver_levels_are_whole(backend) TERCEL_SCHEMES(DISTRIBUTIONS);
#endif
    return whole;
}
