#include "hash/shake.h"

#include "arch/offload.h"
#include "base/bytes.h"
#include "base/progress.h"
#include "base/secret.h"

/* Byte i of the state is byte i mod 8, from the least significant, of word i / 8. */
static uint8_t *state_byte(tercel_shake *sponge, size_t i) {
    return (uint8_t *)sponge->state + (HOST_IS_LITTLE_ENDIAN ? i : i ^ 7);
}

/*@ wp:
    requires IS_SPONGE(sponge) && sponge->position + len <= SHAKE_RATE && READABLE(in, len);
    assigns STATE(sponge); */
static void absorb_within_block(tercel_shake *sponge, const uint8_t *in, size_t len) {
    size_t at = sponge->position, end = at + len;
    if (HOST_IS_LITTLE_ENDIAN) {
        /*@ wp:
            loop invariant \at(sponge->position, Pre) <= at <= end;
            loop invariant in == \at(in, Pre) + (at - \at(sponge->position, Pre));
            loop assigns at, in, STATE(sponge); */
        for (; at + 8 <= end; at += 8, in += 8) {
            store_le64(state_byte(sponge, at), load_le64(state_byte(sponge, at)) ^ load_le64(in));
        }
    }
    /*@ wp:
        loop invariant \at(sponge->position, Pre) <= at <= end;
        loop invariant in == \at(in, Pre) + (at - \at(sponge->position, Pre));
        loop assigns at, in, STATE(sponge); */
    for (; at < end; at++) {
        *state_byte(sponge, at) ^= *in++;
    }
}

/*@ wp:
    requires never_called: \false;
    assigns \nothing; */
static void squeeze_within_block(tercel_shake *sponge, uint8_t *out, size_t len) {
    if (HOST_IS_LITTLE_ENDIAN) {
        /* For a length that it can bound, GCC copies with a slow string instruction. */
        memcpy(out, state_byte(sponge, sponge->position), hide32((uint32_t)len));
        return;
    }
    for (size_t i = 0; i < len; i++) {
        out[i] = *state_byte(sponge, sponge->position + i);
    }
}

/* Does as much of a transfer as the current block allows. True if some is left. Here and in
 * padding, a damaged position counts as the block's end, and so reaches no other memory. */
/*@ wp:
    requires IS_ABSORBING(transfer);
    assigns PROGRESS(transfer);
    ensures IS_ABSORBING(transfer); */
static bool transfer_within_block(tercel_transfer *transfer) {
    tercel_shake *sponge = transfer->sponge;
    size_t len = min_size(transfer->len, SHAKE_RATE - min_size(sponge->position, SHAKE_RATE));
    if (len > 0) {
        if (transfer->out != NULL) {
            squeeze_within_block(sponge, transfer->out, len);
            transfer->out += len;
        } else {
            absorb_within_block(sponge, transfer->in, len);
            transfer->in += len;
        }
        sponge->position += (uint32_t)len;
        transfer->len -= len;
    }
    return transfer->len > 0;
}

static void permute_alone(const tercel_backend *backend, uint64_t state[25]) {
    REPORT_PROGRESS();
    if (!OFFLOAD(keccak(state))) {
        backend->keccak(state);
    }
}

/*@ leaf:
    requires count == 1 && \valid_read(sponges) && IS_SPONGE(sponges[0]);
    assigns STATE(sponges[0]), sponges[0]->position;
    ensures sponges[0]->position == 0; */
void tercel_shake_permute(const tercel_backend *backend, tercel_shake *const sponges[],
                          size_t count) {
    uint64_t *states[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        states[i] = sponges[i]->state;
        sponges[i]->position = 0;
    }
    for (size_t done = 0, ways; done < count; done += ways) {
        ways = min_size(count - done, backend->keccak_ways);
        if (ways == 1) {
            permute_alone(backend, states[done]);
        } else {
            backend->keccak_many(states + done, ways);
        }
    }
}

/* Moves the whole blocks that all still have, if all absorb or all squeeze. False if there are
 * none. The states stay in registers meanwhile. */
/*@ leaf:
    requires count == 1 && \valid_read(waiting) && \valid_read(waiting[0]);
    assigns \nothing;
    ensures \result == 0; */
static bool transfer_blocks(const tercel_backend *backend, tercel_transfer *const waiting[],
                            size_t count) {
    const bool squeezes = waiting[0]->out != NULL;
    size_t blocks = SIZE_MAX;
    for (size_t i = 0; i < count && blocks > 0; i++) {
        blocks = (waiting[i]->out != NULL) != squeezes
                     ? 0
                     : min_size(blocks, waiting[i]->len / SHAKE_RATE);
    }
    if (blocks == 0 || count < 2 || count > backend->keccak_ways ||
        backend->transfer_many == NULL) {
        return false;
    }
    uint8_t *out[MAX_WAYS];
    const uint8_t *in[MAX_WAYS];
    uint64_t *states[MAX_WAYS];
    for (size_t i = 0; i < count; i++) {
        out[i] = waiting[i]->out;
        in[i] = waiting[i]->in;
        states[i] = waiting[i]->sponge->state;
        if (squeezes) {
            waiting[i]->out += blocks * SHAKE_RATE;
        } else {
            waiting[i]->in += blocks * SHAKE_RATE;
        }
        waiting[i]->len -= blocks * SHAKE_RATE;
    }
    backend->transfer_many(squeezes ? out : NULL, in, states, count, blocks);
    return true;
}

