"""WP proves that absorbing has no undefined behaviour, and that decompressing reads only the bytes
that it is given."""

import pytest
from proofs.source import LIB, with_fault
from proofs.verifier.wp import ABSORBING, DECODING, unproved

pytestmark = pytest.mark.long


@pytest.mark.parametrize("functions", [ABSORBING, DECODING], ids=["absorbing", "decoding"])
def test_reads_stay_within_any_length(tmp_path, functions):
    assert unproved(LIB, tmp_path, functions) == []


def test_reading_past_a_message_is_found(tmp_path):
    lib = with_fault(tmp_path, "hash/shake.c", "transfer->len -= len;", "transfer->len -= len - 1;")
    assert unproved(lib, tmp_path, ["transfer_within_block"]) != []


@pytest.mark.parametrize(
    ("fault", "goal"),
    [
        ("at + len + 0 * (1 / (len - 7))", "division_by_zero"),
        ("at + len + 0 * (1U << len)", "shift"),
    ],
)
def test_undefined_arithmetic_in_absorbing_is_found(tmp_path, fault, goal):
    lib = with_fault(tmp_path, "hash/shake.c", "end = at + len;", f"end = {fault};")
    assert unproved(lib, tmp_path, ["absorb_within_block"]) == [
        f"absorb_within_block_assert_rte_{goal}"
    ]


def test_a_precondition_that_nothing_meets_is_found(tmp_path):
    lib = with_fault(tmp_path, "hash/shake.c", "+ len <= SHAKE_RATE", "+ len < len")
    failures = unproved(lib, tmp_path, ["absorb_within_block"])
    assert "absorb_within_block_wp_smoke_default_requires" in failures


def test_reading_past_a_short_signature_is_found(tmp_path):
    lib = with_fault(
        tmp_path, "ring/decompress_impl.h", "min_size(len,", "min_size(len + (len == 9),"
    )
    assert unproved(lib, tmp_path, ["read_heads_and_runs"]) != []
