"""A build that calls the firmware's Keccak, and tells it of progress."""

import struct

import pytest
from harness import api
from harness.api import Options, Size, Tercel, like_a_chip

pytestmark = pytest.mark.parametrize("chip", ["hooked.elf"], indirect=True)

LONGEST_SILENCE_CYCLES = 2_000_000


def watched(chip, operation):
    """The result of an operation that is one call, with the hooks' counts checked."""
    hooks = chip.symbol("harness_hooks")
    chip.call("tercel_platform_progress")
    chip.write(hooks, bytes(4))
    chip.write(hooks + 12, bytes(4))
    before = chip.visits(chip.symbol("tercel_m4_keccak"))
    result = operation()
    chip.call("tercel_platform_progress")
    permutations, _, _, silence = struct.unpack("<4I", chip.read(hooks, 16))
    assert permutations == chip.visits(chip.symbol("tercel_m4_keccak")) - before
    assert silence <= LONGEST_SILENCE_CYCLES
    return result


@pytest.mark.parametrize("scheme", ["falcon-1024", "fn-dsa-pre1-512"])
def test_the_bytes_are_the_same_and_no_silence_is_long(chip, host, scheme):
    library, reference = Tercel(chip, scheme), like_a_chip(host, scheme)
    seed, message, options = bytes(64), bytes(30_000), Options()
    private, public = reference.keygen(seed)
    signature = reference.sign(reference.key(private), message, seed, options)

    assert watched(chip, lambda: library.keygen(seed)) == (private, public)
    assert watched(chip, lambda: library.verify(signature, public, message, options)) == api.OK
    encoded = library.key(private)
    prepared = watched(chip, lambda: library.prepare(encoded))
    ways = [(encoded, Size.SIGN_LOW_MEMORY_WORK), (prepared, Size.SIGN_PREPARED_WORK)]
    ways += [(encoded, Size.SIGN_SMALLEST_WORK)] * (scheme == "falcon-1024")
    for key, work in ways:
        arguments = (key, message, seed, options, work)
        assert watched(chip, lambda given=arguments: library.sign(*given)) == signature


def test_the_self_test_sees_a_wrong_keccak(chip):
    work = chip.reserve(65536)
    chip.write(chip.symbol("harness_hooks") + 4, b"\1")
    assert chip.call("tercel_self_test", work, 65536) & 0xFFFFFFFF == api.FAULT
