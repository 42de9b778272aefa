"""Every NTT and its inverse is the specified linear map mod q on every input that its contract
allows, with no sum beyond its type. See linear.py for the method."""

from pathlib import Path

import numpy as np
import pytest
from proofs.source import LIB, with_fault
from proofs.symbolic.bits import const, variable
from proofs.symbolic.native import compiled_results, modelled_results
from proofs.symbolic.targets import TARGETS, machine_for
from proofs.transforms.linear import (
    ANY_16_BITS,
    NotLinear,
    Q,
    analyse,
    count_within,
    specified_matrix,
)

KERNELS = Path(__file__).with_name("kernels.c")
INVERSE_BOUND = Q * 13 // 10  # in and out, by arch/backend.h
NAMES = [name for name in TARGETS if name != "portable-32"]  # which differs in no transform
long = pytest.mark.long


def least_logn(name):
    """The tests of planted faults and of the model are quicker at n = 256, where that works."""
    return 9 if name.startswith("avx") else 8


def transform(name, entry, logn, lib=LIB, count=None):
    machine = machine_for(KERNELS, name, lib)
    inputs = [variable(f"a{i}", 16) for i in range(1 << logn)]
    address = machine.memory.array(inputs)
    machine.call(entry, machine.pointer(address), const(32, logn))
    count = count or (ANY_16_BITS if entry == "forward" else count_within(INVERSE_BOUND))
    return analyse(inputs, count, machine.memory.read(address, 1 << logn, 2))


def is_specified(found, entry, logn):
    return np.array_equal(found.matrix, specified_matrix(logn, entry == "inverse"))


@pytest.mark.parametrize(
    ("name", "logn"),
    [
        pytest.param(name, logn, marks=[] if (name, logn) == ("portable", 9) else long)
        for name in NAMES
        for logn in (9, 10)
    ],
)
def test_both_transforms_are_exact_on_every_input(name, logn):
    forward, inverse = transform(name, "forward", logn), transform(name, "inverse", logn)
    assert is_specified(forward, "forward", logn)
    assert is_specified(inverse, "inverse", logn)
    assert inverse.output_bound <= INVERSE_BOUND
    assert forward.sum_bound < 1 << 15
    # Only rv64 keeps wider sums, between a load and a store.
    assert inverse.sum_bound < 1 << 15 or name == "rv64"


# fmt: off
MISSING_REDUCTIONS = [
    ("portable", "forward", "ring/ntt_impl.h", "stage_of_run % 3 == 0", "blocks == 1"),
    ("sse2", "inverse", "ring/ntt_impl.h", "stage_of_run == 2 ?", "stage_of_run >= 1 ?"),
    ("avx512", "forward", "ring/ntt_blocks_impl.h", "&twiddles, !is_small)", "&twiddles, false)"),
    ("avx2", "inverse", "ring/ntt_blocks_impl.h", "stage == 1 && i < 4", "stage == 1 && i < 0"),
    ("neon", "forward", "arch/barrett_schedule.h", "0x155U", "0x145U"),
    ("rvv-128", "forward", "arch/rvv/ntt_impl.h", "REDUCE(x2), REDUCE(x3)", "REDUCE(x2)"),
    ("simd128", "inverse", "arch/vector/barrett_impl.h", "reduce_roughly(sum)", "sum"),
    ("rv64", "inverse", "arch/rv64/ntt_impl.h", "stage_of_run == 2 || blocks == 1", "blocks == 1"),
    ("m4", "inverse", "arch/m4/ntt.S", "    reduce r2\n    reduce r4\n", "    reduce r2\n"),
    ("m4", "forward", "arch/m4/kernels_impl.h", "blocks == 1 &&", "blocks == 0 &&"),
]
# fmt: on


@pytest.mark.parametrize(
    ("name", "entry", "file", "old", "new"),
    [pytest.param(*row, marks=[] if row[0] == "portable" else long) for row in MISSING_REDUCTIONS],
    ids=[f"{row[0]}-{row[1]}" for row in MISSING_REDUCTIONS],
)
def test_a_missing_reduction_is_found(tmp_path, name, entry, file, old, new):
    with pytest.raises(NotLinear):
        transform(name, entry, least_logn(name), with_fault(tmp_path, file, old, new))


@long
def test_an_input_beyond_the_contract_is_found():
    with pytest.raises(NotLinear):
        transform("portable", "inverse", 8, count=count_within(1 << 14))


@long
def test_a_wrong_twiddle_is_found(tmp_path):
    lib = with_fault(tmp_path, "arch/m4/ntt.S", ".set power, 7", ".set power, 343")
    assert not is_specified(transform("m4", "forward", 8, lib), "forward", 8)


@long
@pytest.mark.parametrize("entry", ["forward", "inverse"])
@pytest.mark.parametrize("name", NAMES)
def test_the_model_gives_what_the_compiled_code_gives(name, entry):
    """Value for value and not only mod q, even where the inverse overflows."""
    random = np.random.default_rng(1)
    logn = least_logn(name)
    rows = [random.integers(-32768, 32768, 1 << logn), random.choice([-32768, 32767], 1 << logn)]
    run = (KERNELS, name, entry, logn, [row.astype("<i2").tobytes() for row in rows])
    assert modelled_results(*run) == compiled_results(*run)
