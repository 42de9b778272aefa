/* The driver's one C file: the device's functions, and then the library's steps that use them. */
#include "driver/device.h"

#include "base/bytes.h"

static tercel_hw_waiting settings;
static bool zeroizing_is_due;

void tercel_hw_set_waiting(const tercel_hw_waiting *waiting) {
    settings = waiting != NULL ? *waiting : (tercel_hw_waiting){0};
}

uint32_t tercel_hw_poll_limit(void) {
    return settings.polls != 0 ? settings.polls : TERCEL_HW_DEFAULT_POLLS;
}

bool tercel_hw_poll(uint32_t bits) {
    for (uint32_t polls = tercel_hw_poll_limit(); polls > 0; polls--) {
        if ((tercel_hw_read(TERCEL_HW_STATUS) & bits) == 0) {
            return true;
        }
    }
    return false;
}

/* DONE is never acknowledged, so once a command has been queued it is the opposite of BUSY. */
static bool sleep_while_busy(void) {
    for (uint32_t polls = tercel_hw_poll_limit(); polls > 0; polls--) {
        if ((tercel_hw_read(TERCEL_HW_STATUS) & TERCEL_HW_STATUS_BUSY) == 0) {
            return true;
        }
        tercel_hw_write(TERCEL_HW_IRQ_ENABLE, TERCEL_HW_IRQ_ENABLE_DONE);
        const bool in_time = settings.await_interrupt(settings.context);
        tercel_hw_silence();
        if (!in_time) {
            break;
        }
    }
    return false;
}

uint32_t tercel_hw_finish(void) {
    const bool idle = settings.await_interrupt != NULL ? sleep_while_busy()
                                                       : tercel_hw_poll(TERCEL_HW_STATUS_BUSY);
    return idle ? tercel_hw_read(TERCEL_HW_ERROR) : TERCEL_HW_TIMED_OUT;
}

unsigned tercel_hw_units(void) {
    if (tercel_hw_read(TERCEL_HW_IDENTITY) != TERCEL_HW_IDENTITY_EXPECTED) {
        return 0;
    }
    const uint32_t status = tercel_hw_read(TERCEL_HW_STATUS);
    return (status & TERCEL_HW_STATUS_HAS_FLOAT ? TERCEL_HW_FLOAT_UNIT : 0U) |
           (status & TERCEL_HW_STATUS_HAS_INTEGER ? TERCEL_HW_INTEGER_UNIT : 0U);
}

bool tercel_hw_begin(void) {
    if (tercel_hw_units() == 0) {
        return false;
    }
    /* A sampler that an interrupted program left behind would wait for ever. */
    uint32_t polls = tercel_hw_poll_limit();
    for (uint32_t status; (status = tercel_hw_read(TERCEL_HW_STATUS)) & TERCEL_HW_STATUS_BUSY;) {
        if (--polls == 0) {
            return false;
        }
        if (status & TERCEL_HW_STATUS_DRY) {
            tercel_hw_zeroize();
        }
    }
    tercel_hw_write(TERCEL_HW_ERROR, ~0U);
    tercel_hw_write(TERCEL_HW_CONTROL, TERCEL_HW_CONTROL_STOP_GENERATOR);
    return tercel_hw_poll(TERCEL_HW_STATUS_BUSY);
}

bool tercel_hw_submit(const tercel_hw_command *command, unsigned logn, uint32_t options) {
    if (!tercel_hw_poll(TERCEL_HW_STATUS_QUEUE_FULL)) {
        return false;
    }
    tercel_hw_write(TERCEL_HW_ADDRESS_AB, command->a | command->b << TERCEL_HW_ADDRESS_AB_B_SHIFT);
    tercel_hw_write(TERCEL_HW_ADDRESS_CD, command->c | command->d << TERCEL_HW_ADDRESS_CD_D_SHIFT);
    tercel_hw_write(TERCEL_HW_FUNCTION,
                    (uint32_t)command->function | options | logn << TERCEL_HW_FUNCTION_LOGN_SHIFT);
    return true;
}

