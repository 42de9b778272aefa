/* How the scalar Keccak is compiled on RV64; the rvv back end shares it. */
#ifndef TERCEL_ARCH_RV64_KECCAK_H
#define TERCEL_ARCH_RV64_KECCAK_H

#define KECCAK_IN_REGISTERS

/* Without Zbb's and-not, holding these six lanes complemented spares most of chi's negations. */
#ifndef __riscv_zbb
#define KECCAK_COMPLEMENTED (1 << 1 | 1 << 2 | 1 << 8 | 1 << 12 | 1 << 17 | 1 << 20)
#endif

#endif
