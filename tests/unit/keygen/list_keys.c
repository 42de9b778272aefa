/* list_keys LOGN COUNT: a line for each of the seeds "0", "1", ..., with a fingerprint of its key.
 * It is linked once with Tercel and once with PQClean, and the lists must be equal. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "fingerprint.h"
#include "list_keys.h"

int main(int argc, char **argv) {
    const unsigned logn = argc == 3 ? (unsigned)strtoul(argv[1], NULL, 10) : 0;
    if (logn != 9 && logn != 10) {
        (void)fputs("usage: list_keys 9|10 COUNT\n", stderr);
        return 2;
    }
    const unsigned long count = strtoul(argv[2], NULL, 10);
    for (unsigned long i = 0; i < count; i++) {
        char seed[24];
        const size_t seed_len = (size_t)snprintf(seed, sizeof seed, "%lu", i);
        const int8_t *basis = basis_from_seed(logn, (const uint8_t *)seed, seed_len);
        printf("%s %016" PRIx64 "\n", seed, fingerprint(basis, (size_t)3 << logn));
    }
    return fflush(stdout) == 0 ? 0 : 1;
}
