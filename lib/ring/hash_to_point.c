#include "ring/hash_to_point.h"

#include "arch/offload.h"
#include "base/secret.h"

/* All ones for a value that is dropped. */
static uint32_t dropped_mask(uint32_t value) { return sign_mask(UNIFORM_LIMIT - 1 - value); }

/* Moves every kept value down by the number of dropped ones before it, one bit of that distance in
 * each pass. The place that a value moves into holds a dropped one by then, so the two swap. A
 * kept value's remaining distance is its index less its rank among the kept. */
static void compact(uint16_t *values, size_t count, size_t slack) {
    for (unsigned bit = 0; (size_t)1 << bit <= slack; bit++) {
        const size_t step = (size_t)1 << bit;
        uint32_t distance = 0;
        for (size_t i = 0; i < count; i++) {
            const uint32_t dropped = dropped_mask(values[i]);
            if (i >= step) {
                uint32_t moves = hide32(0 - (distance >> bit & 1)) & ~dropped;
                uint16_t change = (uint16_t)((values[i] ^ values[i - step]) & moves);
                values[i] ^= change;
                values[i - step] ^= change;
            }
            distance -= dropped;
        }
    }
}

/* Appends a block's values, kept or not, up to `wanted`. */
static size_t take_all(int16_t *out, const uint64_t *block, size_t wanted, tercel_bit_order order) {
    const size_t count = min_size(wanted, SHAKE_RATE / 2);
    for (size_t i = 0; i < count; i += 4) {
        uint64_t word = block[i / 4];
        for (size_t k = i; k < i + 4 && k < count; k++, word >>= 16) {
            out[k] = (int16_t)(order == MSB_FIRST ? (word & 0xFF) << 8 | (word >> 8 & 0xFF) : word);
        }
    }
    return count;
}

void tercel_hash_to_points(const tercel_backend *backend, size_t n, tercel_bit_order order,
                           const tercel_point_request requests[], size_t count) {
    for (; count > 0 && OFFLOAD(hash_to_point(requests->point, requests->sponge->state, n, order));
         count--) {
        requests++;
    }
    const size_t slack = POINT_SLACK(n);
    uint16_t filled[MAX_WAYS] = {0};
    uint8_t unfinished[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    for (;;) {
        size_t active = 0;
        for (size_t i = 0; i < count; i++) {
            if (filled[i] < (requests[i].constant_time ? n + slack : n)) {
                unfinished[active] = (uint8_t)i;
                sponges[active++] = requests[i].sponge;
            }
        }
        if (active == 0) {
            break;
        }
        tercel_shake_permute(backend, sponges, active);
        for (size_t k = 0; k < active; k++) {
            const size_t i = unfinished[k];
            int16_t *out = requests[i].point + filled[i];
            uint64_t *block = sponges[k]->state;
            if (requests[i].constant_time) {
                filled[i] += (uint16_t)take_all(out, block, n + slack - filled[i], order);
            } else {
                /* Public: outside the ct form, it hashes a public nonce and message. */
                TERCEL_DECLASSIFY(block, sizeof sponges[k]->state);
                filled[i] += (uint16_t)backend->keep_uniform_vartime(out, block, order);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (requests[i].constant_time) {
            compact((uint16_t *)requests[i].point, n + slack, slack);
        }
        backend->reduce_uniform(requests[i].point, n);
    }
}
