"""How far the plain sampler's probability p is from 2^64 kappa exp(-x), for the exact x."""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from mpmath import iv
from proofs.chance.binary64 import float_machine
from proofs.symbolic.c_source import double_from_bits, largest_base_sample, macro, sampling_rules
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer, stop
from proofs.symbolic.provers import distance, enclose, ends, interval, rounding_error
from proofs.symbolic.terms import BINARY64, Term, constant, identical, require, rounded, variable

FRACTION = variable("rho", 0, 1)  # as the reference rounds it, which may be up to 1
BYTE_SHIFTS = 8  # from this k on, the top byte of p is 0


class Leaves(NamedTuple):
    lambda_: Term
    kappa: Term


def k0(lib: Path) -> Fraction:
    return Fraction(double_from_bits(macro(lib, "sampler/tables.h", "K0_BITS")))


def candidates(lib: Path) -> Iterator[tuple[int, int]]:
    """Every z, with its z0."""
    for z0 in range(largest_base_sample(lib) + 1):
        yield from ((-z0, z0), (z0 + 1, z0))


def accepted_leaves(lib: Path) -> Leaves:
    """Rounding is monotonic, so make_leaves' tests hold for the exact products too."""
    least = [Fraction(double_from_bits(rules["sigma_min"])) for rules in sampling_rules(lib)]
    low = ends(iv.sqrt(interval(2 * k0(lib)))).low
    least_kappa = math.nextafter(float(low * min(least)), 0)
    return Leaves(
        variable("lambda", low, 1 / min(least)),
        variable("kappa", least_kappa, math.nextafter(1, 0)),
    )


def plain_leaf(machine: Machine, lib: Path) -> dict[str, Any]:
    """plain_leaf_of, with the unknown kappa for the rounded product lambda sigma_min.

    Shows that make_leaves tests that product and this half square, and that the fast path takes
    the logarithm of the same product.
    """
    lambda_, kappa = accepted_leaves(lib)
    sigma_min = variable("sigma_min", 1, 2)
    rules = Pointer([{"sigma_min": sigma_min, "inverse_sigma": sigma_min}])
    tests: set[tuple[Term, Term]] = set()
    logged: set[Term] = set()

    def less(a: Term, b: Term) -> Int:
        tests.add((a, b))
        return Int(len(tests) % 2)

    def multiply(a: Term, b: Term) -> Term:
        return kappa if (a, b) == (lambda_, sigma_min) else rounded(BINARY64, a * b)

    own = Machine(machine.unit, dict(machine.given), {"make_leaves.lambda": lambda _: lambda_})
    own.given.update(vf_mul=multiply, vf_less=less, vf_put=lambda *_: None)
    own.given.update(vf_get=lambda *_: lambda_, vf_sqrt=lambda a: a)
    own.given["twice_log"] = lambda x: logged.update(filter(None, x.memory))
    leaf: dict[str, Any] = own.call("plain_leaf_of", lambda_, rules)
    passes = own.call("make_leaves", None, None, rules, None)
    wanted = {(kappa, constant(1)), (constant(k0(lib)), leaf["half_square"])}
    require(tests == wanted and not passes, "a leaf needs both kappa < 1 and d > K0")
    own.call("log_kappa_of", lambda_, sigma_min)
    own.call("log_kappas", Pointer([None] * 8), Pointer([lambda_] * 8), u64(8), sigma_min)
    require(logged == {kappa}, "both samplers have the same kappa")
    return leaf


@cache
def exponent_error(lib: Path) -> tuple[Fraction, Fraction]:
    """Of the reference's x, and the largest x. Shows that it is never negative."""
    machine = float_machine(lib)
    leaf, (lambda_, _) = plain_leaf(machine, lib), accepted_leaves(lib)
    tested = {"half_square": variable("d", k0(lib), 1)}
    machine.cuts["ber_exp.x"] = stop
    error = largest = Fraction(0)
    for z, z0 in candidates(lib):
        x, signed = (
            machine.call("ber_exp", Int(z), Int(z0), None, FRACTION, Pointer([given]))
            for given in (leaf, tested)
        )
        exact = exact_square(z, lambda_) / 2 - k0(lib) * z0 * z0
        error = max(error, enclose(x - exact)[0].size)
        found, sign = enclose(x, signed, cancel=False)
        require(sign.low >= 0, "x is never negative")
        require(found.high < 62, "x is within the table's bound")
        largest = max(largest, found.high)
    return error, largest


