/* An IEEE 754 binary64 value at rest, as its bit pattern. Only a layer computes with it. */
#ifndef TERCEL_ARCH_F64_H
#define TERCEL_ARCH_F64_H

#include <stdint.h>

typedef uint64_t f64;

#endif
