/* The processor's tables, the disk, the console and exceptions. */
#define _GNU_SOURCE
#include <cpuid.h>
#include <signal.h>
#include <sys/io.h>
#include <sys/syscall.h>

#include "kernel.h"

enum { SECTOR_BYTES = 512, VECTOR_DEBUG = 1, VECTOR_SYSCALL = 32, KERNEL_STACK = 0x90000 };
enum { PORT_CONSOLE = 0xE9, PORT_SHUTDOWN = 0x8900, PORT_ATA = 0x1F0 };
enum { RED_ZONE = 128, XSAVE_HEADER = 512 };
enum { ATA_BUSY = 0x80, ATA_DATA_READY = 0x08, ATA_READ = 0x20 };

extern const char syscall_entry[], exception_entries[];
_Noreturn void enter_program(trap_frame *frame);
void kernel_main(void);
void kernel_trap(trap_frame *frame);

boot_sector boot;
signal_action sigtrap;

void console_write(const char *text, size_t len) {
    for (size_t i = 0; i < len; i++) {
        outb((uint8_t)text[i], PORT_CONSOLE);
    }
}

static void console_field(const char *label, uint64_t value) {
    while (*label != 0) {
        console_write(label++, 1);
    }
    for (int shift = 60; shift >= 0; shift -= 4) {
        console_write(&"0123456789abcdef"[(value >> shift) & 15], 1);
    }
}

_Noreturn void power_off(uint8_t status) {
    console_field("\003", status);
    for (const char *c = "Shutdown"; *c != 0; c++) {
        outb((uint8_t)*c, PORT_SHUTDOWN);
    }
    for (;;) {
    }
}

void write_msr(uint32_t msr, uint64_t value) {
    __asm__ volatile("wrmsr" : : "c"(msr), "a"((uint32_t)value), "d"((uint32_t)(value >> 32)));
}

static void read_next_sectors(uint8_t *out, uint64_t count) {
    static uint32_t sector;
    for (uint64_t i = 0; i < count; i++, sector++) {
        if (i % 256 == 0) {
            outb(0xE0, PORT_ATA + 6);
            outb(count - i < 256 ? (uint8_t)(count - i) : 0, PORT_ATA + 2);
            outb((uint8_t)sector, PORT_ATA + 3);
            outb((uint8_t)(sector >> 8), PORT_ATA + 4);
            outb((uint8_t)(sector >> 16), PORT_ATA + 5);
            outb(ATA_READ, PORT_ATA + 7);
        }
        while ((inb(PORT_ATA + 7) & (ATA_BUSY | ATA_DATA_READY)) != ATA_DATA_READY) {
        }
        insl(PORT_ATA, out + i * SECTOR_BYTES, SECTOR_BYTES / 4);
    }
}

static void load_descriptor_tables(void) {
    static uint32_t task_state[26];
    static uint64_t gdt[7], idt[32][2];
    task_state[1] = KERNEL_STACK;
    gdt[1] = 0x00AF9B000000FFFF; /* the kernel's code and data, then the program's */
    gdt[2] = 0x00CF93000000FFFF;
    gdt[3] = 0x00AFFB000000FFFF;
    gdt[4] = 0x00CFF3000000FFFF;
    gdt[5] = 0x0000890000000067 | (uint64_t)task_state << 16;
    for (size_t vector = 0; vector < 32; vector++) {
        uint64_t entry = (uint64_t)&exception_entries[16 * vector];
        idt[vector][0] = 0x00008E0000080000 | (entry & 0xFFFF) | (entry >> 16) << 48;
    }
    struct __attribute__((packed)) {
        uint16_t limit;
        const void *base;
    } gdtr = {sizeof gdt - 1, gdt}, idtr = {sizeof idt - 1, idt};
    __asm__ volatile("lgdt %0; lidt %1; ltr %w2" : : "m"(gdtr), "m"(idtr), "r"(0x28) : "memory");

    write_msr(0xC0000081, (uint64_t)0x08 << 32);    /* SYSCALL's segments, */
    write_msr(0xC0000082, (uint64_t)syscall_entry); /* its target, */
    write_msr(0xC0000084, 0x700);                   /* and the flags that it clears */
}

