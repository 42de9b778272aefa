"""Which leaves the engine accepts, and what its sampler computes from them."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from mpmath import iv
from proofs.fixed_point.arithmetic import NEWTON_ERROR, ULP, fixed_machine
from proofs.fixed_point.newton import root_domain, root_of
from proofs.fixed_point.stated import stated
from proofs.symbolic.c_source import largest_base_sample, sampling_rules
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Pointer, stop
from proofs.symbolic.provers import Range, enclose, ends
from proofs.symbolic.terms import Term, constant, noise, require, variable

LARGEST_Y = ends(iv.log(2)).high + Fraction(1, 2**24)


def as_struct(rules: dict[str, int]) -> Pointer:
    return Pointer([{name: u64(value) for name, value in rules.items()}])


def widths(lib: Path, rules: dict[str, int], low: int, high: int, mirrored: bool) -> list[Range]:
    """Of lambda and kappa, for the leaves from low to high."""
    machine, s = fixed_machine(lib), root_of(low, high)
    machine.cuts["leaf_lambda.lambda"] = stop
    root = u64((noise("newton", NEWTON_ERROR) + 1) / s * 2**64)
    leaf = Pointer([s * s * 4096])
    lambda_ = machine.call("leaf_lambda", None, leaf, root, Int(mirrored), as_struct(rules))
    kappa = machine.call("kappa_of", lambda_, as_struct(rules))
    value = machine.value_of(lambda_) * ULP
    machine.prove_ranges()
    return enclose(value, kappa)


def is_refused(lib: Path, rules: dict[str, int], leaf: Fraction, root: Any = None) -> bool:
    machine, invalid = fixed_machine(lib), Pointer([Int(0, 32, False)])
    root = machine.call("fx_inverse_root", constant(leaf)) if root is None else root
    for mirrored in (0, 1):
        cell = Pointer([constant(leaf)])
        machine.call("leaf_lambda", invalid, cell, root, Int(mirrored), as_struct(rules))
    return bool(invalid.load())


@cache
def accepted_widths(lib: Path) -> tuple[Range, Range]:
    """Of lambda and kappa. Shows that a leaf outside the stated bounds has kappa >= 1, one way."""
    first, limit = root_domain(lib)
    low, high = (int(x) for x in stated("leaves"))
    found = []
    for rules in sampling_rules(lib):
        for outside in ((first, low, True), (high, limit, False)):
            require(widths(lib, rules, *outside)[1].low >= 1, "a leaf out of bounds has kappa >= 1")
        found += [widths(lib, rules, low, high, mirrored) for mirrored in (False, True)]

        # The verdict is a bitwise formula, and is run at its edges only.
        edges = [is_refused(lib, rules, Fraction(x)) for x in (low, low + 1, high - 1, high)]
        require(edges == [True, False, False, True], "kappa >= 1 is refused")
        for x in (first - ULP, Fraction(limit)):
            require(is_refused(lib, rules, x, u64(0)), "a leaf without a root is refused")
    lambdas, kappas = (Range(min(x.low for x in xs), max(x.high for x in xs)) for xs in zip(*found))
    return lambdas, Range(kappas.low, 1 - ULP)


def largest_exponent(lib: Path, lambdas: Range) -> Fraction:
    machine = fixed_machine(lib)
    machine.cuts["acceptance.x"] = stop
    fraction, lambda_ = variable("fraction", 0, 1 - ULP), variable("lambda", *lambdas)
    z0 = largest_base_sample(lib)
    largest = Fraction(0)
    for z in range(-z0, z0 + 2):
        x = machine.call("acceptance", Int(z), u64(fraction * 2**64), u64(lambda_ * 2**64), None)
        machine.prove_ranges(cancel=False)
        (found,) = enclose(x, cancel=False)
        require(found.low >= 0 and found.high < 64, "the exponent is in [0, 64)")
        largest = max(largest, found.high)
    return largest


def prove_acceptance(lib: Path) -> None:
    lambdas, kappas = accepted_widths(lib)
    x = variable("x", 0, largest_exponent(lib, lambdas))
    y = variable("y", 0, LARGEST_Y)
    machine = fixed_machine(lib)

    def approx_exp(word: Int, kappa: Int) -> Any:
        (found,) = enclose(machine.value_of(word) * ULP)
        require(found.low >= 0 and found.high <= y.parts[2], "y is in [0, ln 2 + 2^-24]")
        machine.prove_ranges()
        return machine.call("approx_exp", u64(y * 2**64), kappa)

    machine.given["approx_exp"] = approx_exp
    machine.cuts = {"acceptance.x": lambda _: x, "acceptance.p": stop}
    kappa: Term = variable("kappa", *kappas) * 2**64
    machine.value_of(machine.call("acceptance", Int(0), u64(0), u64(0), u64(kappa)))
    machine.prove_ranges(cancel=False)
