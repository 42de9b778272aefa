#ifndef TESTS_KEYGEN_UNFILTERED_H
#define TESTS_KEYGEN_UNFILTERED_H

#include "ntru/fresh_draw.h"

/* As tercel_draw_fresh, but it finishes every candidate. */
bool draw_unfiltered(fresh_source *source, uint64_t orthogonal_limit, void *work);

#endif
