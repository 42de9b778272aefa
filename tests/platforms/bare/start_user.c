/* Starts a program under QEMU's user mode, which takes Linux's system calls. */
#include <unistd.h>

#include "system.h"

#if defined(__riscv)
enum { EXIT = 93, WRITE = 64, CLOSE = 57 };
#define START \
    ".option push\n.option norelax\nla gp, __global_pointer$\n.option pop\nmv a0, sp\nj enter"
#define SYSTEM_CALL "mv a7, a3\necall\nret"
#elif defined(__arm__)
enum { EXIT = 1, WRITE = 4, CLOSE = 6 };
#define START "mov r0, sp\nbl enter"
#define SYSTEM_CALL "push {r7, lr}\nmov r7, r3\nsvc 0\npop {r7, pc}"
#else
enum { EXIT = 1, WRITE = 4, CLOSE = 6 };
#define START "mr 3, 1\nstwu 1, -16(1)\nb enter"
#define SYSTEM_CALL "mr 0, 6\nsc\nblr"
#endif

#define FUNCTION(name, code) \
    __asm__(".text\n.balign 4\n.global " name "\n.type " name ", %function\n" name ":\n" code)

FUNCTION("_start", START);
FUNCTION("system_call", SYSTEM_CALL);
long system_call(long first, long second, long third, long number);

void system_write(char c) { system_call(1, (long)&c, 1, WRITE); }

void system_exit(int status) {
    for (;;) {
        system_call(status, 0, 0, EXIT);
    }
}

int close(int file) { return (int)system_call(file, 0, 0, CLOSE); }

__attribute__((used)) void enter(long *stack) {
    system_exit(main((int)stack[0], (char **)(stack + 1)));
}
