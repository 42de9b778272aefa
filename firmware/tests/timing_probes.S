/* Short functions for test_runner.py. r0 points to a word that points to itself, and r1 is 4. */
    .syntax unified
    .thumb
    .text

.macro probe name, instructions:vararg
    .balign 4
    .global \name
    .type \name, %function
\name:
  .irp instruction, \instructions
    \instruction
  .endr
    bx lr
    .size \name, . - \name
.endm

probe arithmetic, "adds r0, r1", "umull r2, r3, r0, r1", "smlabb r0, r1, r2, r3"
probe two_loads, "ldr r2, [r0]", "ldr r3, [r0, #4]"
probe three_loads, "ldr r2, [r0, r1]", "ldr r3, [r0]", "ldr r12, [r0, #4]"
probe load_then_store, "ldr r2, [r0, r1]", "str r3, [r0, r1]"
probe dependent_loads, "ldr r2, [r0]", "ldr r3, [r2]"
probe address_from_alu, "adds r0, #4", "ldr r2, [r0]"
probe store_immediate, "str r1, [r0, #4]"
probe load_pair, "ldrd r2, r3, [r0]"
probe load_four, "ldm r0, {r1-r3, r12}"
probe unaligned_loads, "ldr r2, [r0, #1]", "ldr r3, [r0, #2]", "ldrh r3, [r0, #2]"
probe division, "udiv r0, r0, r1"
probe branch_not_taken, "cmp r1, #4", "bne ."
probe branch_taken, "cmp r1, #4", "beq 1f", "nop", "1:"
probe folded_condition, "cmp r1, #4", "ite eq", "moveq r0, #1", "movne r0, #2"
probe use_stack, "str r0, [sp, #-96]!", "add sp, #96"
probe set_bits, "cmp r1, #1", "orr r0, #1", "cmp r1, #0", "ite eq", "orreq r0, #2", "orrne r0, #8", "orr r0, #4"
probe clobber, "movs r4, #0"
probe spin, "b ."
probe main, "movs r0, #7"
