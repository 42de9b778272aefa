"""Step 4: how far the computed noise is from the exact map of two exact normals.

Gappa bounds every rounding of the source's own functions, with FMA and without, and Sollya the
polynomials. Each bound is in units of EPS = 2^-53.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from mpmath import iv
from proofs.rounding.intervals import Intervals, horner
from proofs.rounding.noise_map import H_BOUND
from proofs.rounding.noise_source import (
    WAYS,
    in_memory,
    noise_machine,
    polynomials,
    prove_reduction,
    random_parts,
    shape_rows,
    ways,
)
from proofs.symbolic.c_source import double_from_bits, macro
from proofs.symbolic.floats import within_half_a_unit
from proofs.symbolic.machine import Machine, Pointer, stop
from proofs.symbolic.provers import (
    distance,
    enclose,
    ends,
    interval,
    relative_error,
    rounding_error,
)
from proofs.symbolic.terms import (
    BINARY64,
    Term,
    constant,
    identical,
    require,
    unrounded,
    variable,
)

EPS = Fraction(1, 2**53)
LAMBDA = variable("lambda", Fraction(9, 16), Fraction(802, 1024))
LARGEST_NORMAL = 12.1
V_STEPS = (0.0, 0.1, 0.3, 0.55, 0.81)  # v is below the last for the largest normal
QUARTER_PI = ends(iv.pi / 4).high


class Errors(NamedTuple):
    """A normal g0 is within own |g0| + radial R + across |g1|, where R is the pair's radius."""

    own: float
    radial: float
    across: float
    of_v: float  # relative, and so are the rest
    of_sigma: float
    of_x: tuple[float, ...]  # between each two V_STEPS, for exact g, v and sigma


def pieces(name: str, low: Any, high: Any, count: int) -> Iterator[Term]:
    step = (Fraction(high) - Fraction(low)) / count
    return (
        variable(name, Fraction(low) + i * step, Fraction(low) + (i + 1) * step)
        for i in range(count)
    )


def span(x: Term) -> Any:
    return iv.mpf([interval(x.parts[1]).a, interval(x.parts[2]).b])


def guess_error(lib: Path, function: str, power: float) -> Fraction:
    """Of a first guess at a^-power, which decreases with a, and repeats outside [1, 4]."""
    a = (np.arange(2**17 + 1, dtype=np.uint64) << np.uint64(36)) + np.uint64(1023 << 52)
    values = a.view(np.float64)
    y = noise_machine(lib).call(function, values)
    require(np.all(np.diff(y) <= 0), "a guess decreases")
    error = Intervals(y[1:], y[:-1]) * Intervals(values[:-1] ** power, values[1:] ** power) - 1
    return Fraction(float(error.largest.max()))


def scale_free(lib: Path, fused: bool) -> Machine:
    """With relative roundings, a root or a reciprocal has the same errors at 1 as anywhere."""
    return noise_machine(lib, fused, within_half_a_unit)


def logarithm_error(lib: Path, fused: bool) -> Fraction:
    """The relative error of L from -ln u."""
    log = in_memory(polynomials(lib).log)
    ln2_error = ends(iv.log(2) - double_from_bits(macro(lib, "sampler/tables.h", "LN2_BITS"))).size

    def computed(e: Term, x: Term) -> Any:
        out = ways()
        noise_machine(lib, fused).call("minus_logarithms", out, ways(e), ways(x), log)
        return out.load()

    whole = variable("x", Fraction(-29289322, 10**8), Fraction(41421357, 10**8))
    fit = distance(unrounded(computed(constant(0), whole)), "-log1p(x)", "relative")
    worst = Fraction(0)
    for x in pieces("x", whole.parts[1], -EPS, 8):  # with e = 0, u < 1 and L is the product P x
        p, factor = computed(constant(0), x).parts[0].parts
        require(factor is x, "L is P x")
        worst = max(
            worst, fit + EPS + rounding_error(p) / ends(iv.log(1 + span(x).b) / span(x).b).low
        )
    for least, most in ((1, 1), (2, 2), (3, 5), (6, 11), (12, 23), (24, 46), (47, 89)):
        for x in pieces("x", whole.parts[1], whole.parts[2], 12 if least == 1 else 1):
            part = ends(iv.log(1 + span(x)))
            error = (
                rounding_error(computed(variable("e", least, most, True), x))
                + most * ln2_error
                + fit * part.size
            )
            worst = max(worst, error / (least * ends(iv.log(2)).low - part.high))
    return worst


