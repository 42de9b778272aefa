/* The NTRU equation at degree 1. */
#ifndef TERCEL_NTRU_BEZOUT_H
#define TERCEL_NTRU_BEZOUT_H

#include "ntru/bigpoly.h"

/* For odd positive f and g below 2^bits, sets G = q u and F = q v, where u f - v g = 1 and
 * 0 <= u < g, wrapped to signed integers of that many bits. Returns false if gcd(f, g) is not 1;
 * nothing else shows in the timing. Takes five numbers of about that size from the arena. */
bool tercel_ntru_bezout(const bigpoly *F, const bigpoly *G, const bigpoly *f, const bigpoly *g,
                        size_t bits, tercel_arena arena);

#endif
