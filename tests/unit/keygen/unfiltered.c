/* The library's fresh draw once more, without its early drops. */
#include "ntru/candidate.h"
#include "unfiltered.h"

#define ntru_no_fault(faults) ((void)(faults), true)
#define tercel_draw_fresh draw_unfiltered
#define tercel_start_fresh_source start_unfiltered
#include "ntru/fresh_draw.c" /* NOLINT(bugprone-suspicious-include) */
