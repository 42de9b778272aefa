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
import noise_tables

mpmath.mp.prec = 256

Q = 12289
PRIME = 15 * 2**27 + 1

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


# The tables that each signature checks, with the bytes of their elements.
SUMMED_TABLES = {
    "tercel_rcdt_72": 4,
    "tercel_rcdt_79": 4,
    "tercel_exp_coefficients": 8,
    "tercel_rcdt_top": 8,
    "tercel_noise_coefficients": 8,
    "tercel_power_coefficients": 8,
    "tercel_rcdt_words": 8,
}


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
                entries += [centred(pow(root, exponent, Q) << 16, Q) for exponent in exponents]
    declaration = "_Alignas(64) const int16_t tercel_fused_twiddles[4 * 7 * FUSED_ROW_LEN]"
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


def rcdt_words() -> str:
    halves = [
        ", ".join(f"{{{hex64(int(e) % 2**64)}, {int(e) >> 64}}}" for e in table.split()[i : i + 2])
        for table in (RCDT_72, RCDT_79)
        for i in range(0, 18, 2)
    ]
    halves[0], halves[9] = "{" + halves[0], "{" + halves[9]
    halves[8], halves[17] = halves[8] + "}", halves[17] + "}"
    return array("const uint64_t tercel_rcdt_words[2][18][2]", halves, 1)


def rcdt_top() -> str:
    """The top 40 bits of the entries, as sampler/base_sampler_impl.h compares them."""
    entries = [int(entry) >> 32 for entry in RCDT_72.split()]
    assert entries == [int(entry) >> 39 for entry in RCDT_79.split()]
    assert [sum(entry >> 8 * j > 0 for entry in entries) for j in range(5)] == [13, 11, 10, 8, 5]
    planes = [[(entry >> 8 * j & 255) - 128 for entry in entries[:16]] for j in range(5)]
    tops = [entry >> (entry.bit_length() - 1) // 8 * 8 ^ 128 for entry in entries[:13]]
    leading = [f"0x{top * 0x01010101:08X}" for top in [*tops, 0]]
    CONTENTS["tercel_rcdt_top"] = packed(str(planes), 1) + packed(" ".join(leading), 4)
    rows = ",\n     ".join("{" + ", ".join(map(str, plane)) + "}" for plane in planes)
    words = ",\n     ".join(", ".join(leading[i : i + 7]) for i in (0, 7))
    return f"const tercel_rcdt_bytes tercel_rcdt_top = {{\n    {{{rows}}},\n    {{{words}}},\n}};\n"


def power_coefficients() -> str:
    """2^-r on [-1/2, 1/2], interpolated at the Chebyshev nodes."""
    coefficients = mpmath.chebyfit(lambda r: 2**-r, [-0.5, 0.5], 9)
    items = [float_bits(coefficient) for coefficient in reversed(coefficients)]
    return array("const uint64_t tercel_power_coefficients[9]", items, 4)


def noise_coefficients() -> str:
    def polynomial(text: str, length: int) -> str:
        items = [float_bits(float.fromhex(word)) for word in text.split()]
        items += ["0"] * (length - len(items))
        return "{" + ",\n     ".join(", ".join(items[i : i + 4]) for i in range(0, length, 4)) + "}"

    shape = ",\n    ".join(polynomial(row, 9) for row in noise_tables.SHAPE.split("\n\n"))
    parts = [polynomial(noise_tables.LOG, 20), polynomial(noise_tables.COSINE, 7)]
    body = ",\n    ".join([*parts, polynomial(noise_tables.SINE, 7), f"{{{shape}}}"])
    CONTENTS["tercel_noise_coefficients"] = packed(body, 8)
    return f"const tercel_noise_polynomials tercel_noise_coefficients = {{\n    {body},\n}};\n"


def natural_twiddles() -> str:
    items = ["0", "0"]
    for slots in (2**i for i in range(1, 10)):
        for turn in (mpmath.mpf(4 * k + 1) / (2 * slots) for k in range(slots // 2)):
            items += [float_bits(mpmath.cospi(turn)), float_bits(mpmath.sinpi(turn))]
    return array("_Alignas(64) const f64 tercel_natural_twiddles[1024]", items, 4)


def table_sum(name: str, element_bytes: int) -> str:
    """As table_has_sum of base/checksum.h finds it, in either byte order."""
    data = CONTENTS.pop(name)
    elements = [data[i : i + element_bytes] for i in range(0, len(data), element_bytes)]
    sums = []
    for order, memory in ("<", data), (">", b"".join(element[::-1] for element in elements)):
        words = struct.unpack(f"{order}{len(data) // 8}Q", memory)
        total = sum(word * (2 * i + 3) for i, word in enumerate(reversed(words)))
        sums.append(hex64(total % 2**64) + "U")
    value = sums[0] if sums[0] == sums[1] else "(HOST_IS_LITTLE_ENDIAN ? {} : {})".format(*sums)
    return f"#define SUM_OF_{name} {value}\n"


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
        ("hash/keccak_table.c", "arch/tables.h"): [keccak_round_constants()],
        ("ring/ntt_table.c", "ring/ntt_twiddles.h"): [
            ntt_twiddles("tercel_ntt_twiddles", 7),
            ntt_twiddles("tercel_inverse_ntt_twiddles", pow(7, -1, Q)),
        ],
        ("ntru/levels_table.c", "ntru/levels.h"): [levels],
        ("sampler/sampler_table.c", "sampler/tables.h"): [
            rcdt("tercel_rcdt_72", RCDT_72),
            rcdt("tercel_rcdt_79", RCDT_79),
            array("const uint64_t tercel_exp_coefficients[13]", exponential, 4),
            *only_with("VECTORS", rcdt_top(), power_coefficients()),
            *only_with("RV64", rcdt_words()),
        ],
        ("engine/binary64/fft_table.c", "engine/binary64/tables.h"): [fft_twiddles()],
        ("engine/rounding/rounding_table.c", "engine/rounding/tables.h"): only_with(
            "ROUNDING_ENGINE", noise_coefficients(), natural_twiddles()
        ),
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
    sums = "".join(table_sum(*table) for table in SUMMED_TABLES.items())
    digests |= {f"DIGEST_OF_{name}": data for name, data in CONTENTS.items()}
    texts["base/table_digests.h"] = (
        f"{head}#ifndef TERCEL_BASE_TABLE_DIGESTS_H\n#define TERCEL_BASE_TABLE_DIGESTS_H\n\n"
        + "".join(f"#define {name} {digest(data)}\n" for name, data in digests.items())
        + sums
        + "\n#endif\n"
    )
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
