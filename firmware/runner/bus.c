/* Memory-mapped registers: the attached device's, and the few of the system that programs use. */
#include "state.h"

#define SYSTEM_BASE 0xE0000000U
#define SYSTEM_BYTES 0x10000U

enum { DWT_CYCCNT = 0x1004, NVIC_ISER0 = 0xE100, NVIC_ICER0 = 0xE180 };

static uint64_t read_system(uc_engine *engine, uint64_t offset, unsigned size, void *opaque) {
    (void)engine, (void)size;
    const m4_chip *chip = opaque;
    if (offset == DWT_CYCCNT) {
        return (uint32_t)chip->clock;
    }
    return (offset == NVIC_ISER0 || offset == NVIC_ICER0) && chip->interrupt_enabled;
}

/* Other registers, such as those that switch the cycle counter on, ignore writes. */
static void write_system(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                         void *opaque) {
    (void)engine, (void)size;
    m4_chip *chip = opaque;
    if ((value & 1) && (offset == NVIC_ISER0 || offset == NVIC_ICER0)) {
        chip->interrupt_enabled = offset == NVIC_ISER0 && chip->device.advance != NULL;
    }
}

bool m4_map_system_registers(m4_chip *chip) {
    return !uc_mmio_map(chip->engine, SYSTEM_BASE, SYSTEM_BYTES, read_system, chip, write_system,
                        chip);
}

/* The transfers of one instruction follow each other from its first cycle. */
static uint32_t access_device(m4_chip *chip, m4_transfer transfer) {
    chip->device.advance(chip->device.state, chip->bus_cycle);
    chip->device.transfer(chip->device.state, &transfer);
    chip->bus_cycle += 1 + transfer.wait_states;
    chip->clock += transfer.wait_states;
    chip->counters.stall_cycles += transfer.wait_states;
    chip->previous->cycles += transfer.wait_states;
    if (transfer.error) {
        m4_fail(chip, "bus error at 0x%08x, before 0x%08x", chip->device.base + transfer.address,
                chip->next_address);
    }
    return transfer.data;
}

static uint64_t read_device(uc_engine *engine, uint64_t offset, unsigned size, void *opaque) {
    (void)engine;
    return access_device(opaque, (m4_transfer){.address = (uint32_t)offset, .bytes = size});
}

static void write_device(uc_engine *engine, uint64_t offset, unsigned size, uint64_t value,
                         void *opaque) {
    (void)engine;
    m4_transfer transfer = {(uint32_t)offset, size, true, (uint32_t)value, 0, false};
    access_device(opaque, transfer);
}

bool m4_attach(m4_chip *chip, const m4_device *device) {
    chip->stop = M4_RUNNING;
    if (chip->device.advance != NULL || device->advance == NULL || device->transfer == NULL) {
        return m4_fail(chip, "a chip takes one device, with both of its functions");
    }
    if (uc_mmio_map(chip->engine, device->base, device->bytes, read_device, chip, write_device,
                    chip)) {
        return m4_fail(chip, "the device's addresses are unaligned or taken");
    }
    chip->device = *device;
    return true;
}
