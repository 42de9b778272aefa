/* Parts of the provider interface that are newer than OpenSSL 3.0. A libcrypto ignores what it does
 * not know, so a module built against 3.0 offers these to any later 3.x. */
#ifndef PROVIDER_COMPAT_H
#define PROVIDER_COMPAT_H

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>

#ifndef OSSL_CAPABILITY_TLS_SIGALG_NAME /* 3.2 */
#define OSSL_CAPABILITY_TLS_SIGALG_IANA_NAME "tls-sigalg-iana-name"
#define OSSL_CAPABILITY_TLS_SIGALG_NAME "tls-sigalg-name"
#define OSSL_CAPABILITY_TLS_SIGALG_OID "tls-sigalg-oid"
#define OSSL_CAPABILITY_TLS_SIGALG_CODE_POINT "tls-sigalg-code-point"
#define OSSL_CAPABILITY_TLS_SIGALG_SECURITY_BITS "tls-sigalg-sec-bits"
#define OSSL_CAPABILITY_TLS_SIGALG_MIN_TLS "tls-min-tls"
#define OSSL_CAPABILITY_TLS_SIGALG_MAX_TLS "tls-max-tls"
#endif

#ifndef OSSL_SIGNATURE_PARAM_CONTEXT_STRING /* 3.2 */
#define OSSL_SIGNATURE_PARAM_CONTEXT_STRING "context-string"
#endif

#ifndef OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT /* 3.4 */
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_INIT 27
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_UPDATE 28
#define OSSL_FUNC_SIGNATURE_SIGN_MESSAGE_FINAL 29
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_INIT 30
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_UPDATE 31
#define OSSL_FUNC_SIGNATURE_VERIFY_MESSAGE_FINAL 32
#define OSSL_SIGNATURE_PARAM_SIGNATURE "signature"
#endif

#ifndef OSSL_CAPABILITY_TLS_SIGALG_MIN_DTLS /* 3.5 */
#define OSSL_CAPABILITY_TLS_SIGALG_MIN_DTLS "tls-min-dtls"
#define OSSL_CAPABILITY_TLS_SIGALG_MAX_DTLS "tls-max-dtls"
#endif

#ifndef OSSL_PKEY_PARAM_SECURITY_CATEGORY /* 3.6 */
#define OSSL_PKEY_PARAM_SECURITY_CATEGORY "security-category"
#endif

#endif
