/* The defaults of arch/contract.h for vectors of integers. */
#ifndef TERCEL_ARCH_VECTOR_INTEGER_IMPL_H
#define TERCEL_ARCH_VECTOR_INTEGER_IMPL_H

#include "arch/vector/types.h"

#define DEFINE_MOVES(type, element, each_lane) \
    FORCE_INLINE type type##_splat(element x) { return (type){each_lane(LANE_SAME, x)}; } \
    FORCE_INLINE void type##_store(element out[], type a) { COPY_FIXED(out, &a, sizeof a); } \
    FORCE_INLINE type type##_load(const element in[]) { \
        type a; \
        COPY_FIXED(&a, in, sizeof a); \
        return a; \
    }
DEFINE_MOVES(vq, uint64_t, EACH_VF_LANE)
DEFINE_MOVES(vw, uint32_t, EACH_VW_LANE)
DEFINE_MOVES(vs, int16_t, EACH_VS_LANE)
#undef DEFINE_MOVES

FORCE_INLINE vb vb_splat(int8_t x) { return (vb){0} + x; }

FORCE_INLINE vb vb_load(const uint8_t *in) {
    vb a;
    COPY_FIXED(&a, in, sizeof a);
    return a;
}

#ifndef OWN_vq_rotl
FORCE_INLINE vq vq_rotl(vq a, unsigned count) { return a << count | a >> (64 - count); }
#endif

typedef int64_t vq_signed __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vq_narrow __attribute__((vector_size(VECTOR_BYTES / 2)));

#ifndef OWN_vq_load_i32
FORCE_INLINE vq vq_load_i32(const int32_t *in) {
    vq_narrow narrow;
    COPY_FIXED(&narrow, in, sizeof narrow);
    return (vq) __builtin_convertvector(narrow, vq_signed);
}
#endif

#ifndef OWN_vq_store_i32
FORCE_INLINE void vq_store_i32(int32_t *out, vq a) {
    vq_narrow narrow = __builtin_convertvector((vq_signed)a, vq_narrow);
    COPY_FIXED(out, &narrow, sizeof narrow);
}
#endif

#ifndef OWN_vq_add_product
FORCE_INLINE vq vq_add_product(vq sum, const int32_t *in, int32_t factor) {
    return sum + vq_load_i32(in) * (uint64_t)(int64_t)factor;
}
#endif

#ifndef OWN_vq_transpose
FORCE_INLINE void vq_transpose(vq rows[VQ_LANES]) {
    UNROLL
    for (unsigned pass = 0; pass < VF_LOG_LANES; pass++) {
        vq zipped[VQ_LANES];
        UNROLL
        for (size_t i = 0; i < VQ_LANES / 2; i++) {
            vq a = rows[i], b = rows[i + VQ_LANES / 2];
            zipped[2 * i] = SHUFFLE(vq, a, b, EACH_VF_LANE(LANE_ZIP_LOW, VQ_LANES));
            zipped[2 * i + 1] = SHUFFLE(vq, a, b, EACH_VF_LANE(LANE_ZIP_HIGH, VQ_LANES));
        }
        UNROLL
        for (size_t i = 0; i < VQ_LANES; i++) {
            rows[i] = zipped[i];
        }
    }
}
#endif

FORCE_INLINE vw vw_less(vw a, vw b) { return (vw)((vw_signed)a < (vw_signed)b); }

#ifndef OWN_vw_rotl
FORCE_INLINE vw vw_rotl(vw a, unsigned count) { return a << count | a >> (32 - count); }
#endif

FORCE_INLINE vs vs_add(vs a, vs b) { return (vs)((vs_unsigned)a + (vs_unsigned)b); }
FORCE_INLINE vs vs_sub(vs a, vs b) { return (vs)((vs_unsigned)a - (vs_unsigned)b); }
FORCE_INLINE vs vs_and(vs a, vs b) { return a & b; }
FORCE_INLINE vs vs_or(vs a, vs b) { return a | b; }
FORCE_INLINE vs vs_xor(vs a, vs b) { return a ^ b; }
FORCE_INLINE vs vs_shift_left(vs a, unsigned count) { return (vs)((vs_unsigned)a << count); }
FORCE_INLINE vs vs_shift_right(vs a, unsigned count) { return a >> count; }

#ifndef OWN_vs_mul_low
FORCE_INLINE vs vs_mul_low(vs a, vs b) { return (vs)((vs_unsigned)a * (vs_unsigned)b); }
#endif

#ifndef OWN_vs_load_i8
FORCE_INLINE vs vs_load_i8(const int8_t *in) {
    int8_t __attribute__((vector_size(VS_LANES))) bytes;
    COPY_FIXED(&bytes, in, sizeof bytes);
    return __builtin_convertvector(bytes, vs);
}
#endif

/* The 32-bit products of the even lanes, or of the odd ones. */
FORCE_INLINE vw vs_products(vs a, vs b, bool odd) {
    unsigned shift = odd ? 0 : 16;
    return (vw)(((vw_signed)((vw)a << shift) >> 16) * ((vw_signed)((vw)b << shift) >> 16));
}

#ifndef OWN_vs_mul_high
FORCE_INLINE vs vs_mul_high(vs a, vs b) {
    return (vs)(vs_products(a, b, false) >> 16 | (vs_products(a, b, true) & 0xFFFF0000U));
}
#endif

#ifndef OWN_vs_dot
FORCE_INLINE vw vs_dot(vs a, vs b) { return vs_products(a, b, false) + vs_products(a, b, true); }
#endif

FORCE_INLINE uint32_t vs_any_negative(vs a) {
    uint64_t all = 0;
    UNROLL
    for (size_t i = 0; i < VQ_LANES; i++) {
        all |= ((vq)a)[i];
    }
    all |= all >> 32;
    return (uint32_t)(all | all >> 16) & 0x8000U;
}

#ifndef OWN_vs_load_repeat
FORCE_INLINE vs vs_load_repeat(const int16_t *in, size_t count) {
    const uint8_t *bytes = (const uint8_t *)in;
    if (count == 2) {
        return (vs)vw_splat(load_le32(bytes));
    }
#define LANE_REPEAT(i, words) load_le64(bytes + (i) % (words) * 8)
    return count == VS_LANES ? vs_load(in) : (vs)(vq){EACH_VF_LANE(LANE_REPEAT, count / 4)};
#undef LANE_REPEAT
}
#endif

#ifndef OWN_vs_zip
FORCE_INLINE void vs_zip(vs *a, vs *b) {
    vs low = SHUFFLE(vs, *a, *b, EACH_VS_LANE(LANE_ZIP_LOW, VS_LANES));
    *b = SHUFFLE(vs, *a, *b, EACH_VS_LANE(LANE_ZIP_HIGH, VS_LANES));
    *a = low;
}

FORCE_INLINE void vs_unzip(vs *a, vs *b) {
    vs even = SHUFFLE(vs, *a, *b, EACH_VS_LANE(LANE_UNZIP, 0));
    *b = SHUFFLE(vs, *a, *b, EACH_VS_LANE(LANE_UNZIP, 1));
    *a = even;
}
#endif

#endif
