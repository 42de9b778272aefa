/* Running code: the count of each instruction, sleep, interrupts and skipped instructions. */
#include "state.h"

#include <string.h>

/* Calls and interrupt handlers return to the last halfwords of flash. */
#define RETURN_ADDRESS (M4_FLASH_BYTES - 4)

enum { INTERRUPT_ENTRY_CYCLES = 12, INTERRUPT_EXIT_CYCLES = 10, INTERRUPT_VECTOR = 16 };
enum { EXCEPTION_BREAKPOINT = 7, SYS_WRITE0 = 0x04, SYS_EXIT_EXTENDED = 0x20 };
enum { SP = 13, LR = 14, PC = 15 };

/* Stands for the predecessor of a branch target: nothing is folded or pipelined across a branch. */
static m4_site after_branch = {.op = {.bytes = 4}};

static int register_id(unsigned reg) {
    static const int special[] = {UC_ARM_REG_SP, UC_ARM_REG_LR, UC_ARM_REG_PC};
    return reg < SP ? UC_ARM_REG_R0 + (int)reg : special[reg - SP];
}

static uint32_t get(const m4_chip *chip, unsigned reg) {
    uint32_t value = 0;
    uc_reg_read(chip->engine, register_id(reg), &value);
    return value;
}

static void set(m4_chip *chip, unsigned reg, uint32_t value) {
    uc_reg_write(chip->engine, register_id(reg), &value);
}

static void halt(m4_chip *chip, m4_stop why) {
    chip->stop = why;
    uc_emu_stop(chip->engine);
}

static m4_site *site_at(m4_chip *chip, uint32_t address) {
    m4_site *site = &chip->sites[address / 2];
    if (site->op.bytes == 0) {
        uint16_t code[2];
        memcpy(code, chip->flash + address, sizeof code);
        site->op = m4_decode(code[0], code[1]);
    }
    return site;
}

static void observe(m4_chip *chip, uint32_t value) {
    uint64_t mixed = (chip->counters.trace ^ value) * 0x9E3779B97F4A7C15U;
    chip->counters.trace = (mixed ^ mixed >> 29) + 1;
}

static void record(m4_chip *chip, uint32_t address) {
    if (chip->counters.instructions < chip->address_capacity) {
        chip->addresses[chip->counters.instructions] = address;
    }
}

static void retire(m4_chip *chip, m4_site *site, uint32_t address, unsigned cycles) {
    chip->counters.instructions++;
    chip->clock += cycles;
    site->cycles += cycles;
    site->visits++;
    chip->previous = site;
    chip->next_address = address + site->op.bytes;
}

/* Accounts for what lies between the last instruction and `address`: a taken branch, or
 * instructions whose IT condition failed, which take a cycle and which Unicorn does not report. */
static void arrive(m4_chip *chip, const m4_site *site, uint32_t address) {
    if (chip->previous != NULL && chip->previous->op.refill == 0) {
        while (chip->next_address < address &&
               chip->counters.instructions < chip->conditional_until) {
            record(chip, chip->next_address);
            retire(chip, site_at(chip, chip->next_address), chip->next_address, 1);
        }
        return;
    }
    if (chip->previous != NULL) {
        unsigned refill = m4_refill_cycles(&chip->previous->op, &site->op, address);
        chip->clock += refill;
        chip->previous->cycles += refill;
    }
    chip->previous = &after_branch;
    chip->next_address = address;
    if (chip->tracing) {
        observe(chip, address);
    }
}

static bool may_be_unaligned(const m4_instruction *op) {
    return op->width >= 2 && op->base != SP && op->base != PC;
}

