"""The same divergence for the reference's SamplerZ, from its table and the errors of its BerExp.

An integer's probability is Q (1 + x), and (order - 1) D is about the sum of
Q ((1 + x)^order - 1 - order x). A probability below 2^-64, which the capped shift can raise to
that, counts as a rejection; that is in the reference's favour.
"""

from __future__ import annotations

import math
from fractions import Fraction
from pathlib import Path
from typing import Any

from flint import arb
from proofs.base_samplers.scan import cumulative_table
from proofs.chance.exact import (
    LARGEST_K,
    k0,
    reduction_error,
    reference_exponential_error,
    reference_x_error,
)
from proofs.rounding.divergence import ORDERS, accepted_lambdas
from proofs.symbolic.provers import Range

REACH = 30
WIDTHS, CENTRES = 24, 16


def ball(x: Any) -> Any:
    return arb(x.numerator) / x.denominator


def penalty(order: int, x: Any) -> Any:
    return (1 + x) ** order - 1 - order * x


def divergence(lib: Path, n: int, lambda_: Any, centre: Any) -> Range:
    """Bounds that hold for every width and fraction of a centre in these balls."""
    order, table = ORDERS[n], [2**72, *cumulative_table(72), *[0] * REACH]
    weights, ideal = [], []
    for z in range(-REACH, REACH + 2):
        z0 = z - 1 if z > 0 else -z
        drawn = (
            arb(table[z0] - table[z0 + 1]) / (table[0] - table[1]) * (ball(k0(lib)) * z0 * z0).exp()
        )
        exponent = (lambda_ * (z - centre)) ** 2 / 2
        ideal.append((-exponent).exp() * lambda_ / (2 * arb.pi()).sqrt() * arb(1, 2.0**-40))
        if drawn == 0:
            weights.append(drawn)
            continue
        x = float((exponent - ball(k0(lib)) * z0 * z0).upper())
        shifts = range(min(int(x / math.log(2)) + 1, LARGEST_K) + 1)
        error = reference_x_error(lib, z, z0) + max(reduction_error(lib, k) for k in shifts)
        error += reference_exponential_error(lib)
        dropped = min(1.0, math.exp(x) * 2.0**-63)  # p is rounded down, and kappa is over 1/2
        weights.append(drawn * arb(0, float(error) * 1.001).exp() * arb(1).union(1 - arb(dropped)))
    mean = 1 + sum(q * (weight - 1) for q, weight in zip(ideal, weights))
    low = high = arb(0)
    for q, weight in zip(ideal, weights):
        x = weight / mean - 1
        at_ends = [penalty(order, end) for end in (x.lower().max(-1), x.upper())]  # it is convex
        high += q.upper() * at_ends[0].max(at_ends[1])
        low += 0 if x.contains(0) else q.lower() * at_ends[0].min(at_ends[1])
    return Range(
        Fraction(float(low.lower()) / (order - 1) / 1.001),
        Fraction(float(high.upper()) / (order - 1) * 1.001),
    )


def worst_divergence(lib: Path, n: int) -> Range:
    """The worst case over the widths that a key can have lies in this range."""
    least, most = accepted_lambdas(lib)[n]
    ends = [least * (most / least) ** ((i / WIDTHS) ** 2) for i in range(WIDTHS)] + [most]
    centres = [arb((2 * i + 1) / (2 * CENTRES), 1 / (2 * CENTRES)) for i in range(CENTRES)]
    high = max(
        divergence(lib, n, arb(a).union(b), centre).high
        for a, b in zip(ends, ends[1:])
        for centre in centres
    )
    return Range(divergence(lib, n, arb(least) * 1.0001, arb(0)).low, high)
