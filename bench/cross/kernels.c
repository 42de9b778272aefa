/* Runs single kernels of the back end in TERCEL_BACKEND, each in a traced region. */
#include <tercel/tercel.h>

#include "api/dispatch.h"
#include "scheme/sign.h"
#include "ntru/kernels.h"
#include "region.h"

#define TRACE(operations, name, call) REGION(START_TRACING, operations, name, call)

/* No kernel's path depends on its values, so zeros do. */
static _Alignas(64) f64 floats[1024];
static _Alignas(64) int16_t residues[1024];
static _Alignas(64) uint8_t bytes[2 * CHACHA_BUFFER_BYTES];
static uint8_t key[CHACHA_KEY_BYTES];
static uint8_t samples[CHACHA_BUFFER_BYTES];
static uint64_t lanes[4][25];

/* Code whose count is known, for run.py to check the counter against. */
static void calibrate(void) {
    REGION(START_COUNTING, 1, "0", __asm__ volatile(""));
    REGION(START_COUNTING, 1, "7", __asm__ volatile(".rept 7\n nop\n .endr"));
#ifdef __riscv
    if (strcmp(tercel_backend_current(), "rvv") == 0) {
        REGION(START_COUNTING, 1, "33",
               __asm__ volatile(".option push\n .option arch, +v\n"
                                "vsetivli zero, 8, e16, m2, ta, ma\n" /* 1 */
                                "vadd.vv v0, v2, v4\n"                /* 2 */
                                "vwadd.vv v8, v2, v4\n"               /* 4 */
                                "vnsrl.wi v0, v8, 1\n"                /* 4 */
                                "vle64.v v8, (sp)\n"                  /* 8 */
                                "vlseg3e16.v v8, (sp)\n"              /* 6 */
                                "vle8.v v8, (sp)\n"                   /* 1 */
                                "vmv4r.v v8, v12\n"                   /* 4 */
                                "vl2r.v v8, (sp)\n"                   /* 2 */
                                "vmand.mm v0, v1, v2\n"               /* 1 */
                                ".option pop"));
    }
#endif
}

int main(void) {
    REQUIRE(tercel_backend_select(getenv("TERCEL_BACKEND")) == TERCEL_OK);
    const tercel_backend *backend = tercel_backend_in_use();
    const tercel_key_kernels *keys = key_kernels_of(backend);
    const tercel_engine *engine = tercel_engines_list[backend->index]->reference;
    const ntru_kernels *floating = ntru_kernels_of(backend);
    uint64_t *const states[] = {lanes[0], lanes[1], lanes[2], lanes[3]};
    const int ways = (int)backend->keccak_ways;
    REQUIRE(ways <= (int)COUNT_OF(states));

    calibrate();
    TRACE(CHACHA_BUFFER_BYTES, "base-sampler",
          engine->probe_base_sampler(samples, bytes, CHACHA_BUFFER_BYTES, false));
    TRACE(1, "fft-512", floating->fft(floats, 9));
    TRACE(1, "fft-1024", floating->fft(floats, 10));
    TRACE(1, "ifft-512", floating->inverse_fft(floats, 9));
    TRACE(1, "ifft-1024", floating->inverse_fft(floats, 10));
    TRACE(1, "ntt-512", backend->ntt(residues, 9));
    TRACE(1, "intt-512", backend->inverse_ntt(residues, 9));
    TRACE(8 * (int)keys->chacha_buffers, "chacha-block", keys->chacha(bytes, key));
    TRACE(1, "keccak", backend->keccak(lanes[0]));
    TRACE(ways, "keccak-batched", backend->keccak_many(states, (size_t)ways));
    return 0;
}
