/* What WP reads, as one unit, so that a contract can name a static function. */
#include "backends/portable_verify.c"
#include "hash/shake.c"

/*@ requires never_called: \false;
    assigns \nothing; */
size_t another_kernel(void);

/* WP cannot follow this call through `backend->`, so it becomes a comparison and a direct call. */
#define decompress_vartime(...) \
    decompress_vartime == decompress_vartime ? decompress_vartime(__VA_ARGS__) : another_kernel()
#include "scheme/signature.c"
