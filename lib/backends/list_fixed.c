#include "engine/engine.h"

#ifndef TERCEL_NO_FIXED_POINT

#define EACH(name) extern const tercel_engine tercel_fixed_##name;
#define VARIANT(name)
#include "arch/backends.def"

const tercel_engine *const tercel_fixed_engines[BACKEND_COUNT] = {
#define EACH(name) &tercel_fixed_##name,
#define VARIANT(name)
#include "arch/backends.def"
};

#endif
