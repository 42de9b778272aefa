/* Deriving a public key from an encoded private key, and preparing one. */
#include "api/arguments.h"
#include "api/dispatch.h"
#include "base/secret.h"
#include "scheme/private_key.h"
#include "scheme/public_key.h"

#ifndef TERCEL_VERIFY_ONLY

static tercel_result open_encoded(const tercel_params **params, const tercel_private_key *key,
                                  const void *work, size_t work_len) {
    RETURN_IF_ERROR(open_private_key(params, key));
    return key->prepared ? TERCEL_ERR_ARGUMENT
                         : check_work(work, work_len, TERCEL_KEY_WORK_BYTES(key->scheme));
}

tercel_result tercel_derive_public_key(uint8_t *public_key, size_t public_key_capacity,
                                       const tercel_private_key *key, void *work, size_t work_len) {
    const tercel_params *params;
    RETURN_IF_ERROR(open_encoded(&params, key, work, work_len));
    RETURN_IF_ERROR(
        check_output(public_key, public_key_capacity, TERCEL_PUBLIC_KEY_BYTES(key->scheme)));
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    tercel_result result =
        tercel_derive_public(tercel_backend_in_use(), params, public_key, key, work);
    wipe(work, TERCEL_KEY_WORK_BYTES(key->scheme));
    tercel_guard_leave(&state);
    return result;
}

#endif

#ifndef TERCEL_NO_SIGN

#include "api/sign_steps.h"

tercel_result tercel_prepare_private_key_for(tercel_private_key *prepared, void *memory,
                                             size_t memory_len, const tercel_private_key *key,
                                             uint32_t engine_flag, void *work, size_t work_len) {
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_params *params;
    RETURN_IF_ERROR(open_encoded(&params, key, work, work_len));
    RETURN_IF_ERROR((engine_flag & ~ENGINE_FLAGS) != 0
                        ? TERCEL_ERR_OPTION
                        : choose_engine(backend, params, key, &engine_flag));
    if (prepared == NULL) {
        return TERCEL_ERR_ARGUMENT;
    }
    const size_t len = TERCEL_PREPARED_PRIVATE_KEY_BYTES(key->scheme);
    RETURN_IF_ERROR(check_aligned(memory, memory_len, len, TERCEL_ERR_OUTPUT_SIZE));
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    tercel_result result = tercel_prepare_private(backend, params, memory, key, engine_flag, work);
    wipe(work, TERCEL_KEY_WORK_BYTES(key->scheme));
    tercel_guard_leave(&state);
    if (result == TERCEL_OK) {
        *prepared = (tercel_private_key){key->scheme, memory, len, true};
    }
    return result;
}

tercel_result tercel_prepare_private_key(tercel_private_key *prepared, void *memory,
                                         size_t memory_len, const tercel_private_key *key,
                                         void *work, size_t work_len) {
    return tercel_prepare_private_key_for(prepared, memory, memory_len, key, 0, work, work_len);
}

tercel_result tercel_prepare_fixed_point_key(tercel_private_key *prepared, void *memory,
                                             size_t memory_len, const tercel_private_key *key,
                                             void *work, size_t work_len) {
    return tercel_prepare_private_key_for(prepared, memory, memory_len, key,
                                          TERCEL_FLAG_FIXED_POINT, work, work_len);
}

#endif
