"""The sampler's quick estimates of a trial's probability: how far they are from the ideal one."""

from __future__ import annotations

import random
from fractions import Fraction
from pathlib import Path
from typing import Any

from mpmath import iv
from proofs.chance.exact import FRACTION, LARGEST_K, any_leaf, candidates, exact_x
from proofs.fixed_point.arithmetic import ULP
from proofs.symbolic.approx_exp import give_integer_operations
from proofs.symbolic.c_source import macro, table, unit
from proofs.symbolic.floats import float_of, give_float_operations, to_binary64
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer
from proofs.symbolic.provers import distance, enclose, ends, rounding_error
from proofs.symbolic.terms import (
    FLOOR,
    Term,
    at_midpoint,
    constant,
    identical,
    noise,
    require,
    rounded,
    substitute,
    variable,
)

CHANCE, LANES = "sampler/chance_impl.h", "sampler/lanes_impl.h"
LOG2_E = Fraction(round(ends(1 / iv.log(2)).low * 2**120), 2**120)  # its own error is in SLACK
SLACK = 1 + Fraction(1, 2**20)  # for products of errors, each below 2^-38
LN2 = ends(iv.log(2)).high


class SmallFactorMachine(Machine):
    """Mod 2^64, a small negative factor is itself, and not 2^64 more."""

    def binary(self, kind: str, a: Any, b: Any) -> Any:
        if kind == "*" and isinstance(a.value, int) and a.value > 2**64 - 64:
            return u64(constant(a.value - 2**64) * b.value)
        return super().binary(kind, a, b)


def integer_machine(lib: Path) -> Machine:
    machine = SmallFactorMachine(unit(lib, CHANCE))
    give_integer_operations(machine, lib)
    machine.given["square_high"] = lambda a: u64(square_high(machine, a))
    return machine


def square_high(machine: Machine, a: Int) -> Term:
    signed = machine.value_of(a.converted(64, True, machine.demand))
    return rounded(FLOOR, signed * signed / 2**64)


def exponent_error(lib: Path) -> Fraction:
    """Of the natural exponent. Shows that the exponent in bits is never below x log2(e), so never
    negative, since a leaf's test makes x >= 0."""
    machine = integer_machine(lib)
    slope = machine.call("slope_of", u64(any_leaf(lib).lambda_ * 2**64))
    offset = machine.call("offset_of", slope, u64(rounded(FLOOR, FRACTION * 2**62)))
    largest = Fraction(0)
    for z, z0 in candidates(lib):
        bits = machine.call("exponent_in_bits", Int(z - 1, 64), slope, offset)
        assert isinstance(bits.value, Term)
        (found,) = enclose(bits.value / 2**54 - exact_x(lib, z, z0) * LOG2_E - wraps_of(bits.value))
        require(found.low > 0, "the exponent is never negative")
        largest = max(largest, found.high)
    machine.prove_ranges(cancel=False)
    return largest * LN2


def wraps_of(word: Term) -> int:
    """The multiple of 2^64 that the machine has not yet dropped from a word, over 2^54."""
    return round(at_midpoint(word) / 2**64) * 2**10


def band_of(lib: Path) -> Fraction:
    return Fraction(1, 2 ** macro(lib, CHANCE, "BAND_BITS"))


def power_error(lib: Path) -> Fraction:
    """The relative error of power_of_a_half from 2^64 kappa (1 - band) 2^-r, for r in [0, 1)."""
    kappa, r = any_leaf(lib).kappa, variable("r", 0, Fraction(1, 2))
    root = macro(lib, CHANCE, "ROOT_OF_A_HALF")
    machine = integer_machine(lib)
    factor = machine.call("factor_of", u64(kappa * 2**64))
    errors = []
    for half, chosen in enumerate((factor, machine.given["multiply_high"](factor, u64(root)))):
        # The last shift cannot wrap, since the result is shown to be below 2^64 kappa.
        power = machine.call("power_of_a_half", Int(r * 2**60, 64), chosen).value * ULP
        polynomial = substitute(power, {kappa: constant(1)})
        require(identical(power, kappa * polynomial), "the power is kappa times a polynomial")
        ideal = f"(1 - {band_of(lib)}) * 2^(-x - {half} / 2)"
        errors.append(
            distance(polynomial, ideal, "relative") + 3 * rounding_error(power) / kappa.parts[1]
        )
    machine.prove_ranges(cancel=False)
    return Fraction(max(errors))


def prove_shifts(lib: Path) -> None:
    """chance_of only splits the exponent's bits. It is run for every k, at its edges."""
    generator, machine = random.Random(0), integer_machine(lib)
    factors = [u64(generator.getrandbits(63)) for _ in range(2)]
    for k in range(LARGEST_K + 2):
        for rest in (0, 2**53 - 1, 2**53, 2**54 - 1, generator.getrandbits(54)):
            power = int(
                machine.call("power_of_a_half", Int(rest % 2**53 << 6, 64), factors[rest >> 53])
            )
            bounds = machine.call("chance_of", u64(k << 54 | rest), *factors)
            wanted = [int(power + width * 2**64) >> min(k, 63) for width in (0, 2 * band_of(lib))]
            require(
                [int(bounds["low"]), int(bounds["high"])] == wanted, "low and high are the band"
            )


def integer_error(lib: Path) -> Fraction:
    prove_shifts(lib)
    return (exponent_error(lib) + power_error(lib)) * SLACK


def lanes_error(lib: Path, fused: bool) -> Fraction:
    """The absolute error of the lanes' 1 + p / 2^64. Fixed point cuts lambda and the fraction short
    to 52 bits, and kappa is the rounded product of that lambda."""
    machine = Machine(unit(lib, LANES, vector_bytes=32))
    give_float_operations(machine, fused)
    coefficients = table(lib, "sampler/sampler_table.c", "tercel_power_coefficients")
    machine.given["tercel_power_coefficients"] = Pointer([u64(bits) for bits in coefficients])
    cut = Fraction(1, 2**52)
    per_lambda = float_of(u64(macro(lib, LANES, "SLOPE_PER_LAMBDA_BITS")))
    slope = to_binary64((any_leaf(lib).lambda_ + noise("cut", cut)) * per_lambda)
    offset = to_binary64(to_binary64(constant(1) - (FRACTION + noise("short", cut))) * slope)
    of_x = Fraction(0)
    for z, z0 in candidates(lib):
        scaled = machine.given["vf_mul_add"](constant(z - 1), slope, offset)
        x = machine.call("lanes_exponent", scaled, constant(z0))
        of_x = max(of_x, enclose(x - exact_x(lib, z, z0) * LOG2_E)[0].size)

    # The factor is kappa 2^-k, and the ideal p is below 1.
    r, factor = variable("r", Fraction(-1, 2), Fraction(1, 2)), variable("factor", 0, 1)
    chance = machine.call("lanes_chance", r, factor)
    polynomial = substitute(chance - 1, {factor: constant(1)})
    require(
        identical(chance, factor * polynomial + 1), "the chance is 1 + factor times a polynomial"
    )
    return (
        of_x * LN2 + distance(polynomial, "2^(-x)", "relative") + 4 * cut
    ) * SLACK + rounding_error(chance)
