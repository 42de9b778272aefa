// The block for cosim.py, as a device of the emulated Cortex-M4, and as the bus of a driver that is
// compiled for this machine.
#include "block.h"
#include "driver/registers.h"
#include "runner/chip.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace {

struct Attachment {
    Block block;
    m4_device device{};
    uint64_t chip_start = 0; // the block's cycle when the chip's clock read 0
    uint64_t last_poll = 0, host_waiting = 0;
    bool unplugged = false;
    uint32_t stuck_status = 0; // bits of STATUS that read 1 from the next command on
    bool stuck = false;
    uint64_t transfers = 0, kinds_of_transfer = 0;
};

Attachment *current;

bool advance(void *state, uint64_t cycle) {
    Attachment &attachment = *static_cast<Attachment *>(state);
    while (attachment.block.cycle() < attachment.chip_start + cycle) {
        attachment.block.tick();
    }
    return attachment.block.interrupt();
}

// Two reads of STATUS with no write between them, and too close for any generator to have run,
// are a turn of a polling loop.
void count_waiting(Attachment &attachment, const m4_transfer &access, uint32_t wait_states) {
    const uint64_t longest_turn = 100, now = attachment.block.cycle();
    attachment.host_waiting += wait_states;
    if (access.write) {
        attachment.last_poll = 0;
    } else if (access.address == TERCEL_HW_STATUS) {
        const uint64_t since = now - attachment.last_poll;
        attachment.host_waiting += since <= longest_turn ? since : 0;
        attachment.last_poll = now;
    }
}

// A kind is a register and a direction, and for STATUS the value too. Each sets a few bits.
void count_transfer(Attachment &attachment, const m4_transfer &access, uint32_t data) {
    const uint32_t status = access.address == TERCEL_HW_STATUS ? data : 0;
    const uint64_t kind = status << 10 | std::min(access.address, 0x100U) << 1 | access.write;
    const uint64_t hash = (kind + 1) * 0x9E3779B97F4A7C15U;
    attachment.kinds_of_transfer |= 1ULL << (hash >> 58) | 1ULL << (hash >> 52 & 63);
    attachment.transfers++;
}

void transfer(void *state, m4_transfer *access) {
    Attachment &attachment = *static_cast<Attachment *>(state);
    const Block::Reply reply =
        attachment.block.transfer(access->address, access->bytes, access->write, access->data);
    count_waiting(attachment, *access, reply.wait_states);
    count_transfer(attachment, *access, reply.data);
    access->data = attachment.unplugged ? 0 : reply.data;
    attachment.stuck |= attachment.stuck_status != 0 && access->address == TERCEL_HW_FUNCTION;
    if (attachment.stuck && access->address == TERCEL_HW_STATUS) {
        access->data |= attachment.stuck_status;
    }
    access->wait_states = reply.wait_states;
    access->error = reply.error;
}

uint32_t word_transfer(uint32_t offset, bool write, uint32_t data) {
    m4_transfer access = {offset, 4, write, data, 0, false};
    transfer(current, &access);
    if (access.error) {
        std::fprintf(stderr, "bus error at offset 0x%x\n", offset);
        std::abort();
    }
    return access.data;
}

} // namespace

extern "C" {

// There is one block at a time. This replaces it with one that has just been reset.
void block_power_up() {
    delete current;
    current = new Attachment;
}

const m4_device *block_as_device() {
    current->chip_start = current->block.cycle();
    current->device = {M4_DEVICE_BASE, TERCEL_HW_BUS_BYTES, current, advance, transfer};
    return &current->device;
}

void block_force_outcomes(const uint8_t *outcomes, size_t count) {
    current->block.force_outcomes({outcomes, outcomes + count});
}

void block_stick_status(uint32_t bits) {
    current->stuck_status = bits;
    current->stuck = false;
}

uint64_t block_forced_outcomes_used() { return current->block.forced_outcomes_used(); }
uint64_t block_trace() { return current->block.trace(); }
uint64_t block_cycle() { return current->block.cycle(); }
void block_plant_leak() { current->block.plant_leak(); }
void block_unplug() { current->unplugged = true; }
uint64_t block_working_cycles() { return current->block.working_cycles(); }
uint64_t block_host_waiting_cycles() { return current->host_waiting; }
uint64_t block_cycles_of(unsigned activity) { return current->block.cycles_of(activity); }
uint64_t block_peek(uint32_t word) { return current->block.peek(word); }

// Running totals, and then the kinds of transfer since the last call. See Seen in cosim.py.
void block_take_counts(uint64_t counts[5]) {
    counts[0] = current->block.cycle();
    counts[1] = current->block.working_cycles();
    counts[2] = current->transfers;
    counts[3] = current->block.tied_trials();
    counts[4] = std::exchange(current->kinds_of_transfer, 0);
}

size_t block_snapshot(uint8_t *out, size_t capacity) {
    const std::vector<uint8_t> state = current->block.snapshot();
    std::copy_n(state.begin(), std::min(capacity, state.size()), out);
    return state.size();
}

uint32_t tercel_hw_read(uint32_t offset) { return word_transfer(offset, false, 0); }
void tercel_hw_write(uint32_t offset, uint32_t value) { word_transfer(offset, true, value); }

// Polls until the block is idle or waits for the host, and returns STATUS.
uint32_t block_settle() {
    for (;;) {
        const uint32_t status = tercel_hw_read(TERCEL_HW_STATUS);
        if (!(status & TERCEL_HW_STATUS_BUSY) || (status & TERCEL_HW_STATUS_DRY)) {
            return status;
        }
    }
}
}
