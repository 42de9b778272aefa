/* fn_dsa_keys N SEED COUNT FOLDER: writes the first COUNT keys that FN-DSA's stream gives for the
 * seed to files in the folder, each as f, g, F and G. */
#include "specification.h"

int main(int argc, char **argv) {
    if (argc != 5) {
        (void)fputs("usage: fn_dsa_keys N SEED COUNT FOLDER\n", stderr);
        return 2;
    }
    static _Alignas(TERCEL_ALIGNMENT) int8_t work[MAX_WORK_BYTES];
    const tercel_backend *backend = usable_backend(0);
    const tercel_scheme scheme =
        strcmp(argv[1], "512") == 0 ? TERCEL_FN_DSA_PRE1_512 : TERCEL_FN_DSA_PRE1_1024;
    const size_t n = degree_of_scheme(scheme);

    tercel_shake stream;
    tercel_shake_init(&stream);
    tercel_shake_absorb(backend, &stream, (const uint8_t *)argv[2], strlen(argv[2]));
    tercel_shake_pad(backend, &stream);
    for (unsigned long key = 0; key < strtoul(argv[3], NULL, 10); key++) {
        next_fn_dsa_key(backend, scheme, &stream, work);
        check_basis(work, work + 3 * n, n, true);

        char path[512];
        (void)snprintf(path, sizeof path, "%s/%zu-%s-%lu", argv[4], n, argv[2], key);
        FILE *file = fopen(path, "wb");
        CHECK(file != NULL && fwrite(work, 4, n, file) == n && fclose(file) == 0);
    }
    return 0;
}
