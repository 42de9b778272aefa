"""The bus and the clock show only the trials' verdicts, and zeroizing leaves no secret behind."""

import math
import os
import struct
from collections import defaultdict
from operator import attrgetter
from statistics import fmean

import model
import pytest
from cosim import (
    ACCEPT,
    FUNCTIONS,
    REJECT,
    SEED_BYTES,
    SIGNERS,
    VERIFIERS,
    Block,
    Native,
    Q,
    System,
    basis,
    floats,
    logn_of,
    record_samples,
    sample_lattice,
    watch_samples,
    words_of,
)
from harness.api import SCHEMES

LONG = bool(os.environ.get("LONG"))
SAMPLED = list(SCHEMES)[:4] if LONG else ["falcon-512", "fn-dsa-pre1-512"]


def secrets(scheme, rng):
    small = basis(scheme, rng.randbytes(64))
    return rng.randbytes(SEED_BYTES), small, [rng.randrange(Q) for _ in range(len(small) // 4)]


def outcomes_of(scheme, seed, small, point):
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
    """The simulator: the same system on a fixed key, seed and point, with the verdicts forced.
    It is given nothing else, and none of its trials ties."""
    known = bytes(SEED_BYTES), basis(scheme, bytes(64)), [0] * (1 << logn_of(scheme))
    return observe(configuration, scheme, known, [it & ACCEPT for it in outcomes], leaking)[1]


@pytest.mark.parametrize("scheme", SAMPLED)
@pytest.mark.parametrize("configuration", SIGNERS)
def test_a_simulator_reproduces_the_bus_trace(rng, configuration, scheme):
    inputs = secrets(scheme, rng)
    outcomes = outcomes_of(scheme, *inputs)
    assert {ACCEPT, REJECT} < set(outcomes), "some trial must tie"
    z, seen = observe(configuration, scheme, inputs)
    assert z == sample_lattice(Native(), "reference", scheme, *inputs)
    assert seen == simulate(configuration, scheme, outcomes)


def test_the_simulator_fails_on_a_planted_leak(rng):
    job = SIGNERS[-1], "falcon-512"
    inputs = secrets("falcon-512", rng)
    outcomes = outcomes_of("falcon-512", *inputs)
    assert observe(*job, inputs, leaking=True)[1] != simulate(*job, outcomes, leaking=True)


def odd_classes(samples, deviation, feature):
    """The values of a feature whose samples have the wrong variance. By Chernoff's bound, a class
    of the right one is reported with probability about e^-12."""
    classes = defaultdict(list)
    for sample, seen in samples:
        classes[feature(seen)].append((sample / deviation) ** 2)
    ratios = {value: (len(it), fmean(it)) for value, it in classes.items()}
    return {
        value: (count, ratio)
        for value, (count, ratio) in ratios.items()
        if count * (ratio - 1 - math.log(ratio)) / 2 > 12
    }


@pytest.mark.parametrize("scheme", ["falcon-512", "fn-dsa-pre1-512"] if LONG else ["falcon-512"])
@pytest.mark.parametrize("configuration", SIGNERS if LONG else ["basic"])
def test_nothing_that_shows_marks_samples_of_another_variance(rng, configuration, scheme):
    centre, deviation, samples = 0.5, 1.28, []
    Block(configuration).put(0, words_of(floats([centre, 1 / deviation])))
    for _ in range(400 if LONG else 32):  # each stream is as long as a signature's
        watched = watch_samples(2048, scheme, rng.randbytes(SEED_BYTES))
        samples += [(sample - centre, seen) for sample, seen in watched]

    for shown in "cycles", "working_cycles", "transfers", "kinds_of_transfer":
        assert not odd_classes(samples, deviation, attrgetter(shown)), shown
    planted = attrgetter("working_cycles", "tied_trials")
    assert odd_classes(samples, deviation, planted), "there are samples enough to find ties"


def test_the_steps_mod_q_show_nothing_of_the_key(rng):
    seen = set()
    for _ in range(3):
        _, small, point = secrets("falcon-512", rng)
        z = struct.pack("<1024h", *(rng.randint(-6144, 6144) for _ in range(1024)))
        with System("full") as system:
            system.set_tracing(True)
            results, ring = system.place(bytes(64)), system.place(bytes(6 * 512))
            system.call(
                "tercel_offload_complete_basis", results, system.place(small), ring, 512, 16822
            )
            first = system.counters().trace
            inputs = system.place(z), system.place(struct.pack("<512h", *point))
            system.call("tercel_offload_short_vector", results, *inputs, ring, 512)
            seen.add((first, system.counters().trace, system.block.trace()))
    assert len(seen) == 1


def start_hashing(block, rng):
    block.put_sponge(rng.randbytes(200))
    block.write("function", code=FUNCTIONS["hash_to_point"].code, logn=9)


def start_a_ring_function(function):
    def start(block, rng):
        block.put_int16(0, [rng.randrange(Q) for _ in range(1024)])
        block.write("function", code=FUNCTIONS[function].code, logn=10)

    return start


def start_the_generator(shake):
    def start(block, rng):
        block.put(0, words_of(floats([rng.uniform(-99, 99), rng.uniform(0.56, 0.77)])))
        block.put_sponge(rng.randbytes(200))
        block.write("stream_start", from_sponge=1, shake=shake, wide_draw=shake)
        block.force_outcomes([REJECT, ACCEPT + 1] + [REJECT] * 1000)
        block.run("sampler_z", 0, [0, 1, 0, 2])
        block.write("function", code=FUNCTIONS["sampler_z"].code)

    return start


def start_a_tree(block, rng):
    native, (_, small, point) = Native(), secrets("falcon-512", rng)
    inputs = native.place(small), native.place(struct.pack("<512h", *point))
    native.call("driven_start", SCHEMES["falcon-512"], *inputs)
    block.force_outcomes([REJECT, ACCEPT] * 4)
    block.settle()
    block.put_stream(rng.randbytes(128))


def start_decompressing(block, rng):
    bits = model.compress([rng.randint(-300, 300) for _ in range(512)], lsb_first=False)
    block.put(0, words_of(model.bytes_of(bits, lsb_first=False).ljust(1024, b"\0")))
    block.write("address_ab", b=255)
    block.write("address_cd", d=256)
    block.write("function", code=FUNCTIONS["decompress"].code, logn=9)


WORK = {
    "tree": (SIGNERS, start_a_tree),
    "hashing": (VERIFIERS, start_hashing),
    "ntt": (VERIFIERS, start_a_ring_function("ntt")),
    "measure": (VERIFIERS, start_a_ring_function("ring_measure")),
    "decompress": (VERIFIERS, start_decompressing),
    "chacha20": (["full"], start_the_generator(shake=False)),
    "shake256": (["full"], start_the_generator(shake=True)),
}


@pytest.mark.parametrize(("work", "configuration"), [(w, c) for w in WORK for c in WORK[w][0]])
def test_zeroizing_leaves_no_trace_in_any_register(rng, work, configuration):
    before, after = [], []
    for _ in range(2):
        block = Block(configuration)
        WORK[work][1](block, rng)
        for _ in range(250):  # into the middle of the work
            assert not block.errors()
        before.append(block.snapshot())
        block.write("control", zeroize=1)
        block.settle()
        after.append(block.snapshot())
    assert before[0] != before[1]
    assert after[0] == after[1]
