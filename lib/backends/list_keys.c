#include "arch/backend.h"

#ifndef TERCEL_VERIFY_ONLY

#define EACH(name) extern const tercel_key_kernels tercel_key_kernels_##name;
#define VARIANT(name)
#include "arch/backends.def"

const tercel_key_kernels *const tercel_key_kernels_list[BACKEND_COUNT] = {
#define EACH(name) &tercel_key_kernels_##name,
#define VARIANT(name)
#include "arch/backends.def"
};

#endif
