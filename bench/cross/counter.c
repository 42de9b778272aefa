/* A QEMU plugin that counts executed instructions in the regions of region.h. A RISC-V vector
 * instruction counts once for each register of its largest operand group.
 *
 * For each region it writes a line of `address:count` for the blocks of code that ran, a tab, and,
 * if the region is traced, `address:instructions` for each block in the order of execution.
 * Debian ships no header for the plugin interface, so the part used here is declared below. */
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "region.h"

struct translation;
struct instruction;
typedef uint64_t plugin_id;

size_t qemu_plugin_tb_n_insns(const struct translation *code);
uint64_t qemu_plugin_tb_vaddr(const struct translation *code);
struct instruction *qemu_plugin_tb_get_insn(const struct translation *code, size_t index);
const void *qemu_plugin_insn_data(const struct instruction *instruction);
size_t qemu_plugin_insn_size(const struct instruction *instruction);
void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id id,
                                           void (*call)(plugin_id, struct translation *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct translation *code, void (*call)(unsigned, void *),
                                          int registers, void *data);
void qemu_plugin_register_vcpu_syscall_cb(plugin_id id,
                                          void (*call)(plugin_id, unsigned, int64_t, uint64_t));
int qemu_plugin_install(plugin_id id, const char *const *target, int argc, char **argv);

const int qemu_plugin_version = 1;

typedef struct block {
    struct block *next;
    uint64_t address, count;
    size_t len, vector_len;
    uint32_t vector_words[];
} block;

static block *blocks;
static const block *trace[1 << 16];
static size_t trace_len;
static int state = STOP;
static bool is_riscv;
static int log_element_bytes, log_lmul; /* from the last vsetvli */
static FILE *output;

enum { VECTOR_LOAD = 0x07, VECTOR_STORE = 0x27, VECTOR_OPERATION = 0x57 };

static unsigned bits(uint32_t word, unsigned lowest, unsigned count) {
    return word >> lowest & ((1U << count) - 1);
}

static bool is_vector(uint32_t word) {
    const unsigned opcode = bits(word, 0, 7), width = bits(word, 12, 3);
    return opcode == VECTOR_OPERATION ||
           ((opcode == VECTOR_LOAD || opcode == VECTOR_STORE) && (width == 0 || width >= 5));
}

static unsigned group_size(int log) { return log <= 0 ? 1 : log >= 3 ? 8 : 1U << log; }

static unsigned registers_moved(uint32_t word) {
    const unsigned fields = bits(word, 29, 3) + 1, mode = bits(word, 26, 2);
    const int log_group = log_lmul + (int)bits(word, 12, 2) - log_element_bytes;
    if (mode == 0 && (bits(word, 20, 5) == 8 || bits(word, 20, 5) == 11)) {
        return fields; /* whole registers, or a mask */
    }
    const bool indexed = mode % 2 == 1;
    return fields * group_size(indexed && log_lmul > log_group ? log_lmul : log_group);
}

static unsigned weight(uint32_t word) {
    if (bits(word, 0, 7) != VECTOR_OPERATION) {
        return registers_moved(word);
    }
    const unsigned form = bits(word, 12, 3), function = bits(word, 26, 6);
    const bool integer = form == 0 || form == 3 || form == 4;
    if (form == 7) {
        REQUIRE(bits(word, 30, 2) != 2); /* vsetvl takes its type from a register */
        log_lmul = (int)(bits(word, 20, 3) ^ 4) - 4;
        log_element_bytes = (int)bits(word, 23, 3);
        return 1;
    }
    if (form == 3 && function == 0x27) {
        return bits(word, 15, 5) + 1; /* a move of whole registers */
    }
    if ((!integer && function == 0x10) || (form == 2 && function >> 3 == 3)) {
        return 1; /* a move of one element, or an operation on masks */
    }
    const bool converts_width = form == 1 && function == 0x12 && bits(word, 15, 5) >= 8;
    const bool doubles = function >= 0x30 || (integer && function >= 0x2C) || converts_width;
    return group_size(log_lmul + doubles);
}

static void on_execution(unsigned cpu, void *data) {
    (void)cpu;
    block *b = data;
    b->count += b->len - b->vector_len;
    for (size_t i = 0; i < b->vector_len; i++) {
        b->count += weight(b->vector_words[i]);
    }
    if (state == START_TRACING) {
        REQUIRE(trace_len < sizeof trace / sizeof trace[0]);
        trace[trace_len++] = b;
    }
}

static void on_translation(plugin_id id, struct translation *code) {
    (void)id;
    const size_t len = qemu_plugin_tb_n_insns(code);
    block *b = malloc(sizeof *b + len * sizeof(uint32_t));
    REQUIRE(b != NULL);
    *b = (block){.next = blocks, .address = qemu_plugin_tb_vaddr(code), .len = len};
    blocks = b;
    for (size_t i = 0; is_riscv && i < len; i++) {
        const struct instruction *instruction = qemu_plugin_tb_get_insn(code, i);
        uint32_t word = 0;
        memcpy(&word, qemu_plugin_insn_data(instruction), qemu_plugin_insn_size(instruction));
        if (is_vector(word)) {
            b->vector_words[b->vector_len++] = word;
        }
    }
    qemu_plugin_register_vcpu_tb_exec_cb(code, on_execution, 0, b);
}

static void write_region(void) {
    for (const block *b = blocks; b != NULL; b = b->next) {
        if (b->count > 0) {
            (void)fprintf(output, "%lu:%lu ", b->address, b->count);
        }
    }
    (void)fputc('\t', output);
    for (size_t i = 0; i < trace_len; i++) {
        (void)fprintf(output, "%lu:%zu ", trace[i]->address, trace[i]->len);
    }
    REQUIRE(fputc('\n', output) != EOF && fflush(output) == 0);
}

/* QEMU passes seven more arguments, which the calling conventions let us ignore. */
static void on_syscall(plugin_id id, unsigned cpu, int64_t number, uint64_t first_argument) {
    (void)id, (void)cpu;
    enum { CLOSE = 57 }; /* on both architectures */
    const int command = (int)first_argument;
    if (number != CLOSE || command < STOP || command > START_COUNTING) {
        return;
    }
    if (command == STOP) {
        write_region();
    }
    for (block *b = blocks; b != NULL; b = b->next) {
        b->count = 0;
    }
    trace_len = 0;
    state = command;
}

/* The one argument is output=FILE. QEMU's description of itself starts with the target's name. */
int qemu_plugin_install(plugin_id id, const char *const *target, int argc, char **argv) {
    REQUIRE(argc == 1 && strncmp(argv[0], "output=", 7) == 0);
    output = fopen(argv[0] + 7, "w");
    REQUIRE(output != NULL);
    is_riscv = strcmp(*target, "riscv64") == 0;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    return 0;
}
