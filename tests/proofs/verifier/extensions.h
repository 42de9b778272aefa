/* Included before every source: the compiler's extensions, as Frama-C is to read them. */
#ifndef PROOFS_VERIFIER_EXTENSIONS_H
#define PROOFS_VERIFIER_EXTENSIONS_H

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

/* Frama-C pads an aligned member after its end too, so an empty member takes the alignment. The
 * library's static assertions then check that it lays the keys out as a compiler does. */
#define PASTE(prefix, line) prefix##line
#define NUMBERED(prefix, line) PASTE(prefix, line)
#define _Alignas(bytes) char NUMBERED(alignment_, __LINE__)[0] __attribute__((aligned(bytes)));
#define _Static_assert(condition, text) extern char static_assertion[(condition) ? 1 : -1]

#undef __SIZEOF_INT128__ /* which Frama-C lacks, and verification does not use */

#define __builtin_trap trapped
#define __builtin_memcpy memcpy
#define __builtin_bswap64 any_swap
#define __builtin_clzll any_bit_count
#define __builtin_ctzll any_bit_count

/*@ requires never_called: \false;
    assigns \nothing; */
void trapped(void);

/* Eva follows one thread. */
#undef atomic_load_explicit
#undef atomic_store_explicit
#define atomic_load_explicit(object, order) (*(object))
#define atomic_store_explicit(object, value, order) (*(object) = (value))

/*@ assigns \result \from x; */
uint64_t any_swap(uint64_t x);

/*@ requires nonzero: x != 0;
    assigns \result \from x;
    ensures 0 <= \result <= 63; */
int any_bit_count(uint64_t x);

#endif
