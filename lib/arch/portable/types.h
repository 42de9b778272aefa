/* The types of a one-lane layer, for arch/contract.h. */
#ifndef TERCEL_ARCH_PORTABLE_TYPES_H
#define TERCEL_ARCH_PORTABLE_TYPES_H

#define VF_LANES 1
#define VF_LOG_LANES 0
#define VQ_LANES 1
#define VW_LANES 1

typedef uint64_t vq;
typedef uint32_t vw;

#ifndef OWN_vf
typedef double vf;
#endif

#ifndef OWN_vs
#define VS_LANES 1
#define VS_LOG_LANES 0
typedef int16_t vs;
#endif

#endif
