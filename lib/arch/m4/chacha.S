/* The ChaCha20 block function, for Thumb-2.
 *
 * Fourteen words stay in registers; two of the third row wait on the stack. The second row is kept
 * short of a left rotation by 7 and the fourth of one by 8, which the barrel shifter supplies. */
#include "arch/m4/thumb.inc"
#ifdef TERCEL_HAVE_M4

#define THIRD_ROW(column) (4 * (column))
#define ROUNDS_LEFT 16
#define OUTPUT 20 /* then the input pointer */

.macro quarter_round a, b, c, d
    add \a, \a, \b, ror #25
    eor \d, \a, \d, ror #24
    add \c, \c, \d, ror #16
    eor \b, \c, \b, ror #25
    add \a, \a, \b, ror #20
    eor \d, \a, \d, ror #16
    add \c, \c, \d, ror #24
    eor \b, \c, \b, ror #20
.endm

/* Adds four input words, from r8, to a row and stores it at r9. Overwrites r0 to r3. */
.macro finish_row first, w0, w1, w2, w3, owed
    ldm r8!, {r0-r3}
    with_rotated add, r0, r0, \w0, \owed
    with_rotated add, r1, r1, \w1, \owed
    with_rotated add, r2, r2, \w2, \owed
    with_rotated add, r3, r3, \w3, \owed
    str r0, [r9, #(32 * \first)]
    str r1, [r9, #(32 * \first + 32)]
    str r2, [r9, #(32 * \first + 64)]
    str r3, [r9, #(32 * \first + 96)]
.endm

/* void tercel_m4_chacha_block(uint8_t *out, const uint32_t input[16])
 * Word w goes to out + 32 w, as Falcon's generator interleaves its blocks. */
function tercel_m4_chacha_block
    push {r0, r1, r4-r11, lr}
    sub sp, #OUTPUT
    mov lr, r1
    ldm lr!, {r0-r11}
    strd r10, r11, [sp, #THIRD_ROW(2)]
    ldm lr, {r10-r12, lr}
  .irp word, r4, r5, r6, r7
    ror \word, \word, #7
  .endr
  .irp word, r10, r11, r12, lr
    ror \word, \word, #8
  .endr
    str r8, [sp, #THIRD_ROW(0)]
    mov r8, #10
    str r8, [sp, #ROUNDS_LEFT]
    ldr r8, [sp, #THIRD_ROW(0)]

    .balign 4
1:  quarter_round r0, r4, r8, r10
    quarter_round r1, r5, r9, r11
    str r8, [sp, #THIRD_ROW(0)]
    str r9, [sp, #THIRD_ROW(1)]
    ldrd r8, r9, [sp, #THIRD_ROW(2)]
    quarter_round r2, r6, r8, r12
    quarter_round r3, r7, r9, lr
    quarter_round r0, r5, r8, lr
    quarter_round r1, r6, r9, r10
    str r8, [sp, #THIRD_ROW(2)]
    str r9, [sp, #THIRD_ROW(3)]
    ldr r9, [sp, #ROUNDS_LEFT]
    ldr r8, [sp, #THIRD_ROW(0)]
    subs r9, r9, #1
    str r9, [sp, #ROUNDS_LEFT]
    ldr r9, [sp, #THIRD_ROW(1)]
    quarter_round r2, r7, r8, r11
    quarter_round r3, r4, r9, r12
    bne.w 1b

    strd r8, r9, [sp, #THIRD_ROW(0)]
    ldrd r9, r8, [sp, #OUTPUT]
    push {r4-r7}
    ldm r8!, {r4-r7}
    adds r0, r4
    adds r1, r5
    adds r2, r6
    adds r3, r7
    str r0, [r9]
    str r1, [r9, #32]
    str r2, [r9, #64]
    str r3, [r9, #96]
    pop {r4-r7}
    finish_row 4, r4, r5, r6, r7, 7
    pop {r4-r7}
    finish_row 8, r4, r5, r6, r7, 0
    finish_row 12, r10, r11, r12, lr, 8
    add sp, #12
    pop {r4-r11, pc}
end_function tercel_m4_chacha_block

#endif
