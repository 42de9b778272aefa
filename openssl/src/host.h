/* The libcrypto that loads the module, which need not be the one that the module links. */
#ifndef PROVIDER_HOST_H
#define PROVIDER_HOST_H

#include "provider.h"

/* The entry of the core's table, or its terminator, whose function is NULL. */
const OSSL_DISPATCH *find_upcall(const OSSL_DISPATCH *core, int id);

/* A text parameter of the core or of the provider's configuration section; `absent` if it has none,
 * and NULL on failure. */
const char *host_setting(const provider *prov, const OSSL_DISPATCH *core, const char *name,
                         const char *absent);

/* Whether the host has the major version that the module was built for. Reports it if not. */
bool host_is_compatible(const provider *prov, const OSSL_DISPATCH *core);

/* A context that sees the application's providers, or NULL. */
OSSL_LIB_CTX *host_child_context(const provider *prov, const OSSL_DISPATCH *core);

/* The application's own generator, as its [random] section sets it up.
 *
 * Never the child context's: that one has default settings, and drawing from it registers a thread
 * handler that OPENSSL_thread_stop_ex cannot reach and that runs after the context is freed. */
tercel_random host_random(const provider *prov, const OSSL_DISPATCH *core);

#endif