void tercel_hw_zeroize(void) {
    tercel_hw_write(TERCEL_HW_CONTROL, TERCEL_HW_CONTROL_ZEROIZE);
    zeroizing_is_due = false;
}

void tercel_hw_zeroize_later(void) { zeroizing_is_due = true; }

/* Loads and stores go in runs, which a small core overlaps. */
enum { RUN_WORDS = 8, RUN_BYTES = 4 * RUN_WORDS };

#ifdef TERCEL_ACCELERATOR_BASE
#define read_near(offset, i) tercel_hw_at(offset)[i]
#define write_near(offset, i, value) (tercel_hw_at(offset)[i] = (value))
#else
#define read_near(offset, i) tercel_hw_read((offset) + 4 * (i))
#define write_near(offset, i, value) tercel_hw_write((offset) + 4 * (i), value)
#endif

static void copy_in(uint32_t offset, const uint8_t *in, size_t len) {
    for (; len >= RUN_BYTES; len -= RUN_BYTES, in += RUN_BYTES, offset += RUN_BYTES) {
        uint32_t words[RUN_WORDS];
        UNROLL
        for (size_t i = 0; i < RUN_WORDS; i++) {
            words[i] = load_le32(in + 4 * i);
        }
        UNROLL
        for (uint32_t i = 0; i < RUN_WORDS; i++) {
            write_near(offset, i, words[i]);
        }
    }
    for (; len > 0; len -= 4, in += 4, offset += 4) {
        tercel_hw_write(offset, load_le32(in));
    }
}

static void copy_out(uint8_t *out, uint32_t offset, size_t len) {
    for (; len >= RUN_BYTES; len -= RUN_BYTES, out += RUN_BYTES, offset += RUN_BYTES) {
        uint32_t words[RUN_WORDS];
        UNROLL
        for (uint32_t i = 0; i < RUN_WORDS; i++) {
            words[i] = read_near(offset, i);
        }
        UNROLL
        for (size_t i = 0; i < RUN_WORDS; i++) {
            store_le32(out + 4 * i, words[i]);
        }
    }
    for (; len > 0; len -= 4, out += 4, offset += 4) {
        store_le32(out, tercel_hw_read(offset));
    }
}

void tercel_hw_put(uint32_t word, const void *data, size_t len) {
    copy_in(TERCEL_HW_RAM_WINDOW + 8 * word, data, len);
}

void tercel_hw_get(void *data, uint32_t word, size_t len) {
    copy_out(data, TERCEL_HW_RAM_WINDOW + 8 * word, len);
}

void tercel_hw_put_sponge(const void *data, size_t len) {
    copy_in(TERCEL_HW_SPONGE_WINDOW, data, len);
}

void tercel_hw_get_sponge(void *data, size_t len) { copy_out(data, TERCEL_HW_SPONGE_WINDOW, len); }

#ifndef TERCEL_NO_SIGN
#include "engine/binary64/tables.h"

void tercel_hw_put_stream(const uint8_t *bytes, size_t len) {
    for (const uint8_t *end = bytes + len; bytes != end; bytes += 4) {
        tercel_hw_write(TERCEL_HW_STREAM, load_le32(bytes));
    }
}

static void put_cosine(uint32_t k, uint64_t value) {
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
#endif

#ifdef TERCEL_ACCELERATOR
_Static_assert(HOST_IS_LITTLE_ENDIAN, "arrays are copied to the block as they lie in memory");

#include "driver/offload.h"

#ifdef TERCEL_ACCELERATOR_ENGINE
#include "driver/engine.h"

const tercel_engine tercel_accelerator_engine = {
    .expanded_bytes = {SMALL_BYTES(512), SMALL_BYTES(1024)},
    .scratch_bytes = {DRIVER_SCRATCH_BYTES, DRIVER_SCRATCH_BYTES},
    .rebuilding_scratch_bytes = {DRIVER_SCRATCH_BYTES, DRIVER_SCRATCH_BYTES},
    .prefers_rebuilding = true,
    .expand_key = expand_key,
    .sample = sample_each,
    .sample_rebuilding = sample_rebuilding,
    .short_vector = tercel_short_vector,
};
#endif
#endif
