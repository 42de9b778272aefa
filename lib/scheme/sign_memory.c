/* How signing divides its work memory. Every job has these parts (revision/signing.h):
 *
 *   job | streams | point | vector
 *
 * An encoded key's basis is decoded into the vector, which the engine fills only afterwards. The
 * rest depends on the mode:
 *
 *   prepared key   scratch | ahead
 *   stored tree    scratch | ring | expansion | ahead
 *   no tree        scratch | ring | ahead
 *   low memory     scratch
 *   group          one scratch | closing, ahead and ring for each job | the expansions
 *
 * The closing parts are encoding | sponge | verifying. A lone job has them in the scratch, while
 * the engine is not using it. In low memory the ring array is there too, so the key is loaded a
 * second time after the walk:
 *
 *   scratch, before and after the walk   closing | ring | second basis
 *
 * The smallest mode has only one stream, and the point joins those, to be hashed again:
 *
 *   job | stream | vector | scratch
 *   scratch, before and after the walk   closing, or finishing | ring | point | second basis */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/private_key.h"

#define ENCODING_BYTES(scheme) ARENA_SIZE(TERCEL_SIGNATURE_MAX_BYTES(scheme) + SIGNATURE_SLACK)

#define LOGN_OF(scheme) TERCEL_BY_DEGREE(scheme, 9, 10)
#define DEGREE_OF(scheme) ((size_t)1 << LOGN_OF(scheme))
#define COMMON_BYTES(scheme) \
    (ARENA_SIZE(sizeof(tercel_sign_job)) + 6 * DEGREE_OF(scheme) + \
     (TERCEL_HAS(TERCEL_SPARE, scheme) ? TERCEL_SPARE_BYTES : 0))
#define LOADED_KEY_BYTES(scheme) \
    (RING_BYTES(DEGREE_OF(scheme)) + EXPANDED_KEY_BYTES(LOGN_OF(scheme)))
#define CLOSING_BYTES(scheme) \
    (ENCODING_BYTES(scheme) + ARENA_SIZE(sizeof(tercel_shake)) + TERCEL_VERIFY_WORK_BYTES(scheme))
#define GROUP_JOB_BYTES(scheme) \
    (COMMON_BYTES(scheme) + CLOSING_BYTES(scheme) + RING_BYTES(DEGREE_OF(scheme)) + \
     ARENA_SIZE(MOST_AHEAD_BYTES(DEGREE_OF(scheme))))

