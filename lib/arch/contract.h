/* All that a back end supplies or may replace. Kernels are written against this file alone.
 *
 * A back end's manifest, arch/NAME/NAME.h, is the first thing that its sources include. It defines
 *   VECTOR_BYTES    16, 32 or 64, unless it has one lane
 *   BACKEND_TARGET  optionally, the instructions to compile it for
 *   OWN_name        for each operation or kernel below that it replaces by its own
 *   USES_NAME       for each switch below that it turns on
 * Everything is declared here, so no other order of includes matters. A replacement that is not
 * announced, or has another type, stops the build; so does one that is announced and missing.
 * tools/check_structure.py finds a name that is misspelt or has no effect.
 *
 * Time depends on no operand, except in `vartime` functions and those said to be for public values.
 * Floats are binary64, rounded to nearest even; none is infinite, NaN or subnormal. */
#ifndef TERCEL_ARCH_CONTRACT_H
#define TERCEL_ARCH_CONTRACT_H

#include "arch/backend.h"
#include "arch/f64.h"
#include "arch/tables.h"
#include "arch/target.h"
#include "base/check.h"
#include "base/progress.h"

/* ---- Switches, and types that a back end may define ----
 *
 *   OWN_vf                            one lane only: its own vf, with all the float operations
 *   OWN_vs                            one lane only: its own vs, VS_LANES, VS_LOG_LANES and all the
 *                                     vs_ operations
 *   OWN_keep_rounded                  its own KEEP_ROUNDED(x), after which x cannot be fused
 *   USES_KECCAK_IN_REGISTERS          there are registers enough for a Keccak state of words
 *   USES_KECCAK_VECTORS_IN_REGISTERS  and for one of vectors
 *   USES_KECCAK_COMPLEMENTED          there is no and-not, so Keccak holds six words complemented
 *   USES_WIDE_NTT_VALUES              between a pass's load and store, ntt_butterfly has int64_t
 *   USES_FFT_THREE_STAGES             the FFT runs three stages in a pass, and not two
 *   USES_FFT_BY_THREE                 and does so with constant strides
 *   USES_CHACHA_TWICE                 two ChaCha20 states of vectors are faster side by side
 *   USES_FUSED_KERNELS                it has the operations below for arch/fused.h
 *   USES_SMALL_STACK                  every float operation is a call: the FFT merges no stages,
 *                                     and the walk's steps are not inlined */

#ifdef OWN_vf
#define FLOATS_ARE_IN_HARDWARE false
#else
#define FLOATS_ARE_IN_HARDWARE true
#endif

/* ---- Types. vq and vw are unsigned and take C's operators; vs is signed and wraps. ---- */

#ifdef BACKEND_TARGET
TARGET_BEGIN(BACKEND_TARGET)
#define BACKEND_END TARGET_END
#else
#define BACKEND_END
#endif

#ifdef VECTOR_BYTES
#include "arch/vector/types.h"
#else
#include "arch/portable/types.h"
#endif

#ifdef USES_WIDE_NTT_VALUES
typedef int64_t ntt_value;
#else
typedef vs ntt_value;
#endif

/* ---- Operations of every layer. A vector back end supplies the first two, and gets the rest. ----
 */

/* Each source defines only what it uses. GCC objects at the end of the file, whatever the
 * attribute.
 */
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-function"
#endif

FORCE_INLINE vf vf_sqrt(vf a);
FORCE_INLINE uint32_t vf_less(vf a, vf b); /* bit i is set where a < b in lane i */

FORCE_INLINE vf vf_splat(f64 bits);
FORCE_INLINE vf vf_from_int(int32_t x);
FORCE_INLINE vf vf_load(const f64 *in);
FORCE_INLINE void vf_store(f64 *out, vf a);
FORCE_INLINE vf vf_add(vf a, vf b);
FORCE_INLINE vf vf_sub(vf a, vf b);
FORCE_INLINE vf vf_mul(vf a, vf b); /* never fused into a later addition */
FORCE_INLINE vf vf_div(vf a, vf b);
FORCE_INLINE vf vf_neg(vf a);
FORCE_INLINE vf vf_scale(vf a, int exponent); /* a 2^exponent, for a public exponent */

/* Of the first lane, which must be in range. */
FORCE_INLINE f64 vf_first(vf a);
FORCE_INLINE int32_t vf_trunc32(vf a);
FORCE_INLINE int64_t vf_trunc64(vf a);
FORCE_INLINE int32_t vf_floor32(vf a);

/* All ones where a < b as signed values; a - b must not overflow. */
FORCE_INLINE vw vw_less(vw a, vw b);

/* Bit 15 is set if some lane is negative. */
FORCE_INLINE uint32_t vs_any_negative(vs a);

/* Each integer type also has _splat, _load and _store, and vs has _add, _sub, _and, _or, _xor,
 * _shift_left and _shift_right. */

/* ---- Operations that a vector back end may replace ---- */

/* For |a| < 2^51. */
FORCE_INLINE vf vf_floor(vf a);

/* vf_fma, with c negated in the even lanes, or else in the odd ones. No default. */
FORCE_INLINE vf vf_fma_alternating(vf a, vf b, vf c, bool negate_odd);

