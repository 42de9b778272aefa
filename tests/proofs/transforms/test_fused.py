"""Each step of the fused s1 = c - s2 h is exact mod q on all that the step before it can give."""

from pathlib import Path

import numpy as np
import pytest
from proofs.source import LIB, with_fault
from proofs.symbolic.bits import const, variable
from proofs.symbolic.native import compiled_results, modelled_results
from proofs.symbolic.targets import machine_for
from proofs.transforms.bilinear import HALVES, analyse_products
from proofs.transforms.exhaust import first_failure
from proofs.transforms.linear import (
    ANY_16_BITS,
    FUNCTIONS,
    NotLinear,
    Q,
    analyse,
    count_within,
    specified_matrix,
)

pytestmark = pytest.mark.long

KERNELS = Path(__file__).with_name("kernels.c")
LANES = {"avx2": 16, "avx512": 32}
EVERY_BUILD = [(name, logn) for name in LANES for logn in (9, 10)]
S2_LIMIT = 2047
PRODUCT_BOUND = Q * 13 // 10  # from either product, and from inverse_last
SCALED_BOUND = Q * 8 // 10  # from the last stage


def run(name, entry, logn, count, lib=LIB):
    machine = machine_for(KERNELS, name, lib)
    inputs = [variable(f"a{i}", 16) for i in range(count)]
    address = machine.memory.array(inputs)
    machine.call(entry, machine.pointer(address), const(32, logn))
    return inputs, machine.memory.read(address, 1 << logn, 2)


def linear(name, entry, logn, count, lib=LIB):
    inputs, outputs = run(name, entry, logn, 1 << logn, lib)
    return analyse(inputs, count, outputs)


def places(name, logn):
    """Where the specification's order has each value that the middle pass leaves."""
    at = np.arange(1 << logn).reshape(-1, LANES[name] // 8, 8, 8)
    return at.transpose(0, 2, 1, 3).ravel()


def remainders(name, logn):
    """The matrix that gives each block's remainder mod x^8 - zeta."""
    column = np.arange(1 << logn)
    powers = specified_matrix(logn, False)[:, column // 8 * 8]
    return np.where(column[:, None] % 8 == column % 8, powers, 0)[places(name, logn)]


@pytest.mark.parametrize(("name", "logn"), EVERY_BUILD)
def test_s2_reaches_its_remainders_with_fewer_reductions(name, logn):
    found = linear(name, "s2_to_blocks", logn, count_within(S2_LIMIT))
    assert np.array_equal(found.matrix, remainders(name, logn))
    assert found.sum_bound < 1 << 15


@pytest.mark.parametrize(("name", "logn"), EVERY_BUILD)
def test_any_key_reaches_its_remainders(name, logn):
    found = linear(name, "key_to_blocks", logn, ANY_16_BITS)
    assert np.array_equal(found.matrix, remainders(name, logn))
    assert found.sum_bound < 1 << 15


def wrong_block_products(name, logn, lib=LIB):
    """The halves of a sum that is not divided by R, or that ends beyond its bound."""
    n = 1 << logn
    found = analyse_products(*run(name, "block_product", logn, 2 * n, lib))
    zetas = specified_matrix(logn, False)[places(name, logn), 8]
    for i, (total, _) in enumerate(found):
        first, k = i // 8 * 8, i % 8
        assert total.factors == {
            (first + j, n + first + (k - j) % 8): zetas[i] if j > k else 1 for j in range(8)
        }
    value = "(int32_t)((uint32_t)b << 16 | (uint16_t)a)"
    largest = max(total.bound for total, _ in found)
    domain = f"({value} >= {-largest}) & ({value} <= {largest})"
    claim = f"((r * R - {value} % q) % q == 0) & (abs(r) <= {PRODUCT_BOUND})"
    return {first_failure(function, domain, claim) for _, function in found} - {()}


@pytest.mark.parametrize(("name", "logn"), EVERY_BUILD)
def test_blocks_multiply_whatever_their_values(name, logn):
    assert not wrong_block_products(name, logn)


@pytest.mark.parametrize("name", LANES)
def test_values_multiply_with_their_own_of_the_key(name):
    """The way through the last stages and back is that of the whole transforms, in test_ntt.py."""
    inputs, outputs = run(name, "value_product", 9, 1024)
    transposed = places(name, 9).reshape(-1, 8, LANES[name] // 8, 8).transpose(0, 3, 2, 1).ravel()
    (function,) = {
        FUNCTIONS.copy(output, dict(zip((inputs[i], inputs[512 + transposed[i]]), HALVES)))
        for i, output in enumerate(outputs)
    }
    claim = f"((r * R - a * b) % q == 0) & (abs(r) <= {PRODUCT_BOUND})"
    assert not first_failure(function, "abs(b) <= q", claim)


@pytest.mark.parametrize("name", LANES)
def test_the_last_stages_come_back_within_a_products_bound(name):
    for logn in 9, 10:
        found = linear(name, "values_to_blocks", logn, count_within(PRODUCT_BOUND))
        assert found.output_bound <= PRODUCT_BOUND and found.sum_bound < 1 << 15


@pytest.mark.parametrize(("name", "logn"), EVERY_BUILD)
def test_remainders_return_to_coefficients(name, logn):
    """For the scale of a key in coefficients, which undoes the product's division by R."""
    found = linear(name, "blocks_to_coefficients", logn, count_within(PRODUCT_BOUND))
    undone = found.matrix.astype(float) @ remainders(name, logn).astype(float) % Q
    assert np.array_equal(undone, np.eye(1 << logn) * (65536 % Q))
    assert found.output_bound <= SCALED_BOUND and found.sum_bound < 1 << 15


def wrong_differences(name, lib=LIB):
    inputs, outputs = run(name, "point_difference", 5, 64, lib)
    (function,) = {
        FUNCTIONS.copy(output, dict(zip((inputs[i], inputs[32 + i]), HALVES)))
        for i, output in enumerate(outputs)
    }
    domain = f"((uint16_t)a < 5 * q) & (abs(b) <= {SCALED_BOUND})"
    return first_failure(function, domain, "((r - (uint16_t)a + b) % q == 0) & (abs(r) <= 6144)")


@pytest.mark.parametrize("name", LANES)
def test_the_difference_from_any_point_is_centred(name):
    assert not wrong_differences(name)


def test_a_value_beyond_the_limit_of_s2_is_found():
    with pytest.raises(NotLinear):
        linear("avx512", "s2_to_blocks", 10, count_within(Q))


def test_a_rough_reduction_before_the_product_is_found(tmp_path):
    lib = with_fault(
        tmp_path, "ring/fused_impl.h", "x[i] = vs_reduce(", "x[i] = vs_reduce_roughly("
    )
    assert wrong_block_products("avx512", 9, lib)


def test_a_difference_that_is_not_centred_is_found(tmp_path):
    lib = with_fault(
        tmp_path, "ring/fused_impl.h", "return vs_reduce(", "return vs_reduce_roughly("
    )
    assert wrong_differences("avx2", lib)


@pytest.mark.parametrize("name", LANES)
def test_the_model_gives_what_the_compiled_code_gives(name):
    random = np.random.default_rng(1)
    rows = [random.integers(-32768, 32768, 1024), random.choice([-32768, 32767], 1024)]
    calls = (KERNELS, name, "block_product", 9, [row.astype("<i2").tobytes() for row in rows])
    assert modelled_results(*calls) == compiled_results(*calls)
