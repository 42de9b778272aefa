"""The table of bounds in docs/internals/fixed-point.md."""

from __future__ import annotations

from fractions import Fraction
from functools import cache

from proofs.symbolic.figures import stated_bounds


@cache
def all_stated() -> dict[str, list[Fraction]]:
    return stated_bounds("internals/fixed-point.md", "Nothing overflows")


def stated(row: str) -> list[Fraction]:
    """The ends of the row that starts with these words. A modulus has the upper one only."""
    (bounds,) = (bounds for name, bounds in all_stated().items() if name.startswith(row))
    return bounds
