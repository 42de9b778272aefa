"""How far each engine's exact probability p is from 2^64 kappa exp(-x), for every k.

Each finds x = k ln 2 + y, and p is P / 2^k rounded down, where P is about 2^64 kappa exp(-y).
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mpmath import iv
from proofs.fixed_point.arithmetic import ULP, fixed_machine
from proofs.fixed_point.leaves import LARGEST_Y, accepted_widths
from proofs.symbolic.approx_exp import give_integer_operations
from proofs.symbolic.c_source import (
    double_from_bits,
    largest_base_sample,
    macro,
    sampling_rules,
    unit,
)
from proofs.symbolic.floats import give_float_operations
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer, stop
from proofs.symbolic.provers import distance, enclose, ends, interval, rounding_error
from proofs.symbolic.terms import Term, constant, identical, require, substitute, variable

FRACTION = variable("rho", 0, 1)  # as the reference rounds it, which may be up to 1
LARGEST_X = 62
LARGEST_K = math.floor(LARGEST_X / math.log(2))


class Leaf(NamedTuple):
    lambda_: Term
    kappa: Term


def k0(lib: Path) -> Fraction:
    return Fraction(double_from_bits(macro(lib, "sampler/tables.h", "K0_BITS")))


def candidates(lib: Path) -> Iterator[tuple[int, int]]:
    """Every z, with its z0."""
    for z0 in range(largest_base_sample(lib) + 1):
        yield from ((-z0, z0), (z0 + 1, z0))


def any_leaf(lib: Path) -> Leaf:
    """That the reference engine accepts: see prove_leaf_test. Fixed point accepts fewer."""
    least = min(Fraction(double_from_bits(rules["sigma_min"])) for rules in sampling_rules(lib))
    low = ends(iv.sqrt(interval(2 * k0(lib)))).low
    kappa = variable("kappa", math.nextafter(float(low * least), 0), 1 - ULP)
    return Leaf(variable("lambda", low, 1 / least), kappa)


def exact_x(lib: Path, z: int, z0: int) -> Term:
    scaled = any_leaf(lib).lambda_ * (constant(z) - FRACTION)
    return scaled * scaled / 2 - k0(lib) * z0 * z0


def reference_machine(lib: Path) -> Machine:
    machine = Machine(unit(lib, "engine/binary64/engine_impl.h"))
    give_integer_operations(machine, lib)
    give_float_operations(machine, fused=False)
    return machine


def described_leaf(lib: Path) -> dict[str, Any]:
    leaf: dict[str, Any] = dict.fromkeys(("lambda", "kappa", "own_width"))
    sigma_min = variable("sigma_min", 1, 2)
    machine = reference_machine(lib)
    machine.given["to_fixed_point"] = lambda a: a
    machine.call("describe_width", Pointer([leaf]), any_leaf(lib).lambda_, sigma_min)
    return {**leaf, "sigma_min": sigma_min}


def prove_leaf_test(lib: Path) -> None:
    """A leaf needs kappa < 1 and d > K0. Rounding is monotonic, so the exact products pass too."""
    leaf, machine = described_leaf(lib), reference_machine(lib)
    tests: set[tuple[Term, Term]] = set()

    def less(a: Term, b: Term) -> Int:
        tests.add((a, b))
        return Int(len(tests) % 2)

    machine.given.update(vf_less=less, vf_put=lambda *_: None, vf_sqrt=lambda a: a)
    machine.given["vf_get"] = lambda *_: leaf["lambda"]
    machine.cuts["make_leaves.lambda"] = lambda _: leaf["lambda"]
    rules = Pointer([{"sigma_min": leaf["sigma_min"], "inverse_sigma": leaf["sigma_min"]}])
    passes = machine.call("make_leaves", None, None, rules, None)
    wanted = {(leaf["kappa"], constant(1)), (constant(k0(lib)), leaf["own_width"])}
    require(tests == wanted and not passes, "a leaf needs both kappa < 1 and d > K0")


@cache
def reference_x_error(lib: Path, z: int, z0: int) -> Fraction:
    """Also shows that x is in [0, LARGEST_X)."""
    machine = reference_machine(lib)
    machine.cuts["ber_exp.x"] = stop
    x, tested = (
        machine.call("ber_exp", Int(z), FRACTION, d, None)
        for d in (described_leaf(lib)["own_width"], variable("d", k0(lib), 1))
    )
    found, sign = enclose(x, tested, cancel=False)
    require(sign.low >= 0 and found.high < LARGEST_X, "x is in its range")
    return enclose(x - exact_x(lib, z, z0))[0].size


def run_from_x(lib: Path, x: Term, k: int, kappa: Term, **cuts: Any) -> tuple[Machine, Any]:
    """The rest of ber_exp, for an x of which vf_trunc32 must be shown to give k."""
    machine = reference_machine(lib)

    def truncate(quotient: Term) -> Int:
        machine.demand(quotient, k, k + 1)
        return Int(k)

    machine.given["vf_trunc32"] = truncate
    machine.cuts = {f"ber_exp.{name}": cut for name, cut in {"x": lambda _: x, **cuts}.items()}
    return machine, machine.call("ber_exp", Int(0), FRACTION, FRACTION, u64(kappa * 2**64))


def first_x(lib: Path, k: int) -> float:
    """The least float of which the reference takes k. It is a guess, which run_from_x checks."""
    factor = double_from_bits(macro(lib, "engine/binary64/berexp_impl.h", "INVERSE_LN2_BITS"))
    x = k / factor * (1 + 2**-50)
    while k and math.nextafter(x, 0) * factor >= k:
        x = math.nextafter(x, 0)
    return x


@cache
def reduction_error(lib: Path, k: int) -> Fraction:
    """Of y from x - k ln 2. Also shows that y is in its range, and that the shift is min(k, 63)."""
    x = variable("x", first_x(lib, k), math.nextafter(first_x(lib, k + 1), 0))
    machine, y = run_from_x(lib, x, k, constant(0), y=stop)
    machine.prove_ranges(cancel=False)
    (size,), (taken,) = enclose(y, cancel=False), enclose(x - y)
    require(size.low >= 0 and size.high <= LARGEST_Y, "y is in its range")
    require(int(run_from_x(lib, x, k, constant(0), capped=stop)[1]) == min(k, 63), "the shift")
    return max(ends(interval(end) - k * iv.log(2)).size for end in taken)


def exponential_error(machine: Machine, big_p: Int, y: Term, kappa: Term) -> Fraction:
    """Of ln(P / (2^64 kappa)) from -y."""
    value = machine.value_of(big_p) * ULP
    machine.prove_ranges(cancel=False)
    polynomial = substitute(value + ULP, {kappa: constant(1)})
    require(identical(value + ULP, kappa * polynomial), "P is kappa times a polynomial")
    least = ends(interval(kappa.parts[1]) * iv.exp(-interval(y.parts[2]))).low
    relative = distance(polynomial, "exp(-x)", "relative") + (rounding_error(value) + ULP) / least
    return ends(-iv.log(interval(1 - relative))).high


@cache
def reference_exponential_error(lib: Path) -> Fraction:
    y, kappa = variable("y", 0, LARGEST_Y), any_leaf(lib).kappa
    machine, big_p = run_from_x(lib, constant(0), 0, kappa, y=lambda _: y, p=stop)
    return exponential_error(machine, big_p, y, kappa)


def reference_error(lib: Path) -> Fraction:
    """Of ln(P / 2^(64 + k)) from ln kappa - x."""
    prove_leaf_test(lib)
    of_x = max(reference_x_error(lib, z, z0) for z, z0 in candidates(lib))
    of_y = max(reduction_error(lib, k) for k in range(LARGEST_K + 1))
    return of_x + of_y + reference_exponential_error(lib)


def fixed_point_error(lib: Path) -> Fraction:
    """The same. fixed_point/leaves.py bounds its x, and its exact y = x - k LN2_FRACTION."""
    leaf = any_leaf(lib)
    for own, allowed in zip(accepted_widths(lib), leaf):
        require(allowed.parts[1] <= own.low, "the reference accepts these leaves too")
    machine = fixed_machine(lib)
    machine.cuts["acceptance.x"] = stop
    fraction, of_x = variable("rho", 0, 1 - ULP), Fraction(0)
    for z, z0 in candidates(lib):
        x = machine.call(
            "acceptance", Int(z), u64(fraction * 2**64), u64(leaf.lambda_ * 2**64), None
        )
        of_x = max(of_x, enclose(x - substitute(exact_x(lib, z, z0), {FRACTION: fraction}))[0].size)

    ln2, y = macro(lib, "sampler/tables.h", "LN2_FRACTION") * ULP, variable("y", 0, LARGEST_Y)
    machine = fixed_machine(lib)
    machine.cuts = {
        "acceptance.x": lambda _: y,
        "acceptance.k": lambda _: Int(0, 32, False),
        "acceptance.p": stop,
    }
    big_p = machine.call("acceptance", Int(0), u64(0), u64(0), u64(leaf.kappa * 2**64))
    of_y = LARGEST_K * ends(iv.log(2) - interval(ln2)).size
    return of_x + of_y + exponential_error(machine, big_p, y, leaf.kappa)
