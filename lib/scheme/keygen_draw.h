/* Drawing a candidate: f and g, 2^logn int8 each, both with an odd sum. They go at the start of
 * work, and the next DRAW_SCRATCH_BYTES are scratch. False (never in practice) means try again. */
#ifndef TERCEL_SCHEME_KEYGEN_DRAW_H
#define TERCEL_SCHEME_KEYGEN_DRAW_H

#include "math/backend.h"
#include "math/shake.h"

#define DRAW_SCRATCH_BYTES 4096

/* Falcon, reading the stream exactly as the reference does: 32 KiB a candidate. */
bool tercel_draw_like_reference(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                                void *work);

/* The same distribution, or FN-DSA's, from 8 bytes of ChaCha20 a coefficient. The stream keys it.
 */
bool tercel_draw_fresh(const tercel_backend *backend, tercel_shake *stream, unsigned logn,
                       bool fn_dsa, void *work);

#endif
