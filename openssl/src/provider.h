/* What every operation shares: the loaded provider's settings, errors, randomness and memory. */
#ifndef PROVIDER_PROVIDER_H
#define PROVIDER_PROVIDER_H

#include "algorithms.h"
#include "compat.h"

typedef enum { PRIVATE_OQS_SK_PK, PRIVATE_OQS_SK, PRIVATE_BC, PRIVATE_BARE } private_layout;
typedef enum { PUBLIC_RAW, PUBLIC_WRAPPED } public_layout;

typedef struct {
    const OSSL_CORE_HANDLE *handle;
    OSSL_LIB_CTX
    *libctx; /* a child of the application's, for ciphers and BIOs; never draw from it */
    OSSL_FUNC_core_new_error_fn *new_error;
    OSSL_FUNC_core_set_error_debug_fn *set_error_debug;
    OSSL_FUNC_core_vset_error_fn *vset_error;
    tercel_random random;

    /* How keys and identifiers are written. Every choice is read. */
    oid_generation oids;
    private_layout private_layout;
    public_layout public_layout;

    uint32_t engine_flag; /* 0 for each scheme's default */
    const char *bad_setting;
} provider;

/* OpenSSL discards the errors of a provider that fails to load, so writing and signing report
 * them instead. */
bool settings_are_valid(const provider *prov);

typedef enum {
    REASON_BAD_KEY = 1,
    REASON_MISSING_KEY,
    REASON_BAD_SIGNATURE,
    REASON_BAD_PARAMETER,
    REASON_BAD_CALL,
    REASON_BUFFER_TOO_SMALL,
    REASON_NO_RANDOMNESS,
    REASON_NO_MEMORY,
    REASON_INTERNAL,
} reason;

extern const OSSL_ITEM reason_strings[];

/* Puts an error on OpenSSL's stack. */
#define REPORT(prov, why, ...) report_at(prov, __FILE__, __LINE__, __func__, why, __VA_ARGS__)
__attribute__((format(printf, 6, 7))) void report_at(const provider *prov, const char *file,
                                                     int line, const char *function, reason why,
                                                     const char *format, ...);

/* Whether a library call succeeded. Reports it if not. */
bool succeeded(const provider *prov, tercel_result result);

/* The first multiple of TERCEL_ALIGNMENT in a block that has that many bytes to spare. */
static inline void *align_up(void *block) {
    return (uint8_t *)block + (-(uintptr_t)block & (TERCEL_ALIGNMENT - 1));
}

/* Memory for one library call, which wipes it. Release it with OPENSSL_free(block). */
typedef struct {
    void *block;
    void *start;
    size_t len;
} work_memory;

bool work_allocate(work_memory *work, const provider *prov, size_t len);

#define DISPATCH(id, function) {OSSL_FUNC_##id, (void (*)(void))(function)}
#define DISPATCH_END {0, NULL}

extern const OSSL_ALGORITHM key_managers[];
extern const OSSL_ALGORITHM signatures[];
extern const OSSL_ALGORITHM encoders[];
extern const OSSL_ALGORITHM decoders[];
OSSL_FUNC_provider_get_capabilities_fn get_capabilities;

#define PROPERTIES "provider=tercel"

#endif
