/* Choosing an engine. */
#include "engine/engine.h"

#include "tercel/tercel.h"

#ifndef TERCEL_NO_SIGN

/* The accelerator's driver, in hw/, computes the reference's bytes in place of the CPU. */
extern const tercel_engine tercel_accelerator_engine;

const tercel_engine *tercel_engine_named(MAYBE_UNUSED const tercel_backend *backend,
                                         uint32_t flags) {
#ifdef TERCEL_ACCELERATOR_ENGINE
    return (flags & ENGINE_FLAGS) == 0 ? &tercel_accelerator_engine : NULL;
#else
    const tercel_engines *engines = tercel_engines_list[backend->index];
    return (flags & TERCEL_FLAG_FIXED_POINT) != 0 ? engines->fixed : engines->reference;
#endif
}

#endif
