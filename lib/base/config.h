/* Build switches, and the compiler extensions that the core uses where they exist.
 *
 *   TERCEL_NO_KEYGEN, TERCEL_NO_SIGN   leave the operation out; both together leave a verifier
 *   TERCEL_NO_BINARY64                 sign in fixed point only
 *   TERCEL_NO_FIXED_POINT, TERCEL_NO_ROUNDING  leave that engine out
 *   TERCEL_ONLY_SCHEME=<constant>      serve one scheme and size
 *   TERCEL_NO_SYSTEM_RANDOM            no OS: a NULL random source is an error
 *   TERCEL_NO_VECTOR                   no vector back ends
 *   TERCEL_ONLY_SIMD128                WebAssembly: no other back end
 *   TERCEL_STACK_WIPE_BYTES=<n>        how deep the stack is wiped after work on secrets
 *   TERCEL_SOFTFLOAT                   no floating-point instructions, and so no vector back ends
 *   TERCEL_MICROCONTROLLER             a small core that base/platform.h does not know
 *   TERCEL_ALLOW_VARIABLE_TIME_MULTIPLY  handle private keys although the multiplier may leak them
 *   TERCEL_PLATFORM_KECCAK, TERCEL_PLATFORM_PROGRESS  call the functions of tercel/hooks.h
 *   TERCEL_ACCELERATOR_BASE=<address>  use the block of hw/, whose driver must be linked
 *   TERCEL_ACCELERATOR                 the same, on a bus that the program supplies
 *   TERCEL_SOFTWARE_ENGINE             with either, sample on the CPU all the same
 *
 * For tests only: TERCEL_OBSERVED (base/secret.h), TERCEL_CHECKED (base/check.h), TERCEL_PROBES
 * (engine/engine.h) and TERCEL_FIXED_LIMBS (engine/fixed/number_impl.h).
 */
#ifndef TERCEL_BASE_CONFIG_H
#define TERCEL_BASE_CONFIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/platform.h"

/* clang-cl has GCC's extensions and does not say so. No header of Windows is included after this.
 */
#if defined(__clang__) && !defined(__GNUC__)
#define __GNUC__ 4 /* NOLINT(bugprone-reserved-identifier) */
#endif

#if defined(TERCEL_NO_KEYGEN) && defined(TERCEL_NO_SIGN)
#define TERCEL_VERIFY_ONLY
#endif

/* The amalgamation has one back end. */
#if defined(TERCEL_SINGLE_FILE) && !defined(TERCEL_NO_VECTOR)
#define TERCEL_NO_VECTOR
#endif

#if defined(TERCEL_MULTIPLIER_LEAKS) && !defined(TERCEL_VERIFY_ONLY) && \
    !defined(TERCEL_ALLOW_VARIABLE_TIME_MULTIPLY)
#error "This core's multiplication is not constant time, so timing may leak a private key. \
Define TERCEL_NO_KEYGEN and TERCEL_NO_SIGN to verify only, or TERCEL_ALLOW_VARIABLE_TIME_MULTIPLY."
#endif

#if defined(TERCEL_ACCELERATOR_BASE) && !defined(TERCEL_ACCELERATOR)
#define TERCEL_ACCELERATOR
#endif

#if defined(TERCEL_ACCELERATOR) && !defined(TERCEL_NO_SIGN) && !defined(TERCEL_SOFTWARE_ENGINE)
#define TERCEL_ACCELERATOR_ENGINE
#endif

/* The accelerator checks keys and samples in binary64. */
#if !defined(TERCEL_NO_FIXED_POINT) && \
    (defined(TERCEL_NO_SIGN) || defined(TERCEL_ACCELERATOR_ENGINE))
#define TERCEL_NO_FIXED_POINT
#endif

#if defined(TERCEL_NO_SIGN) && !defined(TERCEL_NO_BINARY64)
#define TERCEL_NO_BINARY64
#endif

#if defined(TERCEL_NO_BINARY64) && !defined(TERCEL_NO_SIGN)
#ifdef TERCEL_NO_FIXED_POINT
#error "signing needs an engine"
#elif defined(TERCEL_NO_KEYGEN)
#define TERCEL_ONLY_INTEGERS
#endif
#endif

/* Beside an accelerator, a microcontroller has no room for an engine that it never runs. */
#if !defined(TERCEL_NO_BINARY64) && \
    !(defined(TERCEL_ACCELERATOR_ENGINE) && defined(TERCEL_MICROCONTROLLER))
#define TERCEL_HAVE_REFERENCE_ENGINE
#endif

#if !defined(TERCEL_STACK_WIPE_BYTES) && defined(TERCEL_HAVE_M4) && defined(__OPTIMIZE__)
#define TERCEL_STACK_WIPE_BYTES 2048
#elif !defined(TERCEL_STACK_WIPE_BYTES) && defined(TERCEL_MICROCONTROLLER) && defined(__OPTIMIZE__)
#define TERCEL_STACK_WIPE_BYTES 2560
#elif !defined(TERCEL_STACK_WIPE_BYTES)
#define TERCEL_STACK_WIPE_BYTES 16384
#endif

#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define FORCE_INLINE static inline __attribute__((always_inline, unused))
#else
#define FORCE_INLINE static inline
#endif

/* A function that runs once in a call, and that a microcontroller compiles for size. */
#if defined(__GNUC__) && defined(TERCEL_MICROCONTROLLER)
#define RUNS_ONCE __attribute__((cold))
#else
#define RUNS_ONCE
#endif

#ifdef __GNUC__
#define NEVER_INLINE __attribute__((noinline))
#define MAYBE_UNUSED __attribute__((unused))
#define MAY_ALIAS __attribute__((may_alias)) /* a type laid over the caller's memory */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#else
#define NEVER_INLINE
#define MAYBE_UNUSED
#define MAY_ALIAS
#define UNLIKELY(condition) (condition)
#endif

/* Precedes a loop of constant length whose arrays should become registers. */
#if defined(__clang__) && defined(__OPTIMIZE__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define UNROLL _Pragma("clang loop unroll(full)")
#define UNROLL_TWICE _Pragma("clang loop unroll_count(2)")
#elif defined(__GNUC__) && !defined(__clang__)
#define UNROLL _Pragma("GCC unroll 32")
#define UNROLL_TWICE _Pragma("GCC unroll 2")
#else
#define UNROLL
#define UNROLL_TWICE
#endif

/* On a microcontroller, -Os also picks the short forms of the shared kernels. */
#if defined(TERCEL_MICROCONTROLLER) && defined(__OPTIMIZE_SIZE__)
#define SMALL_CODE 1
#else
#define SMALL_CODE 0
#endif

/* Functions that a back end's source leaves out if it has no use for them. */
#define KERNEL MAYBE_UNUSED static inline
#define OUT_OF_LINE NEVER_INLINE MAYBE_UNUSED static

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define ROUND_UP(value, step) (((size_t)(value) + (step) - 1) / (step) * (step))

/* The most items that are hashed side by side. Arrays of this length are on the stack. */
#if !defined(MAX_WAYS) && defined(TERCEL_MICROCONTROLLER)
#define MAX_WAYS 1
#elif !defined(MAX_WAYS)
#define MAX_WAYS 8
#endif

static inline size_t min_size(size_t a, size_t b) { return a < b ? a : b; }

#endif
