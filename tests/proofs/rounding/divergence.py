"""Steps 3, 5 and 6: the Renyi divergence of a leaf's two samples, for every width and both centres.

An output (z0, z1) is a rectangle in the plane of the two normals. Its probability is
Q (1 + x + y) less a cut, where Q is ideal, x comes from the fit and y from roundings and grids.
"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from proofs.rounding import fit
from proofs.rounding.intervals import Array, Intervals
from proofs.rounding.noise_map import H_BOUND, NoiseMap, arguments, noise_map, widest
from proofs.rounding.noise_source import random_parts, shape_rows
from proofs.rounding.roundings import V_STEPS, Errors, rounding_errors
from proofs.symbolic.c_source import double_from_bits
from proofs.symbolic.terms import require

EPS = 2.0**-53
SECOND_ORDER = 1.001
ORDERS = {512: 257, 1024: 513}
REACH = 22  # integers on either side of a centre; the rest are wholly in the cut
FINE_CENTRES, CENTRES = 256, 16  # ranges in [0, 1/2], which by symmetry is all: for x, and for y
STEPS_IN_A_RANGE = 4  # of lambda, for y


def accepted_lambdas(lib: Path) -> dict[int, tuple[float, float]]:
    """As out_of_range has them."""
    text = (lib / "engine/rounding/draw_impl.h").read_text()
    least, most = (
        re.findall(rf"{name} = logn == 9 \? (0x\w+)U : (0x\w+)U", text)[0]
        for name in ("least", "most")
    )
    ranges = {
        n: (double_from_bits(int(a, 16)), double_from_bits(int(b, 16)))
        for n, a, b in zip(ORDERS, least, most)
    }
    last = fit.LEAST_LAMBDA + fit.COLUMNS * fit.COLUMN_WIDTH
    require(
        all(a >= fit.LEAST_LAMBDA and b <= last for a, b in ranges.values()),
        "every width is covered",
    )
    return ranges


class Cells(NamedTuple):
    """By range of centres, and by integer or by edge between two integers."""

    edges: Intervals  # as noise
    normals: Intervals  # the size of the normal that gives that noise
    ideal: Intervals  # an integer's probability
    near: Array  # its least normal
    far: Array


def cells_of(lambda_: Intervals, m: NoiseMap, centres: int) -> Cells:
    first = np.arange(centres)[:, None] / (2 * centres)
    halves = np.arange(-REACH, REACH + 2) - 0.5
    edges = Intervals(halves - first - 0.5 / centres, halves - first)
    normals = m.inverse(edges)
    ideal = (
        ((edges[:, :-1] + 0.5) * lambda_).density()
        * lambda_
        * Intervals(1 - 2.0**-40, 1 + 2.0**-40)
    )
    central = (edges.low[:, :-1] <= 0) & (edges.high[:, 1:] >= 0)
    near = np.where(central, 0, np.minimum(normals.low[:, :-1], normals.low[:, 1:]))
    return Cells(edges, normals, ideal, near, np.maximum(normals.high[:, :-1], normals.high[:, 1:]))


def fit_errors(delta: Intervals, cells: Cells, radius: float) -> tuple[float, Array]:
    """Step 3. The largest sum of Q x^2 for one sample, and |x| by range of centres and integer."""
    live = cells.near < radius
    require(
        not live[:, [0, -1]].any() and cells.far[live].max() < 12, "the fit covers all that is live"
    )
    steps = len(delta.low)
    first, last = (
        np.minimum((g * steps / 12).astype(int), steps - 1)
        for g in (cells.normals.low, cells.normals.high)
    )
    spanned = np.minimum(first[..., None] + np.arange((last - first).max() + 1), last[..., None])
    low, high = delta.low[spanned].min(axis=-1), delta.high[spanned].max(axis=-1)

    # delta is odd. An integer's probability is off by the difference of delta phi at its two edges.
    right, left = cells.edges.high >= 0, cells.edges.low <= 0
    signed = Intervals(
        np.minimum(np.where(right, low, np.inf), np.where(left, -high, np.inf)),
        np.maximum(np.where(right, high, -np.inf), np.where(left, -low, -np.inf)),
    )
    at_edges = signed * cells.normals.density()
    off = np.where(live, (at_edges[:, 1:] - at_edges[:, :-1]).largest, 0) * SECOND_ORDER
    relative = off / cells.ideal.low
    return float((off * relative).sum(axis=1).max()), relative.reshape(
        CENTRES, -1, off.shape[1]
    ).max(axis=1)


def first(values: Array) -> Array:
    """Pairs have four axes: the first centre, the second centre, z0 and z1."""
    return values[:, None, :, None]


def second(values: Array) -> Array:
    return values[None, :, None, :]


def strips(cells: Cells, lambda_: Intervals, m: NoiseMap, errors: Errors, slope: float) -> Array:
    """The share of a rectangle's probability that errors in its first sample can move."""
    v = arguments(cells.normals, lambda_)[0].high
    require(v.max() < V_STEPS[-1], "v is in its range")
    of_x = np.maximum.accumulate(errors.of_x)[np.maximum(np.searchsorted(V_STEPS, v) - 1, 0)]
    square = float(lambda_.square().high)
    of_x += (errors.of_sigma + square * m.sensitivity * errors.of_v) / (1 - square * H_BOUND)
    size = cells.edges.largest
    moved = errors.own * cells.normals.high + (of_x * size + size + 0.5) / slope  # f + X rounds too
    density = cells.normals.density().high * EPS * SECOND_ORDER
    total = np.zeros(())
    for side in (slice(None, -1), slice(1, None)):
        radius = np.hypot(first(cells.normals.high[:, side]), second(cells.far))
        width = first(moved[:, side]) + errors.radial * radius + errors.across * second(cells.far)
        total = total + first(density[:, side]) * width
    return np.asarray(total / first(cells.ideal.low))


