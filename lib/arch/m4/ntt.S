/* The stages of the NTT and of its inverse, on two signed 16-bit values per register.
 *
 * Products are Plantard's. With p = a w / q mod 2^32, the top half of ((p >> 16) + 2) q is
 * -a w / 2^32 mod q, centred, whenever |a w| <= 2^16 q. A halfword holds 2.66 q; bounds below are in
 * units of q. The values are secret.
 *
 * Each function runs over `blocks` consecutive blocks. Block b has twiddle t = blocks + b, and its
 * halves have 2t and 2t + 1. The inverse of that twiddle is minus twiddle 2 blocks - 1 - b, so the
 * inverse walks the same table backwards and subtracts the other way round. */
#include "arch/m4/thumb.inc"
#ifdef TERCEL_HAVE_M4

#define Q 12289
#define Q_INVERSE 0x08FFD001 /* mod 2^32 */

/* The factor for x is -2^32 x mod q, centred, over q mod 2^32. Here x is 1, and 7^512. */
#define TIMES_ONE 349497
#define TIMES_ROOT_OF_MINUS_ONE 0xE130A452

#define TWIDDLE_COUNT (TERCEL_MAX_DEGREE / 2)

#define MODULUS r11 /* q in the low half; the high half counts a loop */
#define TWICE_Q r12
#define ONE lr

/* out = (low half of a) w_low and (high half of a) w_high, within 0.5. Overwrites r6 and r7. */
.macro multiply out, a, w_low, w_high
    smulwb r6, \w_low, \a
    smulwt r7, \w_high, \a
    smlabb r6, r6, MODULUS, TWICE_Q
    smlabb r7, r7, MODULUS, TWICE_Q
    pkhtb \out, r7, r6, asr #16
.endm

.macro reduce a
    multiply \a, \a, ONE, ONE
.endm

/* (x + y w, x - y w) */
.macro forward_butterfly x, y, w_low, w_high
    multiply r6, \y, \w_low, \w_high
    ssub16 \y, \x, r6
    sadd16 \x, \x, r6
.endm

/* (x + y, (y - x) w) */
.macro inverse_butterfly x, y, w_low, w_high
    ssub16 r7, \y, \x
    sadd16 \x, \x, \y
    multiply \y, r7, \w_low, \w_high
.endm

/* Turns (a0, a1), (b0, b1) into (a0, b0), (a1, b1). */
.macro transpose out0, out1, a, b
    pkhbt \out0, \a, \b, lsl #16
    pkhtb \out1, \b, \a, asr #16
.endm

/* r0 is the array, r1 the stride in bytes, and r2 `blocks`, which becomes the first t. */
.macro enter inverse
  .if \inverse
    lsls r2, r2, #1
    subs r2, #1
  .endif
    push {r2, r4-r11, lr}
    movw MODULUS, #Q
    movw TWICE_Q, #(2 * Q)
    ldr ONE, =TIMES_ONE
.endm

/* out = (r6 * w) / q mod 2^32: a product, ready to be a factor. */
.macro derive_twiddle out, w, q_inverse
    smulwb r7, \w, r6
    smlabb r7, r7, MODULUS, TWICE_Q
    asrs r7, r7, #16
    mul \out, r7, \q_inverse
.endm

/* For the block t in r2, from the table at r3: twiddle 2t is stored, twiddle 2t + 1 is sqrt(-1)
 * times that, and r8, twiddle t, is its square. */
