/* The portable back end: plain C, one lane, native doubles. */
#ifndef TERCEL_ARCH_PORTABLE_PORTABLE_H
#define TERCEL_ARCH_PORTABLE_PORTABLE_H

#include "arch/available.h"

#ifdef TERCEL_HAVE_PORTABLE

#include "arch/contract.h"

#endif

#endif
