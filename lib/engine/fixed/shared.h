/* What the key checks need of this engine in a build without binary64. It is compiled with the
 * engine, whose kernels it shares. */
#ifndef TERCEL_ENGINE_FIXED_SHARED_H
#define TERCEL_ENGINE_FIXED_SHARED_H

#include "arch/contract.h"

#define FIXED_CHECK_BASIS OF_BACKEND(tercel_fixed_check_basis_)

/* As check_basis of arch/backend.h. */
bool FIXED_CHECK_BASIS(const tercel_basis *basis, unsigned logn, void *scratch);

#endif
