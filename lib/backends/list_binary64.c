#include "engine/engine.h"

#ifndef TERCEL_NO_BINARY64

/* The accelerator's driver, in hw/, is an engine that takes the place of this one. */
#ifdef TERCEL_ACCELERATOR_ENGINE
#define ENGINE(name) tercel_accelerator_engine
#else
#define ENGINE(name) tercel_binary64_##name
#endif

#define EACH(name) extern const tercel_engine ENGINE(name);
#define VARIANT(name)
#include "arch/backends.def"

const tercel_engine *const tercel_engines[BACKEND_COUNT] = {
#define EACH(name) &ENGINE(name),
#define VARIANT(name)
#include "arch/backends.def"
};

#endif