/* The cycles that depend on registers: those of an unaligned access. */
static unsigned inspect_operands(m4_chip *chip, const m4_instruction *op, uint32_t address) {
    if (!chip->tracing && !may_be_unaligned(op)) {
        return 0;
    }
    uint32_t base = op->base == PC ? 0 : get(chip, op->base);
    uint32_t index = op->index == M4_NO_REGISTER ? 0 : get(chip, op->index);
    if (chip->tracing) {
        observe(chip, address);
        observe(chip, base);
        observe(chip, index);
    }
    return m4_unaligned_cycles(op->width, base + (index << op->index_shift) + op->offset);
}

static bool interrupt_is_due(m4_chip *chip) {
    if (!chip->interrupt_enabled || chip->in_handler ||
        !chip->device.advance(chip->device.state, chip->clock)) {
        return false;
    }
    uint32_t masked = 0;
    uc_reg_read(chip->engine, UC_ARM_REG_PRIMASK, &masked);
    return !masked;
}

/* Unicorn cannot stop inside an IT block, so every reason to stop is found outside one. */
static bool stops_before(m4_chip *chip, const m4_instruction *op, uint32_t address) {
    uint64_t index = chip->counters.instructions;
    if (index < chip->conditional_until) {
        return false;
    }
    if (address == RETURN_ADDRESS) {
        halt(chip, M4_RETURNED);
    } else if (chip->clock > chip->deadline) {
        m4_fail(chip, "over the cycle limit at 0x%08x", address);
    } else if (chip->skipped_address ? index > chip->skip_index
                                     : chip->skip_index - index <= op->conditions) {
        halt(chip, M4_SKIPPING);
    } else if (interrupt_is_due(chip)) {
        halt(chip, M4_INTERRUPTED);
    }
    return chip->stop != M4_RUNNING;
}

/* Near enough to be reached without a branch, or not yet undone. */
static bool skip_is_near(const m4_chip *chip) {
    return chip->skipped_address != 0 ||
           chip->skip_index - chip->counters.instructions < chip->flash_used / 2;
}

static __attribute__((noinline)) void step(m4_chip *chip, uint32_t address) {
    if (address > RETURN_ADDRESS) {
        m4_fail(chip, "running outside flash, at 0x%08x", address);
        return;
    }
    m4_site *site = site_at(chip, address);
    const m4_instruction *op = &site->op;
    if (address != chip->next_address) {
        arrive(chip, site, address);
    }
    if (stops_before(chip, op, address)) {
        chip->watched = true;
        return;
    }
    unsigned cycles = m4_cycles_in_sequence(&chip->previous->op, op);
    if (chip->previous != &after_branch && op->kind != M4_IF_THEN && op->kind != M4_SLEEP &&
        !may_be_unaligned(op)) {
        site->routine_cycles = (uint8_t)cycles;
    }
    if (op->base != M4_NO_REGISTER) {
        chip->bus_cycle = chip->clock;
        cycles += inspect_operands(chip, op, address);
    }
    record(chip, address);
    retire(chip, site, address, cycles);
    if (op->kind == M4_IF_THEN) {
        chip->conditional_until = chip->counters.instructions + op->conditions;
    } else if (op->kind == M4_SLEEP) {
        chip->stop = M4_ASLEEP; /* Unicorn stops by itself after a WFI */
    }
    chip->watched = chip->tracing || chip->addresses != NULL || chip->device.advance != NULL ||
                    skip_is_near(chip);
}

/* Most instructions follow their neighbour, at a cost that is known from an earlier visit. Every
 * loop has a branch and so comes through step(), which sees to all else. */
static void on_instruction(uc_engine *engine, uint64_t pc, uint32_t size, void *opaque) {
    (void)engine, (void)size;
    m4_chip *chip = opaque;
    uint32_t address = (uint32_t)pc;
    m4_site *site = &chip->sites[address % M4_FLASH_BYTES / 2];
    if (address == chip->next_address && !chip->watched && site->routine_cycles != 0) {
        retire(chip, site, address, site->routine_cycles);
    } else {
        step(chip, address);
    }
}

