/* Offers the algorithms to libssl as TLS 1.3 signature schemes. */
#include "provider.h"

#include <openssl/params.h>
#include <openssl/prov_ssl.h>
#include <strings.h>

static int offer(const algorithm *alg, OSSL_CALLBACK *callback, void *arg) {
    char *name = (char *)algorithm_name(alg);
    char *oid = (char *)alg->oids[OIDS_CURRENT].dotted;
    unsigned code_point = alg->tls_code_point;
    unsigned security_bits = (unsigned)alg->security_bits;
    int tls_1_3 = TLS1_3_VERSION;
    int no_limit = 0;
    int never = -1;
    const OSSL_PARAM params[] = {
        OSSL_PARAM_construct_utf8_string(OSSL_CAPABILITY_TLS_SIGALG_IANA_NAME, name, 0),
        OSSL_PARAM_construct_utf8_string(OSSL_CAPABILITY_TLS_SIGALG_NAME, name, 0),
        OSSL_PARAM_construct_utf8_string(OSSL_CAPABILITY_TLS_SIGALG_OID, oid, 0),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_SIGALG_CODE_POINT, &code_point),
        OSSL_PARAM_uint(OSSL_CAPABILITY_TLS_SIGALG_SECURITY_BITS, &security_bits),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_SIGALG_MIN_TLS, &tls_1_3),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_SIGALG_MAX_TLS, &no_limit),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_SIGALG_MIN_DTLS, &never),
        OSSL_PARAM_int(OSSL_CAPABILITY_TLS_SIGALG_MAX_DTLS, &never),
        OSSL_PARAM_END,
    };
    return callback(params, arg);
}

/* libssl takes failure for any capability as fatal, so one that we lack is an empty list. */
int get_capabilities(void *provctx, const char *capability, OSSL_CALLBACK *cb, void *arg) {
    (void)provctx;
    if (strcasecmp(capability, "TLS-SIGALG") != 0) {
        return 1;
    }
    for (const algorithm *const *alg = all_algorithms; *alg != NULL; alg++) {
        if (!offer(*alg, cb, arg)) {
            return 0;
        }
    }
    return 1;
}
