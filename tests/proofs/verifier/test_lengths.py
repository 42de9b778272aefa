"""WP proves that absorbing and decompressing read only the bytes that they are given."""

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


def test_reading_past_a_short_signature_is_found(tmp_path):
    lib = with_fault(tmp_path, "ring/decompress_impl.h", "min_size(len,", "min_size(len + (len == 9),")
    assert unproved(lib, tmp_path, ["read_heads_and_runs"]) != []
