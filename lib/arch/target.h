/* Compiles the functions between TARGET_BEGIN and TARGET_END for more instructions than the rest of
 * the program, so that no file needs flags of its own. */
#ifndef TERCEL_ARCH_TARGET_H
#define TERCEL_ARCH_TARGET_H

#define TARGET_PRAGMA(...) _Pragma(#__VA_ARGS__)

#ifdef __clang__
#define TARGET_BEGIN(features) \
    TARGET_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define TARGET_END TARGET_PRAGMA(clang attribute pop)
#else
#define TARGET_BEGIN(features) TARGET_PRAGMA(GCC push_options) TARGET_PRAGMA(GCC target(features))
#define TARGET_END TARGET_PRAGMA(GCC pop_options)
#endif

/* GCC for Windows spills wide vectors as if it had aligned the stack, which it cannot do there (its
 * bug 54412). These macros assemble each aligned move as an unaligned one. The assembler has an
 * option for that too, but cgo refuses it and a user's own build would lack it. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && \
    (defined(_WIN64) || defined(__CYGWIN__))
#define UNALIGN(from, to) ".macro " #from " operands:vararg\n" #to " \\operands\n.endm\n"
__asm__(".ifndef .Ltercel_unaligned\n.set .Ltercel_unaligned, 1\n" UNALIGN(vmovaps, vmovups)
            UNALIGN(vmovapd, vmovupd) UNALIGN(vmovdqa, vmovdqu) UNALIGN(vmovdqa32, vmovdqu32)
                UNALIGN(vmovdqa64, vmovdqu64) ".endif");
#endif

#endif