def exact_square(z: int, lambda_: Term) -> Term:
    scaled = lambda_ * (constant(z) - FRACTION)
    return scaled * scaled


def run_from_x(lib: Path, x: Term, shift: int, **cuts: Any) -> tuple[Machine, Any]:
    """The rest of ber_exp, for an x of which vf_trunc32 must be shown to give k = `shift`."""
    machine = float_machine(lib)

    def truncate(quotient: Term) -> Int:
        machine.demand(quotient, shift, shift + 1)
        return Int(shift)

    leaf = plain_leaf(machine, lib)
    machine.given.update(vf_trunc32=truncate, draws_below=lambda _, p: p)
    machine.cuts = {f"ber_exp.{name}": cut for name, cut in {"x": lambda _: x, **cuts}.items()}
    return machine, machine.call("ber_exp", Int(0), Int(0), None, FRACTION, Pointer([leaf]))


def first_x(lib: Path, k: int) -> float:
    """The least float of which the reference takes k. It is a guess, which run_from_x checks."""
    factor = double_from_bits(macro(lib, "engine/binary64/berexp_impl.h", "INVERSE_LN2_BITS"))
    x = k / factor * (1 + 2**-50)
    while k and math.nextafter(x, 0) * factor >= k:
        x = math.nextafter(x, 0)
    return x


def reduced_argument(lib: Path, k: int) -> tuple[Term, Fraction, Fraction]:
    """The x that give k, a bound on |y - (x - k ln 2)|, and the largest y."""
    x = variable("x", first_x(lib, k), math.nextafter(first_x(lib, k + 1), 0))
    machine, y = run_from_x(lib, x, k, y=stop)
    machine.prove_ranges(cancel=False)
    (size,), (taken,) = enclose(y, cancel=False), enclose(x - y)
    require(size.low >= 0, "y is never negative")
    return x, max(ends(interval(end) - k * iv.log(2)).size for end in taken), size.high


@cache
def exponential_error(lib: Path) -> Fraction:
    """A bound on |ln(p / (2^64 kappa)) + x| for k < 8, and on ln 256 - x for the other k.

    For those the top byte of p is shown to be 0, whatever is shifted.
    """
    _, kappa = accepted_leaves(lib)
    reductions = [reduced_argument(lib, k) for k in range(BYTE_SHIFTS)]
    y = variable("y", 0, max(largest for _, _, largest in reductions))
    machine = float_machine(lib)
    fixed = machine.call("to_fixed_point", y)
    polynomial = machine.value_of(machine.call("approx_exp", fixed, u64(2**63))) / 2**62
    approximation = distance(polynomial, "exp(-x)", "relative")

    error = Fraction(0)
    for k, (x, reduction, _) in enumerate(reductions):
        machine, bits = run_from_x(lib, x, k, y=lambda _: y)
        p = machine.value_of(bits) / 2 ** (64 - k)
        machine.prove_ranges(cancel=False)
        require(identical(p, kappa * polynomial - Fraction(1, 2**64)), "p is kappa P(y) / 2^k")
        least = ends(interval(kappa.parts[1]) * iv.exp(-interval(y.parts[2]))).low
        relative = approximation + (rounding_error(p) + Fraction(1, 2**64)) / least
        error = max(error, reduction + ends(-iv.log(interval(1 - relative))).high)

    rest = variable("x", first_x(lib, BYTE_SHIFTS), exponent_error(lib)[1])
    *_, (quotient, _, _) = run_from_x(lib, rest, 0, k=stop)[0].demands
    (found,) = enclose(quotient, cancel=False)
    require(found.low >= BYTE_SHIFTS, "a larger x has k >= 8")
    for k in range(BYTE_SHIFTS, math.floor(found.high) + 1):
        _, count = run_from_x(lib, rest, k, capped=stop)
        require(BYTE_SHIFTS <= int(count) < 64, "the shift empties the top byte")
    return max(error, ends(iv.log(256)).high - rest.parts[1])
