"""The fixed-point engine stays within the two rows that the error table gives to the reference.

Its fast path sees lambda, kappa and the centre's fraction cut short to floats, and the other rows
are proved for any such floats. What remains is how far ln(p / 2^64) is from their exact -E.
"""

from __future__ import annotations

from fractions import Fraction
from pathlib import Path
from typing import Any, Callable

from mpmath import iv
from proofs.fixed_point.arithmetic import ULP, fixed_machine
from proofs.fixed_point.leaves import LARGEST_Y, accepted_widths
from proofs.chance.band import stated
from proofs.chance.reference import BYTE_SHIFTS, accepted_leaves, candidates, k0
from proofs.symbolic.c_source import macro
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import stop
from proofs.symbolic.provers import distance, enclose, ends, interval, rounding_error
from proofs.symbolic.terms import Term, identical, noise, require, variable


def as_word(x: Term) -> Int:
    return u64(x * 2**64)


def replaced_by(value: Term | Int) -> Callable[[Any], Any]:
    return lambda _: value


def cut_short(lib: Path, function: str, least: Fraction, exponent: int, added: int) -> Fraction:
    """How far the function's pattern, which has this exponent, is below added + x."""
    machine, x = fixed_machine(lib), variable("x", least, 1 - ULP)
    mantissa = machine.value_of(machine.call(function, as_word(x))) / 2**52 - (1022 + exponent)
    machine.prove_ranges()
    size, lost = enclose(mantissa, x + added - mantissa * Fraction(2) ** exponent)
    require(size.low >= 1 and size.high < 2 and lost.low >= 0, "a pattern is rounded down")
    return lost.high


def exponent_error(lib: Path, of_lambda: Fraction, of_fraction: Fraction) -> Fraction:
    machine = fixed_machine(lib)
    machine.cuts["acceptance.x"] = stop
    fraction, lambda_ = variable("rho", 0, 1 - ULP), variable("lambda", *accepted_widths(lib)[0])
    errors = []
    for z, z0 in candidates(lib):
        x = machine.call("acceptance", Int(z), as_word(fraction), as_word(lambda_), None)
        seen = (lambda_ + noise("cut", of_lambda)) * (fraction + noise("short", of_fraction) - z)
        errors.append(enclose(x - (seen * seen / 2 - k0(lib) * z0 * z0))[0].size)
    return max(errors)


def exponential_error(lib: Path) -> Fraction:
    """Of ln(p / (2^64 kappa)) from -x, for k < 8; prove_acceptance bounds y.

    The final shift drops less than 2^(k - 64). For a larger k it empties the top byte, and x is
    at least ln 256 less the error of the constant ln 2, eight times.
    """
    y, kappa = variable("y", 0, LARGEST_Y), variable("kappa", *accepted_widths(lib)[1])
    ln2 = macro(lib, "engine/fixed/berexp_impl.h", "LN2_FRACTION") * ULP
    machine = fixed_machine(lib)
    polynomial = machine.value_of(machine.call("approx_exp", as_word(y), u64(2**63))) / 2**62
    least = ends(interval(kappa.parts[1]) * iv.exp(-interval(LARGEST_Y))).low
    dropped = []
    for k in range(BYTE_SHIFTS):
        cuts = {"x": replaced_by(y + ln2 * k), "k": replaced_by(Int(k, 32, False)), "p": stop}
        machine.cuts = {f"acceptance.{name}": cut for name, cut in cuts.items()}
        p = machine.value_of(machine.call("acceptance", Int(0), u64(0), u64(0), as_word(kappa)))
        require(identical(p * ULP, kappa * polynomial - ULP), "p is kappa P(y)")
        dropped.append(rounding_error(p * ULP) + (1 + 2**k) * ULP)
    relative = distance(polynomial, "exp(-x)", "relative") + max(dropped) / least
    reduction = BYTE_SHIFTS * ends(iv.log(2) - interval(ln2)).size
    return reduction + ends(-iv.log(interval(1 - relative))).high


def prove_fixed_point(lib: Path) -> None:
    of_fraction = cut_short(lib, "pattern_above_one", Fraction(0), 0, 1)
    of_width = cut_short(lib, "pattern_above_half", Fraction(1, 2), -1, 0)
    # kappa < 1 bounds both from above, as in the other engine.
    for own, allowed in zip(accepted_widths(lib), accepted_leaves(lib)):
        require(own.low - of_width >= allowed.parts[1], "the floats are in the other rows' domain")
    total = exponent_error(lib, of_width, of_fraction) + 2 * of_width + exponential_error(lib)
    rows = stated("The reference's x") + stated("The reference's y")
    require(total <= rows, f"{float(total)} is within the reference's rows")
