"""The rounding engine's samples are within the stated Renyi divergence of the ideal ones."""

import math

import pytest
from proofs.rounding.divergence import ORDERS, sample_divergences
from proofs.rounding.fit import COLUMNS
from proofs.rounding.noise_source import polynomials
from proofs.rounding.samplerz import worst_divergence
from proofs.source import LIB, with_fault
from proofs.symbolic.c_source import bits_from_double, double_from_bits
from proofs.symbolic.terms import Unproved, require

# The logarithms to base 2 that docs/internals/rounding.md states.
ROUNDING = {512: -85.4, 1024: -84.5}
REFERENCE = {512: (-84.7, -84.6), 1024: (-81.8, -81.7)}

NOISE, TABLE = "engine/rounding/noise_impl.h", "engine/rounding/rounding_table.c"
FIRST_COEFFICIENT = polynomials(LIB).shape[0]
DAMAGED_COEFFICIENT = bits_from_double(double_from_bits(FIRST_COEFFICIENT) + 2**-42)
long = pytest.mark.long


def prove_column(lib, column):
    found = [(n, math.log2(bound)) for n, bound in sample_divergences(lib, column)]
    worst = {n: max(bound for degree, bound in found if degree == n) for n, _ in found}
    print(worst)
    require(found and all(bound <= ROUNDING[n] for n, bound in found), "the stated bound")


@pytest.mark.parametrize(
    "column", [pytest.param(c, marks=[long] * (c < COLUMNS - 1)) for c in range(COLUMNS)]
)
def test_every_width_and_centre(column):
    prove_column(LIB, column)


@long
@pytest.mark.parametrize(
    ("file", "old", "new", "claim"),
    [
        (TABLE, f"{FIRST_COEFFICIENT:X}", f"{DAMAGED_COEFFICIENT:X}", "the stated bound"),
        (NOISE, "(w1 & MANTISSA)", "(w1 & MANTISSA >> 6 << 6)", "the stated bound"),
        (NOISE, "0x3CAFFFFFFFFE0000U", "0x3CAFFFFFFE000000U", "the stated bound"),
        (NOISE, "w1 >> 56 << 32", "w1 << 8 >> 56 << 32", "used twice"),
        (
            NOISE,
            "step < 3; step++) {\n        refine",
            "step < 2; step++) {\n        refine",
            "the stated bound",
        ),
    ],
    ids=["coefficient", "short-angle", "wide-cut", "shared-bits", "rough-root"],
)
def test_a_planted_fault(tmp_path, file, old, new, claim):
    with pytest.raises(Unproved, match=claim):
        prove_column(with_fault(tmp_path, file, old, new), 3)


@long
@pytest.mark.parametrize("n", ORDERS)
def test_the_references_worst_case_is_no_better(n):
    low, high = (math.log2(end) for end in worst_divergence(LIB, n))
    print(low, high)
    assert ROUNDING[n] <= REFERENCE[n][0] <= low and high <= REFERENCE[n][1]
