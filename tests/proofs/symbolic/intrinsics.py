"""The meaning of LLVM's generic, x86, NEON and WebAssembly intrinsics: a model of the manuals."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, Callable

from proofs.symbolic.bits import Bits, choose, const, leading_zeros, rotate_right, shift
from proofs.symbolic.memory import Memory

Lanes = list[Bits]


def product(a: Bits, b: Bits) -> Bits:
    return a.sext(2 * a.width) * b.sext(2 * a.width)


def signed_high_product(a: Bits, b: Bits) -> Bits:
    """For a known b below 2^31, in terms of 64 bits."""
    assert a.width == 64 and b.known < 1 << 31
    return shift("ashr", shift("ashr", a, 32) * b + (a.slice(0, 32).zext(64) * b >> 32), 32)


def saturated_product(a: Bits, b: Bits, rounding: int) -> Bits:
    """(a b + rounding) / 2^15. Only the square of -2^15 saturates."""
    assert a.width == 16
    result = (product(a, b) + rounding).slice(15, 16)
    if b.op == "const" and b.known != 0x8000:
        return result
    return choose(a.equals(0x8000) & b.equals(0x8000), const(16, 0x7FFF), result)


def rounding_shift(a: Bits, count: Bits) -> Bits:
    right = -count.known_signed
    assert 0 < right < a.width
    return (a.sext(2 * a.width) + (1 << right - 1)).slice(right, a.width)


def funnel_right(high: Bits, low: Bits, count: Bits) -> Bits:
    assert high is low
    return rotate_right(low, count)


def look_up(table: Sequence[Bits], index: Bits) -> Bits:
    """0 beyond the table."""
    result = const(table[0].width, 0)
    for i, entry in enumerate(table):
        result = choose(index.equals(i), entry, result)
    return result


def shuffle_bytes(table: Lanes, indices: Lanes) -> Lanes:
    return [look_up(table[i & ~15 :][:16], index & 0x8F) for i, index in enumerate(indices)]


def permute_two(low: Lanes, indices: Lanes, high: Lanes) -> Lanes:
    return [look_up(low + high, index & 2 * len(low) - 1) for index in indices]


def each(function: Callable[..., Bits]) -> Callable[..., Any]:
    """Lane by lane. A scalar operand goes to every lane."""

    def apply(*operands: Any) -> Any:
        if isinstance(operands[0], Bits):
            return function(*operands)
        count = len(operands[0])
        return list(map(function, *(x if isinstance(x, list) else [x] * count for x in operands)))

    return apply


PURE: dict[str, Callable[..., Any]] = {
    r"ctlz\.": each(lambda a, _: leading_zeros(a)),
    r"fshr\.": each(funnel_right),
    r"uadd\.sat\.": each(lambda a, b: choose((a + b).below(a), const(a.width, -1), a + b)),
    r"x86\.\w+\.pmulh\.w": each(lambda a, b: product(a, b).slice(16, 16)),
    r"x86\.\w+\.pmul\.hr\.sw": each(lambda a, b: (product(a, b) + 0x4000).slice(15, 16)),
    r"x86\.\w+\.psrli\.d": each(lambda a, count: a >> count.known),
    r"x86\.\w+\.pslli\.d": each(lambda a, count: a << count.known),
    r"x86\.\w+\.pmadd(w\.d|\.wd)": lambda a, b: [
        product(a[i], b[i]) + product(a[i + 1], b[i + 1]) for i in range(0, len(a), 2)
    ],
    r"x86\.\w+\.pshuf\.b": shuffle_bytes,
    r"x86\.avx512\.vpermi2var\.d": permute_two,
    r"aarch64\.neon\.sqdmulh\.": each(lambda a, b: saturated_product(a, b, 0)),
    r"aarch64\.neon\.sqrdmulh\.|wasm\.q15mulr\.sat": each(
        lambda a, b: saturated_product(a, b, 0x4000)
    ),
    r"wasm\.shuffle": lambda a, b, *indices: [(a + b)[index.known] for index in indices],
    r"aarch64\.neon\.srshl\.": each(rounding_shift),
    r"aarch64\.neon\.shsub\.": each(lambda a, b: (a.sext(32) - b.sext(32)).slice(1, a.width)),
    r"aarch64\.neon\.tbl\d\.": lambda *operands: [
        look_up(sum(operands[:-1], []), index) for index in operands[-1]
    ],
}


def find(name: str, memory: Memory) -> Callable[..., Any]:
    def copy(to: Bits, source: Bits, size: Bits, _: Bits) -> None:
        for i, byte in enumerate(memory.read(source.known, size.known, 1)):
            memory.store(to.known + i, byte)

    def fill(to: Bits, byte: Bits, size: Bits, _: Bits) -> None:
        for i in range(size.known):
            memory.store(to.known + i, byte)

    if name.startswith("llvm.memcpy."):
        return copy
    if name.startswith("llvm.memset."):
        return fill
    if name.startswith("llvm.aarch64.neon.ld1x2.v16i8"):
        return lambda at: [memory.read(at.known + 16 * i, 16, 1) for i in range(2)]
    for pattern, function in PURE.items():
        if re.match(pattern, name.removeprefix("llvm.")):
            return function
    raise NotImplementedError(name)
