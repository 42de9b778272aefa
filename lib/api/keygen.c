/* Key generation's entry points. */
#include "api/arguments.h"

#ifndef TERCEL_NO_KEYGEN

#include "api/dispatch.h"
#include "base/secret.h"
#include "scheme/ntru_gen.h"
#include "scheme/private_key.h"

#define FRESH_SEED_BYTES 48

static tercel_result check_arguments(const uint8_t *private_key, size_t private_key_capacity,
                                     const uint8_t *public_key, size_t public_key_capacity,
                                     tercel_scheme scheme, const void *work, size_t work_len) {
    if (tercel_params_of(scheme) == NULL) {
        return TERCEL_ERR_SCHEME;
    }
    RETURN_IF_ERROR(
        check_output(private_key, private_key_capacity, TERCEL_PRIVATE_KEY_BYTES(scheme)));
    RETURN_IF_ERROR(check_output(public_key, public_key_capacity, TERCEL_PUBLIC_KEY_BYTES(scheme)));
    return check_work(work, work_len, TERCEL_KEYGEN_WORK_BYTES(scheme));
}

static tercel_result generate(uint8_t *private_key, uint8_t *public_key, tercel_scheme scheme,
                              const uint8_t *seed, size_t seed_len, basis_finder *find_basis,
                              void *work) {
    const tercel_backend *backend = tercel_backend_in_use();
    tercel_cpu_state state;
    tercel_guard_enter(&state);
    const tercel_params *params = tercel_params_of(scheme);
    const tercel_result result =
        find_basis(backend, params, seed, seed_len, work)
            ? tercel_encode_key_pair(backend, params, private_key, public_key, work)
            : TERCEL_ERR_FAULT;
    wipe(work, TERCEL_KEYGEN_WORK_BYTES(scheme));
    tercel_guard_leave(&state);
    return result;
}

tercel_result tercel_keygen(uint8_t *private_key, size_t private_key_capacity, uint8_t *public_key,
                            size_t public_key_capacity, tercel_scheme scheme,
                            const tercel_random *random, void *work, size_t work_len) {
    uint8_t seed[FRESH_SEED_BYTES];
    RETURN_IF_ERROR(check_arguments(private_key, private_key_capacity, public_key,
                                    public_key_capacity, scheme, work, work_len));
    RETURN_IF_ERROR(tercel_draw_random(random, seed, sizeof seed));
    tercel_result result =
        generate(private_key, public_key, scheme, seed, sizeof seed, tercel_find_fresh_basis, work);
    wipe(seed, sizeof seed);
    return result;
}

tercel_result tercel_hazmat_keygen_from_seed(uint8_t *private_key, size_t private_key_capacity,
                                             uint8_t *public_key, size_t public_key_capacity,
                                             tercel_scheme scheme, const uint8_t *seed,
                                             size_t seed_len, void *work, size_t work_len) {
    RETURN_IF_ERROR(check_arguments(private_key, private_key_capacity, public_key,
                                    public_key_capacity, scheme, work, work_len));
    if (tercel_keygen_rules_of(tercel_params_of(scheme))->seeded.len == 0) {
        return TERCEL_ERR_SCHEME;
    }
    if (is_missing(seed, seed_len)) {
        return TERCEL_ERR_ARGUMENT;
    }
    return generate(private_key, public_key, scheme, seed, seed_len, tercel_find_seeded_basis,
                    work);
}

tercel_result tercel_keygen_from_seed(uint8_t *private_key, size_t private_key_capacity,
                                      uint8_t *public_key, size_t public_key_capacity,
                                      tercel_scheme scheme, const uint8_t *seed, size_t seed_len,
                                      void *work, size_t work_len) {
    if (seed_len < TERCEL_SEED_MIN_BYTES) {
        return TERCEL_ERR_SEED_LENGTH;
    }
    return tercel_hazmat_keygen_from_seed(private_key, private_key_capacity, public_key,
                                          public_key_capacity, scheme, seed, seed_len, work,
                                          work_len);
}

#endif