static void on_exception(uc_engine *engine, uint32_t number, void *opaque) {
    (void)engine;
    m4_chip *chip = opaque;
    uint32_t operation = get(chip, 0), argument = get(chip, 1);
    if (number == EXCEPTION_BREAKPOINT && operation == SYS_WRITE0) {
        for (char c; m4_read(chip, argument, &c, 1) && c != 0; argument++) {
            putchar(c);
        }
        set(chip, PC, chip->next_address | 1);
    } else if (number == EXCEPTION_BREAKPOINT && operation == SYS_EXIT_EXTENDED) {
        if (m4_read(chip, argument + 4, &chip->exit_status, 4)) {
            halt(chip, M4_EXITED);
        }
    } else {
        m4_fail(chip, "processor exception %u at 0x%08x", number, get(chip, PC));
    }
}

bool m4_install_hooks(m4_chip *chip) {
    uc_hook hook;
    return !uc_hook_add(chip->engine, &hook, UC_HOOK_CODE, (void *)on_instruction, chip, 1, 0) &&
           !uc_hook_add(chip->engine, &hook, UC_HOOK_INTR, (void *)on_exception, chip, 1, 0);
}

/* Puts a NOP in the place of the instruction to skip or, once it has run, takes it out. */
static void toggle_skip(m4_chip *chip) {
    static const uint8_t narrow_nop[] = {0x00, 0xBF}, wide_nop[] = {0xAF, 0xF3, 0x00, 0x80};
    if (chip->skipped_address) {
        m4_write(chip, chip->skipped_address, chip->skipped_code, sizeof chip->skipped_code);
        chip->skipped_address = 0;
        chip->skip_index = M4_NEVER;
        return;
    }
    uint32_t address = chip->next_address;
    for (uint64_t i = chip->counters.instructions; i < chip->skip_index; i++) {
        address += site_at(chip, address)->op.bytes;
    }
    unsigned bytes = site_at(chip, address)->op.bytes;
    m4_read(chip, address, chip->skipped_code, sizeof chip->skipped_code);
    m4_write(chip, address, bytes == 2 ? narrow_nop : wide_nop, bytes);
    chip->skipped_address = address;
}

static void sleep_until_interrupt(m4_chip *chip) {
    if (!chip->interrupt_enabled) {
        m4_fail(chip, "WFI with no interrupt enabled, before 0x%08x", chip->next_address);
        return;
    }
    while (!chip->device.advance(chip->device.state, chip->clock)) {
        chip->counters.sleep_cycles++;
        if (++chip->clock > chip->deadline) {
            m4_fail(chip, "over the cycle limit in WFI, before 0x%08x", chip->next_address);
            return;
        }
    }
}

static void execute(m4_chip *chip, uint32_t entry);

/* The handler runs as a call below a reserved exception frame; then every register is restored. */
static void serve_interrupt(m4_chip *chip) { // NOLINT(misc-no-recursion): handlers do not nest
    uc_context *context = NULL;
    if (uc_context_alloc(chip->engine, &context)) {
        m4_fail(chip, "out of memory");
        return;
    }
    uc_context_save(chip->engine, context);
    uint32_t handler = 0, resume = chip->next_address;
    m4_read(chip, 4 * INTERRUPT_VECTOR, &handler, 4);
    set(chip, SP, (get(chip, SP) - 32) & ~7U);
    set(chip, LR, RETURN_ADDRESS | 1);
    chip->in_handler = true;
    chip->clock += INTERRUPT_ENTRY_CYCLES;
    execute(chip, handler);
    chip->clock += INTERRUPT_EXIT_CYCLES;
    chip->in_handler = false;
    if (chip->stop == M4_RETURNED) {
        uc_context_restore(chip->engine, context);
        chip->stop = M4_INTERRUPTED;
        chip->next_address = resume;
    }
    uc_context_free(context);
}

