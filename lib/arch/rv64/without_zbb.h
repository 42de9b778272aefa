/* For the lists of rv64 and rvv: a hook that is taken only where Zbb's and-not is missing. */
#ifndef TERCEL_ARCH_RV64_WITHOUT_ZBB_H
#define TERCEL_ARCH_RV64_WITHOUT_ZBB_H

#ifdef __riscv_zbb
#define WITHOUT_ZBB(entry)
#else
#define WITHOUT_ZBB(entry) entry
#endif

#endif
