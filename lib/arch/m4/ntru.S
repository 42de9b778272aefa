/* The two inner loops of key generation that need every register. All data is secret. */
#include "arch/m4/thumb.inc"
#ifdef TERCEL_HAVE_M4

/* Product v, if there is one, gains scalar * value. */
.macro accumulate v, scalar, value
  .if (\v) == 0
    smlal r4, r5, \scalar, \value
  .elseif (\v) == 1
    smlal r6, r7, \scalar, \value
  .elseif (\v) == 2
    smlal r8, r9, \scalar, \value
  .elseif (\v) == 3
    smlal r10, r11, \scalar, \value
  .endif
.endm

/* b[at] serves product `at` with the first scalar, and product at + stride with the second. */
.macro two_values at, stride
    ldr r12, [r2, #(4 * (\at))]
    ldr lr, [r2, #(4 * (\at) + 4)]
    accumulate (\at), r0, r12
    accumulate (\at + \stride), r3, r12
    accumulate (\at + 1), r0, lr
    accumulate (\at + 1 + \stride), r3, lr
.endm

/* void name(uint64_t products[4], const int32_t *scalars, const int32_t *b, size_t terms)
 * products[v] += the sum of scalars[j] b[v - stride j] over an even number of terms. */
.macro convolve name, stride
function \name
    add r3, r1, r3, lsl #2
    push {r0, r3-r11, lr}
    ldm r0, {r4-r11}
    .balign 4
1:  ldr.w r3, [r1, #4]
    ldr r0, [r1], #8
    ldr r12, [sp, #4]
  .if \stride == 1
    ldr lr, [r2, #-4]
    accumulate 0, r3, lr
  .endif
    cmp.w r1, r12
  .if \stride == 2
    two_values -2, 2
  .endif
    two_values 0, \stride
    two_values 2, \stride
    sub.w r2, r2, #(8 * \stride)
    bne 1b
    pop {r0, r3}
    stm r0, {r4-r11}
    pop {r4-r11, pc}
end_function \name
.endm

    convolve tercel_m4_convolve, 1
    convolve tercel_m4_convolve_spread, 2

/* void tercel_m4_count_above(uint64_t values[4], const uint64_t *thresholds, size_t len)
 * Replaces each value by the number of thresholds above it, of which there are 1 to 255. All are
 * below 2^63. The counts share r12, a byte each. */
.macro count_if_above low, high, byte
    cmp \low, r2
    sbcs lr, \high, r3
    lsr lr, lr, #31
    add r12, r12, lr, lsl #(8 * \byte)
.endm

function tercel_m4_count_above
    push {r0, r4-r11, lr}
    ldm r0, {r4-r11}
    add r0, r1, r2, lsl #3
    mov r12, #0
1:  ldm r1!, {r2, r3}
    count_if_above r4, r5, 0
    count_if_above r6, r7, 1
    count_if_above r8, r9, 2
    count_if_above r10, r11, 3
    cmp r1, r0
    bne 1b
    pop {r0}
    movs r3, #0
  .irp byte, 0, 1, 2, 3
    ubfx r2, r12, #(8 * \byte), #8
    strd r2, r3, [r0, #(8 * \byte)]
  .endr
    pop {r4-r11, pc}
end_function tercel_m4_count_above

#endif
