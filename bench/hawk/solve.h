/* The NTRU equation with q = 1. */
#ifndef HAWK_SOLVE_H
#define HAWK_SOLVE_H

#include "hawk.h"

/* For f and then g, both of odd sum, finds the reduced F of f G - g F = 1. Returns false if there
 * is none with F and G within +-127, or if the solver runs out of precision. */
bool hawk_solve(const hawk_parameters *set, int32_t *F, const int8_t *fg);

#endif