/* Lane i is in[i mod count], for a constant power of two from 2 to the number of lanes. */
FORCE_INLINE vf vf_load_repeat(const f64 *in, size_t count);

/* For a constant count from 1 to 63. */
FORCE_INLINE vq vq_rotl(vq a, unsigned count);

/* Transposes a square of vectors. */
FORCE_INLINE void vq_transpose(vq rows[VQ_LANES]);

/* Lane i of columns[j] is memory[count i + j], for a constant count of 2, 4 (loads only) or 8.
 * No default: without these the kernels shuffle. */
FORCE_INLINE void vf_load_columns(vf columns[], const f64 *memory, size_t count);
FORCE_INLINE void vf_store_columns(f64 *memory, const vf columns[], size_t count);

/* To the nearest integer, ties to even, for |a| < 2^51. No default. */
FORCE_INLINE vq vq_round(vf a);

/* Keccak-f[1600] on one state in each lane of 25 vectors, or of twice as many if KECCAK_WAYS says
 * so. */
MAYBE_UNUSED static void keccak_vector_rounds(vq *state);

/* The same on the lower half of the ways. A vector's other lanes then repeat lane 0. No default. */
MAYBE_UNUSED static void keccak_lower_rounds(vq *state);

/* The bits of 2 VQ_LANES coefficients of Compress, two to a word, and their lengths. No default. */
FORCE_INLINE void encode_pairs(uint64_t *codes, uint64_t *lens, const int16_t *s2,
                               tercel_bit_order order);

#ifdef VECTOR_BYTES
/* Lane i is table[index_i], looked up in registers, for a secret index below 16. Entries from the
 * constant `len` on are -128. The default compares with each of the others. */
FORCE_INLINE vb vb_look_up(const int8_t table[16], size_t len, vb index);
#endif

/* With these, the fixed-point engine's arithmetic uses vectors, of 32 bytes or more. No default.
 * The product of each lane's lower halves; and moves with 16-byte block k at memory + k stride. */
FORCE_INLINE vq vq_mul_halves(vq a, vq b);
FORCE_INLINE vw vw_load_blocks(const uint8_t *memory, size_t stride);
FORCE_INLINE void vw_store_blocks(uint8_t *memory, size_t stride, vw a);

/* For the fused kernels, with the moves above. A block is eight 16-bit lanes. No default.
 * vs_mul_rounded: round(a b / 2^15). vs_max_abs: the larger of `largest` and |a|.
 * vs_transpose_blocks: transposes each square of blocks.
 * vs_convolve_blocks: the halves of each coefficient of a b mod x^8 - zeta, given zeta b. */
#ifdef USES_FUSED_KERNELS
FORCE_INLINE vs vs_mul_rounded(vs a, vs b);
FORCE_INLINE vs vs_max_abs(vs largest, vs a);
FORCE_INLINE void vs_transpose_blocks(vs rows[8]);
FORCE_INLINE void vs_convolve_blocks(vs *low, vs *high, vs a, vs b, vs wrapped);
#endif

/* ---- Operations that any back end may replace ---- */

/* One integer for each lane. */
FORCE_INLINE vf vf_load_i8(const int8_t *in);
FORCE_INLINE vf vf_load_i16(const int16_t *in);
FORCE_INLINE vf vf_load_i32(const int32_t *in);

/* a b + c with one rounding. No default: a back end that has it rounds in the fused arithmetic. */
FORCE_INLINE vf vf_fma(vf a, vf b, vf c);

/* To the nearest integer, ties to even, for |a| < 2^51. */
FORCE_INLINE vf vf_round(vf a);

/* a + b and a - b. */
FORCE_INLINE void vf_add_sub(vf *sum, vf *difference, vf a, vf b);

/* vf_splat, for a value that may stay in a scalar register. */
FORCE_INLINE vf vf_splat_operand(f64 bits);

/* (a, b) becomes a0 b0 a1 b1 ..., read across both; unzip undoes that. */
FORCE_INLINE void vf_zip(vf *a, vf *b);
FORCE_INLINE void vf_unzip(vf *a, vf *b);
FORCE_INLINE void vs_zip(vs *a, vs *b);
FORCE_INLINE void vs_unzip(vs *a, vs *b);

/* With lanes taken as signed: conversions from and to 32 bits, and sum + in[i] factor. */
FORCE_INLINE vq vq_load_i32(const int32_t *in);
FORCE_INLINE void vq_store_i32(int32_t *out, vq a);
FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor);

/* For a constant count from 1 to 31. */
FORCE_INLINE vw vw_rotl(vw a, unsigned count);

/* One integer for each lane, and as vf_load_repeat. */
FORCE_INLINE vs vs_load_i8(const int8_t *in);
FORCE_INLINE vs vs_load_repeat(const int16_t *in, size_t count);

/* The low and the high half of the 32-bit product. */
FORCE_INLINE vs vs_mul_low(vs a, vs b);
FORCE_INLINE vs vs_mul_high(vs a, vs b);

/* Words whose sum is that of a_i b_i over the lanes, each the sum of at most two products. */
FORCE_INLINE vw vs_dot(vs a, vs b);