def root_error(lib: Path, fused: bool) -> Fraction:
    """Relative. Between steps, r and 2h are 1 + e + d and 1 + e - d, for a tiny d."""
    machine = scale_free(lib, fused)
    steps: list[Term] = []

    def restate(r: Pointer, h: Pointer) -> None:
        common, apart = enclose(r.load() / 2 + h.load() - 1, r.load() / 2 - h.load())
        e, d = variable(f"e{len(steps)}", *common), variable(f"d{len(steps)}", *apart)
        r.memory[:], h.memory[:] = [e + d + 1] * WAYS, [(e - d + 1) / 2] * WAYS
        steps.append(e)

    def refine(r: Pointer, h: Pointer) -> None:
        machine.call("refine_roots", r, h)
        restate(r, h)

    guess = guess_error(lib, "inverse_root_guess", 0.5)
    machine.given.update(
        refine_roots=refine, inverse_root_guess=lambda _: variable("y", -guess, guess) + 1
    )
    roots = ways()
    machine.call("square_roots", roots, ways(constant(1)))
    return enclose(roots.load() - 1)[0].size


def rotation_error(lib: Path, fused: bool) -> Fraction:
    """Of cos t -+ sin t, before it is rounded and multiplied by the radius, which rounds again."""
    tables, radius = polynomials(lib), variable("r", 1, 2)
    limit, worst = QUARTER_PI * (1 + 2 * EPS), Fraction(0)
    fits: list[Fraction] = []
    for t in (variable("t", -limit, limit), *pieces("t", -limit, limit, 8)):
        g0, g1 = ways(), ways()
        noise_machine(lib, fused).call(
            "normals",
            g0,
            g1,
            ways(radius),
            ways(t),
            in_memory(tables.cosine),
            in_memory(tables.sine),
        )
        for g, function in ((g0.load(), "cos(x) - sin(x)"), (g1.load(), "cos(x) + sin(x)")):
            factor, rounded_sum = g.parts[0].parts
            require(
                g.kind == rounded_sum.kind == BINARY64 and factor is radius, "g is r times a sum"
            )
            if len(fits) < 2:
                fits.append(distance(unrounded(rounded_sum), function, "absolute"))
            else:
                worst = max(worst, rounding_error(rounded_sum.parts[0]))
    return worst + max(fits)


def angle_error(lib: Path) -> Fraction:
    """From an angle anywhere in its cell of the grid: the unit, one rounding, and the cell."""
    parts = random_parts(lib)
    place = parts.angle.offset + 2**51  # of the first value, in the first cell
    in_cell = max(abs(place), abs(parts.angle.grid() - place)) * 2 * QUARTER_PI / 2**52
    of_unit = ends(interval(parts.unit) * 2**51 - iv.pi / 4).size
    return in_cell + of_unit + EPS / 2  # the angle is below 1


def argument_error(lib: Path, fused: bool) -> Fraction:
    """The relative error of v, from w / (b + w) with w = (g lambda)^2 and b = 24 - 16 s."""
    g0, g1 = (variable(name, 0, LARGEST_NORMAL) for name in ("g0", "g1"))
    guess, divisors = guess_error(lib, "reciprocal_guess", 1), []
    v0, v1 = ways(), ways()
    arguments = ("shape_arguments", v0, v1, ways(g0), ways(g1), ways(LAMBDA))

    machine = scale_free(lib, fused)
    machine.given["reciprocal_guess"] = lambda _: variable("y", -guess, guess) + 1
    machine.cuts = {"shape_arguments.d": lambda _: constant(1), "shape_arguments.inverse": stop}
    of_inverse = enclose(machine.call(*arguments) - 1)[0].size

    def keep(d: Term) -> Term:
        divisors.append(d)
        return d

    machine.cuts = {
        "shape_arguments.d": keep,
        "shape_arguments.inverse": lambda _: constant(1) / divisors[0],
    }
    machine.call(*arguments)
    square = LAMBDA * LAMBDA
    for v, g in ((v0.load(), g0), (v1.load(), g1)):
        w = g * g * square
        require(identical(v, w / (w + 24 - (square - Fraction(15, 32)) * 16)), "v is w / (b + w)")
    return of_inverse + max(relative_error(v0.load()), relative_error(v1.load()))


