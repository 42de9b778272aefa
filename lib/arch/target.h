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

#endif
