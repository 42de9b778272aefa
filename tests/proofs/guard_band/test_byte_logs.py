"""The logarithms that are looked up keep the contract on which the error table rests."""

import pytest
from proofs.guard_band.compiled import (
    BACK_ENDS,
    prove_back_end,
    prove_tables,
    runs_here,
    with_look_ups,
)
from proofs.source import LIB, with_fault
from proofs.symbolic.terms import Unproved

FAULTS = {
    "sse2": ("engine/speculation/trial_window_impl.h", "offset + 2 * GUARD_BAND", "offset + GUARD_BAND"),
    "avx2": ("arch/avx2/look_up_impl.h", "(a & 127)", "(a & 126)"),
    "avx512": ("arch/avx512/look_up_impl.h", "0x40C7", "0x40C6"),
    "neon": ("arch/neon/look_up_impl.h", "next ? 0x40 : 0xC7", "next ? 0x40 : 0x49"),
}


@pytest.fixture(params=BACK_ENDS)
def back_end(request):
    if not runs_here(LIB, request.param):
        pytest.skip(f"this CPU cannot run {request.param}: only its tables are checked")
    return request.param


def test_tables():
    prove_tables(LIB)
    assert with_look_ups(LIB) <= set(BACK_ENDS)


@pytest.mark.parametrize("old, new", [("0xFF, 0x1F,", "0xFF, 0x21,"), ("0x35E9221F", "0x35E9221D")])
def test_tables_with_fault(tmp_path, old, new):
    with pytest.raises(Unproved, match="logarithm of 129"):
        prove_tables(with_fault(tmp_path, "arch/look_up_table.c", old, new))


@pytest.mark.long
def test_back_end(tmp_path, back_end):
    prove_back_end(LIB, back_end, tmp_path)


@pytest.mark.long
def test_back_end_with_fault(tmp_path, back_end):
    with pytest.raises(Unproved, match="logarithm of|within its row"):
        prove_back_end(with_fault(tmp_path, *FAULTS[back_end]), back_end, tmp_path)
