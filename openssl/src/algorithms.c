#include "algorithms.h"

#include <openssl/objects.h>
#include <string.h>

const algorithm falcon512 = {
    .oids = OIDS_falcon512,
    .scheme = TERCEL_FALCON_512,
    .form = TERCEL_FORM_COMPRESSED,
    .tls_code_point = 0xFED7,
    .security_bits = 128,
    .security_category = 1,
};

const algorithm falcon1024 = {
    .oids = OIDS_falcon1024,
    .scheme = TERCEL_FALCON_1024,
    .form = TERCEL_FORM_COMPRESSED,
    .tls_code_point = 0xFEDA,
    .security_bits = 256,
    .security_category = 5,
};

const algorithm falconpadded512 = {
    .oids = OIDS_falconpadded512,
    .scheme = TERCEL_FALCON_512,
    .form = TERCEL_FORM_PADDED,
    .tls_code_point = 0xFEDC,
    .security_bits = 128,
    .security_category = 1,
};

const algorithm falconpadded1024 = {
    .oids = OIDS_falconpadded1024,
    .scheme = TERCEL_FALCON_1024,
    .form = TERCEL_FORM_PADDED,
    .tls_code_point = 0xFEDF,
    .security_bits = 256,
    .security_category = 5,
};

#define DEFINE_ALGORITHM(constant, name, logn, compressed) \
    const algorithm raw_##constant = { \
        .oids = {{(name), NULL}}, \
        .scheme = (constant), \
        .form = (compressed) != 0 ? TERCEL_FORM_COMPRESSED : TERCEL_FORM_PADDED, \
        .security_bits = (logn) == 9 ? 128 : 256, \
        .security_category = (logn) == 9 ? 1 : 5, \
    };
#define DEFINE_RAW(constant, number, name, revision, logn, key_hash, spare, compressed, ...) \
    IF_RAW_ONLY(constant, DEFINE_ALGORITHM)(constant, name, logn, compressed)
TERCEL_SCHEMES(DEFINE_RAW)

#define ADDRESS_OF(name) &(name),
const algorithm *const all_algorithms[] = {FOR_EACH_ALGORITHM(ADDRESS_OF) NULL};

ASN1_OBJECT *algorithm_oid(const algorithm *alg, oid_generation generation) {
    const char *dotted = alg->oids[generation].dotted;
    dotted = dotted != NULL ? dotted : alg->oids[OIDS_CURRENT].dotted;
    return dotted == NULL ? NULL : OBJ_txt2obj(dotted, 1);
}

bool algorithm_has_oid(const algorithm *alg, const ASN1_OBJECT *oid) {
    char dotted[32];
    int len = OBJ_obj2txt(dotted, sizeof dotted, oid, 1);
    if (len <= 0 || (size_t)len >= sizeof dotted) {
        return false;
    }
    for (size_t i = 0; i < OID_GENERATIONS && alg->oids[i].dotted != NULL; i++) {
        if (strcmp(dotted, alg->oids[i].dotted) == 0) {
            return true;
        }
    }
    return false;
}
