#include "arch/available.h"

#ifdef TERCEL_HAVE_M4
#include "arch/m4/m4.h"

#include "backends/verify_part.h"

#ifdef TERCEL_ACCELERATOR_ENGINE
#define NAME "m4-accelerated"
#else
#define NAME "m4"
#endif

const tercel_backend tercel_backend_m4 = {.name = NAME, VERIFY_KERNELS};
#endif