/* a / 2^12, rounded to nearest, for |a| < 2^14. */
FORCE_INLINE vs vs_round_12(vs a);

/* a mod q: centred for |a| <= 30722, which is 2.5 q rounded down, and within Q_HALF + 1 for any a.
 */
FORCE_INLINE vs vs_reduce(vs a);

/* a b / R mod q, within q/2 + |a b| / 2^16, given b_twisted = b / q mod 2^16. One of a and b must
 * be above -2^15. */
FORCE_INLINE vs vs_montgomery_by(vs a, vs b, vs b_twisted);

/* ---- Kernels, and parts of kernels, that it may replace ---- */

/* These have the contracts of arch/backend.h. With keccak_many comes KECCAK_WAYS, the most states.
 */
KERNEL void keccak(uint64_t state[25]);
KERNEL void keccak_many(uint64_t *const states[], size_t count);
KERNEL void chacha(uint8_t *out, uint8_t key[CHACHA_KEY_BYTES]);
KERNEL size_t keep_uniform_vartime(int16_t *out, const uint64_t *block, tercel_bit_order order);
KERNEL bool unpack_residues(int16_t *out, const uint8_t *in, size_t n, tercel_bit_order order);
KERNEL size_t decompress_vartime(int16_t *out, size_t n, const uint8_t *in, size_t len,
                                 int16_t limit, tercel_bit_order order);
KERNEL void ntt(int16_t *a, unsigned logn);
KERNEL void inverse_ntt(int16_t *a, unsigned logn);

/* One butterfly of the shared NTT, on the stage with `blocks` blocks, which is number
 * `stage_of_run` of its pass. A replacement gets the Barrett twiddles w and w', and a copy of the
 * NTT for each degree, so both numbers are constants. It keeps every stored value within 16 bits,
 * and the inverse's output within 1.3 q. */
FORCE_INLINE void ntt_butterfly(ntt_value *x, ntt_value *y, vs w, vs w_companion,
                                unsigned stage_of_run, size_t blocks, bool inverse);

/* BaseSampler: z0, from 0 to 18, for the first twelve bytes of a trial. */
FORCE_INLINE uint32_t base_sample(const uint32_t words[3], bool wide_draw);

/* ApproxExp, bit for bit, from y in [0, ln 2] and kappa in [0, 1), both scaled by 2^64. */
FORCE_INLINE uint64_t approx_exp(uint64_t y, uint64_t kappa);

/* As count_above in ntru/kernels.h. */
KERNEL void ntru_count_above(uint64_t *values, size_t count, const uint64_t *thresholds,
                             size_t len);

/* Adds scalars[j] b[i - stride j] to lane i of four vectors, for each j below `terms`, a multiple
 * of 4, or with one lane of 2. The stride is 1, 2, or a power of two below the four vectors' lanes.
 */
FORCE_INLINE void ntru_convolve_block(vq products[4], const int32_t *scalars, const int32_t *b,
                                      size_t terms, size_t stride);

/* Lane i gets ntt_butterfly's two twiddles for block t + i mod count, where t > 0 and the count is
 * a constant power of two. It is for a small library: the NTT then has one copy for all degrees. */
FORCE_INLINE void ntt_load_twiddles(vs *w, vs *w_companion, size_t t, size_t count, bool inverse);

/* For the fixed-point engine on a 32-bit core: (high, low) = a b + low + high; and x += y and x -=
 * y, on three limbs with the lowest first. OWN_limb_arithmetic announces all three. */
FORCE_INLINE void multiply_limbs(uint32_t *low, uint32_t *high, uint32_t a, uint32_t b);
FORCE_INLINE void add_limbs(uint32_t x[3], const uint32_t y[3]);
FORCE_INLINE void subtract_limbs(uint32_t x[3], const uint32_t y[3]);

/* That engine's `rotate`, by the cosine and sine in w, its `join_slots` and its `correct`, with the
 * same roundings. OWN_slot_arithmetic announces all three. */
FORCE_INLINE void rotate_limbs(void *x, void *y, const uint64_t w[2], bool quarter_more);
FORCE_INLINE void join_limbs(void *x, void *y);
FORCE_INLINE void add_ratio_of_limbs(void *x, const void *y, const void *rho, bool subtract);

/* A stage of that engine's NTT, on `blocks` blocks of twice `len` residues. */
FORCE_INLINE void prime_stage(void *a, size_t blocks, size_t len, bool inverse);

#if (defined(OWN_vs_reduce) && defined(OWN_vs_round_12)) || \
    (defined(OWN_ntt) && defined(OWN_ntt_butterfly)) || \
    (defined(OWN_keccak) && defined(USES_KECCAK_IN_REGISTERS))
#error "a replacement is unused, since the code that would call it is replaced too"
#endif

/* The defaults of the operations. Those of the kernels are with the kernels. */
#ifdef VECTOR_BYTES
#include "arch/vector/float_impl.h"
#include "arch/vector/integer_impl.h"
#else
#include "arch/portable/float_impl.h"
#include "arch/portable/integer_impl.h"
#endif

#endif
