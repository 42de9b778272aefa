/* The binary64 engine, over the back end whose manifest came first. */
#ifndef TERCEL_BACKENDS_BINARY64_PART_H
#define TERCEL_BACKENDS_BINARY64_PART_H

#include "engine/binary64/ffsampling_rebuilt.h"
#include "engine/binary64/ffsampling_stored.h"

#ifdef TERCEL_PROBES
#include "engine/binary64/probes.h"
#endif

BACKEND_END

const tercel_engine OF_BACKEND(tercel_binary64_) = {
    .expand_key = expand_key,
    .sample_lattice = sample_lattice,
    .sample_lattice_rebuilding = sample_lattice_rebuilding,
#if SPECULATES
    .walk_ways = VF_LANES,
    .sample_lattices = sample_lattices,
#endif
#ifdef TERCEL_PROBES
    .probe_sampler = probe_sampler,
    .probe_base_sampler = probe_base_sampler,
#endif
};

#endif
