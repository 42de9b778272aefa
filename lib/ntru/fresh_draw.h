/* Drawing the candidates for a fresh key, from ChaCha20. A coefficient is a sign and 63 bits to
 * look up in a table of P(|x| > j) for j = 0, 1, ... */
#ifndef TERCEL_NTRU_FRESH_DRAW_H
#define TERCEL_NTRU_FRESH_DRAW_H

#include "ntru/draw.h"

#define FRESH_POOL 128

/* All of it is secret but `used`. */
typedef struct {
    const tercel_backend *backend;
    tercel_shake *stream;
    tercel_distribution table;
    unsigned logn;
    uint8_t key[CHACHA_KEY_BYTES];
    int8_t pool[FRESH_POOL]; /* draws for the last coefficients */
    size_t used;
} fresh_source;

void tercel_start_fresh_source(fresh_source *source, const tercel_backend *backend,
                               tercel_shake *stream, unsigned logn, tercel_distribution table);

/* Writes f and g, both with an odd sum, at the start of NTRU_WORK_BYTES of work. It returns false,
 * without finishing them, for most of the candidates that tercel_passes_tests would drop under this
 * limit, and for no other. */
bool tercel_draw_fresh(fresh_source *source, uint64_t orthogonal_limit, void *work);

#endif
