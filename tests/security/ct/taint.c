/* Marks secrets as uninitialised, so that Valgrind or MemorySanitizer reports any branch or
 * address that depends on them. */
#include "operations.h"

#ifdef CT_MSAN
#include <sanitizer/msan_interface.h>

void on_secret(void *data, size_t len) { __msan_poison(data, len); }
void on_declassify(void *data, size_t len) { __msan_unpoison(data, len); }
#else
#include <valgrind/memcheck.h>

void on_secret(void *data, size_t len) { (void)VALGRIND_MAKE_MEM_UNDEFINED(data, len); }
void on_declassify(void *data, size_t len) { (void)VALGRIND_MAKE_MEM_DEFINED(data, len); }
#endif

bool check_operation(void) {
    load_inputs(on_secret);
    return run_operation();
}
