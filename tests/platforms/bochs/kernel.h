/* Just enough of a kernel to run one static Linux program on a bare x86-64 machine. */
#ifndef BOCHS_KERNEL_H
#define BOCHS_KERNEL_H

#include <stddef.h>
#include <stdint.h>

/* The general registers are in the order of Linux's signal context. */
typedef struct {
    uint64_t r8, r9, r10, r11, r12, r13, r14, r15, rdi, rsi, rbp, rbx, rdx, rax, rcx;
    uint64_t vector, error, rip, cs, rflags, rsp, ss;
} trap_frame;

typedef struct {
    const char *path; /* NULL ends the list */
    const uint8_t *data;
    uint64_t len;
} guest_file;

/* The disk's first sector, written by run.py. The chunks' contents follow it, in order. */
typedef struct {
    uint64_t entry, stack, heap_start, heap_end, xcr0_mask;
    const guest_file *files;
    struct {
        uint8_t *address;
        uint64_t sectors;
    } chunks[29];
} boot_sector;

typedef struct {
    uint64_t handler, flags, restorer;
} signal_action;

extern boot_sector boot;
extern signal_action sigtrap;

void console_write(const char *text, size_t len);
_Noreturn void power_off(uint8_t status);
void write_msr(uint32_t msr, uint64_t value);
int64_t linux_syscall(const trap_frame *frame);

#endif
