/* Choosing an engine. */
#include "engine/engine.h"

#ifndef TERCEL_NO_SIGN

/* The accelerator's driver, in hw/, computes the reference's bytes in place of the CPU. */
extern const tercel_engine tercel_accelerator_engine;

const tercel_engine *tercel_engine_named(MAYBE_UNUSED const tercel_backend *backend,
                                         uint32_t flags) {
#ifdef TERCEL_ACCELERATOR_ENGINE
    return (flags & ENGINE_FLAGS) == TERCEL_FLAG_REFERENCE ? &tercel_accelerator_engine : NULL;
#else
    const tercel_engines *engines = tercel_engines_list[backend->index];
    switch (flags & ENGINE_FLAGS) {
    case TERCEL_FLAG_ROUNDING: return engines->rounding;
    case TERCEL_FLAG_REFERENCE: return engines->reference;
    case TERCEL_FLAG_FIXED_POINT: return engines->fixed;
    default: return NULL;
    }
#endif
}

uint32_t tercel_default_engine(const tercel_backend *backend, uint32_t candidates) {
#ifdef TERCEL_ACCELERATOR_ENGINE
    const uint32_t fastest = TERCEL_FLAG_REFERENCE;
#else
    const uint32_t fastest = tercel_engines_list[backend->index]->fastest;
#endif
    const uint32_t in_order[] = {fastest, TERCEL_FLAG_REFERENCE, TERCEL_FLAG_FIXED_POINT};
    for (size_t i = 0; i < COUNT_OF(in_order); i++) {
        if ((in_order[i] & candidates) != 0 && tercel_engine_named(backend, in_order[i]) != NULL) {
            return in_order[i];
        }
    }
    return TERCEL_FLAG_REFERENCE;
}

#endif
