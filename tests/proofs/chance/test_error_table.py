"""Each row of the error table in docs/sampler.md holds, and the sum is within the band."""

import pytest
from proofs.chance.band import ROWS, prove_extremes, prove_row, prove_sum
from proofs.chance.fixed_point import prove_fixed_point
from proofs.source import LIB, with_fault
from proofs.symbolic.terms import Unproved

X, EXPONENTIAL, Y, LOG, POLYNOMIAL, LOOKED_UP = ROWS
BEREXP, LEAVES = (f"engine/binary64/{name}" for name in ("berexp.h", "ffldl.h"))
VERDICTS, WINDOW, COEFFICIENTS = (
    f"engine/speculation/{name}" for name in ("verdicts.h", "trial_window.h", "log_coefficients.c")
)
long = pytest.mark.long


@pytest.mark.parametrize(
    "row", [pytest.param(row, marks=[long] * (row not in (X, LOG, LOOKED_UP))) for row in ROWS]
)
def test_row(row):
    prove_row(LIB, row)


@long
@pytest.mark.parametrize(
    "row, file, old, new, claim",
    [
        (X, BEREXP, "(z0 * z0)", "(z0 * z0 + 1)", "never negative"),
        (X, BEREXP, "vf_mul(offset, offset)", "vf_mul(offset, vf_from_int(z))", "table's bound"),
        (X, LEAVES, "vf_splat(ONE_BITS)) &", "vf_splat(ONE_BITS)) |", "needs both"),
        (EXPONENTIAL, "sampler/sampler_table.c", "0x7FFFFFFFFFFF48", "0x7FFFFFFFFFFE48", "table's"),
        (EXPONENTIAL, BEREXP, "0x3FF71547652B82FE", "0x3FF71547652B8300", "y is never negative"),
        (EXPONENTIAL, BEREXP, "k | sign_mask((uint32_t)(63 - k))", "k", "empties the top byte"),
        (Y, VERDICTS, "vf_neg(log_kappa)", "log_kappa", "table's bound"),
        (LOG, COEFFICIENTS, "0x3FE9F323ECBF984C", "0x3FE9F323ECBF988C", "table's bound"),
        (POLYNOMIAL, COEFFICIENTS, "0x3FF555555555486B", "0x3FF555555555496B", "table's bound"),
        (POLYNOMIAL, WINDOW, "vf_constant(0x1p-8)", "vf_constant(0x1p-7)", "logarithms are of"),
        (LOOKED_UP, WINDOW, "0x1.791272ee9dd8ep4", "0x1.791272ee9dd9ep4", "table's bound"),
        (LOOKED_UP, WINDOW, "4 * GUARD_BAND", "2 * GUARD_BAND", "table's bound"),
    ],
)
def test_row_with_fault(tmp_path, row, file, old, new, claim):
    with pytest.raises(Unproved, match=claim):
        prove_row(with_fault(tmp_path, file, old, new), row)


@long
def test_fixed_point():
    prove_fixed_point(LIB)


@long
@pytest.mark.parametrize(
    "file, old, new, claim",
    [
        ("speculation/fractions.h", "(x >> 11)", "(x >> 13 << 2)", "reference's rows"),
        ("speculation/fractions.h", "1021ULL", "1022ULL", "rounded down"),
        ("fixed/berexp.h", "0x269F178307778416", "0x269F178307777416", "reference's rows"),
    ],
)
def test_fixed_point_with_fault(tmp_path, file, old, new, claim):
    with pytest.raises(Unproved, match=claim):
        prove_fixed_point(with_fault(tmp_path, f"engine/{file}", old, new))


def test_sum():
    prove_sum(LIB)


def test_sum_with_a_narrower_band(tmp_path):
    with pytest.raises(Unproved, match="within the band"):
        prove_sum(with_fault(tmp_path, WINDOW, "GUARD_BAND 0x1p-42", "GUARD_BAND 0x1p-43"))


@long
def test_zero_byte_and_sentinels():
    prove_extremes(LIB)


@long
def test_sentinels_with_fault(tmp_path):
    store = "reject_from + window->count + i, vf_constant"
    with pytest.raises(Unproved, match="sentinel"):
        prove_extremes(with_fault(tmp_path, WINDOW, f"{store}(-1)", f"{store}(1)"))
