/* The types of a vector layer, on the vector extension of GCC and Clang, little-endian only.
 * arch/contract.h includes this file, and later the defaults beside it. */
#ifndef TERCEL_ARCH_VECTOR_TYPES_H
#define TERCEL_ARCH_VECTOR_TYPES_H

#include "base/bytes.h"

typedef double vf __attribute__((vector_size(VECTOR_BYTES)));
typedef uint64_t vq __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t vw __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t vw_signed __attribute__((vector_size(VECTOR_BYTES)));
typedef int16_t vs __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t vs_unsigned __attribute__((vector_size(VECTOR_BYTES)));
typedef int8_t vb __attribute__((vector_size(VECTOR_BYTES)));

/* LANES_k(f, x) is the list f(0, x), ..., f(k - 1, x): the indices of a shuffle. */
#define LANES_2_FROM(f, x, i) f((i), x), f((i) + 1, x)
#define LANES_4_FROM(f, x, i) LANES_2_FROM(f, x, i), LANES_2_FROM(f, x, (i) + 2)
#define LANES_8_FROM(f, x, i) LANES_4_FROM(f, x, i), LANES_4_FROM(f, x, (i) + 4)
#define LANES_16_FROM(f, x, i) LANES_8_FROM(f, x, i), LANES_8_FROM(f, x, (i) + 8)
#define LANES_32_FROM(f, x, i) LANES_16_FROM(f, x, i), LANES_16_FROM(f, x, (i) + 16)

#if VECTOR_BYTES == 16
#define VF_LANES 2
#define VS_LOG_LANES 3
#define EACH_VF_LANE(f, x) LANES_2_FROM(f, x, 0)
#define EACH_VW_LANE(f, x) LANES_4_FROM(f, x, 0)
#define EACH_VS_LANE(f, x) LANES_8_FROM(f, x, 0)
#elif VECTOR_BYTES == 32
#define VF_LANES 4
#define VS_LOG_LANES 4
#define EACH_VF_LANE(f, x) LANES_4_FROM(f, x, 0)
#define EACH_VW_LANE(f, x) LANES_8_FROM(f, x, 0)
#define EACH_VS_LANE(f, x) LANES_16_FROM(f, x, 0)
#elif VECTOR_BYTES == 64
#define VF_LANES 8
#define VS_LOG_LANES 5
#define EACH_VF_LANE(f, x) LANES_8_FROM(f, x, 0)
#define EACH_VW_LANE(f, x) LANES_16_FROM(f, x, 0)
#define EACH_VS_LANE(f, x) LANES_32_FROM(f, x, 0)
#endif

#define VF_LOG_LANES (VS_LOG_LANES - 2)
#define VQ_LANES VF_LANES
#define VW_LANES (2 * VF_LANES)
#define VS_LANES (4 * VF_LANES)

#define LANE_SAME(i, x) (x)
#define LANE_OF_ARRAY(i, array) (array)[i]
#define LANE_ZIP_LOW(i, lanes) ((i) / 2 + (i) % 2 * (lanes))
#define LANE_ZIP_HIGH(i, lanes) (LANE_ZIP_LOW(i, lanes) + (lanes) / 2)
#define LANE_UNZIP(i, parity) (2 * (i) + (parity))
#define LANE_XOR(i, mask) ((i) ^ (mask))

/* GCC before 12 has only the older spelling of a two-vector shuffle. */
#if defined(__clang__) || __GNUC__ >= 12
#define SHUFFLE(index_type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(index_type, a, b, ...) __builtin_shuffle(a, b, (index_type){__VA_ARGS__})
#endif

#endif
