#include "revision/falcon/falcon.h"

#ifndef TERCEL_NO_KEYGEN
const tercel_keygen_rules tercel_falcon_keygen = FALCON_KEYGEN_RULES;
#endif
