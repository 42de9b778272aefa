/* The start of every assembly file here. On other targets the files assemble to nothing.
 *
 * The code is constant time on a core whose multiplications and shifts are, as the Cortex-M4's. It
 * uses no division, and an IT block holds only single-cycle arithmetic. */
#include "base/platform.h"

#if defined(__ELF__) && defined(__unix__)
    .section .note.GNU-stack, "", %progbits
#endif

#ifdef TERCEL_HAVE_M4
    .syntax unified
    .thumb

/* A section for each function lets the linker drop the unused ones. */
.macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .hidden \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .ltorg
    .size \name, . - \name
.endm

/* out = a OP (b rotated left by any count, 0 included) */
.macro with_rotated op, out, a, b, count
  .if ((\count) & 31) == 0
    \op\().w \out, \a, \b
  .else
    \op \out, \a, \b, ror #(32 - ((\count) & 31))
  .endif
.endm
#endif