def sigma_error(lib: Path) -> Fraction:
    """The relative error of vf_reciprocal, in which a product of two upper halves is exact."""
    machine = scale_free(lib, False)
    kept = (
        int(to_bits_of(lib, "upper_half", 2 - 2**-52)).bit_count() - 9
    )  # the exponent has ten ones
    require(2 * kept <= 53, "a product of two upper halves is exact")
    halves: list[Term] = []

    def upper_half(a: Term) -> Term:
        (found,) = enclose(a - 1)
        halves.append(
            variable(f"half{len(halves)}", found.low - Fraction(4, 2**kept), found.high) + 1
        )
        return halves[-1]

    guess = guess_error(lib, "reciprocal_guess", 1)
    machine.given.update(
        upper_half=upper_half,
        reciprocal_guess=lambda _: variable("y", -guess, guess) + 1,
        vf_mul=lambda a, b: a * b if a in halves and b in halves else within_half_a_unit(a * b),
    )
    return enclose(machine.call("vf_reciprocal", constant(1)) - 1)[0].size


def to_bits_of(lib: Path, function: str, x: float) -> Any:
    machine = noise_machine(lib)
    return machine.given["vf_bits"](machine.call(function, constant(x)))


def shaping_errors(lib: Path, fused: bool) -> list[Fraction]:
    """The relative error of X = g (H lambda + sigma), for each range of v."""
    machine, rows = noise_machine(lib, fused), shape_rows(lib)
    in_v = Pointer([None] * WAYS * len(rows))
    machine.call("shape_coefficients", in_v, ways(LAMBDA), in_memory(polynomials(lib).shape))
    computed, s = in_v.memory[::WAYS], LAMBDA * LAMBDA - Fraction(15, 32)
    for c, row in zip(computed, rows):
        require(identical(c, horner([constant(x) for x in row], s)), "a coefficient is the table's")
    bounds = [enclose(c, c - unrounded(c), cancel=False) for c in computed]
    coefficients = [variable(f"c{j}", *size) for j, (size, _) in enumerate(bounds)]
    in_v.memory[:] = [c for c in coefficients for _ in range(WAYS)]

    g, found = variable("g", 0, LARGEST_NORMAL), []
    sigma = variable("sigma", 1 / LAMBDA.parts[2] - EPS, 1 / LAMBDA.parts[1] + 2 * EPS)
    for low, high in zip(V_STEPS, V_STEPS[1:]):
        v = variable("v", low, high)
        h0, h1 = ways(v), ways(v)
        machine.call("shape_values", h0, h1, in_v)
        x = machine.call("shaped", g, h0.load(), LAMBDA, sigma)
        factor, scale = x.parts[0].parts
        fitted = identical(scale, horner(coefficients, v) * LAMBDA + sigma)
        require(h0.load() is h1.load() and factor is g and fitted, "X is the fit's")
        inherited = horner([error.size for _, error in bounds], Fraction(high)) * LAMBDA.parts[2]
        least = sigma.parts[1] - Fraction(H_BOUND) * LAMBDA.parts[2]
        found.append(EPS + (rounding_error(scale) + inherited) / least)
    return found


@cache
def rounding_errors(lib: Path, fused: bool) -> Errors:
    prove_reduction(lib)
    own = logarithm_error(lib, fused) / 2 + root_error(lib, fused) + 2 * EPS
    radial = rotation_error(lib, fused) * Fraction(70711, 10**5)  # the radius r is R / sqrt 2
    parts = (own, radial, angle_error(lib), argument_error(lib, fused), sigma_error(lib))
    a, b, c, d, e = (float(part / EPS) for part in parts)
    return Errors(a, b, c, d, e, tuple(float(part / EPS) for part in shaping_errors(lib, fused)))
