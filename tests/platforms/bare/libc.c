/* As much of the C library as the test programs call. The headers are Newlib's. */
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "system.h"

/* Volatile accesses keep the loops here from becoming calls of themselves. */
static void *copy(void *to, const void *from, size_t len) {
    for (size_t i = 0; i < len; i++) {
        ((volatile uint8_t *)to)[i] = ((const uint8_t *)from)[i];
    }
    return to;
}

static void *fill(void *to, int byte, size_t len) {
    for (size_t i = 0; i < len; i++) {
        ((volatile uint8_t *)to)[i] = (uint8_t)byte;
    }
    return to;
}

/* Link-time optimisation would drop these before it makes calls of them. */
#define KEPT __attribute__((used))
KEPT void *memcpy(void *to, const void *from, size_t len) { return copy(to, from, len); }
KEPT void *memset(void *to, int byte, size_t len) { return fill(to, byte, len); }

#ifdef __arm__
#define ALSO(name) KEPT __attribute__((alias(name)))
KEPT void __aeabi_memcpy(void *to, const void *from, size_t len) { copy(to, from, len); }
KEPT void __aeabi_memset(void *to, size_t len, int byte) { fill(to, byte, len); }
KEPT void __aeabi_memclr(void *to, size_t len) { fill(to, 0, len); }
ALSO("__aeabi_memcpy") void __aeabi_memcpy4(void *to, const void *from, size_t len);
ALSO("__aeabi_memcpy") void __aeabi_memcpy8(void *to, const void *from, size_t len);
ALSO("__aeabi_memset") void __aeabi_memset4(void *to, size_t len, int byte);
ALSO("__aeabi_memset") void __aeabi_memset8(void *to, size_t len, int byte);
ALSO("__aeabi_memclr") void __aeabi_memclr4(void *to, size_t len);
ALSO("__aeabi_memclr") void __aeabi_memclr8(void *to, size_t len);
#endif

int strncmp(const char *a, const char *b, size_t len) {
    for (; len > 0 && *a == *b && *a != '\0'; len--) {
        a++, b++;
    }
    return len == 0 ? 0 : *a - *b;
}

int strcmp(const char *a, const char *b) { return strncmp(a, b, PTRDIFF_MAX); }

char *strchr(const char *text, int c) {
    for (; *text != c; text++) {
        if (*text == '\0') {
            return NULL;
        }
    }
    return (char *)text;
}

size_t strlen(const char *text) {
    volatile size_t len = 0;
    while (text[len] != '\0') {
        len++;
    }
    return len;
}

static void write_text(const char *text) {
    while (*text != '\0') {
        system_write(*text++);
    }
}

static void write_number(unsigned number) {
    char digits[11] = "", *first = digits + 10;
    do {
        *--first = (char)('0' + number % 10);
    } while ((number /= 10) > 0);
    write_text(first);
}

/* %s, and %d or %u for what is not negative. */
int printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (; *format != '\0'; format++) {
        if (*format != '%') {
            system_write(*format);
        } else if (*++format == 's') {
            write_text(va_arg(arguments, const char *));
        } else {
            write_number(va_arg(arguments, unsigned));
        }
    }
    va_end(arguments);
    return 0;
}

int puts(const char *text) {
    write_text(text);
    system_write('\n');
    return 0;
}

static struct _reent streams;
struct _reent *_impure_ptr = &streams;

int fflush(FILE *stream) { return (void)stream, 0; }

void abort(void) { system_exit(134); }

/* GCC's long product for Armv6-M branches on a carry, which would end every comparison of traces.
 * This one lets the comparison see the rest of the code. */
#if defined(__ARM_ARCH_6M__) && defined(TERCEL_OBSERVED)
#include "base/secret.h"

uint64_t __aeabi_lmul(uint64_t a, uint64_t b) {
    const uint32_t x = (uint32_t)a, y = (uint32_t)b;
    const uint32_t x0 = hide32(x & 0xFFFF), x1 = hide32(x >> 16);
    const uint32_t y0 = hide32(y & 0xFFFF), y1 = hide32(y >> 16);
    const uint32_t left = x1 * y0 + (x0 * y0 >> 16), right = x0 * y1 + (left & 0xFFFF);
    const uint32_t crossed = x * (uint32_t)(b >> 32) + (uint32_t)(a >> 32) * y;
    return (uint64_t)(x1 * y1 + (left >> 16) + (right >> 16) + crossed) << 32 | (uint32_t)(x * y);
}
#endif
