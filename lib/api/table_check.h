/* The self-test's check of the constant tables. */
#ifndef TERCEL_API_TABLE_CHECK_H
#define TERCEL_API_TABLE_CHECK_H

#include "arch/backend.h"

/* Whether every table of this build has its digest. Hashing them also tests Keccak. */
bool tercel_tables_are_whole(const tercel_backend *backend);

#endif
