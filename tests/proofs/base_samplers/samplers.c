/* The base samplers of the back end with this MANIFEST, as the proofs call them. */
#include MANIFEST

#include "sampler/base_sampler_impl.h"

enum { POSITIONS = 64 };

typedef struct {
    uint8_t bytes[POSITIONS + 16], candidates[POSITIONS];
} sampler_buffer;

/* For the draw at the first byte. */
void exactly(sampler_buffer *b, unsigned wide_draw) {
    const uint32_t words[3] = {load_le32(b->bytes), load_le32(b->bytes + 4),
                               load_le32(b->bytes + 8)};
    b->candidates[0] = (uint8_t)exact_candidate(words, wide_draw);
}

#ifdef VECTOR_BYTES
void in_lanes(sampler_buffer *b, unsigned wide_draw) {
    candidates_at_every_byte(b->candidates, b->bytes, POSITIONS, wide_draw);
}
#endif

BACKEND_END

#ifndef TERCEL_HAVE_M4 /* which links them with its assembly */
#include "sampler/sampler_table.c"
#endif
