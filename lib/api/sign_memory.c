#include "api/sign_memory.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/private_key.h"

#define ALIGNED(len) ROUND_UP(len, TERCEL_ALIGNMENT)
#define FLOATS(count) ((count) * sizeof(f64))
#define LOGN(scheme) ((scheme) & 0x0F)
#define DEGREE(scheme) ((size_t)1 << LOGN(scheme))

#define LANE_BYTES ALIGNED(sizeof(tercel_sign_lane))
#define ENCODING_BYTES(scheme) ALIGNED(TERCEL_SIGNATURE_MAX_BYTES(scheme) + SIGNATURE_SLACK)
#define SPARE_FOR(scheme) ((scheme) >> 4 == 0 ? 0 : ALIGNED(SPARE_BYTES))

/* Alone, a lane overlaps the space. Its point runs on into z, which is idle whenever a point is
 * hashed, and its encoding is in the scratch, like its ring array if the tree is rebuilt. */
#define SINGLE_BYTES(scheme, scratch_floats) \
    (LANE_BYTES + SPARE_FOR(scheme) + 6 * DEGREE(scheme) + FLOATS(scratch_floats(LOGN(scheme))))
#define LOADED_KEY_BYTES(scheme) \
    (RING_BYTES(DEGREE(scheme)) + FLOATS(EXPANDED_KEY_FLOATS(LOGN(scheme))))

#define GROUP_LANE_BYTES(scheme) \
    (LANE_BYTES + ALIGNED(SPARE_BYTES) + TERCEL_VERIFY_WORK_BYTES(scheme) + \
     ENCODING_BYTES(scheme) + RING_BYTES(DEGREE(scheme)) + ALIGNED(AHEAD_BYTES(DEGREE(scheme))) + \
     4 * DEGREE(scheme))

#define FITS(scheme) \
    (SINGLE_BYTES(scheme, SAMPLE_SCRATCH_FLOATS) <= TERCEL_SIGN_PREPARED_WORK_BYTES(scheme) && \
     SINGLE_BYTES(scheme, REBUILD_SCRATCH_FLOATS) <= TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(scheme) && \
     SINGLE_BYTES(scheme, SAMPLE_SCRATCH_FLOATS) + LOADED_KEY_BYTES(scheme) <= \
         TERCEL_SIGN_WORK_BYTES(scheme) && \
     8 * GROUP_LANE_BYTES(scheme) + LOADED_KEY_BYTES(scheme) + \
             FLOATS(LANES_SCRATCH_FLOATS(LOGN(scheme), 8)) <= \
         TERCEL_SIGN_BATCH_WORK_BYTES(scheme))
_Static_assert(FITS(TERCEL_FALCON_512) && FITS(TERCEL_FALCON_1024) &&
                   FITS(TERCEL_FN_DSA_PRE1_512) && FITS(TERCEL_FN_DSA_PRE1_1024) &&
                   FITS(TERCEL_FALCON_DET_1024),
               "sizes.h");

static void *take(uint8_t **next, size_t len) {
    void *part = *next;
    *next += ALIGNED(len);
    return part;
}

static tercel_sign_lane *take_lane(uint8_t **next, tercel_signer *signer, size_t point_bytes) {
    tercel_sign_lane *lane = take(next, sizeof *lane);
    lane->signer = signer;
    lane->spare = take(next, SPARE_FOR(signer->key.scheme));
    lane->point = take(next, point_bytes);
    lane->ahead = NULL;
    return lane;
}

size_t tercel_place_single(tercel_sign_lane **lane, tercel_sign_space *space, tercel_signer *signer,
                           void *work, size_t work_len) {
    const unsigned logn = signer->params->rules.logn;
    const size_t n = degree_of(signer->params);
    const bool prepared = signer->key.prepared;
    const bool rebuild = !prepared && work_len < TERCEL_SIGN_WORK_BYTES(signer->key.scheme);
    uint8_t *next = work;
    *lane = take_lane(&next, signer, n * sizeof(int16_t));
    space->z = take(&next, 2 * n * sizeof(int16_t));
    (*lane)->encoding = next;
    (*lane)->ring = (int16_t *)(next + LOAD_SCRATCH_BYTES(n));
    space->scratch =
        take(&next, FLOATS(rebuild ? REBUILD_SCRATCH_FLOATS(logn) : SAMPLE_SCRATCH_FLOATS(logn)));
    space->expanded = NULL;
    if (!prepared && !rebuild) {
        (*lane)->ring = take(&next, RING_BYTES(n));
        space->expanded = take(&next, FLOATS(EXPANDED_KEY_FLOATS(logn)));
    }
    return (size_t)(next - (uint8_t *)work);
}

size_t tercel_place_group(tercel_sign_lane *lanes[], tercel_sign_space *space,
                          tercel_signer *const signers[], size_t count, void *work) {
    const tercel_params *params = signers[0]->params;
    const size_t n = degree_of(params);
    uint8_t *next = work;
    space->z = take(&next, MAX_WAYS * 2 * n * sizeof(int16_t));
    space->scratch = take(&next, FLOATS(LANES_SCRATCH_FLOATS(params->rules.logn, count)));
    space->expanded = NULL;
    for (size_t i = 0; i < count; i++) {
        lanes[i] = take_lane(&next, signers[i], TERCEL_VERIFY_WORK_BYTES(params->scheme));
        lanes[i]->encoding = take(&next, ENCODING_BYTES(params->scheme));
        if (params->revision->binds_message_to_key) {
            lanes[i]->ahead = take(&next, AHEAD_BYTES(n));
        }
        if (!signers[i]->key.prepared) {
            lanes[i]->ring = take(&next, RING_BYTES(n));
            if (space->expanded == NULL) {
                space->expanded = take(&next, FLOATS(EXPANDED_KEY_FLOATS(params->rules.logn)));
            }
        }
    }
    return (size_t)(next - (uint8_t *)work);
}

#endif
