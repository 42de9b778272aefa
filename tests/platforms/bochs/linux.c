/* The system calls that a static, single-threaded test program makes. Files are read-only, memory
 * is never given back or protected, and the random source is a fixed sequence. */
#define _GNU_SOURCE
#include <asm/prctl.h>
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/syscall.h>

#include "kernel.h"

enum { FIRST_FILE = 3, MAX_FILES = 16, PAGE_BYTES = 4096 };

static struct {
    const guest_file *file;
    uint64_t position;
} descriptors[MAX_FILES];

static bool is_open(uint64_t fd) { return fd < MAX_FILES && descriptors[fd].file != NULL; }

static bool same_text(const char *a, const char *b) {
    while (*a != 0 && *a == *b) {
        a++, b++;
    }
    return *a == *b;
}

static int64_t open_file(const char *path) {
    const guest_file *file = boot.files;
    while (file->path != NULL && !same_text(file->path, path)) {
        file++;
    }
    if (file->path == NULL) {
        return -ENOENT;
    }
    for (int fd = FIRST_FILE; fd < MAX_FILES; fd++) {
        if (!is_open((uint64_t)fd)) {
            descriptors[fd].file = file;
            descriptors[fd].position = 0;
            return fd;
        }
    }
    return -EMFILE;
}

static int64_t read_file(uint64_t fd, uint8_t *out, uint64_t len) {
    const guest_file *file = descriptors[fd].file;
    uint64_t done = 0;
    while (done < len && descriptors[fd].position < file->len) {
        out[done++] = file->data[descriptors[fd].position++];
    }
    return (int64_t)done;
}

static int64_t seek_file(uint64_t fd, uint64_t offset, uint64_t whence) {
    uint64_t origins[3] = {0, descriptors[fd].position, descriptors[fd].file->len};
    if (whence > 2) {
        return -EINVAL;
    }
    descriptors[fd].position = origins[whence] + offset;
    return (int64_t)descriptors[fd].position;
}

/* The break grows up from the start of the heap, and mappings grow down from its end. */
static int64_t set_break(uint64_t address) {
    if (address > boot.heap_start && address <= boot.heap_end) {
        boot.heap_start = address;
    }
    return (int64_t)boot.heap_start;
}

static int64_t map_memory(uint64_t len) {
    len = (len + PAGE_BYTES - 1) / PAGE_BYTES * PAGE_BYTES;
    if (len > boot.heap_end - boot.heap_start) {
        return -ENOMEM;
    }
    boot.heap_end -= len;
    return (int64_t)boot.heap_end;
}

static int64_t fill_random(uint8_t *out, uint64_t len) {
    static uint64_t state;
    for (uint64_t i = 0; i < len; i++) {
        state = state * 6364136223846793005U + 1;
        out[i] = (uint8_t)(state >> 56);
    }
    return (int64_t)len;
}

int64_t linux_syscall(const trap_frame *frame) {
    uint64_t a = frame->rdi, b = frame->rsi, c = frame->rdx;
    void *buffer = (void *)b;
    switch (frame->rax) {
    case SYS_write: console_write(buffer, c); return (int64_t)c;
    case SYS_openat: return open_file(buffer);
    case SYS_read: return is_open(a) ? read_file(a, buffer, c) : -EBADF;
    case SYS_lseek: return is_open(a) ? seek_file(a, b, c) : -EBADF;
    case SYS_close: return is_open(a) ? (descriptors[a].file = NULL, 0) : -EBADF;
    case SYS_brk: return set_break(a);
    case SYS_mmap: return map_memory(b);
    case SYS_munmap:
    case SYS_mprotect: return 0;
    case SYS_getrandom: return fill_random((uint8_t *)a, b);
    case SYS_arch_prctl: return a == ARCH_SET_FS ? (write_msr(0xC0000100, b), 0) : -EINVAL;
    case SYS_rt_sigaction:
        if (a == SIGTRAP && buffer != NULL) {
            sigtrap = *(const signal_action *)buffer;
        }
        return 0;
    case SYS_tgkill: power_off((uint8_t)(128 + c));
    case SYS_exit_group: power_off((uint8_t)a);
    default: return -ENOSYS;
    }
}
