/* The RVV layer, on fixed-length vectors. Shuffles take
 * several instructions here, so the kernels rearrange data as they load and store it. */
#ifndef TERCEL_ARCH_RVV_LAYER_IMPL_H
#define TERCEL_ARCH_RVV_LAYER_IMPL_H

#include "arch/contract.h"

FORCE_INLINE vf vf_sqrt(vf a) {
    for (size_t i = 0; i < VF_LANES; i++) {
        a[i] = double_from_bits(tercel_soft_sqrt(bits_from_double(a[i])));
    }
    return a;
}

FORCE_INLINE uint32_t vf_less(vf a, vf b) {
    typedef bool lane_bits __attribute__((ext_vector_type(VF_LANES)));
    const lane_bits less = __builtin_convertvector(a < b, lane_bits);
    return __builtin_bit_cast(uint8_t, less) & ((1U << VF_LANES) - 1);
}

FORCE_INLINE vf vf_fma(vf a, vf b, vf c) { return __builtin_elementwise_fma(a, b, c); }

/* The barrier keeps the splat beside its uses, which then take the scalar register itself. */
FORCE_INLINE vf vf_splat_operand(f64 bits) {
    double x = __builtin_bit_cast(double, bits);
    PIN_IN_REGISTER("+f", x);
    return (vf){EACH_VF_LANE(LANE_SAME, x)};
}

#define DEFINE_CONVERSION(name, element) \
    FORCE_INLINE vf name(const element *in) { \
        typedef element lanes __attribute__((vector_size(VF_LANES * sizeof *in))); \
        lanes integers; \
        COPY_FIXED(&integers, in, sizeof integers); \
        return __builtin_convertvector(integers, vf); \
    }
DEFINE_CONVERSION(vf_load_i8, int8_t)
DEFINE_CONVERSION(vf_load_i16, int16_t)
DEFINE_CONVERSION(vf_load_i32, int32_t)
#undef DEFINE_CONVERSION

/* Lane i of columns[j] is memory[count i + j], for a constant count of 2, 4 or 8. Clang makes one
 * segment load or store of each. */
#define LANE_COLUMN(i, count_and_j) ((i) * ((count_and_j) / 8) + (count_and_j) % 8)
#define LANE_ROW(i, count) ((i) % (count) * VF_LANES + (i) / (count))
#define ROWS(count) double __attribute__((vector_size(VECTOR_BYTES * (count))))
#define COLUMN(count, j) \
    columns[j] = __builtin_shufflevector(rows, rows, EACH_VF_LANE(LANE_COLUMN, 8 * (count) + (j)))
#define JOIN(a, b, each_lane) __builtin_shufflevector(a, b, each_lane(LANE_XOR, 0))
#define JOIN_2(i) JOIN(columns[i], columns[(i) + 1], EACH_VW_LANE)
#define JOIN_4(i) JOIN(JOIN_2(i), JOIN_2((i) + 2), EACH_VS_LANE)
#if VF_LANES == 2
#define EACH_OF_8_COLUMNS(f, x) LANES_16_FROM(f, x, 0)
#else
#define EACH_OF_8_COLUMNS(f, x) LANES_32_FROM(f, x, 0)
#endif

FORCE_INLINE void vf_load_columns(vf columns[], const f64 *memory, size_t count) {
    if (count == 2) {
        ROWS(2) rows;
        COPY_FIXED(&rows, memory, sizeof rows);
        COLUMN(2, 0), COLUMN(2, 1);
    } else if (count == 4) {
        ROWS(4) rows;
        COPY_FIXED(&rows, memory, sizeof rows);
        COLUMN(4, 0), COLUMN(4, 1), COLUMN(4, 2), COLUMN(4, 3);
    } else {
        ROWS(8) rows;
        COPY_FIXED(&rows, memory, sizeof rows);
        COLUMN(8, 0), COLUMN(8, 1), COLUMN(8, 2), COLUMN(8, 3);
        COLUMN(8, 4), COLUMN(8, 5), COLUMN(8, 6), COLUMN(8, 7);
    }
}

/* For a count of 2 or 8. */
FORCE_INLINE void vf_store_columns(f64 *memory, const vf columns[], size_t count) {
    if (count == 2) {
        const ROWS(2) rows =
            __builtin_shufflevector(columns[0], columns[1], EACH_VW_LANE(LANE_ROW, 2));
        COPY_FIXED(memory, &rows, sizeof rows);
    } else {
        const ROWS(8) rows =
            __builtin_shufflevector(JOIN_4(0), JOIN_4(4), EACH_OF_8_COLUMNS(LANE_ROW, 8));
        COPY_FIXED(memory, &rows, sizeof rows);
    }
}

#undef ROWS
#undef COLUMN
#undef JOIN

typedef int32_t vs_widened __attribute__((vector_size(2 * VECTOR_BYTES)));

FORCE_INLINE vs vs_mul_high(vs a, vs b) {
    return __builtin_convertvector(
        __builtin_convertvector(a, vs_widened) * __builtin_convertvector(b, vs_widened) >> 16, vs);
}

FORCE_INLINE vw vs_dot(vs a, vs b) {
#define LANE_FROM(i, first) ((i) + (first))
#define HALF(x, first) \
    __builtin_convertvector(__builtin_shufflevector(x, x, EACH_VW_LANE(LANE_FROM, first)), \
                            vw_signed)
    return (vw)(HALF(a, 0) * HALF(b, 0)) + (vw)(HALF(a, VW_LANES) * HALF(b, VW_LANES));
#undef HALF
#undef LANE_FROM
}

#endif
