#include "ring/hash_to_point.h"

#include "arch/offload.h"
#include "base/secret.h"

/* Appends a block's values, kept or not, up to `wanted`. */
static size_t take_all(int16_t *out, const uint64_t *block, size_t wanted, tercel_bit_order order) {
    const size_t count = min_size(wanted, SHAKE_RATE / 2);
    const uint64_t low_bytes = 0x00FF00FF00FF00FFU;
    for (size_t i = 0; i < count; i += 4) {
        uint64_t word = block[i / 4];
        word = order == MSB_FIRST ? (word & low_bytes) << 8 | (word >> 8 & low_bytes) : word;
        if (HOST_IS_LITTLE_ENDIAN && i + 4 <= count) {
            store_le64((uint8_t *)(out + i), word);
            continue;
        }
        for (size_t k = i; k < i + 4 && k < count; k++, word >>= 16) {
            out[k] = (int16_t)word;
        }
    }
    return count;
}

void tercel_hash_to_points(const tercel_backend *backend, size_t n, tercel_bit_order order,
                           const tercel_point_request requests[], size_t count) {
    /*@ eva: split requests->constant_time; */
    for (; count > 0 && OFFLOAD(hash_to_point(requests->point, requests->sponge->state, n, order));
         count--) {
        requests++;
    }
    const size_t slack = POINT_SLACK(n);
    uint16_t filled[MAX_WAYS] = {0};
    uint8_t unfinished[MAX_WAYS];
    tercel_shake *sponges[MAX_WAYS];
    /*@ eva: loop unroll 21 * requests->constant_time; */
    for (;;) {
        size_t active = 0;
        /*@ eva: dynamic_split active; */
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
            backend->compact_point(requests[i].point, n);
        }
        backend->reduce_uniform(requests[i].point, n);
    }
}
