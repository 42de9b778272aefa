/* Verdicts of other implementations: PQClean for Falcon, and the fn-dsa crate for FN-DSA. */
#ifndef FUZZ_ORACLE_H
#define FUZZ_ORACLE_H

#include <tercel/tercel.h>

typedef struct {
    const uint8_t *data;
    size_t len;
} bytes;

typedef struct {
    uint8_t nonce[40];
    int16_t s2[1024];
} peer_signature;

bool peer_reads_public_key(tercel_scheme scheme, bytes key);

/* Writes the public key and returns true, if the peer would sign with this private key. */
bool peer_reads_private_key(uint8_t *public_key, tercel_scheme scheme, bytes key);

/* `form` is not TERCEL_FORM_ANY. */
bool peer_reads_signature(peer_signature *out, tercel_scheme scheme, tercel_form form,
                          bytes signature);

bool peer_verifies(tercel_scheme scheme, tercel_form form, bytes signature, bytes key,
                   bytes message, tercel_input input, bytes context);

bool peer_opens_signed_message(tercel_scheme scheme, bytes signed_message, bytes key);

/* Encodes s2 and writes the public key h = (c - s1)/s2, under which the signature's vector is
 * (s1, s2). For FN-DSA the message is mu. `signature` has room for 4096 bytes. Returns its length,
 * or 0 if s2 has no inverse or no encoding. */
size_t peer_crafts(uint8_t *signature, uint8_t *public_key, tercel_scheme scheme, tercel_form form,
                   const int16_t *s1, const int16_t *s2, bytes message);

#endif
