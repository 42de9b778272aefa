/* From a scheme's number to its revision. */
#ifndef TERCEL_SCHEME_PARAMS_H
#define TERCEL_SCHEME_PARAMS_H

#include "revision/revision.h"

/* Whether `scheme` is that constant of schemes.def, in a build that serves it. */
#ifdef TERCEL_ONLY_SCHEME
#define IS_SCHEME(scheme, constant) (TERCEL_ONLY_SCHEME == (constant) && (scheme) == (constant))
#else
#define IS_SCHEME(scheme, constant) ((scheme) == (constant))
#endif

/* NULL for a scheme that is unknown or not built in. */
const tercel_params *tercel_params_of(tercel_scheme scheme);

static inline uint32_t norm_bound_of(const tercel_params *params) {
    return params->revision->norm_bounds[params->logn - 9];
}

/* The longest signature of a form, or 0 if the scheme lacks it. */
static inline size_t form_size(const tercel_params *params, tercel_form form) {
    return form == TERCEL_FORM_COMPRESSED ? params->compressed_max
           : form == TERCEL_FORM_PADDED   ? params->padded_len
           : form == TERCEL_FORM_CT       ? params->ct_len
                                          : 0;
}

#endif
