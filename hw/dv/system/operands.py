"""Random operands for the block's polynomial functions, and their results on either side."""

import random
import struct
from collections.abc import Sequence

from cosim import FUNCTIONS, Block, bit_reversed, floats, words_of
from harness.api import SCHEMES, Machine

# Those that reference_function computes on whole polynomials.
SPECIAL = ("sampler_z", "gram", "target", "ldl_leaves", "sample_tree")
POLYNOMIAL_FUNCTIONS = [
    name for name, f in FUNCTIONS.items() if name not in SPECIAL and not f.integer
]

Operands = list[list[int]]  # a, b, c and d in the library's layout, n words each


def draw(function: str, logn: int, rng: random.Random) -> Operands:
    n = 1 << logn
    operands = [
        words_of(floats([rng.gauss(0, 1) * 2 ** rng.randint(-8, 20) for _ in range(n)]))
        for _ in range(4)
    ]
    if function in ("small_to_float", "short_to_float"):
        operands[0] = words_of(rng.randbytes(8 * n))
    elif function == "int_to_float":
        integers = [rng.randrange(-(2**31), 2**31) for _ in range(n)]
        operands[0] = words_of(struct.pack(f"<{n}q", *integers))
    return operands


def in_software(machine: Machine, function: str, logn: int, operands: Operands) -> Operands:
    n = 1 << logn
    data = machine.place(b"".join(struct.pack(f"<{n}Q", *operand) for operand in operands))
    machine.call("reference_function", FUNCTIONS[function].code, logn, SCHEMES["falcon-512"], data)
    return [words_of(machine.read(data + 8 * n * i, 8 * n)) for i in range(4)]


def reordered(function: str, operand: int, words: list[int]) -> list[int]:
    """Integers keep their order, and each half of a split polynomial is reversed on its own."""
    name, half = "abcd"[operand], len(words) // 2
    if name == "a" and function.endswith("_to_float") or (function, name) == ("round_to_int", "d"):
        return words
    if (function, name) in (("merge", "a"), ("split", "d"), ("split_real", "d")):
        return bit_reversed(words[:half]) + bit_reversed(words[half:])
    return bit_reversed(words)


def on_block(
    block: Block, function: str, logn: int, operands: Operands, addresses: Sequence[int]
) -> tuple[Operands, int]:
    """The results and the cycles. Where two operands share an address, the earlier is loaded."""
    block.put_cosines(logn)
    for i in reversed(range(4)):
        block.put(addresses[i], reordered(function, i, operands[i]))
    cycles = block.run(function, logn, addresses)
    return [reordered(function, i, block.get(addresses[i], 1 << logn)) for i in range(4)], cycles
