/* Cycles by function. */
#include "state.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *name;
    uint64_t cycles;
    uint32_t calls;
} entry;

static int dearest_first(const void *left, const void *right) {
    uint64_t a = ((const entry *)left)->cycles, b = ((const entry *)right)->cycles;
    return (a < b) - (a > b);
}

static entry collect(m4_chip *chip, const Elf32_Sym *function) {
    size_t first = function->st_value / 2, end = first + function->st_size / 2;
    entry result = {chip->program.names + function->st_name, 0, chip->sites[first].visits};
    for (size_t i = first; i < end && i < M4_FLASH_BYTES / 2; i++) {
        result.cycles += chip->sites[i].cycles;
        chip->sites[i].cycles = chip->sites[i].visits = 0;
    }
    return result;
}

uint32_t m4_visits(const m4_chip *chip, uint32_t address) {
    return address < M4_FLASH_BYTES ? chip->sites[address / 2].visits : 0;
}

void m4_print_profile(m4_chip *chip, FILE *out, size_t max_lines) {
    entry *entries = calloc(chip->program.symbol_count + 1, sizeof *entries);
    if (entries == NULL) {
        return;
    }
    size_t count = 0;
    uint64_t total = 0;
    for (size_t i = 0; i < chip->program.symbol_count; i++) {
        const Elf32_Sym *symbol = &chip->program.symbols[i];
        if (ELF32_ST_TYPE(symbol->st_info) == STT_FUNC && symbol->st_value < M4_FLASH_BYTES) {
            entries[count] = collect(chip, symbol);
            total += entries[count++].cycles;
        }
    }
    qsort(entries, count, sizeof *entries, dearest_first);
    for (const entry *e = entries; e < entries + count && max_lines > 0 && e->cycles > 0; e++) {
        (void)fprintf(out, "%12" PRIu64 " cycles %5.1f%% %9" PRIu32 " calls  %s\n", e->cycles,
                      100.0 * (double)e->cycles / (double)total, e->calls, e->name);
        max_lines--;
    }
    (void)fflush(out);
    free(entries);
}
