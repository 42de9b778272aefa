/* The part of MemorySanitizer's runtime that taint.c needs, for Bochs, where the real one cannot
 * start. The machine comes with the shadow memory mapped. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "trace.h"

#pragma clang attribute push(__attribute__((disable_sanitizer_instrumentation)), \
                             apply_to = function)

_Thread_local uint64_t __msan_param_tls[100], __msan_retval_tls[100], __msan_va_arg_tls[100],
    __msan_va_arg_overflow_size_tls;

static void *shadow(const void *address) { return (void *)((uintptr_t)address ^ 0x500000000000); }

void __msan_init(void) {}
void __msan_poison(const void *data, size_t len) { memset(shadow(data), 0xFF, len); }
void __msan_unpoison(const void *data, size_t len) { memset(shadow(data), 0, len); }

void *__msan_memmove(void *out, const void *in, size_t len) {
    memmove(shadow(out), shadow(in), len);
    return memmove(out, in, len);
}

void *__msan_memcpy(void *out, const void *in, size_t len) { return __msan_memmove(out, in, len); }

void *__msan_memset(void *out, int byte, size_t len) {
    __msan_unpoison(out, len);
    return memset(out, byte, len);
}

void __msan_instrument_asm_store(const void *out, size_t len) { __msan_unpoison(out, len); }

static void report_if(bool secret, const void *pc) {
    if (secret) {
        printf("LEAK: a secret is used before pc %p\n", pc);
        exit(LEAK_STATUS);
    }
}

void __msan_warning_noreturn(void) { report_if(true, __builtin_return_address(0)); }

#define MAYBE_WARNING(bytes, type) \
    void __msan_maybe_warning_##bytes(type bits) { \
        report_if(bits != 0, __builtin_return_address(0)); \
    }
MAYBE_WARNING(1, uint8_t)
MAYBE_WARNING(2, uint16_t)
MAYBE_WARNING(4, uint32_t)
MAYBE_WARNING(8, uint64_t)

#pragma clang attribute pop
