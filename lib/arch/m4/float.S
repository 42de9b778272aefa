/* IEEE 754 binary64 arithmetic, rounding to nearest even. Every operand is secret.
 *
 * Operands and results are normal numbers or zero. A zero result may have either sign.
 * A value travels in two registers, low word first: x in r0 and r1, y in r2 and r3. */
#include "arch/m4/thumb.inc"
#ifdef TERCEL_HAVE_M4

/* Exchanges r1:r0 with r3:r2 under a condition. Overwrites r4 and r5. */
.macro exchange_if condition
    mov r4, r0
    mov r5, r1
    itttt \condition
    mov\condition r0, r2
    mov\condition r1, r3
    mov\condition r2, r4
    mov\condition r3, r5
.endm

/* Clears the carry if |x| < |y|. Overwrites r4. */
.macro compare_sizes
    cmp r0, r2
    lsl r4, r1, #1
    sbcs r4, r4, r3, lsl #1
.endm

/* For |x| >= |y|, puts |y| in r3:r2 on the scale where x's leading bit is bit 62. Bit 0 is set if
 * any bit falls off the end. Overwrites r4 and r5. */
.macro align_smaller
    ubfx r4, r1, #20, #11
    ubfx r5, r3, #20, #11
    subs r4, r4, r5
    usat r4, #6, r4                 /* d: the exponents' difference, at most 63 */
    negs r5, r5
    and r5, r5, #0x80000000
    orr r3, r5, r3, lsl #11
    orr r3, r3, r2, lsr #21
    lsls r2, r2, #11                /* y's significand, from bit 63 down */
    rors r5, r4                     /* 2^(31 - d mod 32), or 0 if y is zero */
    cmp r4, #32
    umull r4, r2, r2, r5
    umull r5, r3, r3, r5
    add r2, r5                      /* r3:r2:r4 = significand >> (1 + d mod 32) */
    ittt hs
    orrhs r4, r2
    movhs r2, r3
    movhs r3, #0
    cmp r4, #0
    it ne
    orrne r2, r2, #1
.endm

/* Shifts high:low left until bit 63 is set, and takes the count from `exponent`. Z says whether
 * `high` is zero. For zero, `exponent` is cleared. Overwrites r4 and r5. */
.macro normalise low, high, exponent
    ittt eq
    moveq \high, \low
    moveq \low, #0
    subeq \exponent, #32
    clz r4, \high
    sub \exponent, r4
    movs r5, #1
    lsls r5, r4
    umull \low, r4, \low, r5
    mla \high, \high, r5, r4
    and \exponent, \exponent, \high, asr #31
.endm

/* Rounds the normalised high:low to 53 bits and packs it. `exponent` holds the sign and the biased
 * exponent less one, which the leading bit adds back. Overwrites r4 and r5. */
.macro round_and_pack low, high, exponent
    lsls \exponent, \exponent, #20
    lsrs r5, \low, #11
    lsls r4, \low, #21              /* carry: the last bit kept */
    sbcs r4, r4, #0x80000000        /* carry: dropped bits + last bit > a half */
    adcs \low, r5, \high, lsl #21
    adc \high, \exponent, \high, lsr #11
.endm

/* f64 tercel_m4_f64_add(f64 x, f64 y)
 * x is given a leading bit even if it is zero: then y is zero too, and the sum packs to zero. */
function tercel_m4_f64_add
    push {r4, r5}
    compare_sizes
    exchange_if lo
    eor r12, r1, r3
    align_smaller
    eor r2, r2, r12, asr #31
    eor r3, r3, r12, asr #31
    subs r2, r2, r12, asr #31
    sbc r3, r3, r12, asr #31        /* negated if the signs differ */
    lsr r12, r1, #20
    lsls r1, r1, #12
    add r3, r3, r1, lsr #2
    add r3, r3, r0, lsr #22
    adds r0, r2, r0, lsl #10
    adcs r1, r3, #0x40000000
    normalise r0, r1, r12
    round_and_pack r0, r1, r12
    pop {r4, r5}
    bx lr
end_function tercel_m4_f64_add

/* Returns x + y in r1:r0 and x - y in r3:r2. One of them is |x| + |y| with the sign of x, and the
 * other is |x| - |y| times that sign, so the two share their alignment. */
function tercel_m4_f64_add_sub
    push {r4-r6, lr}
    eor lr, r1, r3
    lsrs r6, r1, #31
    compare_sizes
    sbc r12, r6, #0                 /* bit 0: the sign of the difference */
    exchange_if lo
    align_smaller
    ubfx r4, r1, #20, #11
    add r6, r4, r6, lsl #11
    add r12, r4, r12, lsl #11
    lsls r5, r1, #12
    lsrs r4, r0, #22
    orr r4, r4, #0x40000000
    orr r5, r4, r5, lsr #2
    lsls r4, r0, #10                /* r5:r4: the larger significand */

    adds r0, r4, r2
    adcs r1, r5, r3
    itttt pl
    lslpl r1, r1, #1
    orrpl r1, r1, r0, lsr #31
    lslpl r0, r0, #1
    subpl r6, #1
    subs r2, r4, r2
    sbcs r3, r5, r3
    normalise r2, r3, r12
    round_and_pack r2, r3, r12
    round_and_pack r0, r1, r6
    cmp lr, #0
    exchange_if mi
    pop {r4-r6, pc}
