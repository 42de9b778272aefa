/* A 32-bit little-endian Arm ELF executable, read on a little-endian host. */
#ifndef M4_PROGRAM_H
#define M4_PROGRAM_H

#include <elf.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t *file;
    const Elf32_Phdr *segments;
    size_t segment_count;
    const Elf32_Sym *symbols;
    size_t symbol_count;
    const char *names;
} m4_program;

/* Returns NULL, or what is wrong. Every offset in the result lies inside the file. */
const char *m4_program_read(m4_program *program, const char *path);
void m4_program_free(m4_program *program);

/* NULL if there is no such symbol. */
const Elf32_Sym *m4_program_symbol(const m4_program *program, const char *name);

#endif
