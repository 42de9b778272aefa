"""The rows of the error table in docs/sampler.md, and why their sum matters.

Let E = x - ln kappa for the exact x, and T(v) = ln(256 / v). The fast path sees E within the rows
for Y and ln kappa, and T(w + 1) - g and T(w) + g within a threshold's row. For k < 8 the reference
has ln(p / 2^64) = -E within its two rows. So, if the sum is below g, "surely accepted" gives
p > (w + 1) 2^56 and "surely rejected" gives p < w 2^56, and the byte w decides the same way.

For k >= 8 the top byte of p is 0, so every w but 0 rejects. There E >= T(1) within the reference's
rows, so no trial is surely accepted. And w = 0 is never surely rejected.
"""

from __future__ import annotations

import re
from fractions import Fraction
from pathlib import Path
from typing import Callable

from proofs.guard_band import estimates, reference
from proofs.symbolic.figures import stated_bounds
from proofs.symbolic.terms import require


def guard_band(lib: Path) -> Fraction:
    text = (lib / "engine/speculation/trial_window_impl.h").read_text()
    (value,) = re.findall(r"^#define GUARD_BAND (\S+)$", text, re.MULTILINE)
    return Fraction(float.fromhex(value))


def threshold_error(lib: Path, looked_up: bool) -> Fraction:
    return max(abs(end - guard_band(lib)) for end in estimates.threshold_margins(lib, looked_up))


# Each row's first words, and its proof.
ROWS: dict[str, Callable[[Path], Fraction]] = {
    "The reference's x": lambda lib: reference.exponent_error(lib)[0],
    "The reference's y": reference.exponential_error,
    "Y from": lambda lib: estimates.y_error(lib)[0],
    "ln κ": estimates.kappa_log_error,
    "A threshold whose logarithm is the polynomial": lambda lib: threshold_error(lib, False),
    "A threshold whose logarithm is looked up": lambda lib: threshold_error(lib, True),
}


def stated(row: str) -> Fraction:
    table = stated_bounds("sampler.md", "The guard band")
    require(len(table) == len(ROWS) + 1, "each row of the table has a proof")
    ((bound,),) = (bounds for name, bounds in table.items() if name.startswith(row))
    return bound


def prove_row(lib: Path, row: str) -> None:
    found = ROWS[row](lib)
    require(found <= stated(row), f"{row}: {float(found)} is within the table's bound")


def prove_sum(lib: Path) -> None:
    thresholds = [stated(row) for row in ROWS if row.startswith("A threshold")]
    total = sum(stated(row) for row in ROWS) - min(thresholds)
    require(total <= stated("Sum") < guard_band(lib), "the sum is within the band")


def prove_extremes(lib: Path) -> None:
    _, y = estimates.y_error(lib)
    for looked_up in (False, True):
        least = estimates.least_rejection_of_zero(lib, looked_up)
        require(y.high < least, "w = 0 is never surely rejected")
    require(max(estimates.sentinel_thresholds(lib)) <= y.low, "a sentinel is always rejected")
