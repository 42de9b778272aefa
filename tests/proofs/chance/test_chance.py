"""Both engines' exact probabilities lie between the sampler's bounds, for every k."""

import math
from fractions import Fraction

import pytest
from proofs.chance.bounds import CHANCE, LANES, band_of, integer_error, lanes_error, prove_shifts
from proofs.chance.exact import fixed_point_error, prove_leaf_test, reference_error
from proofs.source import LIB, with_fault
from proofs.symbolic.terms import Unproved, require

BEREXP, LEAVES = (f"engine/binary64/{name}_impl.h" for name in ("berexp", "ffldl"))
TABLE = "sampler/sampler_table.c"
ENGINE_ERROR = Fraction(1, 2**44)
long = pytest.mark.long


def within(error, limit, claim):
    print(f"2^{math.log2(error):.1f}")
    require(error <= limit, claim)


def reference(lib):
    within(reference_error(lib), ENGINE_ERROR, "the engine's error")


def fixed_point(lib):
    within(fixed_point_error(lib), ENGINE_ERROR, "the engine's error")


def integers(lib):
    """low is the band below the estimate, and high twice the band of 2^64 above that."""
    within(integer_error(lib), band_of(lib) - 2 * ENGINE_ERROR, "within the band")


def lanes(lib):
    """The uniform value is cut to 52 bits, and the margin is in units of the last of them."""
    assert "#define CHANCE_MARGIN (1 << 13)" in (lib / LANES).read_text()
    error = max(lanes_error(lib, fused) for fused in (False, True))
    within(error, Fraction(2**13 - 2, 2**52) - 2 * ENGINE_ERROR, "within the margin")


@pytest.mark.parametrize(
    "proof",
    [
        prove_leaf_test,
        prove_shifts,
        integers,
        *(pytest.param(p, marks=long) for p in (reference, fixed_point, lanes)),
    ],
)
def test_proof(proof):
    proof(LIB)


@long
@pytest.mark.parametrize(
    ("proof", "file", "old", "new", "claim"),
    [
        (reference, BEREXP, "(z0 * z0)", "(z0 * z0 + 1)", "x is in its range"),
        (prove_leaf_test, LEAVES, "vf_splat(ONE_BITS)) &", "vf_splat(ONE_BITS)) |", "needs both"),
        (reference, BEREXP, "0x3FF71547652B82FE", "0x3FF71547652B8300", "y is in its range"),
        (reference, BEREXP, "k | sign_mask((uint32_t)(63 - k))", "k", "the shift"),
        (fixed_point, TABLE, "0x7FFFFFFFFFFF48", "0x7FFFFFFFFF0F48", "engine's error"),
        (
            fixed_point,
            "engine/fixed/berexp_impl.h",
            "0x269F178307778416",
            "0x269F178307770416",
            "engine's error",
        ),
        (integers, CHANCE, "BAND_BITS 40", "BAND_BITS 42", "within the band"),
        (integers, CHANCE, "z0 - 256", "z0", "never negative"),
        (integers, CHANCE, "0x14492CF13A7624F4", "0x14492CF13A9624F4", "within the band"),
        (prove_shifts, CHANCE, "(k | sign_mask(63 - k))", "k", "low and high"),
        (lanes, LANES, "0xBFCBDC0778B22B9C", "0xBFCBDC0778B22C9C", "within the margin"),
    ],
)
def test_proof_with_fault(tmp_path, proof, file, old, new, claim):
    with pytest.raises(Unproved, match=claim):
        proof(with_fault(tmp_path, file, old, new))
