/* The defaults of arch/contract.h for vectors of floats. */
#ifndef TERCEL_ARCH_VECTOR_FLOAT_IMPL_H
#define TERCEL_ARCH_VECTOR_FLOAT_IMPL_H

#include "arch/exact_float_impl.h"
#include "arch/vector/types.h"

FORCE_INLINE vf vf_splat(f64 bits) {
    double x = double_from_bits(bits);
    return (vf){EACH_VF_LANE(LANE_SAME, x)};
}

FORCE_INLINE f64 vf_first(vf a) { return bits_from_double(a[0]); }

FORCE_INLINE vf vf_load(const f64 *in) {
    vf a;
    COPY_FIXED(&a, in, sizeof a);
    return a;
}

FORCE_INLINE void vf_store(f64 *out, vf a) { COPY_FIXED(out, &a, sizeof a); }

FORCE_INLINE vf vf_add(vf a, vf b) { return a + b; }
FORCE_INLINE vf vf_sub(vf a, vf b) { return a - b; }
FORCE_INLINE vf vf_neg(vf a) { return -a; }

FORCE_INLINE vf vf_div(vf a, vf b) {
#ifdef DIVIDES_IN_INTEGERS
    for (size_t i = 0; i < VF_LANES; i++) {
        a[i] = double_div(a[i], b[i]);
    }
    return a;
#else
    return a / b;
#endif
}

FORCE_INLINE vf vf_mul(vf a, vf b) {
    vf product = a * b;
    KEEP_ROUNDED(product);
    return product;
}

FORCE_INLINE vf vf_scale(vf a, int exponent) { return a * vf_splat((f64)(1023 + exponent) << 52); }

FORCE_INLINE vf vf_from_int(int32_t x) { return vf_splat(bits_from_double(x)); }

#ifndef OWN_vf_load_i8
FORCE_INLINE vf vf_load_i8(const int8_t *in) { return (vf){EACH_VF_LANE(LANE_OF_ARRAY, in)}; }
#endif

#ifndef OWN_vf_load_i16
FORCE_INLINE vf vf_load_i16(const int16_t *in) { return (vf){EACH_VF_LANE(LANE_OF_ARRAY, in)}; }
#endif

#ifndef OWN_vf_load_i32
FORCE_INLINE vf vf_load_i32(const int32_t *in) { return (vf){EACH_VF_LANE(LANE_OF_ARRAY, in)}; }
#endif

/* Adding 1.5 2^52 rounds to the nearest integer. */
#ifndef OWN_vf_floor
FORCE_INLINE vf vf_floor(vf a) {
    vf nearest = (a + 0x1.8p52) - 0x1.8p52;
    return nearest - (vf)((vq)(a < nearest) & bits_from_double(1.0));
}
#endif

FORCE_INLINE int32_t vf_trunc32(vf a) { return (int32_t)a[0]; }
FORCE_INLINE int32_t vf_floor32(vf a) { return vf_trunc32(vf_floor(a)); }

FORCE_INLINE int64_t vf_trunc64(vf a) { return double_trunc64(a[0]); }

#ifndef OWN_vf_load_repeat
FORCE_INLINE vf vf_load_repeat(const f64 *in, size_t count) {
#define LANE_REPEAT(i, count) in[(i) % (count)]
    return (vf)(vq){EACH_VF_LANE(LANE_REPEAT, count)};
#undef LANE_REPEAT
}
#endif

FORCE_INLINE vf vf_swap_pairs(vf a) { return SHUFFLE(vq, a, a, EACH_VF_LANE(LANE_XOR, 1)); }

FORCE_INLINE vf vf_negate_odd(vf a) {
#define LANE_SIGN(i, unused) ((uint64_t)(i) << 63)
    return (vf)((vq)a ^ (vq){EACH_VF_LANE(LANE_SIGN, 0)});
#undef LANE_SIGN
}

/* For vectors that repeat every `count` lanes, a constant power of two from 2 to VF_LANES. Two
 * copies of one become its even and its odd lanes, repeating twice as often; zip undoes that.
 * Values stay within their period, where shuffles are quickest. */
#define LANE_EVEN(i, count) ((i) / (count) * (count) + 2 * (i) % (count))
#define LANE_ODD(i, count) (LANE_EVEN(i, count) + 1)
#define LANE_MERGED(i, count) \
    ((i) % 2 * VF_LANES + (i) / ((count) / 2) * ((count) / 2) + (i) % (count) / 2)
#define SHUFFLE_PERIODIC(a, b, lane, count) \
    ((count) == 2   ? SHUFFLE(vq, a, b, EACH_VF_LANE(lane, 2)) \
     : (count) == 4 ? SHUFFLE(vq, a, b, EACH_VF_LANE(lane, 4)) \
                    : SHUFFLE(vq, a, b, EACH_VF_LANE(lane, 8)))

FORCE_INLINE void vf_unzip_periodic(vf *even, vf *odd, size_t count) {
    *even = SHUFFLE_PERIODIC(*even, *even, LANE_EVEN, count);
    *odd = SHUFFLE_PERIODIC(*odd, *odd, LANE_ODD, count);
}

FORCE_INLINE vf vf_zip_periodic(vf even, vf odd, size_t count) {
    return SHUFFLE_PERIODIC(even, odd, LANE_MERGED, count);
}

#ifndef OWN_vf_zip
FORCE_INLINE void vf_zip(vf *a, vf *b) {
    vf low = SHUFFLE(vq, *a, *b, EACH_VF_LANE(LANE_ZIP_LOW, VF_LANES));
    *b = SHUFFLE(vq, *a, *b, EACH_VF_LANE(LANE_ZIP_HIGH, VF_LANES));
    *a = low;
}

FORCE_INLINE void vf_unzip(vf *a, vf *b) {
    vf even = SHUFFLE(vq, *a, *b, EACH_VF_LANE(LANE_UNZIP, 0));
    *b = SHUFFLE(vq, *a, *b, EACH_VF_LANE(LANE_UNZIP, 1));
    *a = even;
}
#endif

#endif
