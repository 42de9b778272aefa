"""C's integers on a 64-bit target, whose values may be terms."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Callable

from proofs.symbolic.terms import FLOOR, Term, at_midpoint, constant, rounded

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
}
BITWISE = {"&": operator.and_, "|": operator.or_, "^": operator.xor}
DIVISIONS = {"/": operator.floordiv, "%": operator.mod}
COMPARISONS = {"<": operator.lt, ">": operator.gt, "==": operator.eq, "!=": operator.ne}

# Asks for a proof that a term is at least the first bound and below the second.
Demand = Callable[[Term, int, int], None]


@dataclass
class Int:
    """A term stands for its residue mod 2^bits, and is reduced only where that matters."""

    value: int | Term
    bits: int = 32
    signed: bool = True

    def __post_init__(self) -> None:
        if isinstance(self.value, Term) and self.value.kind == "constant":
            self.value = int(self.value.parts[0])
        if isinstance(self.value, int):
            self.value = (self.value - self.least) % 2**self.bits + self.least

    @property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    def __index__(self) -> int:
        if isinstance(self.value, Term):
            raise TypeError("control flow, an index or a bitwise operation on an unknown")
        return self.value

    def __bool__(self) -> bool:
        return int(self) != 0

    def reduced(self, demand: Demand) -> Term:
        """The true value, given that it wraps as often everywhere as at one point."""
        if isinstance(self.value, int):
            return constant(self.value)
        wraps = math.floor((at_midpoint(self.value) - self.least) / 2**self.bits)
        value = self.value - wraps * 2**self.bits if wraps else self.value
        demand(value, self.least, self.least + 2**self.bits)
        return value

    def converted(self, bits: int, signed: bool, demand: Demand) -> Int:
        widens = bits > self.bits and isinstance(self.value, Term)
        return Int(self.reduced(demand) if widens else self.value, bits, signed)


def u64(value: int | Term) -> Int:
    return Int(value, 64, False)


def operate(kind: str, a: Int, b: Int, demand: Demand) -> Int:
    a, b = (x.converted(32, True, demand) if x.bits < 32 else x for x in (a, b))
    if kind in ("<<", ">>"):
        if not 0 <= int(b) < a.bits:
            raise ValueError("an undefined shift")
        if kind == "<<":
            return Int(a.value * (1 << int(b)), a.bits, a.signed)
        return Int(rounded(FLOOR, a.reduced(demand) * Fraction(1, 1 << int(b))), a.bits, a.signed)
    bits = max(a.bits, b.bits)
    signed = all(x.signed for x in (a, b) if x.bits == bits)
    a, b = a.converted(bits, signed, demand), b.converted(bits, signed, demand)
    if kind in COMPARISONS:
        return Int(int(COMPARISONS[kind](int(a), int(b))))
    if kind in ARITHMETIC:
        return Int(ARITHMETIC[kind](constant(a.value), b.value), bits, signed)
    if kind == "/" and not signed:
        return Int(rounded(FLOOR, a.reduced(demand) / int(b)), bits, signed)
    if kind in DIVISIONS and min(int(a), int(b)) < 0:
        raise NotImplementedError("division with a negative operand")
    return Int({**BITWISE, **DIVISIONS}[kind](int(a), int(b)), bits, signed)
