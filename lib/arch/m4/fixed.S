/* The fixed-point engine's steps on slots. A number is three words over 2^64, the lowest
 * first, and a fraction is two. All data is secret; each bool is public. */
#include "arch/m4/thumb.inc"
#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_NO_SIGN) && !defined(TERCEL_NO_FIXED_POINT)

/* r10, r11, lr = the number in r6, r7, r8 times a fraction, rounded to nearest with ties upward.
 * The words multiply as unsigned, which for a negative number gives 2^32 fractions too much. */
.macro times_fraction low, high
    umull r10, r12, r6, \low
    mov r10, #0x80000000
    mov r11, #0
    mov lr, #0
    umaal r12, r10, r7, \low
    umlal r12, lr, r6, \high
    umlal r10, r11, r8, \low
    umaal r10, lr, r7, \high
    umaal r11, lr, r8, \high
    and r12, \low, r8, asr #31
    subs r11, r11, r12
    and r12, \high, r8, asr #31
    sbc lr, lr, r12
.endm

.macro store_number address, low, middle, high
    str \low, [\address]
    str \middle, [\address, #4]
    str \high, [\address, #8]
.endm

/* void tercel_m4_rotate(void *x, void *y, const uint64_t cosine_and_sine[2], bool quarter_more)
 * Multiplies x + i y by cos + i sin, and by i if asked. */
function tercel_m4_rotate
    push {r3-r11, lr}
    ldm r2, {r2-r5}
    ldm r0, {r6-r8}
    times_fraction r2, r3
    store_number r0, r10, r11, lr
    times_fraction r4, r5
    ldm r1, {r6-r8}
    store_number r1, r10, r11, lr
    times_fraction r4, r5
    ldm r0, {r4, r5, r9}
    subs r4, r4, r10
    sbcs r5, r5, r11
    sbc r9, r9, lr /* x cos - y sin */
    times_fraction r2, r3
    ldm r1, {r6-r8}
    ldr r3, [sp]
    adds r6, r6, r10
    adcs r7, r7, r11
    adc r8, r8, lr /* x sin + y cos */
    cbnz r3, 1f
    store_number r0, r4, r5, r9
    store_number r1, r6, r7, r8
    pop {r3-r11, pc}
1:  movs r3, #0
    negs r6, r6
    sbcs r7, r3, r7
    sbc r8, r3, r8
    store_number r0, r6, r7, r8
    store_number r1, r4, r5, r9
    pop {r3-r11, pc}
end_function tercel_m4_rotate

.macro add_and_subtract_part offset
    ldr r2, [r0, #\offset]
    ldr r3, [r0, #\offset + 4]
    ldr r4, [r0, #\offset + 8]
    ldr r5, [r1, #\offset]
    ldr r6, [r1, #\offset + 4]
    ldr r7, [r1, #\offset + 8]
    subs r12, r2, r5
    str r12, [r1, #\offset]
    sbcs r12, r3, r6
    str r12, [r1, #\offset + 4]
    sbc r12, r4, r7
    str r12, [r1, #\offset + 8]
    adds r2, r2, r5
    adcs r3, r6
    adcs r4, r7
    str r2, [r0, #\offset]
    str r3, [r0, #\offset + 4]
    str r4, [r0, #\offset + 8]
.endm

/* void tercel_m4_join(void *x, void *y)
 * Replaces complex x and y by x + y and x - y. */
function tercel_m4_join
    push {r4-r7}
    add_and_subtract_part 0
    add_and_subtract_part 12
    pop {r4-r7}
    bx lr
end_function tercel_m4_join

/* The whole part of rho, in r2, is 0 or -1, so its product is a mask. */
.macro add_ratio_to_part
    ldm r1!, {r6-r8}
    times_fraction r4, r5
    ands r6, r2
    ands r7, r2
    and r8, r8, r2
    subs r10, r10, r6
    sbcs r11, r11, r7
    sbc lr, lr, r8
    ldm r0, {r6-r8}
    cbz r3, 1f
    subs r6, r6, r10
    sbcs r7, r7, r11
    sbc r8, r8, lr
    b 2f
1:  adds r6, r6, r10
    adcs r7, r7, r11
    adc r8, r8, lr
2:  stm r0!, {r6-r8}
.endm

/* void tercel_m4_add_ratio(void *x, const void *y, const void *rho, bool subtract)
 * Adds rho y to x, or takes it off, for complex x and y and for -1 <= rho < 1. */
function tercel_m4_add_ratio
    push {r4-r8, r10, r11, lr}
    ldr r4, [r2]
    ldr r5, [r2, #4]
    ldr r2, [r2, #8]
    add_ratio_to_part
    add_ratio_to_part
    pop {r4-r8, r10, r11, pc}
end_function tercel_m4_add_ratio

#endif
