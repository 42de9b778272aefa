/* Deterministic signing. A fault can leave a signature valid, and that would be a second signature
 * on its point. So each signer has a *twin*, which shares nothing with it but the key and the
 * message, and the two must agree. */
#include "scheme/sign.h"

#ifndef TERCEL_NO_SIGN

#include "scheme/private_key.h"

/* The message fixes both the point and the generator. Were its memory to change between two
 * readings, one point would get two signatures; so each twin reads a piece once, into a copy. */
NEVER_INLINE void tercel_update_twins(const tercel_backend *backend, tercel_signer *signer,
                                      tercel_signer *twin, const uint8_t *data, size_t len) {
    tercel_signer *const twins[2] = {signer, twin};
    uint8_t copies[2][2 * SHAKE_RATE];
    for (size_t done = 0, piece; done < len; done += piece) {
        tercel_transfer transfers[4];
        piece = min_size(len - done, sizeof *copies);
        for (size_t k = 0; k < 2; k++) {
            memcpy(copies[k], data + done, piece);
            freeze(copies[k]);
            transfers[2 * k] = extend_message(&twins[k]->message, copies[k], piece);
            transfers[2 * k + 1] = absorbing(&twins[k]->secret, copies[k], piece);
            TERCEL_OBSERVE(TERCEL_EVENT_HASHING, copies[k], piece);
            OBSERVE_SIGNER(TERCEL_EVENT_HASHING, twins[k]);
        }
        for (size_t i = 0; i < COUNT_OF(transfers); i += MAX_WAYS) {
            tercel_shake_transfer(backend, transfers + i, min_size(COUNT_OF(transfers), MAX_WAYS));
        }
    }
}

/* The frames above this file's, by which its test of the stack is shorter than the wipe. */
#define TWIN_STACK_MARGIN (MAX_WAYS > 1 ? 1536 : 384)

static void take_twins(tercel_signer *twins[], size_t count, tercel_arena *work) {
    for (size_t i = 0; i < count; i++) {
        twins[i] = arena_take(work, sizeof **twins);
    }
}

NEVER_INLINE void tercel_hash_twice(const tercel_backend *backend, tercel_signer *const signers[],
                                    const tercel_message_part messages[], size_t count,
                                    tercel_arena work) {
    tercel_signer *twins[MAX_WAYS] = {NULL};
    take_twins(twins, count, &work);
    for (size_t i = 0; i < count; i++) {
        memcpy(twins[i], signers[i], sizeof **twins);
    }
    tercel_start_signers(backend, signers, messages, count);
    tercel_start_signers(backend, twins, messages, count);
    for (size_t i = 0; i < count; i++) {
        tercel_update_twins(backend, signers[i], twins[i], messages[i].data, messages[i].len);
    }
}

/* Of the signature, or zero if there is none. */
static tercel_checksum signature_checksum(const tercel_sign_job *job) {
    const size_t len = job->result == TERCEL_OK ? job->signature.len : 0;
    memset(job->encoding + len, 0, SIGNATURE_SLACK);
    return checksum_of(job->encoding, ROUND_UP(len, 8));
}

/* Whether every bit of the memory takes both values. It is left zero. */
static bool memory_holds(const tercel_backend *backend, void *memory, size_t len) {
    const uint64_t words = len / 8;
    tercel_checksum sum = {0, 0};
    for (int value = 0xFF; value >= 0; value -= 0xFF) {
        memset(memory, value, len);
        TERCEL_OBSERVE(TERCEL_EVENT_MEMORY_TEST, memory, len);
        key_kernels_of(backend)->extend_checksum(&sum, memory, len);
    }
    return sum.words + words == 0 && sum.running + words * (3 * words + 1) / 2 == 0;
}

NEVER_INLINE static bool stack_holds(const tercel_backend *backend) {
    _Alignas(64) uint8_t below[(TERCEL_STACK_WIPE_BYTES - TWIN_STACK_MARGIN) / 64 * 64];
    return memory_holds(backend, below, sizeof below);
}

/* A stuck bit must not strike both alike. So no value has the same address in the two runs; and as
 * two small errors can still turn the same trial, the memory is tested between them. */
NEVER_INLINE uint8_t *tercel_finish_twice(const tercel_backend *backend, tercel_sign_job *jobs[],
                                          tercel_signer *const signers[], size_t count,
                                          tercel_arena work) {
    tercel_signer *twins[MAX_WAYS] = {NULL};
    tercel_checksum twin_sums[MAX_WAYS];
    take_twins(twins, count, &work);
    tercel_arena shifted = work;
    arena_take(&shifted, TWIN_SHIFT_BYTES);
    work.end -= TWIN_SHIFT_BYTES; /* so that both have as much, and take the same layout */

    uint8_t *end = tercel_sign_unchecked(backend, jobs, twins, count, shifted);
    for (size_t i = 0; i < count; i++) {
        twin_sums[i] = signature_checksum(jobs[i]);
    }
    const bool holds =
        memory_holds(backend, work.next, (size_t)(end - work.next)) && stack_holds(backend);
    tercel_sign_unchecked(backend, jobs, signers, count, work);
    for (size_t i = 0; i < count; i++) {
        /* The key that they share must still be whole afterwards. */
        if (jobs[i]->result == TERCEL_OK &&
            (!holds || !checksums_equal(signature_checksum(jobs[i]), twin_sums[i]) ||
             !tercel_key_is_whole(backend, &signers[i]->key))) {
            jobs[i]->result = TERCEL_ERR_FAULT;
        }
    }
    tercel_check_signatures(backend, jobs, count);
    return end;
}

#endif
