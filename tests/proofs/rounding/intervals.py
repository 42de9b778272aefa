"""Arrays of intervals. Every result is widened by 2^-44, far more than numpy's own roundings."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from proofs.symbolic.terms import require

Array = NDArray[Any]
WIDENING, TINY = 2.0**-44, 1e-300
T = TypeVar("T")


class Intervals:
    def __init__(self, low: Any, high: Any = None) -> None:
        high = low if high is None else high
        self.low: Array = low - WIDENING * np.abs(low) - TINY
        self.high: Array = high + WIDENING * np.abs(high) + TINY

    def __getitem__(self, index: Any) -> Intervals:
        return Intervals(self.low[index], self.high[index])

    def __neg__(self) -> Intervals:
        return Intervals(-self.high, -self.low)

    def __add__(self, other: Intervals | float) -> Intervals:
        other = enclosing(other)
        return Intervals(self.low + other.low, self.high + other.high)

    def __sub__(self, other: Intervals | float) -> Intervals:
        return self + -other

    def __mul__(self, other: Intervals | float) -> Intervals:
        other = enclosing(other)
        corners = [a * b for a in (self.low, self.high) for b in (other.low, other.high)]
        return Intervals(np.minimum.reduce(corners), np.maximum.reduce(corners))

    @property
    def middle(self) -> Intervals:
        return Intervals((self.low + self.high) / 2)

    @property
    def has_zero(self) -> Array:
        return (self.low <= 0) & (self.high >= 0)

    @property
    def largest(self) -> Array:
        """Of the absolute values."""
        return np.asarray(np.maximum(-self.low, self.high))

    @property
    def least(self) -> Array:
        return np.asarray(np.maximum(np.maximum(self.low, -self.high), 0))

    def reciprocal(self) -> Intervals:
        require(np.all(self.low > 0), "a divisor is positive")
        return Intervals(1 / self.high, 1 / self.low)

    def square(self) -> Intervals:
        return Intervals(self.least**2, self.largest**2)

    def density(self) -> Intervals:
        """The standard normal's."""
        square = self.square()
        return Intervals(np.exp(-square.high / 2), np.exp(-square.low / 2)) * float(
            (2 * np.pi) ** -0.5
        )


def enclosing(x: Intervals | float) -> Intervals:
    return x if isinstance(x, Intervals) else Intervals(x)


def horner(coefficients: Sequence[Any], x: Any) -> Any:
    """From the lowest degree."""
    total = coefficients[-1]
    for coefficient in reversed(coefficients[:-1]):
        total = x * total + coefficient
    return total
