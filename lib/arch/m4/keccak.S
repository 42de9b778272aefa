/* Keccak-f[1600] for Thumb-2.
 *
 * Inside, a lane is two words, its even bits and its odd bits, so that a rotation of the lane is a
 * rotation of each word. No rotation is an instruction of its own: a word is stored short of the
 * rotation that it is owed, and the barrel shifter applies that when the word is next an operand.
 * The debt depends only on the word's place, so one round body serves for all 24 rounds. */
#include "arch/m4/thumb.inc"
#ifdef TERCEL_HAVE_M4

/* The rho offset of the lane that pi moves to (x, y), from a row of five 6-bit fields. */
#define ROW(y, at, a, b, c, d, e) \
    ((((1 << (at)) >> (y)) & 1) * ((a) + ((b) << 6) + ((c) << 12) + ((d) << 18) + ((e) << 24)))
#define RHO(x, y) \
    (((ROW(y, 0, 0, 44, 43, 21, 14) + ROW(y, 1, 28, 20, 3, 45, 61) + ROW(y, 2, 1, 6, 25, 8, 18) + \
       ROW(y, 3, 27, 36, 10, 15, 56) + ROW(y, 4, 62, 55, 39, 41, 2)) >> (6 * (x))) & 63)

/* Half h (0 even, 1 odd) of lane (x, y): its offset, and the left rotation that it is owed. */
#define AT(x, y, h) (8 * ((x) + 5 * (y)) + 4 * (h))
#define OWED(x, y, h) ((RHO(x, y) + 1 - (h)) / 2)

/* The frame: theta's D[x] by half, and the state of every other round. */
#define D(x, h) (8 * (x) + 4 * (h))
#define SPARE_STATE 40
#define FRAME 244

#define SOURCE r0
#define TARGET r1

