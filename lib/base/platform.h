/* Whether this build is for a core with the Cortex-M4's instructions. Assembly reads it too. */
#ifndef TERCEL_BASE_PLATFORM_H
#define TERCEL_BASE_PLATFORM_H

#if defined(__GNUC__) && defined(__ELF__) && defined(__ARMEL__) && defined(__ARM_ARCH_PROFILE) && \
    defined(__ARM_FEATURE_DSP) && defined(__ARM_FEATURE_UNALIGNED)
#if __ARM_ARCH_PROFILE == 'M'
#define TERCEL_HAVE_M4
#endif
#endif

#endif
