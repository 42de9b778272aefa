"""Step 2: the map m(g) = g (sigma + lambda H) increases, and a table of it encloses its inverse."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from proofs.rounding.fit import Shape
from proofs.rounding.intervals import Array, Intervals, enclosing, horner
from proofs.symbolic.terms import require

GRID = np.arange(12 * 2048 + 1) / 2048
BEYOND = 12.1  # stands for any larger normal
H_BOUND = 0.06  # on |H|, and on how far m' / lambda is below sigma / lambda


def by_v(shape: Shape) -> Shape:
    return tuple(tuple(j * c for c in row) for j, row in enumerate(shape))[1:]


def by_s(shape: Shape) -> Shape:
    return tuple(tuple(k * c for k, c in enumerate(row))[1:] for row in shape)


def plainly(shape: Shape, v: Intervals, s: Intervals) -> Intervals:
    return enclosing(horner([horner([enclosing(c) for c in row], s) for row in shape], v))


def by_mean_value(shape: Shape, v: Intervals, s: Intervals) -> Intervals:
    slopes = plainly(by_v(shape), v, s) * (v - v.middle) + plainly(by_s(shape), v, s) * (
        s - s.middle
    )
    return plainly(shape, v.middle, s.middle) + slopes


def arguments(g: Intervals, lambda_: Intervals) -> tuple[Intervals, Intervals]:
    """v and s."""
    s = lambda_.square() - 15 / 32
    ratio = g.square() * lambda_.square() * (s * -16 + 24).reciprocal()
    return -(ratio + 1).reciprocal() + 1, s


class NoiseMap(NamedTuple):
    """For a range of widths."""

    low: Array  # m on the grid
    high: Array
    sensitivity: float  # of H to a relative change of v

    def inverse(self, x: Intervals) -> Intervals:
        """Encloses the preimage of |x|."""
        first = np.searchsorted(self.high, x.least) - 1
        last = np.searchsorted(self.low, x.largest)
        return Intervals(GRID[np.maximum(first, 0)], np.append(GRID, BEYOND)[last])


def noise_map(shape: Shape, lambda_: Intervals) -> NoiseMap:
    v, s = arguments(Intervals(GRID[:-1], GRID[1:]), lambda_)
    h, slope = by_mean_value(shape, v, s), by_mean_value(by_v(shape), v, s) * v
    require(h.largest.max() < H_BOUND, "H is small")
    require((h + slope * (-v + 1) * 2).low.min() > -H_BOUND, "the map increases")
    m = Intervals(GRID) * (
        lambda_.reciprocal() + lambda_ * by_mean_value(shape, *arguments(Intervals(GRID), lambda_))
    )
    return NoiseMap(
        np.maximum.accumulate(m.low),
        np.minimum.accumulate(m.high[::-1])[::-1],
        float(slope.largest.max()),
    )


def widest(maps: list[NoiseMap]) -> NoiseMap:
    low, high, sensitivity = zip(*maps)
    return NoiseMap(np.min(low, axis=0), np.max(high, axis=0), max(sensitivity))
