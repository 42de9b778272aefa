"""roots.h: no word of Newton's iterations wraps unintended, and they reach their precision."""

from __future__ import annotations

from fractions import Fraction
from itertools import count
from pathlib import Path
from typing import Callable

from mpmath import iv
from proofs.fixed_point.arithmetic import (
    LARGEST_DIVIDEND,
    LEAST_DIVISOR,
    NEWTON_ERROR,
    QUOTIENT_ERROR,
    ULP,
    fixed_machine,
)
from proofs.symbolic.c_source import macro
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine
from proofs.symbolic.provers import enclose, ends
from proofs.symbolic.terms import Term, require, variable

PARTS = 4


def by_relative_error(machine: Machine, inverse: Term) -> Callable[[Int], Int]:
    """A cut that replaces each iterate by (1 + e) / `inverse`, for any e in proved bounds."""
    rounds = count()

    def cut(r: Int) -> Int:
        i = next(rounds)
        (found,) = enclose(machine.value_of(r) * inverse - 1, pieces=1 if i else 8)
        return Int((variable(f"e{i}", *found) + 1) / inverse, r.bits, r.signed)

    return cut


def parts_of(x: Term) -> list[Term]:
    """Unknowns that cover x between them. Intervals lose less on each."""
    name, low, high, _ = x.parts
    edges = [low + (high - low) * i / PARTS for i in range(PARTS + 1)]
    return [variable(name, a, b) for a, b in zip(edges, edges[1:])]


def prove_division_by(lib: Path, bits: int, m: Term) -> None:
    """For every divisor whose whole part has this many bits, and which is normalised to an m."""
    machine = fixed_machine(lib)
    y = variable("y", 2 ** (bits - 1), 2**bits - ULP)

    def normalised(word: Int) -> Int:
        value = machine.value_of(word) * ULP
        size, dropped = enclose(value, value - y / 2**bits)
        require(2 * size.low >= 1 > size.high and dropped.size <= ULP, "m is y / 2^bits")
        return u64(m * 2**64)

    machine.given["fx_floor"] = lambda _: Int(2 ** (bits - 1))  # only its length is used
    machine.cuts = {"fx_invert.m": normalised, "fx_invert.r": by_relative_error(machine, m / 2**30)}
    inverse = machine.call("fx_invert", y)
    scale = Fraction(2 ** (bits - int(inverse["shift"])), 2**64)
    (error,) = enclose(machine.value_of(inverse["fraction"]) * m * scale - 1)
    require((1 + error.size) * (1 + 2 * ULP) <= 1 + NEWTON_ERROR, "the reciprocal is within 2^-60")

    x = variable("x", -LARGEST_DIVIDEND, LARGEST_DIVIDEND)
    factor = variable("factor", 0, 1 - ULP)
    quotient = machine.call("fx_divide", x, {**inverse, "fraction": u64(factor * 2**64)})
    (error,) = enclose(quotient - x * factor / 2 ** int(inverse["shift"]))
    require(error.size <= QUOTIENT_ERROR, "the quotient's roundings are within 2^-63")
    machine.prove_ranges()


def prove_division(lib: Path) -> None:
    for bits in range(LEAST_DIVISOR.bit_length(), 32):
        for m in parts_of(variable("m", Fraction(1, 2), 1 - ULP)):
            prove_division_by(lib, bits, m)


def root_of(low: int, high: int) -> Term:
    """An unknown s, such that (64 s)^2 takes every value from low to high."""
    return variable("s", *ends(iv.sqrt(iv.mpf([low, high])) / 64))


def root_domain(lib: Path) -> tuple[int, int]:
    file = "engine/fixed/roots_impl.h"
    return macro(lib, file, "ROOT_FROM"), macro(lib, file, "ROOT_BELOW")


def prove_inverse_root(lib: Path) -> None:
    for s in parts_of(root_of(*root_domain(lib))):
        machine = fixed_machine(lib)
        machine.cuts["fx_inverse_root.r"] = by_relative_error(machine, s / 2**32)
        root = machine.value_of(machine.call("fx_inverse_root", s * s * 4096))
        machine.prove_ranges()
        require(enclose(root * s * ULP - 1)[0].size <= NEWTON_ERROR, "the root is within 2^-60")
