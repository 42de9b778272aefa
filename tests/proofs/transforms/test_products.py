"""The products and reductions mod q meet their contracts for every operand, in every lane."""

from pathlib import Path

import numpy as np
import pytest
from proofs.source import LIB, with_fault
from proofs.symbolic.bits import Pool, variable
from proofs.symbolic.native import compiled_results, modelled_results
from proofs.symbolic.targets import machine_for
from proofs.transforms.exhaust import first_failure

KERNELS = Path(__file__).with_name("kernels.c")
ROW = 32
POOL = Pool()
A, B = POOL.make("var", 16, (), "a"), POOL.make("var", 16, (), "b")

# Where each holds, and what: from arch/backend.h and arch/contract.h.
CONTRACTS = {
    "reduce": ("b == 0", "((r - a) % q == 0) & (abs(r) <= 6144 + (abs(a) > 30722))"),
    "subtract": ("abs(a - b) <= q * 5 / 2", "((r - (a - b)) % q == 0) & (abs(r) <= 6144)"),
    "scale": ("abs(b) <= 6144", "((r * R - a * b) % q == 0) & (abs(r) <= 6144)"),
    "multiply": (
        "(a != -32768) | (b != -32768)",
        "((r * R - a * b) % q == 0) & (65536U * abs(r) <= 32768U * q + abs(a * b))"
        " & ((abs(b) > 6144) | (abs(r) <= q * 76 / 100))",
    ),
}
# The other targets repeat the products of one of these.
NAMES = [
    "portable",
    "sse2",
    "avx2",
    "avx512",
    "neon",
    "simd128",
    "rv64",
    "rvv-128",
    "rvv-256",
    "m4",
]


def lane_formulas(name, kernel, lib=LIB):
    """A lane that read another's operands would keep their names, and so fail to compile."""
    machine = machine_for(KERNELS, name, lib)
    inputs = [variable(f"other{i}", 16) for i in range(3 * ROW)]
    address = machine.memory.array(inputs)
    machine.call(kernel, machine.pointer(address))
    return {
        POOL.copy(result, {inputs[i]: A, inputs[ROW + (0 if kernel == "scale" else i)]: B})
        for i, result in enumerate(machine.memory.read(address + 4 * ROW, ROW, 2))
    }


def failures(name, kernel, lib=LIB):
    found = {first_failure(term, *CONTRACTS[kernel]) for term in lane_formulas(name, kernel, lib)}
    return found - {()}


@pytest.mark.parametrize(
    "kernel", ["reduce", *(pytest.param(k, marks=pytest.mark.long) for k in list(CONTRACTS)[1:])]
)
def test_the_portable_contract_holds_for_every_operand(kernel):
    assert not failures("portable", kernel)


@pytest.mark.long
@pytest.mark.parametrize("kernel", CONTRACTS)
def test_every_other_back_end_meets_it(kernel):
    assert {name: failures(name, kernel) for name in NAMES} == {name: set() for name in NAMES}


@pytest.mark.long
def test_neon_saturates_at_the_pair_that_the_contract_leaves_out():
    (term,) = lane_formulas("neon", "multiply")
    assert first_failure(term, "1", CONTRACTS["multiply"][1]) == (-32768, -32768)


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "kernel", "file", "old", "new"),
    [
        ("portable", "reduce", "ring/modular_impl.h", "vs_splat(21843)", "vs_splat(21842)"),
        ("sse2", "multiply", "ring/modular_impl.h", "(-12287)", "(-12287 + 32768)"),
        ("neon", "subtract", "arch/neon/layer_impl.h", "21843", "21845"),
        ("m4", "scale", "arch/m4/integer_impl.h", "349497", "349597"),
    ],
)
def test_a_wrong_constant_is_found(tmp_path, name, kernel, file, old, new):
    assert failures(name, kernel, with_fault(tmp_path, file, old, new))


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_the_model_gives_what_the_compiled_code_gives(name):
    random = np.random.default_rng(1)
    rows = [
        *random.integers(-32768, 32768, (2, 12 * ROW)),
        random.choice([-32768, -32767, -1, 0, 1, 32767], 12 * ROW),
        np.full(12 * ROW, -32768),
    ]
    run = (KERNELS, name, "each_product", 0, [row.astype("<i2").tobytes() for row in rows])
    assert modelled_results(*run) == compiled_results(*run)