.macro load_twiddles even, odd, q_inverse
    ldr \odd, =TIMES_ROOT_OF_MINUS_ONE
    ldrsh r6, [r3, r2, lsl #1]
    mul \even, r6, \q_inverse
    derive_twiddle \odd, \odd, \q_inverse
    derive_twiddle r8, \even, \q_inverse
.endm

/* Also r9 and r10, for the block's first and second half. */
.macro block_twiddles inverse, q_inverse
  .if \inverse
    load_twiddles r10, r9, \q_inverse
  .else
    load_twiddles r9, r10, \q_inverse
  .endif
.endm

/* Steps t in r2, and sets Z if it has left its stage, across a power of two. */
.macro next_twiddle inverse
    mov r6, r2
  .if \inverse
    subs r2, #1
  .else
    adds r2, #1
  .endif
    tst r2, r6
.endm

/* Starts a block whose loop runs once for each word of the stride, until MODULUS is negative. */
.macro start_block inverse
    ldr r3, =twiddles
    ldr r4, =Q_INVERSE
    block_twiddles \inverse, r4
    str r2, [sp]
    subs r6, r1, #4
    pkhbt MODULUS, MODULUS, r6, lsl #14
    .balign 4
.endm

/* void name(int16_t *a, size_t stride, size_t blocks): a block is two strides.
 * Forward: any in, 1 out. Inverse: 1.33 in, 0.5 out. */
.macro one_stage name, inverse
function \name
    enter \inverse
1:  start_block \inverse
2:  ldr r2, [r0]
    ldr r3, [r0, r1]
  .if \inverse
    inverse_butterfly r2, r3, r8, r8
    reduce r2
  .else
    reduce r2
    forward_butterfly r2, r3, r8, r8
  .endif
    str.w r3, [r0, r1]
    str r2, [r0], #4
    subs MODULUS, #0x10000
    bpl.w 2b
    ldr r2, [sp]
    add r0, r1
    next_twiddle \inverse
    bne 1b
    pop {r2, r4-r11, pc}
end_function \name
.endm

/* The same with a block of four strides. Forward: 2.16 in, 1.5 out. Inverse: 1.33 in, 1 out. */
.macro two_stages name, inverse
function \name
    enter \inverse
1:  start_block \inverse
2:  add.w r6, r0, r1
    subs MODULUS, #0x10000
    ldr r2, [r0]
    ldr r3, [r0, r1]
    ldr r4, [r0, r1, lsl #1]
    ldr r5, [r6, r1, lsl #1]
  .if \inverse
    inverse_butterfly r2, r3, r9, r9
    inverse_butterfly r4, r5, r10, r10
    reduce r2
    reduce r4
    inverse_butterfly r2, r4, r8, r8
    inverse_butterfly r3, r5, r8, r8
  .else
    reduce r2
    forward_butterfly r2, r4, r8, r8
    forward_butterfly r3, r5, r8, r8
    forward_butterfly r2, r3, r9, r9
    forward_butterfly r4, r5, r10, r10
  .endif
    add.w r6, r0, r1
    str r4, [r0, r1, lsl #1]
    str r5, [r6, r1, lsl #1]
    str.w r3, [r6]
    str r2, [r0], #4
    bpl.w 2b
    ldr r2, [sp]
    add r0, r1
    add r0, r0, r1, lsl #1
    next_twiddle \inverse
    bne 1b
    pop {r2, r4-r11, pc}
end_function \name
.endm

/* void name(int16_t *a, size_t blocks): the two stages inside blocks of four values.
 * Forward: 1.66 in, any out. Inverse: 1.33 in, 1 out. */
.macro last_stages name, inverse
function \name
    mov r2, r1
    enter \inverse
    ldr r3, =twiddles
    ldr r1, =Q_INVERSE
    .balign 4
1:  ldr r4, [r0]
    ldr r5, [r0, #4]
    block_twiddles \inverse, r1
  .if \inverse
    transpose r6, r5, r4, r5
    ssub16 r7, r5, r6
    sadd16 r4, r5, r6
    multiply r5, r7, r9, r10
    reduce r4
    transpose r6, r5, r4, r5
    ssub16 r7, r5, r6
    sadd16 r4, r5, r6
    multiply r5, r7, r8, r8
  .else
    forward_butterfly r4, r5, r8, r8
    transpose r8, r5, r4, r5
    forward_butterfly r8, r5, r9, r10
    transpose r4, r5, r8, r5
  .endif
    str r5, [r0, #4]
    str r4, [r0], #8
    next_twiddle \inverse
    bne 1b
    pop {r2, r4-r11, pc}
end_function \name
.endm

    one_stage tercel_m4_ntt_one_stage, 0
    two_stages tercel_m4_ntt_two_stages, 0
    last_stages tercel_m4_ntt_last_stages, 0
    one_stage tercel_m4_inverse_ntt_one_stage, 1
    two_stages tercel_m4_inverse_ntt_two_stages, 1
    last_stages tercel_m4_inverse_ntt_last_stages, 1

/* Entry t is twiddle 2t, -2^32 7^rev_9(t) mod q, centred. Bit i of t contributes 7^(2^(8 - i)). */
    .section .rodata.tercel_m4_ntt, "a", %progbits
    .balign 4
    .global tercel_m4_twiddles, tercel_m4_twiddles_end
    .hidden tercel_m4_twiddles, tercel_m4_twiddles_end
tercel_m4_twiddles:
twiddles:
    .set t, 0
  .rept TWIDDLE_COUNT
    .set entry, TIMES_ONE * Q - (1 << 32)
    .set power, 7
   .irp bit, 8, 7, 6, 5, 4, 3, 2, 1, 0
    .set entry, (entry * (1 + (power - 1) * ((t >> \bit) & 1))) % Q
    .set power, (power * power) % Q
   .endr
    .short (entry + Q / 2) % Q - Q / 2
    .set t, t + 1
  .endr
tercel_m4_twiddles_end:

#endif
