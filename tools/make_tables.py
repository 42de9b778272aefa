#!/usr/bin/env python3
"""Write the transform and sampler tables into the given folder (lib/tables)."""

import struct
import sys
from collections.abc import Sequence
from pathlib import Path

import mpmath

mpmath.mp.prec = 256

Q = 12289
LOG_DEGREE = 16

# Cumulative tables of the half-Gaussian with sigma 1.8205, scaled by 2^72 and by 2^79.
RCDT_72 = """3024686241123004913666 1564742784480091954050 636254429462080897535
199560484645026482916 47667343854657281903 8595902006365044063 1163297957344668388
117656387352093658 8867391802663976 496969357462633 20680885154299 638331848991
14602316184 247426747 3104126 28824 198 1"""
RCDT_79 = """387159838863744628950298 200287076413451770119415 81440566971146354885379
25543742034563389814041 6101420013396132084374 1100275456814725640762
148902138540117554352 15060017581067988860 1135026150740989491 63612077755217486
2647153299750716 81706476671182 1869096471769 31670623794 397328253 3689579 25354 129"""

# Falcon's polynomial for 2^63 exp(-y), highest degree first.
EXP_COEFFICIENTS = """00000004741183A3 00000036548CFC06 0000024FDCBF140A 0000171D939DE045
0000D00CF58F6F84 000680681CF796E3 002D82D8305B0FEA 011111110E066FD0 0555555555070F00
155555555581FF00 400000000002B400 7FFFFFFFFFFF4800 8000000000000000"""


def reverse_bits(value: int, width: int) -> int:
    return int(f"{value:0{width}b}"[::-1], 2)


def hex64(value: int) -> str:
    return f"0x{value:016X}"


def float_bits(value: mpmath.mpf) -> str:
    """The correctly rounded binary64 pattern."""
    return hex64(struct.unpack("<Q", struct.pack("<d", float(value)))[0])


def array(declaration: str, items: Sequence[str], per_line: int) -> str:
    rows = [", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line)]
    return f"{declaration} = {{\n" + "".join(f"    {row},\n" for row in rows) + "};\n"


def fft_twiddles() -> str:
    items = []
    for block in range(0, 512, 2):
        if block == 0:
            turn = mpmath.mpf(-1) / 4
        else:
            blocks = 1 << (block.bit_length() - 1)
            turn = mpmath.mpf(reverse_bits(block + blocks, 10)) / 1024
        items += [float_bits(mpmath.cospi(turn)), float_bits(mpmath.sinpi(turn))]
    return array("_Alignas(64) const f64 tercel_fft_twiddles[512]", items, 4)


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def ntt_twiddles(name: str, root: int) -> str:
    powers = [centred(pow(root, reverse_bits(t, 10), Q) << 16, Q) for t in range(1024)]
    twisted = [centred(power * pow(Q, -1, 1 << 16), 1 << 16) for power in powers]
    return array(f"_Alignas(64) const int16_t {name}[2048]", [*map(str, powers + twisted)], 12)


def barrett_twiddles(name: str, root: int) -> str:
    powers = [centred(pow(root, reverse_bits(t, 10), Q), Q) for t in range(1024)]
    quotients = [((power << 16) + Q) // (2 * Q) for power in powers]
    return array(f"_Alignas(64) const int16_t {name}[2048]", [*map(str, powers + quotients)], 12)


def rcdt(name: str, table: str) -> str:
    entries = [int(entry) for entry in table.split()]
    assert entries[8] < 2**62 - 2**32 and entries[14] < 2**31 - 1  # the base sampler's limb counts
    limbs = [
        "{" + ", ".join(f"0x{entry >> shift & 0x7FFFFFFF:08X}" for shift in (0, 31, 62)) + "}"
        for entry in entries
    ]
    return array(f"const uint32_t {name}[18][3]", limbs, 2)


def log_coefficients() -> str:
    """2 ln(1.5 + x) on [-0.5, 0.5], interpolated at the Chebyshev nodes."""
    coefficients, error = mpmath.chebyfit(
        lambda x: 2 * mpmath.log(1.5 + x), [-0.5, 0.5], LOG_DEGREE + 1, error=True
    )
    assert error < 2**-44.5
    items = [float_bits(coefficient) for coefficient in coefficients]
    return array(f"const f64 tercel_log_coefficients[{LOG_DEGREE + 1}]", items, 4)


def compaction() -> str:
    """For each set of rejected lanes, the byte shuffle that packs the others of four int16."""
    items = []
    for rejected in range(16):
        kept = [lane for lane in range(4) if not rejected >> lane & 1]
        items.append(hex64(sum((0x0100 + 0x0202 * k) << 16 * i for i, k in enumerate(kept))))
    return array("const uint64_t tercel_compaction_shuffles[16]", items, 4)


def decoder_transitions() -> str:
    """After s head bits, the first one bit ends a coefficient, and the next head follows it."""
    items = []
    for shifts in (range(7, -1, -1), range(8)):
        for byte in range(256):
            ones = [place for place, shift in enumerate(shifts) if byte >> shift & 1]
            spills = [min((place + 1 for place in ones if place >= s), default=0) for s in range(9)]
            items.append(hex64(sum(6 * spill << 6 * s for s, spill in enumerate(spills))))
    return array("const uint64_t tercel_decoder_transitions[512]", items, 4)


def keccak_round_constants() -> str:
    items, register = [], 1
    for _ in range(24):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = (register << 1) ^ (0x171 if register & 0x80 else 0)
        items.append(hex64(constant))
    return array("const uint64_t tercel_keccak_round_constants[24]", items, 4)


def main(folder: Path) -> None:
    exponential = [f"0x{word}" for word in EXP_COEFFICIENTS.split()]
    files = {
        "fft_twiddles.c": [fft_twiddles()],
        "ntt_twiddles.c": [
            ntt_twiddles("tercel_ntt_twiddles", 7),
            ntt_twiddles("tercel_inverse_ntt_twiddles", pow(7, -1, Q)),
        ],
        "barrett_twiddles.c": [
            "#if defined(__aarch64__) || defined(__riscv) || defined(TERCEL_PROBES)\n",
            barrett_twiddles("tercel_barrett_twiddles", 7),
            barrett_twiddles("tercel_inverse_barrett_twiddles", pow(7, -1, Q)),
            "#endif\n",
        ],
        "sampler_tables.c": [
            rcdt("tercel_rcdt_72", RCDT_72),
            rcdt("tercel_rcdt_79", RCDT_79),
            array("const uint64_t tercel_exp_coefficients[13]", exponential, 4),
            log_coefficients(),
        ],
        "hash_tables.c": [keccak_round_constants(), compaction()],
        "decoder_transitions.c": [decoder_transitions()],
    }
    head = '/* Generated by tools/make_tables.py. */\n#include "tables/tables.h"\n\n'
    for name, arrays in files.items():
        (folder / name).write_text(head + "/* clang-format off */\n" + "\n".join(arrays))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
