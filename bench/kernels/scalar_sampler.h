#ifndef BENCH_KERNELS_SCALAR_SAMPLER_H
#define BENCH_KERNELS_SCALAR_SAMPLER_H

#include "base/bytes.h"

void prepare_scalar_sampler(void);

/* The same results as a back end's probe_base_sampler, for Falcon's draw at each byte. */
void scalar_sampler(uint8_t *out, const uint8_t *trials, size_t count);

#endif
