/* A stage of the fixed-point engine's NTT, as prime_stage in engine/fixed/prime_ntt_impl.h.
 * Residues are in [0, PRIME), which is below 2^31, and are secret. */
#include "arch/m4/thumb.inc"
#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_NO_SIGN) && !defined(TERCEL_NO_FIXED_POINT)

/* Adds the prime, in r4, if the last difference was negative. */
.macro lift x
    it mi
    addmi \x, r4
.endm

/* x = x w / 2^32, with w in r8 and w / PRIME mod 2^32 in r9. It overwrites r7 and lr. */
.macro times_twiddle x
    umull lr, r7, \x, r8
    mul \x, \x, r9
    umull lr, \x, \x, r4
    subs \x, r7, \x
    lift \x
.endm

/* x += y */
.macro add_residue x, y
    adds \x, \x, \y
    subs \x, \x, r4
    lift \x
.endm

/* void name(uint32_t *a, size_t blocks, size_t len)
 * r0 and r3 run through the halves of a block, and r1 counts twiddles until it is r11. */
.macro prime_stage name, inverse
function \name
    push {r4-r11, lr}
    ldr r4, =0x78000001
    ldr r10, =tercel_prime_factors
    lsls r2, r2, #2
  .if \inverse
    sub r11, r1, #1
    add r1, r11, r1
  .else
    lsl r11, r1, #1
  .endif
1:  and r5, r1, #31
    lsrs r6, r1, #5
    adds r6, #32
    add r3, r0, r2
    ldr r8, [r10, r5, lsl #2]
    ldr r5, [r10, r6, lsl #2]
    ldr r6, =0x88000001
    mul r9, r8, r6
    times_twiddle r5
    mov r8, r5
    mul r9, r5, r6
    mov r12, r3
2:  ldr r5, [r0]
    ldr r6, [r3]
  .if \inverse
    mov r7, r5
    add_residue r5, r6
    subs r6, r6, r7
    adds r6, r6, r4
    times_twiddle r6
    str r6, [r3], #4
  .else
    times_twiddle r6
    subs r7, r5, r6
    lift r7
    str r7, [r3], #4
    add_residue r5, r6
  .endif
    str r5, [r0], #4
    cmp r0, r12
    bne 2b
    mov r0, r3
    adds r1, #1 - 2 * \inverse
    cmp r1, r11
    bne 1b
    pop {r4-r11, pc}
end_function \name
.endm

prime_stage tercel_m4_prime_stage, 0
prime_stage tercel_m4_inverse_prime_stage, 1

#endif