def rounding_share(
    lib: Path, cells: Cells, lambda_: Intervals, m: NoiseMap, fused: bool, largest_x: float
) -> Array:
    """Step 5: a bound on |y| for each rectangle."""
    parts = random_parts(lib)
    slope = float((lambda_.reciprocal() - lambda_ * H_BOUND).low)
    along = strips(cells, lambda_, m, rounding_errors(lib, fused), slope)
    across = along.transpose(1, 0, 3, 2)

    # An error in u moves the two ends of each ray that meets the rectangle.
    distance = np.hypot(first(cells.near), second(cells.near))
    rays = np.minimum(1, math.sqrt(2) / slope / math.pi / np.maximum(distance, 1e-9))
    moved = (EPS * np.exp(-(distance**2) / 2) + float(parts.u_grid)) * rays + float(parts.cut) * (
        distance == 0
    )
    share = (
        (along + across) * (1 + largest_x)
        + along * across
        + moved / first(cells.ideal.low) / second(cells.ideal.low)
    )
    return np.asarray(SECOND_ORDER * share)


def leaf_divergence(
    order: int, cells: Cells, chi_square: float, x: Array, y: Array, cut: float
) -> float:
    """Step 6. The second centre may depend on z0, so the worst is taken for each."""
    ideal = first(cells.ideal.high) * second(cells.ideal.high)

    def worst_mean(values: Array) -> float:
        return float((ideal * values).sum(axis=3).max(axis=1).sum(axis=1).max())

    growth = np.expm1(order * (x + y))
    of_fit = 2 * chi_square + chi_square**2 + 2.0**-150 + worst_mean(growth * x * x)
    of_roundings = worst_mean((growth + 1) * y * y)
    return SECOND_ORDER * (
        order / 2 * (math.sqrt(of_fit) + math.sqrt(of_roundings)) ** 2 + cut * order / (order - 1)
    )


def sample_divergences(lib: Path, column: int) -> Iterator[tuple[int, float]]:
    """A degree and a bound for one sample, for each range of the column that the degree accepts."""
    shape, cut = shape_rows(lib), float(random_parts(lib).cut)
    radius = math.sqrt(-2 * math.log(cut)) + 1e-3  # rectangles beyond it are wholly in the cut
    delta = fit.fit_error(shape, column)
    ends = fit.LEAST_LAMBDA + fit.COLUMN_WIDTH * (
        column + np.arange(fit.STEPS_IN_LAMBDA + 1) / fit.STEPS_IN_LAMBDA
    )
    for start in range(0, fit.STEPS_IN_LAMBDA, STEPS_IN_A_RANGE):
        maps, fits = [], []
        for step in range(start, start + STEPS_IN_A_RANGE):
            narrow = Intervals(ends[step], ends[step + 1])
            maps.append(noise_map(shape, narrow))
            fits.append(
                fit_errors(delta[:, step], cells_of(narrow, maps[-1], FINE_CENTRES), radius)
            )
        chi_square, single = max(chi for chi, _ in fits), np.max([x for _, x in fits], axis=0)
        lambda_, m = Intervals(ends[start], ends[start + STEPS_IN_A_RANGE]), widest(maps)
        cells = cells_of(lambda_, m, CENTRES)
        live = np.hypot(first(cells.near), second(cells.near)) < radius
        x = live * (first(single) + second(single) + first(single) * second(single))
        for fused in (False, True):
            y = np.where(live, rounding_share(lib, cells, lambda_, m, fused, single.max()), 0)
            for n, (least, most) in accepted_lambdas(lib).items():
                if lambda_.high >= least and lambda_.low <= most:
                    yield n, leaf_divergence(ORDERS[n], cells, chi_square, x, y, cut) / 2
