/* The integer parts of SamplerZ: the base sample and the exponential. All data is secret. */
#include "arch/m4/thumb.inc"
#if defined(TERCEL_HAVE_M4) && !defined(TERCEL_NO_SIGN)

/* The draw is in r0, r1 and r2, as 31-bit limbs like the table's at r3. r12 counts the entries
 * that are not above it. */
.macro count_entry low, middle, high
    cmp r0, \low
  .ifnb \middle
    sbcs \middle, r1, \middle
  .endif
  .ifnb \high
    sbcs \high, r2, \high
  .endif
    adc r12, r12, #0
.endm

/* Where entries lack a limb, a draw that has it is above them all. */
.macro saturate limb, higher
    cmp \higher, #0
    it ne
    movne \limb, #-1
.endm

/* uint32_t name(uint32_t bytes_0_to_3, uint32_t bytes_4_to_7, uint32_t bytes_8_to_11)
 * z0: the number of table entries above the draw. */
function tercel_m4_base_sample_79
    ldr r3, =tercel_rcdt_79
    lsrs r0, r0, #1
    uxth r2, r2
    adds r1, r1, r1
    adcs r2, r2
    lsrs r1, r1, #1
    b tercel_m4_scan_table
end_function tercel_m4_base_sample_79

function tercel_m4_base_sample_72
    ldr r3, =tercel_rcdt_72
    uxtb r2, r2
    lsls r2, r2, #2
    orr r2, r2, r1, lsr #30
    adds r0, r0, r0
    adcs r1, r1
    lsrs r0, r0, #1
    bic r1, r1, #0x80000000
    b tercel_m4_scan_table
end_function tercel_m4_base_sample_72

function tercel_m4_scan_table
    push {r4-r7}
    mov r12, #0
  .rept 8
    ldm r3!, {r4-r6}
    count_entry r4, r5, r6
  .endr
    saturate r1, r2
  .irp pair, 0, 24, 48
    ldr r4, [r3, #\pair]
    ldr r5, [r3, #\pair + 4]
    ldr r6, [r3, #\pair + 12]
    ldr r7, [r3, #\pair + 16]
    count_entry r4, r5
    count_entry r6, r7
  .endr
    saturate r0, r1
    ldr r4, [r3, #72]
    ldr r5, [r3, #84]
    ldr r6, [r3, #96]
    ldr r7, [r3, #108]
  .irp entry, r4, r5, r6, r7
    count_entry \entry
  .endr
    rsb r0, r12, #18
    pop {r4-r7}
    bx lr
end_function tercel_m4_scan_table

/* r6:r4 = floor(x * r5:r4 / 2^64). Overwrites lr. */
.macro multiply_high x_low, x_high
    umull r6, lr, r4, \x_low
    umull r4, r6, r4, \x_high
    umaal lr, r4, r5, \x_low
    umaal r4, r6, r5, \x_high
.endm

/* uint64_t tercel_m4_approx_exp(uint64_t y, uint64_t kappa): as in plain_sampler.h. */
function tercel_m4_approx_exp
    push {r4-r7, lr}
    ldr r12, =tercel_exp_coefficients
    ldm r12!, {r4, r5}
  .rept 12
    multiply_high r0, r1
    ldm r12!, {r5, r7}
    subs r4, r5, r4
    sbc r5, r7, r6
  .endr
    multiply_high r2, r3
    mov r0, r4
    mov r1, r6
    pop {r4-r7, pc}
end_function tercel_m4_approx_exp

#endif
