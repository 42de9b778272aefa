/* The reference engine: the specification's steps in binary64, with the reference's roundings. */
#ifndef TERCEL_ENGINE_BINARY64_ENGINE_IMPL_H
#define TERCEL_ENGINE_BINARY64_ENGINE_IMPL_H

#include "engine/binary64/ffsampling_rebuilt_impl.h"
#include "engine/binary64/ffsampling_stored_impl.h"

#ifdef TERCEL_PROBES
#include "engine/binary64/probes_impl.h"
#endif

static const tercel_engine reference_engine = {
    .expanded_bytes = {EXPANDED_KEY_BYTES(9), EXPANDED_KEY_BYTES(10)},
    .scratch_bytes = {FRAMES_BYTES(9), FRAMES_BYTES(10)},
    .rebuilding_scratch_bytes = {REBUILD_SCRATCH_BYTES(9), REBUILD_SCRATCH_BYTES(10)},
    .length_tolerance = SAMPLERZ_LENGTH_TOLERANCE,
    .tables_are_whole = tercel_sampler_tables_are_whole,
    .expand_key = expand_key,
    .sample = sample_with_stored_trees,
    .sample_rebuilding = sample_rebuilding,
    .short_vector = tercel_short_vector,
#ifdef TERCEL_PROBES
    .probe_sampler = probe_sampler,
    .probe_base_sampler = probe_base_sampler,
#endif
};

#endif
