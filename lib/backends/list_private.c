/* Each back end's tables for private keys, by its index. They are three lists so that a linker
 * which drops unused sections can leave out signing, or key generation. */
#include "engine/engine.h"
#include "ntru/kernels.h"

#ifndef TERCEL_VERIFY_ONLY

#define BACKEND(index, backend, keys, engines, keygen) \
    extern const tercel_key_kernels keys; \
    extern const tercel_engines engines; \
    extern const ntru_kernels keygen;
#define VARIANT(backend)
#include "arch/backends.def"

const tercel_key_kernels *const tercel_key_kernels_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen) &(keys),
#define VARIANT(backend)
#include "arch/backends.def"
};

const tercel_engines *const tercel_engines_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen) &(engines),
#define VARIANT(backend)
#include "arch/backends.def"
};

const ntru_kernels *const tercel_ntru_kernels_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen) &(keygen),
#define VARIANT(backend)
#include "arch/backends.def"
};

#endif
