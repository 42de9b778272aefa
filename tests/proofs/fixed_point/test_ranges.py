"""The fixed-point engine keeps to its types, and to the bounds of docs/internals/fixed-point.md."""

import pytest
from proofs.fixed_point.bounds import (
    prove_division_by_q,
    prove_integer_bounds,
    prove_table,
    prove_twiddles,
)
from proofs.fixed_point.leaves import prove_acceptance
from proofs.fixed_point.newton import prove_division, prove_inverse_root
from proofs.fixed_point.steps import butterfly_error, node_errors, root_product_error
from proofs.source import LIB, with_fault
from proofs.symbolic.terms import Unproved

FFT, PRODUCTS, ROOTS, BEREXP, TREE, WALK = (
    f"engine/fixed/{name}_impl.h" for name in ("fft", "products", "roots", "berexp", "tree", "walk")
)
TABLES, TWIDDLES = "engine/fixed/tables.h", "engine/fixed/fixed_table.c"


def mirrored_node(lib):
    node_errors(lib, True)


def long(*values):
    return pytest.param(*values, marks=pytest.mark.long)


@pytest.mark.parametrize(
    "proof",
    [
        prove_integer_bounds,
        prove_division_by_q,
        prove_twiddles,
        root_product_error,
        long(prove_division),
        long(prove_inverse_root),
        long(prove_acceptance),
        long(prove_table),
    ],
)
def test_proof(proof):
    proof(LIB)


@pytest.mark.parametrize(
    "proof, file, old, new, claim",
    [
        (prove_integer_bounds, TABLES, "PRIME 2013265921U", "PRIME 1073750017U", "the prime"),
        (prove_division_by_q, PRODUCTS, "/ Q + 1) >> 45", "/ Q) >> 45", "the remainder"),
        (prove_twiddles, TWIDDLES, "0x61F78A9ABAA58B47", "0x61F78A9ABAA58B49", "twiddle 1 "),
        (root_product_error, WALK, "fx_sub(cell_product(", "fx_add(cell_product(", "modulus"),
        long(prove_division, ROOTS, "(r - 4)", "(r - 1)", "no overflow in fx_invert"),
        long(prove_division, ROOTS, "error + fraction_mul(error, error)", "error", "reciprocal"),
        long(prove_inverse_root, ROOTS, "square + square / 2", "square", "the root is within"),
        long(prove_acceptance, BEREXP, "0xB8AA3B29U", "0xB8AA3B2AU", "no overflow|y is in"),
        long(prove_acceptance, BEREXP, "0x269F178307778416", "0x299F178307778416", "exponent"),
        long(prove_acceptance, TREE, "sigma_min << 12", "sigma_min << 11", "kappa >= 1"),
        long(butterfly_error, FFT, "fx_sub(fx_of(0, 0), new_im)", "new_im", "a butterfly gives"),
        long(mirrored_node, WALK, "step, !mirrored)", "step, mirrored)", "energies add up"),
        long(mirrored_node, TREE, "fx_sub(mean, fx_mul(", "fx_add(mean, fx_mul(", "are means"),
        long(prove_table, TREE, "LEAST_SLOT 16", "LEAST_SLOT 3", "divisor"),
        long(prove_table, "ring/basis.c", "BOUND 16822", "BOUND 17500", "slots of a"),
    ],
)
def test_proof_with_fault(tmp_path, proof, file, old, new, claim):
    with pytest.raises(Unproved, match=claim):
        proof(with_fault(tmp_path, file, old, new))
