/* What producers put inside PKCS#8's OCTET STRING and SubjectPublicKeyInfo's BIT STRING.
 *
 *   oqs-sk-pk  OCTET STRING (sk || pk)         raw      pk
 *   oqs-sk     OCTET STRING (sk)               wrapped  SEQUENCE { OCTET STRING h }
 *   bare       sk
 *   bc         SEQUENCE { INTEGER 0, OCTET STRING f, OCTET STRING g, OCTET STRING F, wrapped? }
 *
 * with sk = header || f || g || F and pk = header || h. The first byte tells them apart. */
#ifndef PROVIDER_LAYOUTS_H
#define PROVIDER_LAYOUTS_H

#include "key.h"

/* These fill an empty key from any layout, or report why not. */
bool read_private_body(falcon_key *key, byte_span body);
bool read_public_body(falcon_key *key, byte_span body);

/* These allocate `*body`, in the configured layout, and return its length, or at most 0. */
int write_private_body(unsigned char **body, const falcon_key *key);
int write_public_body(unsigned char **body, const falcon_key *key);

static inline byte_span span_of(const ASN1_STRING *string) {
    return (byte_span){ASN1_STRING_get0_data(string), (size_t)ASN1_STRING_length(string)};
}

/* Whether a selection asks for a private or a public container. 0 asks for either. */
static inline int does_private(void *prov, int selection) {
    (void)prov;
    return selection == 0 || (selection & OSSL_KEYMGMT_SELECT_PRIVATE_KEY) != 0;
}

static inline int does_public(void *prov, int selection) {
    (void)prov;
    return selection == 0 ||
           (selection & OSSL_KEYMGMT_SELECT_KEYPAIR) == OSSL_KEYMGMT_SELECT_PUBLIC_KEY;
}

#endif
