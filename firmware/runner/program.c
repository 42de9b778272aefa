#include "program.h"

#include <errno.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 64 << 20 };

static const char *const damaged = "the ELF file is damaged";

static bool table_fits(size_t len, uint64_t offset, uint64_t bytes) {
    return offset % 4 == 0 && offset + bytes <= len;
}

static const char *find_symbols(m4_program *program, size_t len) {
    const Elf32_Ehdr *header = (const void *)program->file;
    if (!table_fits(len, header->e_shoff, header->e_shnum * sizeof(Elf32_Shdr))) {
        return damaged;
    }
    const Elf32_Shdr *sections = (const void *)(program->file + header->e_shoff);
    for (const Elf32_Shdr *table = sections; table < sections + header->e_shnum; table++) {
        if (table->sh_type != SHT_SYMTAB) {
            continue;
        }
        if (table->sh_link >= header->e_shnum ||
            !table_fits(len, table->sh_offset, table->sh_size)) {
            return damaged;
        }
        const Elf32_Shdr *names = &sections[table->sh_link];
        uint64_t names_end = (uint64_t)names->sh_offset + names->sh_size;
        if (names->sh_size == 0 || names_end > len || program->file[names_end - 1] != 0) {
            return damaged;
        }
        program->names = (const char *)program->file + names->sh_offset;
        program->symbols = (const void *)(program->file + table->sh_offset);
        program->symbol_count = table->sh_size / sizeof(Elf32_Sym);
        for (size_t i = 0; i < program->symbol_count; i++) {
            if (program->symbols[i].st_name >= names->sh_size) {
                return damaged;
            }
        }
    }
    return NULL;
}

static const char *parse(m4_program *program, size_t len) {
    const Elf32_Ehdr *header = (const void *)program->file;
    if (len < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS32 || header->e_machine != EM_ARM ||
        header->e_type != ET_EXEC) {
        return "not a 32-bit Arm ELF executable";
    }
    if (!table_fits(len, header->e_phoff, header->e_phnum * sizeof(Elf32_Phdr))) {
        return damaged;
    }
    program->segments = (const void *)(program->file + header->e_phoff);
    program->segment_count = header->e_phnum;
    for (size_t i = 0; i < program->segment_count; i++) {
        const Elf32_Phdr *segment = &program->segments[i];
        if (segment->p_filesz > 0 && (uint64_t)segment->p_offset + segment->p_filesz > len) {
            return damaged;
        }
    }
    return find_symbols(program, len);
}

const char *m4_program_read(m4_program *program, const char *path) {
    *program = (m4_program){0};
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        return strerror(errno);
    }
    program->file = malloc(MAX_FILE_BYTES);
    size_t len = program->file ? fread(program->file, 1, MAX_FILE_BYTES, stream) : 0;
    bool whole = feof(stream);
    (void)fclose(stream);
    return whole && program->file ? parse(program, len) : "unreadable, or larger than 64 MiB";
}

void m4_program_free(m4_program *program) { free(program->file); }

const Elf32_Sym *m4_program_symbol(const m4_program *program, const char *name) {
    for (size_t i = 0; i < program->symbol_count; i++) {
        if (strcmp(program->names + program->symbols[i].st_name, name) == 0) {
            return &program->symbols[i];
        }
    }
    return NULL;
}
