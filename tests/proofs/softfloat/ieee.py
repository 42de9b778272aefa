"""IEEE 754 binary64, from the solver's own theory of floats."""

from __future__ import annotations

from typing import Any

from bitwuzla import Kind, RoundingMode
from proofs.symbolic.bits import Bits, choose, const, join, variable
from proofs.symbolic.smt import Prover

BIAS, WIDE_BIAS = 1023, 16383


def exponent(a: Bits) -> Bits:
    return a.slice(52, 11).zext(15)


def is_zero(a: Bits) -> Bits:
    return a.slice(0, 63).equals(0)


def is_finite(a: Bits) -> Bits:
    return ~exponent(a).equals(0x7FF)


def is_normal(a: Bits) -> Bits:
    return is_finite(a) & ~exponent(a).equals(0)


def is_within(a: Bits, log_bound: int) -> Bits:
    return exponent(a).below(BIAS + log_bound)


def zero_like(a: Bits) -> Bits:
    return a & 1 << 63


def flushed(a: Bits) -> Bits:
    """With a subnormal number as zero."""
    return choose(exponent(a).equals(0), zero_like(a), a)


def significand(a: Bits) -> Bits:
    """Of flushed(a), which is this times 2^(exponent - BIAS - 52)."""
    return choose(exponent(a).equals(0), const(53, 0), join([a.slice(0, 52), const(1, 1)]))


class FloatProver(Prover):
    def float(self, a: Bits) -> Any:
        shape = (11, 53) if a.width == 64 else (15, 113)
        return self.apply(Kind.FP_TO_FP_FROM_BV, self.term(a), indices=shape)

    def mode(self, name: str = "RNE") -> Any:
        return self.manager.mk_rm_value(getattr(RoundingMode, name))

    def named(self, term: Any, width: int) -> Bits:
        name = variable("ieee", width)
        self.terms[name] = term
        return name

    def encoding(self, value: Any) -> Bits:
        """Every float has one, so this assumes nothing of the operands."""
        bits = variable(f"ieee{len(self.assumptions)}", 64)
        self.assumptions.append(self.apply(Kind.EQUAL, self.float(bits), value))
        return bits

    def sum(self, a: Bits, b: Bits) -> Bits:
        return self.encoding(self.apply(Kind.FP_ADD, self.mode(), self.float(a), self.float(b)))

    def less(self, a: Bits, b: Bits) -> Bits:
        less = self.apply(Kind.FP_LT, self.float(a), self.float(b))
        return self.named(self.apply(Kind.ITE, less, self.number(32, 1), self.number(32, 0)), 32)

    def from_integer(self, x: Bits) -> Bits:
        kind = Kind.FP_TO_FP_FROM_SBV
        return self.encoding(self.apply(kind, self.mode(), self.term(x), indices=(11, 53)))

    def to_integer(self, a: Bits, mode: str, width: int) -> Bits:
        value = self.apply(Kind.FP_TO_SBV, self.mode(mode), self.float(a), indices=(width,))
        return self.named(value, width)

    def rounded(self, sign: Bits, whole: Bits, scale: Bits) -> tuple[Bits, Bits]:
        """The binary64 nearest to +-whole 2^scale, and whether that number is below 2^-1022 without
        being zero. It goes through binary128, which holds it exactly. One of the two top bits of
        `whole` must be set, unless it is zero; that is proved here."""
        top = whole.width - 1
        self.prove(whole.equals(0) | ~whole.slice(top - 1, 2).equals(0))
        fraction = choose(whole.sign, whole, whole << 1).slice(0, top)
        field = scale + (WIDE_BIAS + top - 1) + whole.sign.zext(15)
        size = choose(whole.equals(0), const(127, 0), join([const(112 - top, 0), fraction, field]))
        exact = self.float(join([size, sign]))
        nearest = self.apply(Kind.FP_TO_FP_FROM_FP, self.mode(), exact, indices=(11, 53))
        return self.encoding(nearest), ~whole.equals(0) & field.below(WIDE_BIAS - 1022)
