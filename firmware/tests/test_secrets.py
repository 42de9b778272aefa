"""Whole operations show no secret in their traces, and leave none on the stack."""

import os
from itertools import product

import pytest
from harness.api import FIXED_POINT, REFERENCE, Options, Size, Tercel
from runner.chip import STACK, Chip

TAPE_BYTES = 300_000


def generate(library, private, randomness):
    library.keygen(randomness)


def sign(library, private, randomness):
    library.sign(library.key(private), b"message", randomness, Options(flags=REFERENCE))


def prepare(library, private, randomness):
    library.prepare(library.key(private))


def sign_prepared(library, private, randomness):
    key = library.prepare(library.key(private))
    library.machine.peak_stack()
    library.sign(key, b"message", randomness, Options(), Size.SIGN_PREPARED_WORK)


def sign_fixed(library, private, randomness):
    options, work = Options(flags=FIXED_POINT), Size.SIGN_FIXED_POINT_WORK
    library.sign(library.key(private), b"message", randomness, options, work)


def sign_smallest(library, private, randomness):
    options, work = Options(flags=FIXED_POINT), Size.SIGN_SMALLEST_WORK
    library.sign(library.key(private), b"message", randomness, options, work)


def sign_fixed_with_stored_tree(library, private, randomness):
    options = Options(flags=FIXED_POINT)
    library.sign(library.key(private), b"message", randomness, options, Size.SIGN_WORK)


def cases(second_scheme):
    """The quick run generates keys for one scheme only."""
    operations = [
        generate,
        sign,
        prepare,
        sign_prepared,
        sign_fixed,
        sign_smallest,
        sign_fixed_with_stored_tree,
    ]
    if os.environ.get("LONG"):
        return list(
            product(
                ["falcon-512", "falcon-1024", "fn-dsa-pre1-512", "fn-dsa-pre1-1024"], operations
            )
        )
    return [*product(["falcon-512"], operations), *product([second_scheme], operations[1:])]


def two_traces(host, rng, scheme, operation, replay):
    traces = []
    with Chip("replay.elf") as chip:
        library = Tercel(chip, scheme)
        chip.call("tercel_backend_current")  # the first call of all detects the CPU
        chip.set_tracing(True)
        for mask in (0, 0xFF * replay):
            private, _ = Tercel(host, scheme).keygen(rng.randbytes(64))
            chip.free_all()
            chip.call("harness_start_tape", chip.reserve(TAPE_BYTES), mask)
            operation(library, private, rng.randbytes(64))
            traces.append((chip.counters().trace, chip.counters().cycles))
    return traces


@pytest.mark.parametrize(("scheme", "operation"), cases("fn-dsa-pre1-512"))
def test_the_trace_depends_only_on_what_is_declassified(host, rng, scheme, operation):
    first, second = two_traces(host, rng, scheme, operation, replay=True)
    assert first == second


def test_without_the_replay_traces_differ(host, rng):
    first, second = two_traces(host, rng, "falcon-512", sign, replay=False)
    assert first != second


@pytest.mark.parametrize(("scheme", "operation"), cases("fn-dsa-pre1-1024"))
@pytest.mark.parametrize("chip", ["library.elf", "clang.elf"], indirect=True)
def test_the_stack_is_wiped_to_its_full_depth(chip, host, rng, scheme, operation):
    private, _ = Tercel(host, scheme).keygen(rng.randbytes(64))
    operation(Tercel(chip, scheme), private, rng.randbytes(64))
    stack = chip.read(STACK.start, len(STACK))
    used = stack[-chip.peak_stack() :]
    # Only memset's own frame lies below the zeros, and only the entry point's above them.
    assert not any(used[32:-1024])
    assert len(used) > 2048
