/* The fixed-point engine, over the back end whose manifest came first. */
#ifndef TERCEL_BACKENDS_FIXED_PART_H
#define TERCEL_BACKENDS_FIXED_PART_H

#include "engine/fixed/ffsampling.h"

#ifdef TERCEL_ONLY_INTEGERS
#include "engine/fixed/check.h"
#endif

#ifdef TERCEL_PROBES
#include "engine/fixed/probes.h"
#endif

BACKEND_END

const tercel_engine OF_BACKEND(tercel_fixed_) = {
    .expand_key = expand_fixed_key,
    .sample_lattice = sample_fixed_lattice,
    .sample_lattice_rebuilding = sample_fixed_lattice_rebuilding,
#ifdef TERCEL_PROBES
    .probe_sampler = probe_fixed_sampler,
#endif
};

#endif
