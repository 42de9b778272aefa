#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for dladdr */
#include "host.h"

#include <dlfcn.h>
#include <openssl/crypto.h>
#include <openssl/params.h>
#include <openssl/rand.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

const OSSL_DISPATCH *find_upcall(const OSSL_DISPATCH *core, int id) {
    while (core->function_id != 0 && core->function_id != id) {
        core++;
    }
    return core;
}

const char *host_setting(const provider *prov, const OSSL_DISPATCH *core, const char *name,
                         const char *absent) {
    OSSL_FUNC_core_get_params_fn *get =
        OSSL_FUNC_core_get_params(find_upcall(core, OSSL_FUNC_CORE_GET_PARAMS));
    const char *value = absent;
    OSSL_PARAM request[] = {OSSL_PARAM_utf8_ptr(name, (void *)&value, 0), OSSL_PARAM_END};
    return get != NULL && get(prov->handle, request) ? value : NULL;
}

bool host_is_compatible(const provider *prov, const OSSL_DISPATCH *core) {
    const char *version = host_setting(prov, core, OSSL_PROV_PARAM_CORE_VERSION, NULL);
    if (version == NULL || strtol(version, NULL, 10) != OPENSSL_VERSION_MAJOR) {
        REPORT(prov, REASON_INTERNAL, "tercel: this module is built for OpenSSL %d, not %s",
               OPENSSL_VERSION_MAJOR, version == NULL ? "this one" : version);
        return false;
    }
    return true;
}

static int fill_from_application(void *libctx, uint8_t *out, size_t len) {
    return RAND_priv_bytes_ex(libctx, out, len, 0) == 1 ? 0 : 1;
}

static int fill_from_system(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    return getentropy(out, len); /* at most 256 bytes, which is more than any call draws */
}

/* The core's context is an OSSL_LIB_CTX only to the copy of libcrypto that made it. */
static bool host_is_our_libcrypto(const OSSL_DISPATCH *core) {
    const OSSL_DISPATCH *upcall = find_upcall(core, OSSL_FUNC_CORE_GET_LIBCTX);
    Dl_info host;
    Dl_info ours;
    return dladdr((void *)upcall->function, &host) != 0 &&
           dladdr(OpenSSL_version(OPENSSL_VERSION), &ours) != 0 && host.dli_fbase == ours.dli_fbase;
}

OSSL_LIB_CTX *host_child_context(const provider *prov, const OSSL_DISPATCH *core) {
    /* A second copy would clean itself up at exit before the host unloads the module. */
    if (!host_is_our_libcrypto(core) && !OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL)) {
        return NULL;
    }
    return OSSL_LIB_CTX_new_child(prov->handle, core);
}

tercel_random host_random(const provider *prov, const OSSL_DISPATCH *core) {
    if (!host_is_our_libcrypto(core)) {
        return (tercel_random){fill_from_system, NULL};
    }
    OSSL_FUNC_core_get_libctx_fn *get =
        OSSL_FUNC_core_get_libctx(find_upcall(core, OSSL_FUNC_CORE_GET_LIBCTX));
    return (tercel_random){fill_from_application, get(prov->handle)};
}
