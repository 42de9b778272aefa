"""The bus and the clock show no more than the plain sampler's timing does, and zeroizing leaves no
secret behind."""

import os
import struct

import model
import pytest
from cosim import (
    ACCEPT,
    REJECT,
    SEED_BYTES,
    SIGNERS,
    TIE,
    Block,
    Native,
    Q,
    System,
    basis,
    logn_of,
    record_samples,
    sample_lattice,
)
from harness.api import SCHEMES

LONG = bool(os.environ.get("LONG"))
SAMPLED = list(SCHEMES)[:4] if LONG else ["falcon-512", "fn-dsa-pre1-512"]


def secrets(scheme, rng):
    small = basis(scheme, rng.randbytes(64))
    return rng.randbytes(SEED_BYTES), small, [rng.randrange(Q) for _ in range(len(small) // 4)]


def what_the_plain_sampler_shows(scheme, seed, small, point):
    stream, outcomes = model.Stream(seed, scheme.startswith("fn-dsa")), []
    for centre, inverse_deviation, result in record_samples(scheme, seed, small, point):
        assert (
            model.sampler_z(stream, centre, inverse_deviation, logn_of(scheme), outcomes) == result
        )
    return outcomes


def observe(configuration, scheme, inputs, outcomes=None, leaking=False):
    """The samples; and the bus's trace, the cycles, and a hash of the host's every branch and
    address."""
    with System(configuration) as system:
        if outcomes:
            system.block.force_outcomes(outcomes)
        if leaking:
            system.block.plant_leak()
        system.set_tracing(True)
        z = sample_lattice(system, "driven", scheme, *inputs)
        assert system.block.forced_outcomes_used() == len(outcomes or [])
        return z, (system.block.trace(), system.counters().cycles, system.counters().trace)


def simulate(configuration, scheme, outcomes, leaking=False):
    """The simulator: the same system on a fixed key, seed and point, with BerExp's outcomes forced.
    It is given nothing else."""
    known = bytes(SEED_BYTES), basis(scheme, bytes(64)), [0] * (1 << logn_of(scheme))
    return observe(configuration, scheme, known, outcomes, leaking)[1]


@pytest.mark.parametrize("scheme", SAMPLED)
@pytest.mark.parametrize("configuration", SIGNERS)
def test_a_simulator_reproduces_the_bus_trace(rng, configuration, scheme):
    inputs = secrets(scheme, rng)
    outcomes = what_the_plain_sampler_shows(scheme, *inputs)
    assert {ACCEPT, REJECT, TIE} == set(outcomes)
    z, seen = observe(configuration, scheme, inputs)
    assert z == sample_lattice(Native(), "reference", scheme, *inputs)
    assert seen == simulate(configuration, scheme, outcomes)


def test_the_simulator_fails_on_a_planted_leak(rng):
    job = SIGNERS[-1], "falcon-512"
    inputs = secrets("falcon-512", rng)
    outcomes = what_the_plain_sampler_shows("falcon-512", *inputs)
    assert observe(*job, inputs, leaking=True)[1] != simulate(*job, outcomes, leaking=True)


def test_zeroizing_leaves_no_trace_in_any_register(rng):
    before, after = [], []
    for _ in range(2):
        block, native = Block(), Native()
        _, small, point = secrets("falcon-512", rng)
        inputs = native.place(small), native.place(struct.pack("<512h", *point))
        native.call("driven_start", SCHEMES["falcon-512"], *inputs)
        block.force_outcomes([REJECT, ACCEPT] * 4)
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
