/* The baseline of the base sampler: the reference's method, a draw of three 24-bit limbs against
 * all eighteen entries. This file is compiled without auto-vectorisation. */
#include "scalar_sampler.h"

#include "scheme/sign.h"
#include "arch/tables.h"

static uint32_t limbs[18][3];

void prepare_scalar_sampler(void) {
    for (size_t i = 0; i < 18; i++) {
        const uint32_t *entry = tercel_rcdt_72[i];
        limbs[i][0] = entry[0] & 0xFFFFFF;
        limbs[i][1] = (entry[0] >> 24 | entry[1] << 7) & 0xFFFFFF;
        limbs[i][2] = entry[1] >> 17 | entry[2] << 14;
    }
}

void scalar_sampler(uint8_t *out, const uint8_t *trials, size_t count) {
    for (size_t t = 0; t < count; t++, trials++) {
        const uint32_t low = load_le32(trials) & 0xFFFFFF,
                       middle = load_le32(trials + 3) & 0xFFFFFF;
        const uint32_t high = load_le32(trials + 6) & 0xFFFFFF, sign = trials[9] & 1;
        uint32_t z0 = 0;
        UNROLL
        for (size_t i = 0; i < 18; i++) {
            uint32_t borrow = (low - limbs[i][0]) >> 31;
            borrow = (middle - limbs[i][1] - borrow) >> 31;
            z0 += (high - limbs[i][2] - borrow) >> 31;
        }
        out[t] = (uint8_t)(z0 ^ (sign - 1));
    }
}
