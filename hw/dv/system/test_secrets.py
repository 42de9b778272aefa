"""Timing shows no secret beyond the trials' verdicts, and zeroizing leaves none behind."""

import os
import struct

import pytest
from cosim import SEED_BYTES, Block, Native, Q, System, basis, sample_lattice
from harness.api import SCHEMES

LONG = bool(os.environ.get("LONG"))


def secrets(scheme, rng):
    small = basis(scheme, rng.randbytes(64))
    return rng.randbytes(SEED_BYTES), small, [rng.randrange(Q) for _ in range(len(small) // 4)]


def observe(scheme, rng, verdicts):
    """The cycles, and a hash of every branch and address, of sampling with new secrets."""
    with System() as system:
        system.block.force_verdicts(verdicts)
        system.set_tracing(True)
        z = sample_lattice(system, "driven", scheme, *secrets(scheme, rng))
        counters = system.counters()
        return z, (counters.cycles, counters.trace, system.block.working_cycles())


@pytest.mark.parametrize("scheme", list(SCHEMES)[:4] if LONG else ["falcon-512"])
def test_timing_depends_on_the_verdicts_alone(rng, scheme):
    z, timing = observe(scheme, rng, verdicts=1)
    other_z, other_timing = observe(scheme, rng, verdicts=1)
    assert any(z) and z != other_z
    assert timing == other_timing
    assert timing != observe(scheme, rng, verdicts=2)[1]


def test_zeroizing_leaves_no_trace_in_any_register(rng):
    before, after = [], []
    for _ in range(2):
        block, native = Block(), Native()
        _, small, point = secrets("falcon-512", rng)
        inputs = native.place(small), native.place(struct.pack("<512h", *point))
        native.call("driven_start", SCHEMES["falcon-512"], *inputs)
        block.force_verdicts(1)
        for _ in range(8):
            block.settle()
            block.write(
                "trial", z0=rng.randrange(18), sign=rng.randrange(2), uniform=rng.randrange(256)
            )
        before.append(block.snapshot())
        block.write("control", zeroize=1)
        block.settle()
        after.append(block.snapshot())
    assert before[0] != before[1]
    assert after[0] == after[1]
