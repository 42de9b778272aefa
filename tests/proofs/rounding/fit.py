"""Step 1: the fit's error delta(g, lambda) = (G(m(g)) - Phi(g)) / phi(g), enclosed on small boxes.

The widths are cut into COLUMNS, and g in [0, 12] into PIECES. On each such box delta is
interpolated in 128-bit balls, and the interpolant is enclosed on a finer grid.
"""

from __future__ import annotations

import math
from functools import cache
from typing import Any

import numpy as np
from flint import acb, arb, arb_mat, ctx
from proofs.rounding.intervals import Intervals, horner
from proofs.symbolic.terms import require

ctx.prec = 128
Shape = tuple[tuple[float, ...], ...]

LEAST_LAMBDA, COLUMN_WIDTH, COLUMNS = 9 / 16, 226 / 8192, 8
PIECE_WIDTH, PIECES = 1 / 4, 48
STEPS_IN_G, STEPS_IN_LAMBDA = 256, 32  # of the finer grid, in one box
NODES = 22
TERMS, REST_OF_TERMS = 22, 2.0**-100  # of the discrete Gaussian's tail

# The Bernstein ellipse of parameter 8 lies within this many half-widths of a box's middle. There
# the Mills ratio is at most that of the real part, and so below this.
ELLIPSE, ELLIPSE_REACH, MILLS_BOUND = 8.0, 4.07, 2.2
REMAINDER_FACTOR = 21  # (1 + the nodes' Lebesgue constant) 4 rho / (rho - 1)


def s_of(lambda_: Any) -> Any:
    return lambda_ * lambda_ - 15 / 32


def v_of(g: Any, lambda_: Any) -> Any:
    b = 24 - 16 * s_of(lambda_)
    return 1 - b / (b + g * g * lambda_ * lambda_)


def tail_terms(g: Any, lambda_: Any, h: Any) -> tuple[Any, Any]:
    """With d_j = d + j lambda, (1 - G(m(g))) / phi(g) is scale times the sum of
    exp(-d_j (g + d_j / 2)). Returns d and scale."""
    excess = g * lambda_ * lambda_ * h  # lambda m(g) - g
    ripple = 2 * (-2 * (arb.pi() / lambda_) ** 2).exp() * (2 * (g + excess) / lambda_).cos_pi()
    return excess + lambda_ / 2, lambda_ / (1 - ripple)


def delta_at(g: Any, lambda_: Any, in_v: list[Any]) -> Any:
    d, scale = tail_terms(g, lambda_, horner(in_v, v_of(g, lambda_)))
    term, ratio = (-d * (g + d / 2)).exp(), (-lambda_ * (g + d + lambda_ / 2)).exp()
    total, decay = arb(0), (-lambda_ * lambda_).exp()
    for _ in range(TERMS):
        total, term, ratio = total + term, term * ratio, ratio * decay
    mills = (arb.pi() / 2).sqrt() * (g * g / 2).exp() * (g / arb(2).sqrt()).erfc()
    return mills - scale * total


def taylor_shift(point: Any, size: int) -> Any:
    """Takes a polynomial's coefficients to those about the point."""
    return arb_mat(
        [[math.comb(j, i) * point ** max(j - i, 0) for j in range(size)] for i in range(size)]
    )


def complex_cover(middle: Any, half_width: float, across: int) -> list[Any]:
    """Complex balls that cover the ellipse of an interval."""
    radius = ELLIPSE_REACH * half_width / across
    steps = [(2 * i + 1 - across) * radius for i in range(across)]
    return [acb(arb(middle + re, radius), arb(im, radius)) for re in steps for im in steps]


def bound_on_ellipses(shape: Shape, g: Any, lambda_: Any) -> float:
    """Of |delta|. H is expanded about the box's middle first, or the balls would blow up."""
    v0, s0 = v_of(g, lambda_).mid(), s_of(lambda_).mid()
    moved = (
        taylor_shift(v0, len(shape)) * arb_mat(shape) * taylor_shift(s0, len(shape[0])).transpose()
    )
    largest = 0.0
    for width in complex_cover(lambda_, COLUMN_WIDTH / 2, 4):
        in_v = [horner(row, s_of(width) - s0) for row in moved.tolist()]
        for normal in complex_cover(g, PIECE_WIDTH / 2, 2):
            d, scale = tail_terms(normal, width, horner(in_v, v_of(normal, width) - v0))
            points = (d + j * width for j in range(TERMS))
            size = abs(scale) * sum((-x * (normal + x / 2)).real.exp() for x in points)
            require(size.is_finite(), "delta is analytic on the ellipses")
            largest = max(largest, float(size.upper()))
    return MILLS_BOUND + largest


def chebyshev_values(steps: int) -> Any:
    """T_k at the middles of so many steps across [-1, 1]."""
    return np.polynomial.chebyshev.chebvander(np.linspace(-1, 1, 2 * steps + 1)[1::2], NODES - 1)


@cache
def fit_error(shape: Shape, column: int) -> Intervals:
    """By step in g, and by step in lambda."""
    angles = [arb(2 * i + 1) / (2 * NODES) for i in range(NODES)]
    nodes = [angle.cos_pi() for angle in angles]
    transform = arb_mat(
        [[(k * angle).cos_pi() * min(k + 1, 2) / NODES for angle in angles] for k in range(NODES)]
    )
    middle = arb(LEAST_LAMBDA + (column + 0.5) * COLUMN_WIDTH)
    widths = [middle + node * COLUMN_WIDTH / 2 for node in nodes]
    in_v = [[horner(row, s_of(width)) for row in shape] for width in widths]
    centres, radii = [], []
    for piece in range(PIECES):
        g = arb((piece + 0.5) * PIECE_WIDTH)
        values = [
            [delta_at(g + node * PIECE_WIDTH / 2, *at) for at in zip(widths, in_v)]
            for node in nodes
        ]
        balls = (transform * arb_mat(values) * transform.transpose()).entries()
        series = np.reshape([float(ball.mid()) for ball in balls], (NODES, NODES))
        remainder = REMAINDER_FACTOR * bound_on_ellipses(shape, g, middle) * ELLIPSE**-NODES
        lost = (
            REST_OF_TERMS
            + sum(float(ball.rad()) for ball in balls)
            + np.abs(series).sum() * 2.0**-30
        )

        # By Markov's inequality, the slope of T_k is at most k^2.
        slopes = np.arange(NODES) ** 2
        in_a_step = (
            np.abs(series) * np.add.outer(slopes / STEPS_IN_G, slopes / STEPS_IN_LAMBDA)
        ).sum()
        centres.append(chebyshev_values(STEPS_IN_G) @ series @ chebyshev_values(STEPS_IN_LAMBDA).T)
        radii.append(np.full_like(centres[-1], 1.001 * (remainder + lost + in_a_step)))
    return Intervals(np.vstack(centres) - np.vstack(radii), np.vstack(centres) + np.vstack(radii))