end_function tercel_m4_f64_add_sub

/* Leaves the top of the significand in `high`: the leading bit is set unless the value is zero. */
.macro unpack high, scratch
    ubfx \scratch, \high, #20, #11
    usat \scratch, #1, \scratch
    bfi \high, \scratch, #20, #12
.endm

/* f64 tercel_m4_f64_mul(f64 x, f64 y) */
function tercel_m4_f64_mul
    push {r4, r5, lr}
    lsrs r4, r1, #20
    add r12, r4, r3, lsr #20        /* modulo 2^12 the signs add too */
    unpack r1, r4
    unpack r3, r4
    umull lr, r4, r0, r2
    umull r0, r5, r0, r3
    umaal r4, r0, r1, r2
    umaal r0, r5, r1, r3            /* r5:r0:r4:lr, of 105 or 106 bits */

    lsrs r1, r5, #9
    rsb r1, r1, #2
    sub r12, r12, r1
    lsls r2, r1, #11
    umull r4, r3, r4, r2
    mul r1, r5, r2
    umlal r3, r1, r0, r2            /* r1:r3 are the top 53 bits */
    sub r12, r12, #1022
    lsrs r2, r1, #20
    mul r12, r12, r2                /* zero for a zero product */
    lsrs r2, r3, #1
    sbcs lr, lr, #0
    sbcs r4, r4, #0x80000000        /* carry: dropped bits + last bit > a half */
    adcs r0, r3, #0
    adc r1, r1, r12, lsl #20
    pop {r4, r5, pc}
end_function tercel_m4_f64_mul

/* r1:r0 = (r1:r0 << shift) - digit * r3:r2, modulo 2^64. Overwrites r6 and r7. */
.macro next_remainder shift, digit
    lsls r1, r1, #\shift
    orr r1, r1, r0, lsr #(32 - \shift)
    umull r6, r7, \digit, r2
    mla r7, \digit, r3, r7
    rsbs r0, r6, r0, lsl #\shift
    sbcs r1, r7
.endm

/* digit = r1:r0 * 2^(30 - shift) / r3:r2, too small by less than 2. r4 is the reciprocal. */
.macro next_digit digit, shift
    lsls r6, r1, #10
    orr r6, r6, r0, lsr #22
    umull r6, r7, r6, r4
    lsrs \digit, r7, #\shift
.endm

/* f64 tercel_m4_f64_div(f64 x, f64 y), for y other than zero. */
function tercel_m4_f64_div
    push {r4-r7}
    lsrs r4, r1, #20
    sub r12, r4, r3, lsr #20
    unpack r1, r4
    unpack r3, r5
    cmp r0, r2
    sbcs r5, r1, r3
    itttt lo                        /* now the significands a and b have 1 <= a/b < 2 */
    lsllo r1, r1, #1
    orrlo r1, r1, r0, lsr #31
    lsllo r0, r0, #1
    sublo r12, r12, #1
    addw r12, r12, #1022
    mul r12, r12, r4

    /* v = 2^84/b by Newton's v (2 - b v), from 48/17 - 32/17 b, whose error is 1/17. Every step
     * rounds down, so that the result is too small, by a factor above 1 - 2^-28. */
    lsls r5, r3, #11
    orr r5, r5, r2, lsr #21
    mov r4, #0xF0F0F0F0
    umull r6, r4, r4, r5
    rsb r4, r4, #0x69696969
  .rept 3
    umull r6, r7, r4, r5
    mvns r7, r7
    umull r6, r4, r4, r7
    lsls r4, r4, #1
  .endr
    subs r4, #2                     /* for the bits of b that r5 lacks */

    /* floor(2^53 a/b) = r5 * 2^27 + r4, in two digits and one correction. */
    next_digit r5, 4
    next_remainder 26, r5
    next_digit r4, 3
    next_remainder 27, r4
    cmp r0, r2
    sbcs r1, r3
    adc r4, r4, #1                  /* the 1 rounds: a quotient is never a tie */

    lsrs r4, r4, #1
    lsrs r1, r5, #6
    adds r0, r4, r5, lsl #26
    adc r1, r1, r12, lsl #20
    pop {r4-r7}
    bx lr
end_function tercel_m4_f64_div

