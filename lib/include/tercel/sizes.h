/* Compile-time sizes in bytes, each a function of a tercel_scheme. Include <tercel/tercel.h>.
 * Sizes of work memory and of prepared keys are multiples of TERCEL_ALIGNMENT, are the same on
 * every platform, and never grow in a later version. */
#ifndef TERCEL_SIZES_H
#define TERCEL_SIZES_H

/* A column of schemes.def becomes a set of scheme numbers, one bit each. The names from here to
 * TERCEL_BY_DEGREE serve the sizes below, and are no part of the interface. */
#define TERCEL_HAS(column, scheme) (((0ULL TERCEL_SCHEMES(column)) >> ((scheme) & 63) & 1) != 0)
#define TERCEL_DEGREE_512(c, number, n, r, logn, ...) | (0ULL + ((logn) == 9)) << (number)
#define TERCEL_KEY_HASH(c, number, n, r, l, key_hash, ...) | (0ULL + (key_hash)) << (number)
#define TERCEL_SPARE(c, number, n, r, l, k, spare, ...) | (0ULL + (spare)) << (number)

#define TERCEL_KEY_HASH_BYTES 64U
#define TERCEL_SPARE_BYTES 1664U
#define TERCEL_STREAM_BYTES 256U

#define TERCEL_BY_DEGREE(scheme, for_512, for_1024) \
    ((size_t)(TERCEL_HAS(TERCEL_DEGREE_512, scheme) ? (for_512) : (for_1024)))

#define TERCEL_PUBLIC_KEY_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 897, 1793)
#define TERCEL_PRIVATE_KEY_BYTES(scheme) \
    (TERCEL_BY_DEGREE(scheme, 1281, 2305) + \
     (TERCEL_HAS(TERCEL_KEY_HASH, scheme) ? TERCEL_KEY_HASH_BYTES : 0U))

/* Enough for a signature in any form. */
#define TERCEL_SIGNATURE_MAX_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 809, 1577)

#define TERCEL_PREPARED_PUBLIC_KEY_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 1152, 2176)
#define TERCEL_PREPARED_PRIVATE_KEY_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 52544, 112960)

#define TERCEL_KEYGEN_WORK_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 15360, 32768)

#define TERCEL_KEY_WORK_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 21504, 43008)

#define TERCEL_SIGN_WORK_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 81920, 163840)
#define TERCEL_SIGN_LOW_MEMORY_WORK_BYTES(scheme) \
    (TERCEL_BY_DEGREE(scheme, 35456, 69248) + \
     (TERCEL_HAS(TERCEL_SPARE, scheme) ? TERCEL_SPARE_BYTES : 0U))
#define TERCEL_SIGN_FIXED_POINT_WORK_BYTES(scheme) \
    (TERCEL_BY_DEGREE(scheme, 22144, 42624) + \
     (TERCEL_HAS(TERCEL_SPARE, scheme) ? TERCEL_SPARE_BYTES : 0U))
#define TERCEL_SIGN_SMALLEST_WORK_BYTES(scheme) \
    (TERCEL_BY_DEGREE(scheme, 13696, 25984) + \
     (TERCEL_HAS(TERCEL_SPARE, scheme) ? TERCEL_STREAM_BYTES : 0U))
#define TERCEL_SIGN_PREPARED_WORK_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 28672, 53248)
#define TERCEL_SIGN_BATCH_WORK_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 524288, 1048576)

#define TERCEL_VERIFY_WORK_BYTES(scheme) TERCEL_BY_DEGREE(scheme, 2496, 4672)
#define TERCEL_VERIFY_BATCH_WORK_BYTES(scheme) (8 * TERCEL_VERIFY_WORK_BYTES(scheme))

#define TERCEL_SELF_TEST_WORK_BYTES 40960

/* Enough for the self-test of a library built with TERCEL_NO_KEYGEN or TERCEL_NO_SIGN. */
#define TERCEL_VERIFIER_SELF_TEST_WORK_BYTES 2496

#endif
