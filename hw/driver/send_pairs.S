/* The driver's inner loop on Cortex-M4: base samples for two trials at a time, which share the
 * loads of the table. The bytes and the samples are secret; no branch or address depends on them. */
#include "arch/m4/thumb.inc"
#if defined(TERCEL_HAVE_M4) && defined(TERCEL_ACCELERATOR_BASE) && !defined(TERCEL_NO_SIGN)

#include "driver/registers.h"

#define TRIAL_BYTES 11
#define ENTRY_BYTES 12

/* r0: trials. r1: the table. r2 to r4 and r5 to r7: the two draws, in 31-bit limbs like the
 * table's. r8, r9: minus their samples. r10 to r12: an entry. lr: scratch. */

.macro load_draw bits, low, middle, high, offset
    ldr \low, [r0, #\offset]
    ldr \middle, [r0, #\offset + 4]
  .if \bits == 79
    ldrh \high, [r0, #\offset + 8]
    lsrs \low, \low, #1
    adds \middle, \middle, \middle
    adcs \high, \high
    lsrs \middle, \middle, #1
  .else
    ldrb \high, [r0, #\offset + 8]
    adds \low, \low, \low
    adcs \middle, \middle
    adcs \high, \high
    adds \middle, \middle, \middle
    adcs \high, \high
    lsrs \low, \low, #1
    lsrs \middle, \middle, #1
  .endif
.endm

/* Takes one from `count` if the draw is below the entry. */
.macro compare limbs, count, previous, low, middle, high
    cmp \low, r10
  .if \limbs > 1
    sbcs lr, \middle, r11
  .endif
  .if \limbs > 2
    sbcs lr, \high, r12
  .endif
    sbc \count, \count, \previous
.endm

.macro entry index, limbs
    ldr r10, [r1, #ENTRY_BYTES * \index]
  .if \limbs > 1
    ldr r11, [r1, #ENTRY_BYTES * \index + 4]
  .endif
  .if \limbs > 2
    ldr r12, [r1, #ENTRY_BYTES * \index + 8]
  .endif
  .if \index == 0 /* count - count - borrow starts the count */
    compare \limbs, r8, r8, r2, r3, r4
    compare \limbs, r9, r9, r5, r6, r7
  .else
    compare \limbs, r8, #0, r2, r3, r4
    compare \limbs, r9, #0, r5, r6, r7
  .endif
.endm

/* Entries from 8 on have two limbs, the upper below 2^30, and those from 14 on have one, below
 * 2^31 - 1. A draw with a higher limb is raised above them all. */
.macro saturate limb, higher, shift
    rsb lr, \higher, #0
    orr \limb, \limb, lr, \shift
.endm

.macro send bits, count, offset
    ldrb r2, [r0, #\offset + 10]
  .if \bits == 79
    ldrb r3, [r0, #\offset]
  .else
    ldrb r3, [r0, #\offset + 9]
  .endif
    bfi r2, r3, #TERCEL_HW_TRIAL_SIGN_SHIFT, #1
    sub r2, r2, \count, lsl #TERCEL_HW_TRIAL_Z0_SHIFT
    str r2, [r4]
.endm

/* void name(const uint8_t *trials, const uint8_t *end, volatile uint32_t *trial_register)
 * For an even number of trials, at least two. */
.macro send_pairs bits
function tercel_hw_send_pairs_\bits
    push {r1, r2, r4-r11, lr}
    ldr r1, =tercel_rcdt_\bits
1:  load_draw \bits, r2, r3, r4, 0
    load_draw \bits, r5, r6, r7, TRIAL_BYTES
  .irp index, 0, 1, 2, 3, 4, 5, 6, 7
    entry \index, 3
  .endr
    saturate r3, r4, "lsr #1"
    saturate r6, r7, "lsr #1"
  .irp index, 8, 9, 10, 11, 12, 13
    entry \index, 2
  .endr
    saturate r2, r3, "asr #31"
    saturate r5, r6, "asr #31"
  .irp index, 14, 15, 16, 17
    entry \index, 1
  .endr
    ldr r5, [sp]
    ldr r4, [sp, #4]
    send \bits, r8, 0
    send \bits, r9, TRIAL_BYTES
    adds r0, #2 * TRIAL_BYTES
    cmp r0, r5
    bne 1b
    pop {r1, r2, r4-r11, pc}
end_function tercel_hw_send_pairs_\bits
.endm

    send_pairs 72
    send_pairs 79

#endif