/* Runs until the code returns, exits or fails. */
static void execute(m4_chip *chip, uint32_t entry) { // NOLINT(misc-no-recursion)
    chip->previous = NULL;
    chip->watched = true;
    arrive(chip, NULL, entry & ~1U);
    do {
        chip->stop = M4_RUNNING;
        uc_err error = uc_emu_start(chip->engine, chip->next_address | 1, M4_FLASH_BYTES - 1, 0, 0);
        if (error != UC_ERR_OK || chip->stop == M4_RUNNING) {
            m4_fail(chip, "%s before 0x%08x", error ? uc_strerror(error) : "stopped",
                    chip->next_address);
        } else if (chip->stop == M4_SKIPPING) {
            toggle_skip(chip);
        } else if (chip->stop == M4_ASLEEP) {
            sleep_until_interrupt(chip);
        } else if (chip->stop == M4_INTERRUPTED) {
            serve_interrupt(chip);
        }
    } while (chip->stop != M4_FAILED && chip->stop != M4_EXITED && chip->stop != M4_RETURNED);
}

static bool measure(m4_chip *chip, uint32_t entry, m4_stop expected) {
    static const uint32_t thumb_state = 1U << 24; /* a failed run may have ended in an IT block */
    uint64_t start = chip->clock;
    chip->counters = (m4_counters){0};
    chip->conditional_until = 0;
    chip->deadline = chip->cycle_limit > M4_NEVER - start ? M4_NEVER : start + chip->cycle_limit;
    uc_reg_write(chip->engine, UC_ARM_REG_EPSR, &thumb_state);
    set(chip, LR, RETURN_ADDRESS | 1);
    execute(chip, entry);
    chip->counters.cycles = chip->clock - start;
    if (chip->skipped_address) {
        toggle_skip(chip);
    }
    chip->skip_index = M4_NEVER;
    return chip->stop == expected ||
           m4_fail(chip, expected == M4_EXITED ? "the reset handler returned" : "the call exited");
}

bool m4_run(m4_chip *chip, int32_t *exit_status) {
    uint32_t vectors[2];
    m4_read(chip, M4_FLASH_BASE, vectors, sizeof vectors);
    set(chip, SP, vectors[0]);
    bool exited = measure(chip, vectors[1], M4_EXITED);
    *exit_status = chip->exit_status;
    return exited;
}

bool m4_call(m4_chip *chip, uint32_t function, const uint32_t *arguments, size_t count,
             uint64_t *result) {
    static const uint32_t canary = 0xCA11EE00;
    size_t stacked = count > 4 ? count - 4 : 0;
    uint32_t stack = (M4_STACK_TOP - 4 * (uint32_t)stacked) & ~7U;
    if (stacked > 0 && !m4_write(chip, stack, arguments + 4, 4 * stacked)) {
        return false;
    }
    for (unsigned reg = 0; reg < SP; reg++) {
        set(chip, reg, reg < count - stacked ? arguments[reg] : canary + reg);
    }
    set(chip, SP, stack);
    if (!measure(chip, function, M4_RETURNED)) {
        return false;
    }
    for (unsigned reg = 4; reg <= 11; reg++) {
        if (get(chip, reg) != canary + reg) {
            return m4_fail(chip, "the function changed r%u", reg);
        }
    }
    *result = (uint64_t)get(chip, 1) << 32 | get(chip, 0);
    return get(chip, SP) == stack || m4_fail(chip, "the function changed sp");
}

m4_counters m4_last_counters(const m4_chip *chip) { return chip->counters; }

void m4_set_cycle_limit(m4_chip *chip, uint64_t cycles) { chip->cycle_limit = cycles; }

void m4_set_tracing(m4_chip *chip, bool on) { chip->tracing = on; }

void m4_skip_instruction(m4_chip *chip, uint64_t index) { chip->skip_index = index; }

void m4_record_addresses(m4_chip *chip, uint32_t *addresses, size_t capacity) {
    chip->addresses = addresses;
    chip->address_capacity = addresses ? capacity : 0;
}