/* Any other scheme has the sizes of one of the four. */
#define ASSERT_FITS(bytes, limit) \
    _Static_assert(bytes(TERCEL_FALCON_512) <= limit(TERCEL_FALCON_512) && \
                       bytes(TERCEL_FALCON_1024) <= limit(TERCEL_FALCON_1024) && \
                       bytes(TERCEL_FN_DSA_PRE1_512) <= limit(TERCEL_FN_DSA_PRE1_512) && \
                       bytes(TERCEL_FN_DSA_PRE1_1024) <= limit(TERCEL_FN_DSA_PRE1_1024), \
                   #limit)
#define PREPARED_MODE(s) (COMMON_BYTES(s) + SAMPLE_SCRATCH_BYTES(LOGN_OF(s)))
#define STORED_MODE(s) (PREPARED_MODE(s) + LOADED_KEY_BYTES(s))
#define LOW_MEMORY_MODE(s) (COMMON_BYTES(s) + REBUILD_SCRATCH_BYTES(LOGN_OF(s)))
#define FIXED_POINT_MODE(s) (COMMON_BYTES(s) + FIXED_SCRATCH_BYTES(LOGN_OF(s)))
#define GROUP_MODE(s) \
    (8 * GROUP_JOB_BYTES(s) + GROUP_SCRATCH_BYTES(LOGN_OF(s), 8) + EXPANDED_KEY_BYTES(LOGN_OF(s)))
#define IDLE_SCRATCH(s) (IDLE_RING(s) + SMALL_BYTES(DEGREE_OF(s)))
#define IDLE_RING(s) (CLOSING_BYTES(s) + RING_BYTES(DEGREE_OF(s)))
#define IDLE_RING_LIMIT(s) IDLE_RING_END_BYTES(LOGN_OF(s))
#define LEAST_SCRATCH(s) FIXED_SCRATCH_BYTES(LOGN_OF(s))
#define LOADING_SCRATCH(s) LOAD_SCRATCH_BYTES(DEGREE_OF(s))
#define SMALLEST_MODE(s) \
    (ARENA_SIZE(sizeof(tercel_sign_job)) + 4 * DEGREE_OF(s) + SMALLEST_SCRATCH(s) + \
     (TERCEL_HAS(TERCEL_SPARE, s) ? ARENA_SIZE(sizeof(tercel_shake)) : 0))
#define SMALLEST_SCRATCH(s) SMALLEST_SCRATCH_BYTES(LOGN_OF(s))
#define FINISHING_SCRATCH(s) FINISHING_SCRATCH_BYTES(LOGN_OF(s))
#define SMALLEST_IDLE(s) \
    (FINISHING_SCRATCH(s) + RING_BYTES(DEGREE_OF(s)) + 2 * DEGREE_OF(s) + SMALL_BYTES(DEGREE_OF(s)))
ASSERT_FITS(SMALLEST_MODE, TERCEL_SIGN_SMALLEST_WORK_BYTES);
ASSERT_FITS(SMALLEST_IDLE, SMALLEST_SCRATCH);
ASSERT_FITS(CLOSING_BYTES, FINISHING_SCRATCH);
ASSERT_FITS(PREPARED_MODE, TERCEL_SIGN_PREPARED_WORK_BYTES);
ASSERT_FITS(STORED_MODE, TERCEL_SIGN_WORK_BYTES);
ASSERT_FITS(LOW_MEMORY_MODE, TERCEL_SIGN_LOW_MEMORY_WORK_BYTES);
ASSERT_FITS(FIXED_POINT_MODE, TERCEL_SIGN_FIXED_POINT_WORK_BYTES);
ASSERT_FITS(GROUP_MODE, TERCEL_SIGN_BATCH_WORK_BYTES);
ASSERT_FITS(IDLE_SCRATCH, LEAST_SCRATCH);
ASSERT_FITS(IDLE_RING, IDLE_RING_LIMIT);
ASSERT_FITS(LOADING_SCRATCH, CLOSING_BYTES); /* so loading stays clear of the ring array */
_Static_assert(ARENA_SIZE(sizeof(tercel_signer)) + TWIN_SHIFT_BYTES <= TERCEL_SPARE_BYTES &&
                   MOST_STREAMS * sizeof(tercel_shake) <= TERCEL_SPARE_BYTES,
               "a scheme's spare bytes hold a twin, or its streams");

/* A size of sizes.h, before a scheme's spare bytes. */
#define MODE_BYTES(params, mode) \
    ((params)->logn == 9 ? TERCEL_SIGN_##mode##_WORK_BYTES(TERCEL_FALCON_512) \
                         : TERCEL_SIGN_##mode##_WORK_BYTES(TERCEL_FALCON_1024))

size_t tercel_least_sign_work(const tercel_signer *signer) {
    const tercel_params *params = signer->params;
    const bool prepared = signer->key.prepared;
    if ((signer->flags & TERCEL_FLAG_FIXED_POINT) == 0) {
        return prepared ? MODE_BYTES(params, PREPARED)
                        : MODE_BYTES(params, LOW_MEMORY) + params->spare_len;
    }
    return prepared || (signer->flags & TERCEL_FLAG_PARALLEL_GENERATOR) != 0
               ? MODE_BYTES(params, FIXED_POINT) + params->spare_len
               : MODE_BYTES(params, SMALLEST) + min_size(params->spare_len, TERCEL_STREAM_BYTES);
}

/* One copy serves this file's many calls. */
NEVER_INLINE static void *take_part(tercel_arena *arena, size_t len) {
    return arena_take(arena, len);
}

static tercel_sign_job *take_job(tercel_arena *work, const tercel_engine *engine,
                                 tercel_signer *signer) {
    const size_t n = degree_of(signer->params);
    const size_t stream_bytes = tercel_signing_of(signer->params)->stream_bytes;
    const bool smallest =
        engine->sample_smallest != NULL &&
        !arena_holds(work, MODE_BYTES(signer->params, FIXED_POINT) + signer->params->spare_len);
    tercel_sign_job *job = take_part(work, sizeof *job);
    job->signer = signer;
    job->engine = engine;
    job->smallest = smallest;
    job->streams =
        take_part(work, smallest ? min_size(stream_bytes, sizeof *job->streams) : stream_bytes);
    job->point = smallest ? NULL : take_part(work, n * sizeof *job->point);
    job->sampling = (tercel_sampling){.point = job->point,
                                      .generator = &job->generator,
                                      .vector = take_part(work, 2 * n * sizeof(int16_t))};
    job->basis = (int8_t *)job->sampling.vector;
    job->second_basis = NULL;
    job->expansion = job->ahead = NULL;
    if (signer->key.prepared) {
        job->sampling.ring = prepared_ring(signer->key.data);
        job->sampling.expanded = prepared_expansion(signer->key.data, n);
    }
    return job;
}

static void take_closing_parts(tercel_sign_job *job, tercel_arena *from) {
    job->encoding =
        take_part(from, job->signer->params->logn == 9 ? ENCODING_BYTES(TERCEL_FALCON_512)
                                                       : ENCODING_BYTES(TERCEL_FALCON_1024));
    job->sponge = take_part(from, sizeof *job->sponge);
    job->point_scratch = take_part(from, job->signer->params->verify_work_len);
}

static void place_smallest(tercel_sign_job *job, tercel_arena *work) {
    const unsigned logn = job->signer->params->logn;
    const size_t n = (size_t)1 << logn;
    job->scratch = take_part(work, SMALLEST_SCRATCH_BYTES(logn));
    tercel_arena idle = arena_over(job->scratch, SMALLEST_SCRATCH_BYTES(logn)), closing = idle;
    take_closing_parts(job, &closing);
    take_part(&idle, FINISHING_SCRATCH_BYTES(logn));
    job->sampling.ring = job->loaded_ring = take_part(&idle, RING_BYTES(n));
    job->sampling.point = job->point = take_part(&idle, n * sizeof *job->point);
    job->second_basis = take_part(&idle, SMALL_BYTES(n));
}

static void place_alone(tercel_sign_job *job, tercel_arena *work) {
    const tercel_params *params = job->signer->params;
    const tercel_engine *engine = job->engine;
    const size_t n = degree_of(params), size = params->logn - 9;
    const size_t expanded_len = engine->expanded_bytes[size];
    const bool encoded = !job->signer->key.prepared;
    const bool stores_tree =
        encoded && !engine->prefers_rebuilding &&
        arena_holds(work, engine->scratch_bytes[size] + RING_BYTES(n) + expanded_len);
    const size_t scratch_len = encoded && !stores_tree ? engine->rebuilding_scratch_bytes[size]
                                                       : engine->scratch_bytes[size];
    job->scratch = take_part(work, scratch_len);

    tercel_arena idle = arena_over(job->scratch, scratch_len);
    take_closing_parts(job, &idle);
    if (encoded && arena_holds(work, RING_BYTES(n))) {
        job->sampling.ring = job->loaded_ring = take_part(work, RING_BYTES(n));
    } else if (encoded) {
        job->sampling.ring = job->loaded_ring = take_part(&idle, RING_BYTES(n));
        job->second_basis = take_part(&idle, SMALL_BYTES(n));
    }
    if (stores_tree) {
        job->sampling.expanded = job->expansion = take_part(work, expanded_len);
    }
    if (MAX_WAYS > 1 && arena_holds(work, CHACHA_AHEAD_BYTES)) {
        job->ahead = take_part(work, CHACHA_AHEAD_BYTES);
    }
}

/* Each encoded key gets memory to be expanded in. When that runs out, keys take it in turn. */
static void place_expansions(tercel_sign_job *const jobs[], size_t count, tercel_arena *work) {
    const size_t len = jobs[0]->engine->expanded_bytes[jobs[0]->signer->params->logn - 9];
    const tercel_arena all = *work;
    tercel_arena left = all;
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        if (job->signer->key.prepared) {
            continue;
        }
        for (size_t k = 0; k < i && job->expansion == NULL; k++) {
            job->expansion =
                jobs[k]->signer->key.data == job->signer->key.data ? jobs[k]->expansion : NULL;
        }
        if (job->expansion == NULL) {
            left = arena_holds(&left, len) ? left : all;
            job->expansion = take_part(&left, len);
            work->next = left.next > work->next ? left.next : work->next;
        }
        job->sampling.expanded = job->expansion;
    }
}

static void place_group(tercel_sign_job *const jobs[], size_t count, tercel_arena *work) {
    const tercel_params *params = jobs[0]->signer->params;
    void *scratch = take_part(work, GROUP_SCRATCH_BYTES(params->logn, count));
    for (size_t i = 0; i < count; i++) {
        tercel_sign_job *job = jobs[i];
        job->scratch = scratch;
        take_closing_parts(job, work);
        job->ahead = take_part(work, tercel_signing_of(params)->ahead_bytes[params->logn - 9]);
        if (!job->signer->key.prepared) {
            job->sampling.ring = job->loaded_ring = take_part(work, RING_BYTES(degree_of(params)));
        }
    }
    if (!jobs[0]->engine->prefers_rebuilding) {
        place_expansions(jobs, count, work);
    }
}

NEVER_INLINE void tercel_place_jobs(tercel_sign_job *jobs[], const tercel_engine *engine,
                                    tercel_signer *const signers[], size_t count,
                                    tercel_arena *work) {
    for (size_t i = 0; i < count; i++) {
        jobs[i] = take_job(work, engine, signers[i]);
    }
    if (jobs[0]->smallest) {
        place_smallest(jobs[0], work);
    } else if (MAX_WAYS == 1 || count == 1) {
        place_alone(jobs[0], work);
    } else {
        place_group(jobs, count, work);
    }
}

#endif
