/* The functions that give way to their contracts elsewhere. Each gets any values, in an object that
 * is all that it may write. */
#include "backends/portable_verify.c"
#include "caller.h"
#include "hash/shake.c"

static tercel_shake *any_sponge(void) {
    tercel_shake *sponge = any_bytes(sizeof *sponge);
    sponge->position = (uint32_t)any_size(0, SHAKE_RATE);
    return sponge;
}

void hash(void) {
    keccak(any_bytes(200));
    next_block(&tercel_backend_portable, any_sponge());
    tercel_shake *const sponge = any_sponge();
    tercel_shake_permute(&tercel_backend_portable, &sponge, 1);
    tercel_transfer transfer = {.len = any_size(0, SIZE_MAX)};
    transfer_blocks(NULL, (tercel_transfer *[]){&transfer}, 1);
    store_le64(any_bytes(8), load_le64(any_bytes(8)));
    Frama_C_show_each_returned();
}

#ifdef TRANSFORM
void transform(void) {
    TRANSFORM(any_bytes(sizeof(int16_t) << LOGN), LOGN);
    Frama_C_show_each_returned();
}
#endif
