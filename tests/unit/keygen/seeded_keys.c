/* A seed gives one key, on every back end and whatever the work memory held. */
#include "fingerprint.h"
#include "harness.h"

#define GUARD_BYTES 4096

/* PQClean's keys, from list_keys: a seed for each way in which it drops a pair while solving. */
static const struct {
    tercel_scheme scheme;
    const char *seed;
    uint64_t fingerprint;
} reference_keys[] = {
    {TERCEL_FALCON_512, "0", 0xB67476FA057E7622},     /* the first solve succeeds */
    {TERCEL_FALCON_512, "281", 0x26F8EAC9C446C771},   /* after resultants with a common factor */
    {TERCEL_FALCON_512, "474", 0xAB92338A6AD7CD95},   /* after giving up at depth 6 */
    {TERCEL_FALCON_512, "157", 0xEEE9D05E1F2F3DBF},   /* after giving up at depth 7 */
    {TERCEL_FALCON_512, "2046", 0x653E6239E56B4666},  /* after an F or G beyond 127 */
    {TERCEL_FALCON_1024, "0", 0xC1E0BC7A26644440},    /* the first solve succeeds */
    {TERCEL_FALCON_1024, "26", 0xF2DAE252AFEA3E9E},   /* after resultants with a common factor */
    {TERCEL_FALCON_1024, "2661", 0xCDAF00DC0BDB5B44}, /* after giving up at depth 6 */
    {TERCEL_FALCON_1024, "30", 0xB429DF4572964D8B},   /* after giving up at depth 7 */
    {TERCEL_FALCON_1024, "25", 0x452663B45DE68004},   /* after giving up at depth 8 */
    {TERCEL_FALCON_1024, "585", 0x22DD5077F8430FE0},  /* after an F or G beyond 127 */
};

static _Alignas(TERCEL_ALIGNMENT) int8_t memory[GUARD_BYTES + MAX_WORK_BYTES + GUARD_BYTES];
static int8_t *const work = memory + GUARD_BYTES;

/* Runs in the least memory, which starts as noise, and checks that nothing around it changes. */
static uint64_t find_key(const tercel_backend *backend, tercel_scheme scheme, const char *seed,
                         basis_finder *find_basis) {
    const size_t len = TERCEL_KEYGEN_WORK_BYTES(scheme);
    for (size_t i = 0; i < sizeof memory; i++) {
        memory[i] = (int8_t)next_random();
    }
    const uint64_t before = fingerprint(memory, GUARD_BYTES);
    const uint64_t after = fingerprint(work + len, GUARD_BYTES);
    CHECK(find_basis(backend, tercel_params_of(scheme), (const uint8_t *)seed, strlen(seed), work));
    CHECK(fingerprint(memory, GUARD_BYTES) == before);
    CHECK(fingerprint(work + len, GUARD_BYTES) == after);
    return fingerprint(work, 3 * degree_of_scheme(scheme));
}

static void test_backend(const tercel_backend *backend) {
    for (size_t i = 0; i < COUNT_OF(reference_keys); i++) {
        CHECK(find_key(backend, reference_keys[i].scheme, reference_keys[i].seed,
                       tercel_find_seeded_basis) == reference_keys[i].fingerprint);
    }
    const tercel_scheme schemes[] = {TERCEL_FALCON_512, TERCEL_FALCON_1024, TERCEL_FN_DSA_PRE1_512,
                                     TERCEL_FN_DSA_PRE1_1024};
    for (size_t i = 0; i < COUNT_OF(schemes); i++) {
        CHECK(find_key(backend, schemes[i], "fresh", tercel_find_fresh_basis) ==
              find_key(usable_backend(0), schemes[i], "fresh", tercel_find_fresh_basis));
    }
    printf("keygen: seeded keys ok on %s\n", backend->name);
}

static void broken_keccak(uint64_t state[25]) { memset(state, 0, 25 * sizeof state[0]); }

/* A stream of zeros never gives an odd sum. Both loops must end. */
static void test_stuck_stream(const tercel_backend *backend) {
    tercel_backend broken = *backend;
    broken.keccak = broken_keccak;
    CHECK(!tercel_find_seeded_basis(&broken, tercel_params_of(TERCEL_FALCON_512), NULL, 0, work));
}

int main(void) {
    for (size_t index = 0; usable_backend(index) != NULL; index++) {
        test_backend(usable_backend(index));
    }
    test_stuck_stream(usable_backend(0));
    return 0;
}