/*@ wp:
    requires count == 1 && IS_ABSORBING(transfers);
    assigns PROGRESS(transfers);
    ensures IS_ABSORBING(transfers); */
NEVER_INLINE void tercel_shake_transfer(const tercel_backend *backend, tercel_transfer transfers[],
                                        size_t count) {
    tercel_shake *full[MAX_WAYS];
    tercel_transfer *unfinished[MAX_WAYS];
    /*@ eva: loop unroll 3; */
    /*@ wp:
        loop invariant IS_ABSORBING(transfers);
        loop assigns PROGRESS(transfers), full[0], unfinished[0]; */
    for (;;) {
        size_t waiting = 0;
        /*@ eva: dynamic_split waiting; */
        /*@ wp:
            loop invariant waiting <= i <= 1 && IS_ABSORBING(transfers);
            loop invariant waiting == 1 ==> full[0] == transfers->sponge;
            loop invariant waiting == 1 ==> unfinished[0] == transfers;
            loop assigns i, waiting, PROGRESS(transfers), full[0], unfinished[0]; */
        for (size_t i = 0; i < count; i++) {
            if (transfer_within_block(&transfers[i])) {
                unfinished[waiting] = &transfers[i];
                full[waiting++] = transfers[i].sponge;
            }
        }
        if (waiting == 0) {
            return;
        }
        if (MAX_WAYS == 1 || !transfer_blocks(backend, unfinished, waiting)) {
            tercel_shake_permute(backend, full, waiting);
        }
    }
}

/*@ leaf:
    requires IS_SPONGE(sponge);
    assigns STATE(sponge), sponge->position;
    ensures sponge->position == 0; */
static void next_block(const tercel_backend *backend, tercel_shake *sponge) {
    permute_alone(backend, sponge->state);
    sponge->position = 0;
}

/*@ wp:
    requires IS_ABSORBING(transfer);
    assigns PROGRESS(transfer);
    ensures IS_ABSORBING(transfer); */
static void transfer_alone(const tercel_backend *backend, tercel_transfer *transfer) {
    /*@ wp:
        loop invariant IS_ABSORBING(transfer);
        loop assigns PROGRESS(transfer); */
    while (transfer_within_block(transfer)) {
        next_block(backend, transfer->sponge);
    }
}

/* The length is hidden for the same reason as in squeezing. */
void tercel_shake_init(tercel_shake *sponge) { memset(sponge, 0, hide32(sizeof *sponge)); }

/*@ requires IS_SPONGE(sponge) && READABLE(in, len);
    requires len == 0 || \initialized(in + (0 .. len - 1));
    assigns STATE(sponge), sponge->position \from \nothing;
    ensures sponge->position <= SHAKE_RATE; */
void tercel_shake_absorb(const tercel_backend *backend, tercel_shake *sponge, const uint8_t *in,
                         size_t len) {
    transfer_alone(backend, &(tercel_transfer){.sponge = sponge, .in = in, .len = len});
}

void tercel_shake_pad(const tercel_backend *backend, tercel_shake *sponge) {
    if (sponge->position >= SHAKE_RATE) {
        next_block(backend, sponge);
    }
    *state_byte(sponge, sponge->position) ^= 0x1F;
    *state_byte(sponge, SHAKE_RATE - 1) ^= 0x80;
    sponge->position = SHAKE_RATE;
}

void tercel_shake_squeeze(const tercel_backend *backend, tercel_shake *sponge, uint8_t *out,
                          size_t len) {
    transfer_alone(backend, &(tercel_transfer){.sponge = sponge, .out = out, .len = len});
}

void tercel_shake_restart(const tercel_backend *backend, tercel_shake *sponge, size_t len) {
    uint8_t output[64];
    tercel_shake_squeeze(backend, sponge, output, len);
    tercel_shake_init(sponge);
    tercel_shake_absorb(backend, sponge, output, len);
}

void tercel_shake_finish(const tercel_backend *backend, tercel_transfer squeezes[], size_t count) {
    for (size_t i = 0; i < count; i++) {
        tercel_shake_pad(backend, squeezes[i].sponge);
    }
    tercel_shake_transfer(backend, squeezes, count);
}

void tercel_shake_permute_array(const tercel_backend *backend, tercel_shake sponges[],
                                size_t count) {
    for (size_t done = 0, ways; done < count; done += ways) {
        tercel_shake *group[MAX_WAYS];
        ways = min_size(count - done, MAX_WAYS);
        for (size_t i = 0; i < ways; i++) {
            group[i] = &sponges[done + i];
        }
        tercel_shake_permute(backend, group, ways);
    }
}

void tercel_shake_condense(const tercel_backend *backend, tercel_shake *const sponges[],
                           size_t count, size_t len) {
    for (size_t i = 0; i < count; i++) {
        tercel_shake_pad(backend, sponges[i]);
    }
    tercel_shake_permute(backend, sponges, count);
    for (size_t i = 0; i < count; i++) {
        tercel_shake_restart(backend, sponges[i], len);
    }
}
