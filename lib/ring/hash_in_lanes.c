#include "ring/hash_in_lanes.h"

#ifdef TERCEL_HAVE_FUSED_KERNELS

#include "arch/tables.h"
#include "base/bytes.h"
#include "base/secret.h"

_Static_assert(MAX_WAYS <= FUSED_WAYS, "a group fits the lanes");

/* The machine replaces a copy of the body, which has zeros up to wherever it may stop. */
static void stage_body(tercel_trace *trace) {
    memcpy(trace->states, trace->body, trace->len);
    memset(trace->states + trace->len, 0, hide32(TRACE_SLACK));
}

/* Points the tracer at the next bytes of up to TRACER_WAYS bodies. False if all are done. */
static bool advance_tracer(tercel_tracer *tracer, tercel_trace traces[], size_t count,
                           uint8_t *idle) {
    bool any = false;
    for (size_t way = 0; way < TRACER_WAYS; way++) {
        tracer->bytes[way] = idle;
        tracer->states[way] = 0;
        if (way < count && traces[way].traced < ROUND_UP(traces[way].len, DECODER_STEP)) {
            tercel_trace *trace = &traces[way];
            uint8_t *next = trace->states + trace->traced;
            tracer->bytes[way] = next;
            tracer->states[way] = trace->traced == 0 ? DECODER_FIRST_STATE : next[-1];
            trace->traced += TRACED_BYTES;
            any = true;
        }
    }
    return any;
}

static void hash_alone(const tercel_backend *backend, size_t n, tercel_bit_order order,
                       const tercel_point_request *request) {
    /* The caller's sponge is some 4 KiB up the stack, where its addresses would alias with those of
     * Keccak's own frame and cost 6%. */
    _Alignas(64) uint64_t state[25];
    COPY_FIXED(state, request->sponge->state, sizeof state);
    for (size_t filled = 0; filled < n;) {
        backend->keccak(state);
        /* Public: outside the ct form, it hashes a public nonce and message. */
        TERCEL_DECLASSIFY(state, sizeof state);
        filled += backend->keep_uniform_vartime(request->point + filled, state, order);
    }
}

static void hash_side_by_side(const tercel_backend *backend, size_t n, tercel_bit_order order,
                              const tercel_point_request requests[], tercel_trace traces[],
                              size_t count) {
    const tercel_fused_kernels *kernels = backend->fused;
    const bool traces_too = count > FUSED_WAYS / 2;
    tercel_lanes lanes;
    tercel_tracer tracer = {.transitions = decoder_transitions(order)};
    uint8_t idle[TRACED_BYTES];
    uint64_t *states[MAX_WAYS] = {NULL};
    uint16_t filled[MAX_WAYS] = {0};
    memset(idle, 0, hide32(sizeof idle));
    for (size_t i = 0; i < count; i++) {
        states[i] = requests[i].sponge->state;
        if (traces_too) {
            stage_body(&traces[i]);
        }
    }
    kernels->start_lanes(&lanes, states, count);
    for (size_t first = 0, unfinished = count; unfinished > 0;) {
        const bool tracing =
            traces_too && advance_tracer(&tracer, traces + first, count - first, idle);
        first = first + TRACER_WAYS < count ? first + TRACER_WAYS : 0;
        kernels->squeeze_lanes(&lanes, count, tracing ? &tracer : NULL);
        /* Public: outside the ct form, they hash public nonces and messages. */
        TERCEL_DECLASSIFY(lanes.blocks, count * sizeof lanes.blocks[0]);
        for (size_t i = 0; i < count; i++) {
            if (filled[i] < n) {
                filled[i] += (uint16_t)backend->keep_uniform_vartime(requests[i].point + filled[i],
                                                                     lanes.blocks[i], order);
                unfinished -= filled[i] >= n;
            }
        }
    }
}

void tercel_hash_in_lanes(const tercel_backend *backend, size_t n, tercel_bit_order order,
                          const tercel_point_request requests[], tercel_trace traces[],
                          size_t count) {
    if (count == 1) {
        hash_alone(backend, n, order, requests);
    } else if (count > 1) {
        hash_side_by_side(backend, n, order, requests, traces, count);
    }
}

#endif
