/* Preparing a public key. */
#include "api/arguments.h"
#include "api/dispatch.h"

tercel_result tercel_prepare_public_key(tercel_public_key *prepared, void *memory,
                                        size_t memory_len, const tercel_public_key *key) {
    const tercel_params *params;
    RETURN_IF_ERROR(open_public_key(&params, key));
    if (prepared == NULL || key->prepared) {
        return TERCEL_ERR_ARGUMENT;
    }
    const size_t len = TERCEL_PREPARED_PUBLIC_KEY_BYTES(key->scheme);
    RETURN_IF_ERROR(check_aligned(memory, memory_len, len, TERCEL_ERR_OUTPUT_SIZE));
    RETURN_IF_ERROR(tercel_prepare_public(tercel_backend_in_use(), params, memory, key));
    *prepared = (tercel_public_key){key->scheme, memory, len, true};
    return TERCEL_OK;
}
