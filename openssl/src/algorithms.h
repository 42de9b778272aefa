/* The algorithms. Falcon has four, under oqs-provider's names, object identifiers and TLS code
 * points. Every other scheme of schemes.def has one, under its own name and with raw keys only. */
#ifndef PROVIDER_ALGORITHMS_H
#define PROVIDER_ALGORITHMS_H

/* OpenSSL matches a key to a certificate by name, so its NAMES_ macros list every identifier. */
#include "oids.h"

#include <openssl/asn1.h>
#include <tercel/tercel.h>

/* Open Quantum Safe has renumbered Falcon twice without changing keys or signatures. */
typedef enum { OIDS_CURRENT, OIDS_OLDER, OIDS_OLDEST, OID_GENERATIONS } oid_generation;

typedef struct {
    const char *name;
    const char *dotted; /* NULL for an algorithm with raw keys only */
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

/* IF_RAW_ONLY(constant, MACRO) is MACRO, or for a scheme that is listed here one that expands to
 * nothing. The algorithm of any other scheme is named raw_<constant>. */
#define HAS_OID_TERCEL_FALCON_512 ~, NOTHING
#define HAS_OID_TERCEL_FALCON_1024 ~, NOTHING
#define IF_RAW_ONLY(constant, macro) SECOND_OF(HAS_OID_##constant, macro, ~)
#define SECOND_OF(...) SECOND(__VA_ARGS__)
#define SECOND(first, second, ...) second
#define NOTHING(...)

#define DECLARE_RAW(constant, ...) IF_RAW_ONLY(constant, DECLARE_ALGORITHM)(raw_##constant)
TERCEL_SCHEMES(DECLARE_RAW)

/* Those with identifiers. Ends with NULL. */
extern const algorithm *const all_algorithms[];

static inline const char *algorithm_name(const algorithm *alg) {
    return alg->oids[OIDS_CURRENT].name;
}

/* A new object, which the caller frees, or NULL if the algorithm has no identifier. */
ASN1_OBJECT *algorithm_oid(const algorithm *alg, oid_generation generation);

bool algorithm_has_oid(const algorithm *alg, const ASN1_OBJECT *oid);

#endif
