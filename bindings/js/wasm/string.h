/* The module has no C library. WebAssembly's bulk memory instructions do these. */
#ifndef TERCEL_WASM_STRING_H
#define TERCEL_WASM_STRING_H

#include <stddef.h>

#define memcpy __builtin_memcpy
#define memmove __builtin_memmove
#define memset __builtin_memset

#endif