/* out = half h of the parity of column x, owed OWED(x, 0, h) if it is odd and nothing if even. */
.macro column_parity out, x, h
    ldr.w \out, [SOURCE, #AT(\x, 0, \h)]
    ldr.w r2, [SOURCE, #AT(\x, 1, \h)]
    ldr.w r3, [SOURCE, #AT(\x, 2, \h)]
    ldr.w r4, [SOURCE, #AT(\x, 3, \h)]
    ldr.w r5, [SOURCE, #AT(\x, 4, \h)]
    with_rotated eor, \out, \out, r2, (OWED(\x, 1, \h) - OWED(\x, 0, \h))
    with_rotated eor, \out, \out, r3, (OWED(\x, 2, \h) - OWED(\x, 0, \h))
    with_rotated eor, \out, \out, r4, (OWED(\x, 3, \h) - OWED(\x, 0, \h))
    with_rotated eor, \out, \out, r5, (OWED(\x, 4, \h) - OWED(\x, 0, \h))
  .if (\h == 0) && (\x != 0)
    ror \out, \out, #(32 - OWED(\x, 0, 0))
  .endif
.endm

/* D[x] = C[x - 1] ^ rol(C[x + 1], 1). Each half of it joins an even and an odd half of C. */
.macro theta_half out, x, h, even, odd
  .if \h == 0
    with_rotated eor, \out, \even, \odd, (OWED((\x + 1) % 5, 0, 1) + 1)
  .else
    with_rotated eor, \out, \even, \odd, OWED((\x + 4) % 5, 0, 1)
  .endif
    str.w \out, [sp, #D(\x, \h)]
    .set half_held\x, \h
.endm

/* r8 to r12 hold one half of D[0] to D[4]. The assembler tracks which, and reloads on a change. */
.macro load_operands lane, d, column, x, y, h
    .set source_half, \h ^ (RHO(\x, \y) & 1)
    ldr.w \lane, [SOURCE, #AT(\column, \x, source_half)]
  .if half_held\column != source_half
    ldr.w \d, [sp, #D(\column, source_half)]
    .set half_held\column, source_half
  .endif
.endm

.macro add_theta lane, d, column, x, y, h
    with_rotated eor, \lane, \d, \lane, OWED(\column, \x, \h ^ (RHO(\x, \y) & 1))
.endm

/* pi takes lane (x, y) from column (x + 3y) mod 5, so x = (column + 2y) mod 5. */
.macro for_column step, column, d, y, h
  .if (\column + 2 * \y) % 5 == 0
    \step r2, \d, \column, 0, \y, \h
  .elseif (\column + 2 * \y) % 5 == 1
    \step r3, \d, \column, 1, \y, \h
  .elseif (\column + 2 * \y) % 5 == 2
    \step r4, \d, \column, 2, \y, \h
  .elseif (\column + 2 * \y) % 5 == 3
    \step r5, \d, \column, 3, \y, \h
  .else
    \step r6, \d, \column, 4, \y, \h
  .endif
.endm

.macro for_columns step, y, h
    for_column \step, 0, r8, \y, \h
    for_column \step, 1, r9, \y, \h
    for_column \step, 2, r10, \y, \h
    for_column \step, 3, r11, \y, \h
    for_column \step, 4, r12, \y, \h
.endm

/* Stores b0 ^ (~b1 & b2), owed what b0 is owed. Lane (0, 0) takes the round constant too. */
.macro chi b0, b1, b2, x, y, h
    with_rotated bic, r7, \b2, \b1, (OWED((\x + 1) % 5, \y, \h) - OWED((\x + 2) % 5, \y, \h))
    with_rotated eor, r7, \b0, r7, (OWED((\x + 2) % 5, \y, \h) - OWED(\x, \y, \h))
  .if (\x == 0) && (\y == 0)
    ldr.w r2, [lr, #(4 * \h)]
    eor.w r7, r7, r2
  .endif
    str.w r7, [TARGET, #AT(\x, \y, \h)]
.endm

.macro half_row y, h
    for_columns load_operands, \y, \h
    for_columns add_theta, \y, \h
    chi r6, r2, r3, 4, \y, \h
    chi r5, r6, r2, 3, \y, \h
    chi r4, r5, r6, 2, \y, \h
    chi r3, r4, r5, 1, \y, \h
    chi r2, r3, r4, 0, \y, \h
.endm

/* Exchanges the bits of r3 under `mask` with the bits of r2 that lie `distance` higher. */
.macro exchange_bits distance, mask
    eor r4, r3, r2, lsr #\distance
    and r4, r4, #\mask
    eors r3, r4
    eor r2, r2, r4, lsl #\distance
.endm

/* void tercel_m4_keccak(uint64_t state[25]) */
function tercel_m4_keccak
    push {r4-r11, lr}
    sub sp, #FRAME
    ldr r6, =owed_rotations
    add r7, SOURCE, #200

1:  ldr.w r4, [SOURCE]
    ldr.w r3, [SOURCE, #4]
    ldrh r5, [r6], #2
    pkhbt r2, r4, r3, lsl #16
    pkhtb r3, r3, r4, asr #16
    exchange_bits 8, 0x00FF00FF
    exchange_bits 4, 0x0F0F0F0F
    exchange_bits 2, 0x33333333
    exchange_bits 1, 0x55555555
    rors r2, r5
    lsrs r5, #8
    rors r3, r5
    str r3, [SOURCE, #4]
    str r2, [SOURCE], #8
    cmp SOURCE, r7
    bne 1b

    subs SOURCE, #200
    add TARGET, sp, #SPARE_STATE
    ldr lr, =round_constants
    .balign 4
2:  /* Each half of C feeds two halves of D, and the ten form one cycle. */
    column_parity r7, 0, 0
    column_parity r6, 2, 1
    theta_half r9, 1, 0, r7, r6
    column_parity r8, 4, 0
    theta_half r11, 3, 1, r8, r6
    column_parity r6, 1, 1
    theta_half r8, 0, 0, r8, r6
    column_parity r12, 3, 0
    theta_half r10, 2, 1, r12, r6
    column_parity r6, 0, 1
    theta_half r12, 4, 0, r12, r6
    column_parity r11, 2, 0
    theta_half r9, 1, 1, r11, r6
    column_parity r6, 4, 1
    theta_half r11, 3, 0, r11, r6
    column_parity r10, 1, 0
    theta_half r8, 0, 1, r10, r6
    column_parity r6, 3, 1
    theta_half r10, 2, 0, r10, r6
    theta_half r12, 4, 1, r7, r6

    /* In this order, neighbours share the most halves of D. */
    half_row 0, 1
    half_row 1, 0
    half_row 4, 1
    half_row 3, 0
    half_row 2, 1
    half_row 4, 0
    half_row 1, 1
    half_row 0, 0
    half_row 2, 0
    half_row 3, 1

    mov r2, SOURCE
    mov SOURCE, TARGET
    mov TARGET, r2
    ldr r6, =owed_rotations
    add lr, lr, #8
    cmp lr, r6
    bne 2b

    add r7, SOURCE, #200
    .balign 4
3:  ldr r2, [SOURCE]
    ldr r3, [SOURCE, #4]
    ldrh r5, [r6], #2
    rsb r5, r5, #0x20202020
    rors r2, r5
    lsrs r5, #8
    rors r3, r5
    exchange_bits 1, 0x55555555
    exchange_bits 2, 0x33333333
    exchange_bits 4, 0x0F0F0F0F
    exchange_bits 8, 0x00FF00FF
    pkhtb r4, r3, r2, asr #16
    pkhbt r2, r2, r3, lsl #16
    str r4, [SOURCE, #4]
    str r2, [SOURCE], #8
    cmp SOURCE, r7
    bne 3b

    add sp, #FRAME
    pop {r4-r11, pc}
end_function tercel_m4_keccak

    .section .rodata.tercel_m4_keccak, "a", %progbits
    .balign 4

/* Bit 2^j - 1 of a constant is the next output of the register x^8 + x^6 + x^5 + x^4 + 1. */
.macro step_register
    .set lfsr, ((lfsr << 1) ^ ((lfsr >> 7) * 0x171))
.endm
round_constants:
    .set lfsr, 1
  .rept 24
    .word lfsr & 1
    step_register
    .set odd_bits, 0
   .irp bit, 0, 1, 3, 7, 15, 31
    .set odd_bits, odd_bits | ((lfsr & 1) << \bit)
    step_register
   .endr
    .word odd_bits
  .endr

/* Follows the constants, and so marks their end. */
owed_rotations:
  .irp y, 0, 1, 2, 3, 4
   .irp x, 0, 1, 2, 3, 4
    .byte OWED(\x, \y, 0), OWED(\x, \y, 1)
   .endr
  .endr

#endif
