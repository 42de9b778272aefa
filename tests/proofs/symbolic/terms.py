"""Real expressions with explicit roundings. Equal expressions are one object."""

from __future__ import annotations

import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any, Union

import sympy

OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

# Roundings, by their names in Gappa, and what each does to a constant.
BINARY64 = "float<ieee_64,ne>"
FLOOR = "fixed<0,dn>"
TRUNCATE = "fixed<0,zr>"
DOWN_64 = "fixed<-64,dn>"
NEAREST_64 = "fixed<-64,nu>"
ROUNDINGS = {
    BINARY64: lambda x: Fraction(float(x)),
    FLOOR: math.floor,
    TRUNCATE: math.trunc,
    DOWN_64: lambda x: Fraction(math.floor(x * 2**64), 2**64),
    NEAREST_64: lambda x: Fraction(math.floor(x * 2**64 + Fraction(1, 2)), 2**64),
}

Number = Union[int, float, Fraction]


class Unproved(AssertionError):
    """A claim that does not follow."""


def require(holds: object, claim: str) -> None:
    if not holds:
        raise Unproved(claim)


@dataclass(frozen=True, eq=False, repr=False)
class Term:
    """`kind` is an operator, a rounding, or the name of a function below that makes terms."""

    kind: str
    parts: tuple[Any, ...]

    def __add__(self, other: Term | Number) -> Term:
        return combine("+", self, other)

    def __sub__(self, other: Term | Number) -> Term:
        return combine("-", self, other)

    def __mul__(self, other: Term | Number) -> Term:
        return combine("*", self, other)

    def __truediv__(self, other: Term | Number) -> Term:
        return combine("/", self, other)

    def operands(self) -> list[Term]:
        return [part for part in self.parts if isinstance(part, Term)]


@cache
def make(kind: str, *parts: Any) -> Term:
    return Term(kind, parts)


def constant(x: Term | Number) -> Term:
    return x if isinstance(x, Term) else make("constant", Fraction(x))


def variable(name: str, low: Number, high: Number, integer: bool = False) -> Term:
    require(low <= high, f"{name} has a value")
    return make("variable", name, Fraction(low), Fraction(high), integer)


def noise(name: str, size: Number) -> Term:
    """An error of at most `size`."""
    return make("noise", name, -Fraction(size), Fraction(size), False)


def fusable_product(a: Term, b: Term) -> Term:
    """a b within 2^-53 of itself: so rounded to binary64, or not rounded at all."""
    return make("fusable_product", a, b)


def combine(kind: str, left: Term, other: Term | Number) -> Term:
    right = constant(other)
    if left.kind == right.kind == "constant":
        return constant(OPERATORS[kind](left.parts[0], right.parts[0]))
    return make(kind, left, right)


def rounded(mode: str, x: Term) -> Term:
    if x.kind == "constant":
        return constant(ROUNDINGS[mode](x.parts[0]))  # type: ignore[operator]
    return make(mode, x)


@cache
def unrounded(x: Term, keep_noise: bool = True) -> Term:
    parts = [unrounded(part, keep_noise) for part in x.operands()]
    if x.kind in ROUNDINGS:
        return parts[0]
    if parts:
        return make("*" if x.kind == "fusable_product" else x.kind, *parts)
    return constant(0) if x.kind == "noise" and not keep_noise else x


def substitute(x: Term, values: dict[Term, Term]) -> Term:
    """x without its roundings, with these terms in place of some unknowns."""
    done = dict(values)
    for t in subterms(unrounded(x)):
        if t not in done:
            done[t] = make(t.kind, *(done[part] for part in t.parts)) if t.operands() else t
    return done[unrounded(x)]


def ideal(x: Term) -> Term:
    """With neither roundings nor noise."""
    return unrounded(x, False)


def subterms(*roots: Term) -> list[Term]:
    """Each once, and after its operands."""
    seen: dict[Term, None] = {}

    def visit(x: Term) -> None:
        if x not in seen:
            for part in x.operands():
                visit(part)
            seen[x] = None

    for root in roots:
        visit(root)
    return list(seen)


def unknowns(*roots: Term) -> list[Term]:
    found = [x for x in subterms(*roots) if x.kind in ("variable", "noise")]
    require(len({x.parts[0] for x in found}) == len(found), "a name has one range")
    return sorted(found, key=lambda x: x.parts[0])


@cache
def at_midpoint(x: Term) -> Fraction:
    """One of the values of x."""
    if not x.operands():
        return Fraction(x.parts[0] if x.kind == "constant" else (x.parts[1] + x.parts[2]) / 2)
    values = [at_midpoint(part) for part in x.operands()]
    return Fraction(ROUNDINGS.get(x.kind, OPERATORS.get(x.kind, operator.mul))(*values))  # type: ignore[operator]


def rational_function(x: Term) -> Any:
    """x without its roundings, in lowest terms, over unknowns(x)."""
    exact = unrounded(x)
    names = unknowns(exact)
    symbols = [sympy.Symbol(name.parts[0]) for name in names]
    divides = any(t.kind == "/" and t.parts[1].kind != "constant" for t in subterms(exact))
    field = sympy.field(symbols, sympy.QQ)[0]
    domain = field if divides else field.ring  # a ring spares the common divisors
    values = dict(zip(names, domain.gens))
    for t in subterms(exact):
        if t.kind == "constant":
            values[t] = domain(sympy.QQ(t.parts[0].numerator, t.parts[0].denominator))
        elif t.kind in OPERATORS:
            values[t] = OPERATORS[t.kind](*(values[part] for part in t.parts))
    return field(values[exact])


def identical(a: Term, b: Term) -> bool:
    """Whether the ideal values are the same function."""
    return not rational_function(ideal(a - b))


@cache
def expanded(x: Term) -> Term:
    """x without its roundings, as a sum of monomials. It may divide by a monomial only."""
    function, names = rational_function(x), unknowns(x)
    ((below, divisor),) = function.denom.terms()
    total = constant(0)
    for above, coefficient in function.numer.terms():
        ratio = coefficient / divisor
        monomial = constant(Fraction(int(ratio.numerator), int(ratio.denominator)))
        for name, up, down in zip(names, above, below):
            for _ in range(abs(up - down) // 2):
                monomial = combine("*" if up > down else "/", monomial, name * name)
            if (up - down) % 2:
                monomial = combine("*" if up > down else "/", monomial, name)
        total = monomial if total is constant(0) else total + monomial
    return total