/* MemorySanitizer keeps the shadow of address a at a ^ 0x500000000000. That is the second GiB. */
static void map_shadow_memory(void) {
    static _Alignas(4096) uint64_t upper[512], lower[512];
    uint64_t *root;
    __asm__("mov %%cr3, %0" : "=r"(root));
    for (uint64_t i = 0; i < 512; i++) {
        lower[i] = (512 + i) << 21 | 0x87;
    }
    upper[0] = (uint64_t)lower | 7;
    root[0x500000000000 >> 39] = (uint64_t)upper | 7;
}

void kernel_main(void) {
    console_write("\002", 1);
    load_descriptor_tables();
    map_shadow_memory();
    read_next_sectors((uint8_t *)&boot, 1);
    for (size_t i = 0; boot.chunks[i].sectors != 0; i++) {
        read_next_sectors(boot.chunks[i].address, boot.chunks[i].sectors);
    }

    uint32_t supported, unused[3];
    __cpuid_count(13, 0, supported, unused[0], unused[1], unused[2]);
    __asm__ volatile("xsetbv" : : "c"(0), "a"(supported & (uint32_t)boot.xcr0_mask), "d"(0));

    trap_frame frame = {.rip = boot.entry, .cs = 0x1B, .rflags = 2, .rsp = boot.stack, .ss = 0x23};
    enter_program(&frame);
}

/* What a signal puts on the program's stack. The handler sees the registers as under Linux, but
 * cannot change them. */
typedef struct {
    _Alignas(64) uint8_t vector_state[4096];
    ucontext_t context;
    trap_frame interrupted;
} signal_frame;

static void deliver_sigtrap(trap_frame *frame) {
    signal_frame *saved = (signal_frame *)((frame->rsp - RED_ZONE - sizeof *saved) & ~(uint64_t)63);
    mcontext_t *registers = &saved->context.uc_mcontext;
    __builtin_memcpy(registers->gregs, frame, offsetof(trap_frame, vector));
    registers->gregs[REG_RSP] = (greg_t)frame->rsp;
    registers->gregs[REG_RIP] = (greg_t)frame->rip;
    registers->fpregs = (fpregset_t)saved->vector_state;
    __builtin_memset(saved->vector_state + XSAVE_HEADER, 0, 64);
    __asm__ volatile("xsave %0" : "+m"(saved->vector_state) : "a"(-1), "d"(0));
    saved->interrupted = *frame;

    uint64_t *return_address = (uint64_t *)saved - 1;
    *return_address = sigtrap.restorer;
    frame->rsp = (uint64_t)return_address;
    frame->rip = sigtrap.handler;
    frame->rflags = 2;
    frame->rdi = SIGTRAP;
    frame->rdx = (uint64_t)&saved->context;
}

static void return_from_signal(trap_frame *frame) {
    const signal_frame *saved = (const signal_frame *)frame->rsp;
    __asm__ volatile("xrstor %0" : : "m"(saved->vector_state), "a"(-1), "d"(0));
    *frame = saved->interrupted;
}

void kernel_trap(trap_frame *frame) {
    if (frame->vector == VECTOR_SYSCALL && frame->rax == SYS_rt_sigreturn) {
        return_from_signal(frame);
    } else if (frame->vector == VECTOR_SYSCALL) {
        frame->rax = (uint64_t)linux_syscall(frame);
    } else if (frame->vector == VECTOR_DEBUG && sigtrap.handler != 0) {
        deliver_sigtrap(frame);
    } else {
        uint64_t address;
        __asm__ volatile("mov %%cr2, %0" : "=r"(address));
        console_field("\nexception (6 opcode, d protection, e page) ", frame->vector);
        console_field(" at ", frame->rip);
        console_field(", last faulting address ", address);
        console_write("\n", 1);
        power_off(128 + SIGSEGV);
    }
}
