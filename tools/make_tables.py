#!/usr/bin/env python3
"""Write every generated table, and the digests that the self-test expects, under a folder (lib)."""

import hashlib
import re
import struct
import sys
from collections.abc import Sequence
from pathlib import Path

import keygen_tables
import mpmath

mpmath.mp.prec = 256

Q = 12289
PRIME = 15 * 2**27 + 1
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


def packed(text: str, width: int) -> bytes:
    """The integers in some C text, as a little-endian machine holds them."""
    numbers = [int(word, 0) for word in re.findall(r"-?\w+", text)]
    return b"".join((number % 256**width).to_bytes(width, "little") for number in numbers)


def digest(data: bytes) -> str:
    return hex64(int.from_bytes(hashlib.shake_256(data).digest(8), "little")) + "U"


CONTENTS: dict[str, bytes] = {}  # of each array written so far, by its name


def array(declaration: str, items: Sequence[str], per_line: int) -> str:
    kind, name = re.findall(r"const (\w+) (\w+)", declaration)[0]
    CONTENTS[name] = packed(" ".join(items), int(re.sub(r"\D", "", kind)) // 8)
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


def fixed_twiddles() -> str:
    items = []
    for entry in range(256):
        half = max(1, 1 << entry.bit_length())
        turn = mpmath.mpf(reverse_bits(half + max(1, 2 * entry), 10)) / 1024
        items += [hex64(int(mpmath.nint(f(turn) * 2**64))) for f in (mpmath.cospi, mpmath.sinpi)]
    return array("const uint64_t tercel_fixed_twiddles[512]", items, 4)


def prime_twiddles(name: str, indices: Sequence[int]) -> str:
    root = pow(31, (PRIME - 1) // 2048, PRIME)
    assert pow(root, 1024, PRIME) == PRIME - 1
    powers = [(pow(root, reverse_bits(t, 10), PRIME) << 32) % PRIME for t in indices]
    return array(f"const uint32_t {name}[{len(indices)}]", [f"0x{w:08X}" for w in powers], 8)


def centred(value: int, modulus: int) -> int:
    return (value + modulus // 2) % modulus - modulus // 2


def ntt_twiddles(name: str, root: int) -> str:
    powers = [centred(pow(root, reverse_bits(t, 10), Q) << 16, Q) for t in range(1024)]
    twisted = [centred(power * pow(Q, -1, 1 << 16), 1 << 16) for power in powers]
    return array(f"_Alignas(64) const int16_t {name}[2048]", [*map(str, powers + twisted)], 12)


def fused_twiddles() -> str:
    """A column is a node of eight coefficients, and its middle stages are its chunk's of 64."""
    entries = []
    for nodes in [node // 8 for node in range(64, 256)], range(64, 256):
        for root in 7, pow(7, -1, Q):
            for stage, block in ((s, b) for s in range(3) for b in range(2**s)):
                exponents = [reverse_bits((node << stage) + block, 10) for node in nodes]
                powers = [centred(pow(root, exponent, Q) << 16, Q) for exponent in exponents]
                entries += powers + [centred(w * pow(Q, -1, 1 << 16), 1 << 16) for w in powers]
    declaration = "_Alignas(64) const int16_t tercel_fused_twiddles[4 * 14 * FUSED_ROW_LEN]"
    return array(declaration, [*map(str, entries)], 12)


def small_twiddles(count: int) -> list[int]:
    return [centred(pow(7, reverse_bits(t, 10), Q) << 16, Q) for t in range(count)]


def small_twiddle_table() -> str:
    """Its second half is left out where no scheme has degree 1024."""
    entries = [*map(str, small_twiddles(1024))]
    lines = array("const int16_t tercel_small_twiddles[TERCEL_MAX_DEGREE]", entries, 8).split("\n")
    del CONTENTS["tercel_small_twiddles"]
    return "\n".join([*lines[:65], "#if TERCEL_MAX_DEGREE > 512", *lines[65:129], "#endif", "};\n"])


def barrett_entries(root: int) -> list[str]:
    powers = [centred(pow(root, reverse_bits(t, 10), Q), Q) for t in range(1024)]
    quotients = [((power << 16) + Q) // (2 * Q) for power in powers]
    return [*map(str, powers + quotients)]


def barrett_twiddles(name: str, root: int) -> str:
    return array(f"_Alignas(64) const int16_t {name}[2048]", barrett_entries(root), 12)


def rcdt(name: str, table: str) -> str:
    entries = [int(entry) for entry in table.split()]
    assert entries[8] < 2**62 - 2**32 and entries[14] < 2**31 - 1  # the base sampler's limb counts
    limbs = [
        "{" + ", ".join(f"0x{entry >> shift & 0x7FFFFFFF:08X}" for shift in (0, 31, 62)) + "}"
        for entry in entries
    ]
    return array(f"const uint32_t {name}[18][3]", limbs, 2)


def rcdt_entries() -> list[list[int]]:
    """Both tables as a trial's bytes compare with them: the wide draw has its sign bit lowest."""
    return [[int(e) for e in RCDT_72.split()], [2 * int(e) for e in RCDT_79.split()]]


def rcdt_words() -> list[str]:
    words, leading = [], []
    for entries, reach in zip(rcdt_entries(), ([18, 15, 13, 10, 5], [18, 16, 14, 11, 8])):
        assert reach == [sum(entry >> 16 * j > 0 for entry in entries) for j in range(5)]
        words += [entry >> 16 * j & 0xFFFF for j in range(5) for entry in entries[:16]]
        tops = [(entry.bit_length() - 1) // 16 * 16 for entry in entries]
        assert len({entry.bit_length() for entry in entries}) == 18 and 0xFFFF not in words
        leading += [entry >> top ^ 0x8000 for entry, top in zip(entries, tops) for _ in range(2)]
    return [
        array("const uint16_t tercel_rcdt_words[2 * 5 * 16]", [f"0x{w:04X}" for w in words], 8),
        array("const uint16_t tercel_rcdt_leading[2 * 36]", [f"0x{w:04X}" for w in leading], 12),
    ]


def rcdt_by_zeros() -> str:
    words: list[int] = []
    for entries in rcdt_entries():
        above = [sum(entry.bit_length() > 96 - zeros for entry in entries) for zeros in range(128)]
        words += struct.unpack("<32I", bytes(above))
        words += [entry >> 32 * j & 0xFFFFFFFF for j in range(3) for entry in entries + [0] * 14]
    assert 0xFFFFFFFF not in words
    items = [f"0x{word:08X}" for word in words]
    return array("_Alignas(64) const uint32_t tercel_rcdt_by_zeros[2 * 4 * 32]", items, 8)


def byte_logs(name: str, width: int) -> str:
    """2^48 log2(256 / m) for m from 128 to 255, kept below 2^48, in planes of `width` bits."""
    exact = [mpmath.log(mpmath.mpf(256) / m, 2) * 2**48 for m in range(128, 256)]
    logs = [min(int(mpmath.nint(log)), 2**48 - 1) for log in exact]
    shifts = range(0, 48, width)
    items = [f"0x{log >> shift & 2**width - 1:0{width // 4}X}" for shift in shifts for log in logs]
    declaration = f"_Alignas(64) const uint{width}_t {name}[{len(shifts)} * 128]"
    return array(declaration, items, 16 if width == 8 else 8)


def log_coefficients() -> str:
    """2 ln(1.5 + x) on [-0.5, 0.5], interpolated at the Chebyshev nodes."""
    coefficients, error = mpmath.chebyfit(
        lambda x: 2 * mpmath.log(1.5 + x), [-0.5, 0.5], LOG_DEGREE + 1, error=True
    )
    assert error < 2**-44.5
    items = [float_bits(coefficient) for coefficient in coefficients]
    return array(f"const f64 tercel_log_coefficients[{LOG_DEGREE + 1}]", items, 4)


def compaction(name: str, lanes: int, kept_bit: int) -> str:
    """For each mask, the byte shuffle that packs the 16-bit lanes that have `kept_bit` in it."""
    items = []
    for mask in range(2**lanes):
        kept = [lane for lane in range(lanes) if mask >> lane & 1 == kept_bit]
        shuffle = sum((0x0100 + 0x0202 * k) << 16 * i for i, k in enumerate(kept))
        items += [hex64(shuffle >> shift & 2**64 - 1) for shift in range(0, 16 * lanes, 64)]
    return array(f"_Alignas(16) const uint64_t {name}[{len(items)}]", items, 4)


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


def m4_twiddles(count: int) -> bytes:
    """What lib/arch/m4/ntt.S computes as it is assembled."""
    entries = [centred(-(2**32) * pow(7, reverse_bits(t, 9), Q), Q) for t in range(count)]
    return packed(str(entries), 2)


def distributions(tables: dict[str, list[int]]) -> list[str]:
    return [
        array(f"const uint64_t {name}[{len(values)}]", [*map(hex64, values)], 4)
        for name, values in tables.items()
    ]


def solver_levels() -> tuple[str, bytes]:
    rows = [list(map(str, row)) for row in keygen_tables.level_rows()]
    text = "".join(f"    {{{', '.join(row)}}},\n" for row in rows)
    data = b"".join(packed(" ".join(row[:2]), 8) + packed(" ".join(row[2:]), 2) for row in rows)
    return f"const ntru_level tercel_ntru_levels[{len(rows)}] = {{\n{text}}};\n", data


def only_with(switch: str, *arrays: str) -> list[str]:
    return [f"#ifdef TERCEL_HAVE_{switch}\n", *arrays, "#endif\n"]


def main(folder: Path) -> None:
    exponential = [f"0x{word}" for word in EXP_COEFFICIENTS.split()]
    levels, level_bytes = solver_levels()
    falcon, fn_dsa = keygen_tables.falcon_distributions(), keygen_tables.fn_dsa_distributions()
    files = {
        ("arch/vector/decoder_table.c", "arch/tables.h"): only_with(
            "DECODER_TRANSITIONS",
            decoder_transitions(),
            compaction("tercel_packing_shuffles", 8, 1),
        ),
        ("arch/avx2/fused_table.c", "arch/tables.h"): only_with("AVX2", fused_twiddles()),
        ("arch/barrett_table.c", "arch/tables.h"): only_with(
            "BARRETT_TWIDDLES",
            barrett_twiddles("tercel_barrett_twiddles", 7),
            barrett_twiddles("tercel_inverse_barrett_twiddles", pow(7, -1, Q)),
        ),
        ("arch/simd128/quotients_table.c", "arch/tables.h"): only_with(
            "BARRETT_QUOTIENTS",
            array("const int16_t tercel_barrett_quotients[1024]", barrett_entries(7)[1024:], 12),
        ),
        ("arch/compaction_table.c", "arch/tables.h"): only_with(
            "COMPACTION_SHUFFLES", compaction("tercel_compaction_shuffles", 4, 0)
        ),
        ("arch/softfloat/small_ntt_table.c", "arch/tables.h"): only_with(
            "SMALL_TWIDDLES", small_twiddle_table()
        ),
        ("arch/look_up_table.c", "arch/tables.h"): [
            *only_with("WORD_LOOK_UPS", *rcdt_words(), byte_logs("tercel_log_bytes", 8)),
            *only_with("AVX512", rcdt_by_zeros(), byte_logs("tercel_log_words", 32)),
        ],
        ("hash/keccak_table.c", "arch/tables.h"): [keccak_round_constants()],
        ("ring/ntt_table.c", "ring/ntt_twiddles.h"): [
            ntt_twiddles("tercel_ntt_twiddles", 7),
            ntt_twiddles("tercel_inverse_ntt_twiddles", pow(7, -1, Q)),
        ],
        ("ntru/levels_table.c", "ntru/levels.h"): [levels],
        ("engine/sampler_table.c", "engine/sampler_tables.h"): [
            rcdt("tercel_rcdt_72", RCDT_72),
            rcdt("tercel_rcdt_79", RCDT_79),
            array("const uint64_t tercel_exp_coefficients[13]", exponential, 4),
        ],
        ("engine/binary64/fft_table.c", "engine/binary64/tables.h"): [fft_twiddles()],
        ("engine/speculation/log_table.c", "engine/speculation/tables.h"): [log_coefficients()],
        ("engine/fixed/fixed_table.c", "engine/fixed/tables.h"): [
            fixed_twiddles(),
            prime_twiddles("tercel_prime_twiddles", range(1024)),
            prime_twiddles("tercel_prime_factors", [*range(32), *range(0, 1024, 32)]),
        ],
        ("revision/falcon/falcon_table.c", "revision/falcon/falcon.h"): distributions(falcon),
        ("revision/fn_dsa_pre1/fn_dsa_pre1_table.c", "revision/fn_dsa_pre1/fn_dsa_pre1.h"): (
            distributions(fn_dsa)
        ),
    }
    head = "/* Generated by tools/make_tables.py. */\n"
    texts = {
        path: f'{head}#include "{header}"\n\n/* clang-format off */\n' + "\n".join(arrays)
        for (path, header), arrays in files.items()
    }

    digests = {
        "FALCON_TABLES_DIGEST": b"".join(CONTENTS.pop(name) for name in falcon),
        "FN_DSA_TABLES_DIGEST": b"".join(CONTENTS.pop(name) for name in fn_dsa),
        "NTRU_LEVELS_DIGEST": level_bytes,
        "M4_TWIDDLES_512_DIGEST": m4_twiddles(256),
        "M4_TWIDDLES_1024_DIGEST": m4_twiddles(512),
        "SMALL_TWIDDLES_512_DIGEST": packed(str(small_twiddles(512)), 2),
        "SMALL_TWIDDLES_1024_DIGEST": packed(str(small_twiddles(1024)), 2),
    }
    del CONTENTS["tercel_keccak_round_constants"]  # every digest depends on them
    digests |= {f"DIGEST_OF_{name}": data for name, data in CONTENTS.items()}
    texts["base/table_digests.h"] = (
        f"{head}#ifndef TERCEL_BASE_TABLE_DIGESTS_H\n#define TERCEL_BASE_TABLE_DIGESTS_H\n\n"
        + "".join(f"#define {name} {digest(data)}\n" for name, data in digests.items())
        + "\n#endif\n"
    )
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
