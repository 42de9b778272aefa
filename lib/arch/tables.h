/* The constant tables that a back end's own code may read. No address in one depends on a secret.
 */
#ifndef TERCEL_ARCH_TABLES_H
#define TERCEL_ARCH_TABLES_H

#include "arch/backend.h"

/* Defined in hash/ and sampler/, with their first readers. The base sampler's cumulative tables are
 * in 31-bit limbs from the lowest. */
extern const uint64_t tercel_keccak_round_constants[24];
extern const uint32_t tercel_rcdt_72[18][3];
extern const uint32_t tercel_rcdt_79[18][3];

/* The same entries as their low 64 bits and the rest, for the 72-bit and the 79-bit draw. */
#ifdef TERCEL_HAVE_RV64
extern const uint64_t tercel_rcdt_words[2][18][2];
#endif

/* Entry t is w = 7^(+-rev_10(t)) mod q, centred; entry 1024 + t is round(w 2^15 / q). */
#if defined(TERCEL_HAVE_NEON) || defined(TERCEL_HAVE_RV64) || defined(TERCEL_WITH_BARRETT_TWIDDLES)
#define TERCEL_HAVE_BARRETT_TWIDDLES
extern const int16_t tercel_barrett_twiddles[2048];
extern const int16_t tercel_inverse_barrett_twiddles[2048];
#endif

/* The forward table's second half alone. */
#ifdef TERCEL_HAVE_SIMD128
#define TERCEL_HAVE_BARRETT_QUOTIENTS
extern const int16_t tercel_barrett_quotients[1024];
#endif

/* Entry m is the byte shuffle that packs those of four 16-bit lanes whose bit in m is clear. */
#ifdef TERCEL_HAVE_SIMD128
#define TERCEL_HAVE_COMPACTION_SHUFFLES
extern const uint64_t tercel_compaction_shuffles[16];
#endif

/* For each bit order and byte of Compress(s2), nine fields. Field s is for s head bits spilling
 * into the byte, and holds how many spill out of it, times the width of a field. */
#if defined(TERCEL_HAVE_AVX2) || defined(TERCEL_HAVE_NEON)
#define TERCEL_HAVE_DECODER_TRANSITIONS
#define DECODER_STATE_BITS 6
#define DECODER_FIRST_STATE (8 * DECODER_STATE_BITS)
#define DECODER_STEP ((size_t)32) /* bytes at a time */
extern const uint64_t tercel_decoder_transitions[512];

static inline const uint64_t *decoder_transitions(tercel_bit_order order) {
    return tercel_decoder_transitions + (order == MSB_FIRST ? 0 : 256);
}

/* Entry m is the byte shuffle that packs those of eight 16-bit lanes whose bit in m is set. */
extern const uint64_t tercel_packing_shuffles[2 * 256];
#endif

/* For ring/ntt_blocks_impl.h: the middle and the last three stages of the NTT, forward and inverse.
 * Each has seven twiddles, the w of ring/ntt_twiddles.h, in a row apiece. Column (n - 512 + i) / 8
 * is for coefficient i of n. */
#ifdef TERCEL_HAVE_AVX2
#define FUSED_ROW_LEN ((size_t)192)
#define FUSED_TABLE_START(last, inverse) (7 * FUSED_ROW_LEN * (2 * (last) + (inverse)))
extern const int16_t tercel_fused_twiddles[4 * 7 * FUSED_ROW_LEN];
#endif

/* The start of tercel_ntt_twiddles (ring/ntt_twiddles.h). */
#if defined(TERCEL_MICROCONTROLLER) && !defined(TERCEL_HAVE_M4)
#define TERCEL_HAVE_SMALL_TWIDDLES
extern const int16_t tercel_small_twiddles[TERCEL_MAX_DEGREE];
#endif

/* In arch/m4/ntt.S. A build for one scheme of degree 512 has only the first half. */
#ifdef TERCEL_HAVE_M4
extern const int16_t tercel_m4_twiddles[], tercel_m4_twiddles_end[];
#endif

#endif
