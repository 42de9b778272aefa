/* A QEMU plugin that traces every block of code entered and every address read or written.
 * Debian ships no header for the plugin interface, so the part used here is declared below. */
#include <stddef.h>

#include "trace.h"

struct block;
struct instruction;
typedef uint64_t plugin_id;
enum { NO_REGISTERS = 0, READS_AND_WRITES = 3 };

size_t qemu_plugin_tb_n_insns(const struct block *block);
uint64_t qemu_plugin_tb_vaddr(const struct block *block);
struct instruction *qemu_plugin_tb_get_insn(const struct block *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct instruction *instruction);
void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id id, void (*call)(plugin_id, struct block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct block *block, void (*call)(unsigned, void *),
                                          int registers, void *data);
void qemu_plugin_register_vcpu_mem_cb(struct instruction *instruction,
                                      void (*call)(unsigned, uint32_t, uint64_t, void *),
                                      int registers, int accesses, void *data);
void qemu_plugin_register_vcpu_syscall_cb(plugin_id id,
                                          void (*call)(plugin_id, unsigned, int64_t, uint64_t));
int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv);

const int qemu_plugin_version = 1;

static bool tracing;

static void on_block(unsigned cpu, void *pc) {
    (void)cpu;
    if (tracing) {
        trace_event((uintptr_t)pc, 0);
    }
}

static void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *pc) {
    (void)cpu, (void)kind;
    if (tracing) {
        trace_event((uintptr_t)pc, address);
    }
}

static void on_translation(plugin_id id, struct block *block) {
    (void)id;
    qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS,
                                         (void *)(uintptr_t)qemu_plugin_tb_vaddr(block));
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        struct instruction *instruction = qemu_plugin_tb_get_insn(block, i);
        qemu_plugin_register_vcpu_mem_cb(instruction, on_access, NO_REGISTERS, READS_AND_WRITES,
                                         (void *)(uintptr_t)qemu_plugin_insn_vaddr(instruction));
    }
}

/* QEMU passes seven more arguments, which the calling conventions let us ignore. */
static void on_syscall(plugin_id id, unsigned cpu, int64_t number, uint64_t first_argument) {
    (void)id, (void)cpu, (void)number;
    uint64_t command = first_argument - TRACE_SIGNAL;
    if (command == TRACE_MODEL || command == TRACE_COMPARE) {
        trace_start(command == TRACE_MODEL);
        tracing = true;
    } else if (command == TRACE_STOP) {
        tracing = false;
        trace_stop();
    }
}

int qemu_plugin_install(plugin_id id, const void *info, int argc, char **argv) {
    (void)info, (void)argc, (void)argv;
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    return 0;
}
