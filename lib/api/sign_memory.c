#include "api/sign_memory.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/private_key.h"

#define LOGN(scheme) TERCEL_BY_DEGREE(scheme, 9, 10)
#define DEGREE(scheme) ((size_t)1 << LOGN(scheme))

#define JOB_BYTES ARENA_SIZE(sizeof(tercel_sign_job))
#define ENCODING_BYTES(scheme) ARENA_SIZE(TERCEL_SIGNATURE_MAX_BYTES(scheme) + SIGNATURE_SLACK)
#define SPARE_FOR(scheme) (TERCEL_HAS(TERCEL_SPARE, scheme) ? ARENA_SIZE(SPARE_BYTES) : 0)

/* Alone, a job overlaps the space. Its point runs on into z, which is idle whenever a point is
 * hashed, and its encoding is in the scratch, like its ring array if the tree is rebuilt. */
#define SINGLE_BYTES(scheme, scratch_bytes) \
    (JOB_BYTES + SPARE_FOR(scheme) + 6 * DEGREE(scheme) + scratch_bytes(LOGN(scheme)))
#define LOADED_KEY_BYTES(scheme) (RING_BYTES(DEGREE(scheme)) + EXPANDED_KEY_BYTES(LOGN(scheme)))

#define GROUP_JOB_BYTES(scheme) \
    (JOB_BYTES + ARENA_SIZE(SPARE_BYTES) + TERCEL_VERIFY_WORK_BYTES(scheme) + \
     ENCODING_BYTES(scheme) + RING_BYTES(DEGREE(scheme)) + \
     ARENA_SIZE(AHEAD_BYTES(DEGREE(scheme))) + 4 * DEGREE(scheme))

#define FITS(scheme) \
    (SINGLE_BYTES(scheme, SAMPLE_SCRATCH_BYTES) <= TERCEL_SIGN_PREPARED_WORK_BYTES(scheme) && \
     SINGLE_BYTES(scheme, REBUILD_SCRATCH_BYTES) <= TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(scheme) && \
     SINGLE_BYTES(scheme, FIXED_SCRATCH_BYTES) <= TERCEL_SIGN_FIXED_POINT_WORK_BYTES(scheme) && \
     SINGLE_BYTES(scheme, SAMPLE_SCRATCH_BYTES) + LOADED_KEY_BYTES(scheme) <= \
         TERCEL_SIGN_WORK_BYTES(scheme) && \
     8 * GROUP_JOB_BYTES(scheme) + LOADED_KEY_BYTES(scheme) + \
             GROUP_SCRATCH_BYTES(LOGN(scheme), 8) <= \
         TERCEL_SIGN_BATCH_WORK_BYTES(scheme) && \
     7 * EXPANDED_KEY_BYTES(LOGN(scheme)) <= TERCEL_SIGN_BATCH_WORK_BYTES(scheme))

/* Any other scheme has the sizes of one of these. */
_Static_assert(FITS(TERCEL_FALCON_512) && FITS(TERCEL_FALCON_1024) &&
                   FITS(TERCEL_FN_DSA_PRE1_512) && FITS(TERCEL_FN_DSA_PRE1_1024),
               "sizes.h");

static tercel_sign_job *take_job(tercel_arena *arena, tercel_signer *signer, size_t point_bytes) {
    tercel_sign_job *job = arena_take(arena, sizeof *job);
    job->signer = signer;
    job->spare = signer->params->has_spare ? arena_take(arena, SPARE_BYTES) : NULL;
    job->point = arena_take(arena, point_bytes);
    job->expanded = job->ahead = NULL;
    return job;
}

size_t tercel_place_single(tercel_sign_job **job, tercel_sign_space *space, tercel_signer *signer,
                           void *work, size_t work_len) {
    const unsigned logn = signer->params->logn;
    const size_t n = degree_of(signer->params);
    const bool prepared = signer->key.prepared;
    const bool rebuild = !prepared && work_len < TERCEL_SIGN_WORK_BYTES(signer->key.scheme);
    tercel_arena arena =
        arena_over(work, min_size(work_len, TERCEL_SIGN_WORK_BYTES(signer->key.scheme)));
    *job = take_job(&arena, signer, n * sizeof(int16_t));
    space->z = arena_take(&arena, 2 * n * sizeof(int16_t));
    space->scratch = arena_take(&arena, in_fixed_point(signer) ? FIXED_SCRATCH_BYTES(logn)
                                        : rebuild              ? REBUILD_SCRATCH_BYTES(logn)
                                                               : SAMPLE_SCRATCH_BYTES(logn));
    (*job)->encoding = space->scratch;
    (*job)->ring = (int16_t *)((*job)->encoding + LOAD_SCRATCH_BYTES(n));
    if (!prepared && !rebuild) {
        (*job)->ring = arena_take(&arena, RING_BYTES(n));
        (*job)->expanded = arena_take(&arena, EXPANDED_KEY_BYTES(logn));
    }
    if (MAX_WAYS > 1 && !tercel_signing_of(signer->params)->squeezes_ahead &&
        arena_holds(&arena, CHACHA_AHEAD_BYTES)) {
        (*job)->ahead = arena_take(&arena, CHACHA_AHEAD_BYTES);
    }
    return (size_t)(arena.next - (uint8_t *)work);
}

/* Each encoded key gets memory to be expanded in. When that runs out, keys take it in turn. */
static void place_expansions(tercel_sign_job *const jobs[], size_t count, tercel_arena *arena) {
    const size_t len = EXPANDED_KEY_BYTES(jobs[0]->signer->params->logn);
    const tercel_arena all = *arena;
    tercel_arena left = all;
    for (size_t i = 0; i < count; i++) {
        const tercel_private_key *key = &jobs[i]->signer->key;
        if (key->prepared) {
            continue;
        }
        for (size_t k = 0; k < i && jobs[i]->expanded == NULL; k++) {
            jobs[i]->expanded = jobs[k]->signer->key.data == key->data ? jobs[k]->expanded : NULL;
        }
        if (jobs[i]->expanded == NULL) {
            left = arena_holds(&left, len) ? left : all;
            jobs[i]->expanded = arena_take(&left, len);
            arena->next = left.next > arena->next ? left.next : arena->next;
        }
    }
}

size_t tercel_place_group(tercel_sign_job *jobs[], tercel_sign_space *space,
                          tercel_signer *const signers[], size_t count, void *work,
                          size_t work_len) {
    const tercel_params *params = signers[0]->params;
    const size_t n = degree_of(params);
    tercel_arena arena =
        arena_over(work, min_size(work_len, 2 * TERCEL_SIGN_BATCH_WORK_BYTES(params->scheme)));
    space->z = arena_take(&arena, MAX_WAYS * 2 * n * sizeof(int16_t));
    space->scratch = arena_take(&arena, GROUP_SCRATCH_BYTES(params->logn, count));
    for (size_t i = 0; i < count; i++) {
        jobs[i] = take_job(&arena, signers[i], params->verify_work_len);
        jobs[i]->encoding = arena_take(&arena, ENCODING_BYTES(params->scheme));
        jobs[i]->ahead =
            arena_take(&arena, tercel_signing_of(params)->squeezes_ahead ? AHEAD_BYTES(n)
                                                                         : CHACHA_AHEAD_BYTES);
        if (!signers[i]->key.prepared) {
            jobs[i]->ring = arena_take(&arena, RING_BYTES(n));
        }
    }
    place_expansions(jobs, count, &arena);
    return (uintptr_t)arena.next - (uintptr_t)work;
}

#endif
