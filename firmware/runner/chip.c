/* The chip's memory: loading it, and access from outside. */
#include "state.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_PAINT = 0xC5, PAGE_BYTES = 4096 };

bool m4_fail(m4_chip *chip, const char *format, ...) {
    if (chip->stop != M4_FAILED) {
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(chip->error, sizeof chip->error, format, arguments);
        va_end(arguments);
    }
    chip->stop = M4_FAILED;
    if (chip->engine != NULL) {
        uc_emu_stop(chip->engine);
    }
    return false;
}

const char *m4_error(const m4_chip *chip) { return chip->error; }

static uint8_t *locate(m4_chip *chip, uint64_t address, size_t len) {
    if (len <= M4_FLASH_BYTES && address <= M4_FLASH_BYTES - len) {
        return chip->flash + address;
    }
    if (len <= M4_RAM_BYTES && address - M4_RAM_BASE <= M4_RAM_BYTES - len) {
        return chip->ram + (address - M4_RAM_BASE);
    }
    chip->stop = M4_RUNNING;
    m4_fail(chip, "%zu bytes at 0x%08x are in neither flash nor RAM", len, (unsigned)address);
    return NULL;
}

bool m4_read(m4_chip *chip, uint32_t address, void *out, size_t len) {
    const uint8_t *memory = locate(chip, address, len);
    if (memory != NULL) {
        memcpy(out, memory, len);
    }
    return memory != NULL;
}

bool m4_write(m4_chip *chip, uint32_t address, const void *data, size_t len) {
    uint8_t *memory = locate(chip, address, len);
    if (memory == NULL) {
        return false;
    }
    memcpy(memory, data, len);
    if (address < M4_FLASH_BYTES && len > 0) {
        /* An instruction's cost depends on the one before it, so the next is forgotten too. */
        for (size_t i = address / 2; i <= (address + len + 1) / 2 && i < M4_FLASH_BYTES / 2; i++) {
            chip->sites[i].op.bytes = chip->sites[i].routine_cycles = 0;
        }
        uc_ctl_remove_cache(chip->engine, (uint64_t)address, (uint64_t)address + len);
    }
    return true;
}

bool m4_symbol(m4_chip *chip, const char *name, uint32_t *address) {
    const Elf32_Sym *symbol = m4_program_symbol(&chip->program, name);
    if (symbol == NULL) {
        chip->stop = M4_RUNNING;
        return m4_fail(chip, "the program has no symbol %s", name);
    }
    *address = symbol->st_value;
    return true;
}

static bool load_segments(m4_chip *chip) {
    for (size_t i = 0; i < chip->program.segment_count; i++) {
        const Elf32_Phdr *segment = &chip->program.segments[i];
        if (segment->p_type != PT_LOAD || segment->p_filesz == 0) {
            continue;
        }
        const uint8_t *contents = chip->program.file + segment->p_offset;
        if (!m4_write(chip, segment->p_paddr, contents, segment->p_filesz) ||
            !m4_write(chip, segment->p_vaddr, contents, segment->p_filesz)) {
            return false;
        }
        chip->flash_used += segment->p_filesz;
    }
    return true;
}

static bool build(m4_chip *chip, const char *elf_path) {
    const char *problem = m4_program_read(&chip->program, elf_path);
    if (problem != NULL) {
        return m4_fail(chip, "%s", problem);
    }
    chip->flash = aligned_alloc(PAGE_BYTES, M4_FLASH_BYTES);
    chip->ram = aligned_alloc(PAGE_BYTES, M4_RAM_BYTES);
    chip->sites = calloc(M4_FLASH_BYTES / 2, sizeof *chip->sites);
    if (chip->flash == NULL || chip->ram == NULL || chip->sites == NULL) {
        return m4_fail(chip, "out of memory");
    }
    memset(chip->flash, 0xFF, M4_FLASH_BYTES);
    memset(chip->ram, 0, M4_RAM_BYTES - M4_STACK_BYTES);
    memset(chip->ram + M4_RAM_BYTES - M4_STACK_BYTES, STACK_PAINT, M4_STACK_BYTES);
    if (uc_open(UC_ARCH_ARM, UC_MODE_THUMB, &chip->engine) ||
        uc_ctl_set_cpu_model(chip->engine, UC_CPU_ARM_CORTEX_M4) ||
        uc_mem_map_ptr(chip->engine, M4_FLASH_BASE, M4_FLASH_BYTES, UC_PROT_READ | UC_PROT_EXEC,
                       chip->flash) ||
        uc_mem_map_ptr(chip->engine, M4_RAM_BASE, M4_RAM_BYTES, UC_PROT_READ | UC_PROT_WRITE,
                       chip->ram) ||
        !m4_map_system_registers(chip) || !m4_install_hooks(chip)) {
        return m4_fail(chip, "Unicorn cannot emulate a Cortex-M4");
    }
    chip->cycle_limit = (uint64_t)1 << 34;
    chip->skip_index = M4_NEVER;
    return load_segments(chip);
}

m4_chip *m4_open(const char *elf_path) {
    m4_chip *chip = calloc(1, sizeof *chip);
    if (chip == NULL || !build(chip, elf_path)) {
        (void)fprintf(stderr, "%s: %s\n", elf_path, chip ? chip->error : "out of memory");
        m4_close(chip);
        return NULL;
    }
    return chip;
}

void m4_close(m4_chip *chip) {
    if (chip == NULL) {
        return;
    }
    if (chip->engine != NULL) {
        uc_close(chip->engine);
    }
    m4_program_free(&chip->program);
    free(chip->flash);
    free(chip->ram);
    free(chip->sites);
    free(chip);
}

uint32_t m4_flash_bytes(const m4_chip *chip) { return chip->flash_used; }

uint32_t m4_peak_stack(m4_chip *chip) {
    uint8_t *stack = chip->ram + M4_RAM_BYTES - M4_STACK_BYTES;
    uint32_t untouched = 0;
    while (untouched < M4_STACK_BYTES && stack[untouched] == STACK_PAINT) {
        untouched++;
    }
    memset(stack, STACK_PAINT, M4_STACK_BYTES);
    return M4_STACK_BYTES - (untouched & ~7U);
}
