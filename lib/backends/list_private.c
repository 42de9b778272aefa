/* Each back end's tables for private keys, by its index. They are separate lists so that a linker
 * which drops unused sections can leave out signing, or either solver. */
#include "engine/engine.h"
#include "ntru/fresh_kernels.h"

#ifndef TERCEL_VERIFY_ONLY

#define BACKEND(index, backend, keys, engines, keygen, fresh, seeded) \
    extern const tercel_key_kernels keys; \
    extern const tercel_engines engines; \
    extern const ntru_kernels keygen; \
    extern const fresh_kernels fresh; \
    extern const seeded_kernels seeded;
#define VARIANT(backend)
#include "arch/backends.def"

const tercel_key_kernels *const tercel_key_kernels_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen, fresh, seeded) &(keys),
#define VARIANT(backend)
#include "arch/backends.def"
};

const tercel_engines *const tercel_engines_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen, fresh, seeded) &(engines),
#define VARIANT(backend)
#include "arch/backends.def"
};

const ntru_kernels *const tercel_ntru_kernels_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen, fresh, seeded) &(keygen),
#define VARIANT(backend)
#include "arch/backends.def"
};

const fresh_kernels *const tercel_fresh_kernels_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen, fresh, seeded) &(fresh),
#define VARIANT(backend)
#include "arch/backends.def"
};

const seeded_kernels *const tercel_seeded_kernels_list[BACKEND_COUNT] = {
#define BACKEND(index, backend, keys, engines, keygen, fresh, seeded) &(seeded),
#define VARIANT(backend)
#include "arch/backends.def"
};

#endif
