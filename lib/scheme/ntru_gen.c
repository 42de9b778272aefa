/* NTRUGen, which is Algorithm 5 of the Falcon specification and step 1 of its Keygen: candidates
 * (f, g) are drawn until one has a basis. Steps 1 to 6 draw f and g, steps 7 to 11 test them, and
 * steps 12 to 14 solve for F and G. */
#include "scheme/ntru_gen.h"

#include "base/secret.h"
#include "ntru/candidate.h"
#include "ntru/fresh_draw.h"
#include "ntru/fresh_solver.h"
#include "ntru/solve.h"

#ifndef TERCEL_NO_KEYGEN

/* At least one candidate in 40 is kept, so this many all fail with probability below 2^-140. */
#define MAX_CANDIDATES 4096

_Static_assert(TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_512) >= NTRU_WORK_BYTES(9) &&
                   TERCEL_KEYGEN_WORK_BYTES(TERCEL_FALCON_1024) >= NTRU_WORK_BYTES(10),
               "the solver must fit");

const tercel_keygen_rules *tercel_keygen_rules_of(const tercel_params *params) {
#define KEYGEN_RULES_OF(constant, number, name, revision, ...) \
    IS_SCHEME(params->scheme, constant) ? &tercel_##revision##_keygen:
    return TERCEL_SCHEMES(KEYGEN_RULES_OF) NULL;
}

static void end_seed(const tercel_backend *backend, tercel_shake *stream, const uint8_t *seed,
                     size_t seed_len) {
    tercel_shake_absorb(backend, stream, seed, seed_len);
    tercel_shake_pad(backend, stream);
    TERCEL_SECRET(stream->state, sizeof stream->state);
}

NEVER_INLINE bool tercel_find_fresh_basis(const tercel_backend *backend,
                                          const tercel_params *params, const uint8_t *seed,
                                          size_t seed_len, void *work) {
    const tercel_keygen_rules *rules = tercel_keygen_rules_of(params);
    const unsigned logn = params->logn;
    tercel_shake stream;
    fresh_source source;

    /* Otherwise a source that repeats itself would give two schemes one (f, g). */
    uint8_t domain[16] = "Tercel key";
    domain[11] = params->scheme;
    tercel_shake_init(&stream);
    tercel_shake_absorb(backend, &stream, domain, sizeof domain);
    end_seed(backend, &stream, seed, seed_len);
    tercel_start_fresh_source(&source, backend, &stream, logn, rules->fresh[logn - 9]);

    bool found = false;
    for (unsigned candidate = 0; candidate < MAX_CANDIDATES && !found; candidate++) {
        found = tercel_draw_fresh(&source, rules->orthogonal_limit, work) &&
                tercel_passes_tests(backend, logn, rules->orthogonal_limit, work) &&
                tercel_solve_fresh(backend, logn, work);
    }
    wipe(&source, sizeof source);
    wipe(&stream, sizeof stream);
    return found;
}

NEVER_INLINE bool tercel_find_seeded_basis(const tercel_backend *backend,
                                           const tercel_params *params, const uint8_t *seed,
                                           size_t seed_len, void *work) {
    const tercel_keygen_rules *rules = tercel_keygen_rules_of(params);
    const unsigned logn = params->logn;
    tercel_shake stream;
    tercel_shake_init(&stream);
    end_seed(backend, &stream, seed, seed_len);

    bool found = false;
    for (unsigned candidate = 0; candidate < MAX_CANDIDATES && !found; candidate++) {
        found = tercel_draw_like_reference(backend, &stream, logn, rules->seeded, work) &&
                tercel_passes_tests(backend, logn, rules->orthogonal_limit, work) &&
                tercel_ntru_solve(backend, logn, work);
    }
    wipe(&stream, sizeof stream);
    return found;
}

#endif
