#include "scheme/params.h"

#ifdef TERCEL_ONLY_SCHEME
#define IS(wanted) (TERCEL_ONLY_SCHEME == (wanted) && scheme == (wanted))
#else
#define IS(wanted) (scheme == (wanted))
#endif

const tercel_params *tercel_params_of(tercel_scheme scheme) {
    return IS(TERCEL_FALCON_512)         ? &tercel_falcon_512
           : IS(TERCEL_FALCON_1024)      ? &tercel_falcon_1024
           : IS(TERCEL_FN_DSA_PRE1_512)  ? &tercel_fn_dsa_pre1_512
           : IS(TERCEL_FN_DSA_PRE1_1024) ? &tercel_fn_dsa_pre1_1024
           : IS(TERCEL_FALCON_DET_1024)  ? &tercel_falcon_det_1024
                                         : NULL;
}