/* f64 tercel_m4_f64_sqrt(f64 x), for x >= 0. */
function tercel_m4_f64_sqrt
    push {r4-r7}
    ubfx r12, r1, #20, #11
    unpack r1, r7
    addw r12, r12, #1021
    lsrs r12, r12, #1
    ittt cs                         /* now x = m * 4^k, with 2^52 <= m < 2^54 */
    lslcs r1, r1, #1
    orrcs r1, r1, r0, lsr #31
    lslcs r0, r0, #1
    mul r12, r12, r7

    /* v = 2^58/sqrt(m) by Newton's v (3 - m v^2)/2, from 2.133 - 1.224 m, whose error is 9%. With
     * the 3 lowered by 3 units the result is too small, by a factor above 1 - 2^-28. */
    lsls r2, r1, #10
    orr r2, r2, r0, lsr #22
    mov r3, #0x9C9C9C9C
    umull r4, r3, r3, r2
    rsb r3, r3, #0x11111111
    mvn r6, #0x40000000
    subs r6, #2
  .rept 4
    umull r4, r5, r2, r3
    umull r4, r5, r5, r3
    subs r5, r6, r5
    umull r4, r3, r3, r5
    lsls r3, r3, #1
  .endr

    /* s = sqrt(m), too small by less than 2; then S = 2^27 s + 2^26 (m - s^2)/sqrt(m), which is
     * below floor(2^27 sqrt(m)) by at most 3. */
    umull r4, r2, r2, r3
    lsrs r2, r2, #4
    mls r4, r2, r2, r0
    umull r4, r3, r4, r3
    lsrs r1, r2, #5
    adds r2, r3, r2, lsl #27
    adc r1, r1, #0

    /* r5:r4 = (S + j)^2 - 2^54 m - 1 is negative exactly if S + j is not too large. */
    umull r4, r5, r2, r2
    mul r3, r2, r1
    add r5, r5, r3, lsl #1
    sub r5, r5, r0, lsl #22
    adds r0, r2, r2
    adc r6, r1, r1                  /* r6:r0 = 2S */
    mov r3, r7                      /* the 1 rounds: a root is never a tie */
    .set excess, 0
  .rept 3
    adds r4, r4, r0
    adcs r5, r6
    adds r4, r4, #excess
    adc r5, r5, #0
    add r3, r3, r5, lsr #31
    .set excess, 3 + (excess / 3) * 2
  .endr

    adds r0, r2, r3
    adc r1, r1, #0
    lsrs r1, r1, #1
    rrx r0, r0
    add r1, r1, r12, lsl #20
    pop {r4-r7}
    bx lr
end_function tercel_m4_f64_sqrt

/* f64 tercel_m4_f64_from_i32(int32_t) */
function tercel_m4_f64_from_i32
    eor r1, r0, r0, asr #31
    sub r1, r1, r0, asr #31
    clz r2, r1
    lsls r1, r2
    movw r3, #(1022 + 31)
    subs r3, r3, r2
    and r3, r3, r1, asr #31
    and r2, r0, #0x80000000
    lsls r0, r1, #21
    add r2, r2, r3, lsl #20
    add r1, r2, r1, lsr #11
    bx lr
end_function tercel_m4_f64_from_i32

/* Negates high:low where `sign` is -1, and keeps it where `sign` is 0. */
.macro apply_sign low, high, sign
    eors \low, \sign
    eors \high, \sign
    subs \low, \low, \sign
    sbcs \high, \sign
.endm

/* int64_t tercel_m4_f64_trunc(f64 x), for |x| < 2^63. A shift by 32 to 255 gives zero. */
function tercel_m4_f64_trunc
    asr r12, r1, #31
    ubfx r2, r1, #20, #11
    movw r3, #(1023 + 63)
    subs r2, r3, r2
    usat r2, #7, r2
    lsls r1, r1, #11
    orr r1, r1, r0, lsr #21
    orr r1, r1, #0x80000000
    lsls r0, r0, #11
    lsrs r0, r2
    rsb r3, r2, #32
    lsl r3, r1, r3
    orrs r0, r3
    sub r3, r2, #32
    lsr r3, r1, r3
    orrs r0, r3
    lsrs r1, r2
    apply_sign r0, r1, r12
    bx lr
end_function tercel_m4_f64_trunc

/* int32_t tercel_m4_f64_floor(f64 x), for |x| < 2^31. */
function tercel_m4_f64_floor
    asr r12, r1, #31
    ubfx r2, r1, #20, #11
    unpack r1, r3
    apply_sign r0, r1, r12
    movw r3, #(1023 + 30)
    subs r2, r3, r2
    usat r2, #5, r2
    lsls r1, r1, #10
    orr r0, r1, r0, lsr #22
    asrs r0, r2                     /* both shifts round down */
    bx lr
end_function tercel_m4_f64_floor

/* uint32_t tercel_m4_f64_less(f64 x, f64 y): signed magnitudes order as the values do. */
function tercel_m4_f64_less
    asr r12, r1, #31
    bic r1, r1, #0x80000000
    apply_sign r0, r1, r12
    asr r12, r3, #31
    bic r3, r3, #0x80000000
    apply_sign r2, r3, r12
    cmp r0, r2
    sbcs r1, r3
    ite lt
    movlt r0, #1
    movge r0, #0
    bx lr
end_function tercel_m4_f64_less

#endif
