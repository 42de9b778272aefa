"""What makes the proofs of addition end: one order of the operands, and one alignment at a time."""

from __future__ import annotations

import numpy as np
from proofs.softfloat.ieee import exponent
from proofs.symbolic.arrays import Array
from proofs.symbolic.bits import Bits


def is_smaller(a: Bits, b: Bits) -> Bits:
    return a.slice(0, 63).below(b.slice(0, 63))


def alignments(large: Bits, small: Bits) -> list[Bits]:
    return [(exponent(large) - exponent(small)).equals(gap) for gap in reversed(range(56))]


def samples(a: Bits, b: Bits, larger_first: bool) -> dict[Bits, Array]:
    """Operands of all relative sizes, some of which nearly cancel."""
    random = np.random.default_rng(1)
    numbers: Array = random.normal(size=(2, 2000)) * 2.0 ** random.integers(0, 70, (2, 2000))
    x: Array = numbers[0].view("u8")
    y: Array = numbers[1].view("u8")
    y[:300] = x[:300] ^ 1 << 63 ^ (y[:300] >> 12 >> random.integers(0, 50, 300, dtype="u8") | 1)
    swap = (x << 1 < y << 1) & larger_first
    return {a: np.where(swap, y, x), b: np.where(swap, x, y)}
