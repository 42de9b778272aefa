/* Stops the build if the header no longer has the sizes that header.rs declares. */
#include <tercel/tercel.h>

_Static_assert(sizeof(tercel_sign_stream) == 80 * sizeof(uint64_t), "tercel_sign_stream");
_Static_assert(sizeof(tercel_verify_stream) == 40 * sizeof(uint64_t), "tercel_verify_stream");
_Static_assert(sizeof(tercel_private_key) == 4 * sizeof(void *), "tercel_private_key");
_Static_assert(sizeof(tercel_public_key) == 4 * sizeof(void *), "tercel_public_key");
_Static_assert(sizeof(tercel_options) == 8 + (3 * sizeof(void *)), "tercel_options");
_Static_assert(sizeof(tercel_sign_item) == 8 * sizeof(void *), "tercel_sign_item");
_Static_assert(sizeof(tercel_verify_item) == 7 * sizeof(void *), "tercel_verify_item");
_Static_assert(TERCEL_ALIGNMENT == 64, "TERCEL_ALIGNMENT");
_Static_assert(TERCEL_SELF_TEST_WORK_BYTES <= 40960, "TERCEL_SELF_TEST_WORK_BYTES");
