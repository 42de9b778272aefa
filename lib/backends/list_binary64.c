#include "engine/engine.h"

#ifndef TERCEL_NO_SIGN

/* The accelerator's driver, in hw/, is an engine that takes the place of this one. */
#ifdef TERCEL_ACCELERATOR_BASE
#define tercel_binary64_m4 tercel_accelerator_engine
#endif

#define EACH(name) extern const tercel_engine tercel_binary64_##name;
#define VARIANT(name)
#include "arch/backends.def"

const tercel_engine *const tercel_engines[BACKEND_COUNT] = {
#define EACH(name) &tercel_binary64_##name,
#define VARIANT(name)
#include "arch/backends.def"
};

#endif
