/* NTRUGen, which is Algorithm 5 of the Falcon specification and step 1 of its Keygen: candidates
 * (f, g) are drawn until one has a basis. */
#include "scheme/ntru_gen.h"

#include "base/secret.h"
#include "ntru/candidate.h"
#include "ntru/solve.h"

#ifndef TERCEL_NO_KEYGEN

/* At least one candidate in 40 is kept, so this many all fail with probability below 2^-140. */
#define MAX_CANDIDATES 4096

_Static_assert(TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_512) >= NTRU_SOLVE_WORK_BYTES(9) &&
                   TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_1024) >= NTRU_SOLVE_WORK_BYTES(10),
               "the solver must fit");

const tercel_keygen_rules *tercel_keygen_rules_of(const tercel_params *params) {
#define KEYGEN_RULES_OF(constant, number, name, revision, ...) \
    IS_SCHEME(params->scheme, constant) ? &tercel_##revision##_keygen:
    return TERCEL_SCHEMES(KEYGEN_RULES_OF) NULL;
}

NEVER_INLINE tercel_result tercel_find_basis(const tercel_backend *backend, tercel_scheme scheme,
                                             const uint8_t *seed, size_t seed_len,
                                             bool follow_reference, void *work, size_t work_len) {
    const tercel_params *params = tercel_params_of(scheme);
    const tercel_keygen_rules *rules = tercel_keygen_rules_of(params);
    if (follow_reference && rules->seeded.len == 0) {
        return TERCEL_ERR_SCHEME;
    }
    if (work_len < TERCEL_KEYGEN_WORK_BYTES(scheme)) {
        return TERCEL_ERR_WORK_SIZE;
    }

    const unsigned logn = params->logn;
    tercel_shake stream;
    tercel_shake_init(&stream);
    if (!follow_reference) {
        /* Otherwise a source that repeats itself would give two schemes one (f, g). */
        uint8_t domain[16] = "Tercel key";
        domain[11] = params->scheme;
        tercel_shake_absorb(backend, &stream, domain, sizeof domain);
    }
    tercel_shake_absorb(backend, &stream, seed, seed_len);
    tercel_shake_pad(backend, &stream);
    TERCEL_SECRET(stream.state, sizeof stream.state);

    bool found = false;
    for (unsigned candidate = 0; candidate < MAX_CANDIDATES && !found; candidate++) {
        /* Steps 1 to 6 draw f and g. Steps 7 to 14 test them, and solve for F and G. */
        const bool drawn =
            follow_reference
                ? tercel_draw_like_reference(backend, &stream, logn, rules->seeded, work)
                : tercel_draw_fresh(backend, &stream, logn, rules->fresh[logn - 9], work);
        found = drawn && tercel_complete_basis(backend, logn, rules->orthogonal_limit, work);
    }
    wipe(&stream, sizeof stream);
    return found ? TERCEL_OK : TERCEL_ERR_FAULT;
}

#endif
