#include "ntru/kernels.h"

#ifndef TERCEL_NO_KEYGEN

#define EACH(name) extern const ntru_kernels tercel_ntru_kernels_##name;
#define VARIANT(name)
#include "arch/backends.def"

const ntru_kernels *const tercel_ntru_kernels_list[BACKEND_COUNT] = {
#define EACH(name) &tercel_ntru_kernels_##name,
#define VARIANT(name)
#include "arch/backends.def"
};

#endif
