#include "driver/device.h"

#include "base/bytes.h"
#include "engine/binary64/tables.h"

bool tercel_hw_begin(void) {
    if (tercel_hw_read(TERCEL_HW_IDENTITY) != TERCEL_HW_IDENTITY_EXPECTED) {
        return false;
    }
    /* A sampler that an interrupted program left behind would wait for ever. */
    for (uint32_t status; (status = tercel_hw_read(TERCEL_HW_STATUS)) & TERCEL_HW_STATUS_BUSY;) {
        if (status & (TERCEL_HW_STATUS_DRY | TERCEL_HW_STATUS_TIE)) {
            tercel_hw_zeroize();
        }
    }
    tercel_hw_write(TERCEL_HW_ERROR, ~0U);
    tercel_hw_write(TERCEL_HW_CONTROL, TERCEL_HW_CONTROL_DISCARD_TRIALS);
    return true;
}

void tercel_hw_submit(const tercel_hw_command *command, unsigned logn, uint32_t options) {
    while (tercel_hw_read(TERCEL_HW_STATUS) & TERCEL_HW_STATUS_QUEUE_FULL) {
    }
    tercel_hw_write(TERCEL_HW_ADDRESS_AB, command->a | command->b << TERCEL_HW_ADDRESS_AB_B_SHIFT);
    tercel_hw_write(TERCEL_HW_ADDRESS_CD, command->c | command->d << TERCEL_HW_ADDRESS_CD_D_SHIFT);
    tercel_hw_write(TERCEL_HW_FUNCTION,
                    (uint32_t)command->function | options | logn << TERCEL_HW_FUNCTION_LOGN_SHIFT);
}

void tercel_hw_zeroize(void) { tercel_hw_write(TERCEL_HW_CONTROL, TERCEL_HW_CONTROL_ZEROIZE); }

void tercel_hw_put(uint32_t word, const void *data, size_t len) {
    uint32_t offset = TERCEL_HW_RAM_WINDOW + 8 * word;
    for (const uint8_t *in = data, *end = in + len; in != end; in += 8, offset += 8) {
        tercel_hw_write(offset, load_le32(in));
        tercel_hw_write(offset + 4, load_le32(in + 4));
    }
}

void tercel_hw_get(void *data, uint32_t word, size_t len) {
    uint32_t offset = TERCEL_HW_RAM_WINDOW + 8 * word;
    for (uint8_t *out = data, *end = out + len; out != end; out += 8, offset += 8) {
        store_le32(out, tercel_hw_read(offset));
        store_le32(out + 4, tercel_hw_read(offset + 4));
    }
}

static void put_cosine(uint32_t k, f64 value) {
    uint32_t offset = TERCEL_HW_RAM_WINDOW + 8 * (TERCEL_HW_COSINES_BASE + k);
    tercel_hw_write(offset, (uint32_t)value);
    tercel_hw_write(offset + 4, (uint32_t)(value >> 32));
}

void tercel_hw_put_cosines(unsigned logn) {
    put_cosine(256, tercel_fft_twiddles[0]);

    /* Entries t and t + 1, for even t = B + b, are the cosine and sine of pi k / 1024 with
     * k = rev_10(2B + b). Adding 2 to b is a reversed addition of 256 to k. */
    for (uint32_t blocks = 2; blocks <= (1U << logn) / 4; blocks *= 2) {
        uint32_t k = 256 / blocks;
        for (uint32_t t = blocks; t < 2 * blocks; t += 2) {
            put_cosine(k, tercel_fft_twiddles[t]);
            put_cosine(512 - k, tercel_fft_twiddles[t + 1]);
            for (uint32_t carry = 256; !((k ^= carry) & carry); carry /= 2) {
            }
        }
    }
}

#if defined(TERCEL_ACCELERATOR_BASE) && !defined(TERCEL_NO_SIGN)
#include "arch/m4/m4.h"

#include "driver/engine.h"

const tercel_engine tercel_accelerator_engine = {
    .expand_key = expand_key,
    .sample_lattice = sample_lattice,
    .sample_lattice_rebuilding = sample_lattice_rebuilding,
    .rebuilds_elsewhere = true,
};
#endif
