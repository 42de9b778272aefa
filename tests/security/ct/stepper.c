/* Single-steps this x86-64 process with the trap flag, on a real CPU or under Bochs. At each
 * instruction it traces the registers that operands.py lists for it in $TERCEL_OPERANDS. */
#define _GNU_SOURCE
#include <cpuid.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trace.h"

typedef struct {
    uint32_t pc;
    uint16_t registers;   /* a bit for each index of gregs */
    uint8_t mask;         /* 1 to 7 for k1 to k7, or 0 */
    uint8_t vector : 5;   /* a gather's indices or a masked move's mask, */
    uint8_t quarters : 3; /* and its length in units of 16 bytes */
} operands;

enum { TEXT_START = 0x200000, TEXT_LIMIT = 1 << 23, TRAP_FLAG = 0x100 };

/* The components of the XSAVE area. */
enum { XMM = 1, YMM_HIGH = 2, MASKS = 5, ZMM_HIGH = 6, ZMM_16_TO_31 = 7, IN_USE_OFFSET = 512 };

static operands *table;
static uint32_t component_offset[8] = {[XMM] = 160};

static void trace_state(uint64_t pc, const uint8_t *state, int component, int from, int len) {
    for (int i = from; i < from + len; i += 8) {
        uint64_t word = 0;
        if (state[IN_USE_OFFSET] >> component & 1) {
            memcpy(&word, state + component_offset[component] + i, sizeof word);
        }
        trace_event(pc, word);
    }
}

static void trace_vector(uint64_t pc, const uint8_t *state, int number, int quarters) {
    if (number >= 16) {
        trace_state(pc, state, ZMM_16_TO_31, 64 * (number - 16), 16 * quarters);
    } else {
        trace_state(pc, state, XMM, 16 * number, 16);
        trace_state(pc, state, YMM_HIGH, 16 * number, quarters > 1 ? 16 : 0);
        trace_state(pc, state, ZMM_HIGH, 32 * number, quarters > 2 ? 32 : 0);
    }
}

static void on_step(int signal, siginfo_t *info, void *context) {
    (void)signal, (void)info;
    const mcontext_t *cpu = &((const ucontext_t *)context)->uc_mcontext;
    uint64_t pc = (uint64_t)cpu->gregs[REG_RIP];
    if (pc - TEXT_START >= TEXT_LIMIT) {
        abort();
    }
    operands used = table[pc - TEXT_START];
    trace_event(pc, (uint64_t)cpu->gregs[REG_RSP]);
    for (unsigned rest = used.registers; rest != 0; rest &= rest - 1) {
        trace_event(pc, (uint64_t)cpu->gregs[__builtin_ctz(rest)]);
    }
    if (used.mask != 0) {
        trace_state(pc, (const uint8_t *)cpu->fpregs, MASKS, 8 * used.mask, 8);
    }
    if (used.quarters != 0) {
        trace_vector(pc, (const uint8_t *)cpu->fpregs, used.vector, used.quarters);
    }
}

static void install(void) {
    const char *path = getenv("TERCEL_OPERANDS");
    FILE *file = path != NULL ? fopen(path, "rb") : NULL;
    table = calloc(TEXT_LIMIT, sizeof *table);
    if (file == NULL || table == NULL) {
        puts("cannot load $TERCEL_OPERANDS");
        exit(2);
    }
    for (operands entry; fread(&entry, sizeof entry, 1, file) == 1;) {
        if (entry.pc - TEXT_START >= TEXT_LIMIT) {
            abort();
        }
        table[entry.pc - TEXT_START] = entry;
    }
    fclose(file);
    for (unsigned i = YMM_HIGH, size, flags, unused; i <= ZMM_16_TO_31; i++) {
        __cpuid_count(13, i, size, component_offset[i], flags, unused);
    }
    sigaction(SIGTRAP, &(struct sigaction){.sa_sigaction = on_step, .sa_flags = SA_SIGINFO}, NULL);
}

/* The push must step over the red zone. */
#define CHANGE_FLAGS(instruction, bits) \
    __asm__ volatile("lea -128(%%rsp), %%rsp; pushfq; " instruction " %0, (%%rsp); popfq; " \
                     "lea 128(%%rsp), %%rsp" \
                     : \
                     : "i"(bits) \
                     : "cc", "memory")

void tracer_command(trace_command command) {
    if (command == TRACE_STOP) {
        CHANGE_FLAGS("andq", ~TRAP_FLAG);
        trace_stop();
        return;
    }
    if (table == NULL) {
        install();
    }
    trace_start(command == TRACE_MODEL);
    CHANGE_FLAGS("orq", TRAP_FLAG);
}
