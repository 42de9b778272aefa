/* The four algorithms, under oqs-provider's names, object identifiers and TLS code points. */
#ifndef PROVIDER_ALGORITHMS_H
#define PROVIDER_ALGORITHMS_H

#include <openssl/asn1.h>
#include <tercel/tercel.h>

/* Open Quantum Safe has renumbered Falcon twice without changing keys or signatures. */
typedef enum { OIDS_CURRENT, OIDS_OLDER, OIDS_OLDEST, OID_GENERATIONS } oid_generation;

typedef struct {
    const char *name;
    const char *dotted;
} named_oid;

typedef struct {
    named_oid oids[OID_GENERATIONS]; /* the padded algorithms have the first only */
    tercel_scheme scheme;
    tercel_form form;
    unsigned tls_code_point;
    int security_bits;
    int security_category;
} algorithm;

#define FOR_EACH_ALGORITHM(X) X(falcon512) X(falcon1024) X(falconpadded512) X(falconpadded1024)

#define DECLARE_ALGORITHM(name) extern const algorithm name;
FOR_EACH_ALGORITHM(DECLARE_ALGORITHM)

/* OpenSSL matches a key to a certificate by name, so every identifier is a name of the key type. */
#define NAMES_falcon512 \
    "falcon512:1.3.9999.3.11:falcon512-older:1.3.9999.3.6:falcon512-oldest:1.3.9999.3.1"
#define NAMES_falcon1024 \
    "falcon1024:1.3.9999.3.14:falcon1024-older:1.3.9999.3.9:falcon1024-oldest:1.3.9999.3.4"
#define NAMES_falconpadded512 "falconpadded512:1.3.9999.3.16"
#define NAMES_falconpadded1024 "falconpadded1024:1.3.9999.3.19"

/* Ends with NULL. */
extern const algorithm *const all_algorithms[];

static inline const char *algorithm_name(const algorithm *alg) {
    return alg->oids[OIDS_CURRENT].name;
}

/* A new object, which the caller frees. */
ASN1_OBJECT *algorithm_oid(const algorithm *alg, oid_generation generation);

bool algorithm_has_oid(const algorithm *alg, const ASN1_OBJECT *oid);

#endif
