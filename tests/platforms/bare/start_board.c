/* Starts a program on a Cortex-M board model, which it talks to by semihosting. */
#include <stdint.h>

#include "system.h"

enum { SYS_WRITEC = 0x03, SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026, EXIT_FAULT = 99 };

static void semihost(uint32_t operation, const void *argument) {
    register uint32_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void system_write(char c) { semihost(SYS_WRITEC, &c); }

void system_exit(int status) {
    for (;;) {
        semihost(SYS_EXIT_EXTENDED, (const uint32_t[]){APPLICATION_EXIT, (uint32_t)status});
    }
}

/* QEMU has loaded the data and zeroed the rest of RAM. */
void _start(void) {
#ifdef __ARM_FP
    *(volatile uint32_t *)0xE000ED88 = 0xF << 20; /* CPACR: the FPU is on */
    __asm__ volatile("dsb\n\tisb" : : : "memory");
#endif
#ifndef __ARM_FEATURE_UNALIGNED
    *(volatile uint32_t *)0xE000ED14 |= 1 << 3; /* CCR: unaligned accesses trap */
#endif
    system_exit(main(0, NULL));
}

static void fault(void) { system_exit(EXIT_FAULT); }

extern uint32_t stack_top[];

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors = {stack_top, {_start, fault, fault}};
