"""The trials that the block makes from a seed, against model.py."""

import os
import struct

import model
import pytest
from cosim import ACCEPT, AREAS, REJECT, SEED_BYTES, TIE, Block, floats, words_of

LONG = bool(os.environ.get("LONG"))


@pytest.fixture
def block():
    return Block("full")


def start(block, seed, fn_dsa, skip=0):
    block.put_sponge(model.padded(seed) if fn_dsa else seed)
    block.write("generator", shake=fn_dsa, wide_draw=fn_dsa, skip=skip + model.RATE * fn_dsa)
    return model.Stream(seed, fn_dsa, skip)


def sample(block, centre, inverse_deviation):
    block.put(0, words_of(floats([centre, inverse_deviation])))
    block.run("sampler_z", 0, [0, 1, 0, 2])
    return struct.unpack("<d", struct.pack("<Q", *block.get(2, 1)))[0]


@pytest.mark.parametrize(("fn_dsa", "skip"), [(False, 0), (True, 0), (True, 41)])
def test_samples(block, rng, fn_dsa, skip):
    """ChaCha20's counter starts just short of a carry out of each half."""
    seed = rng.randbytes(SEED_BYTES - 8) + (2**64 - 11).to_bytes(8, "little")
    stream, outcomes = start(block, seed, fn_dsa, skip), []
    for index in range(20000 if LONG else 1000):
        job = rng.uniform(-5000, 5000), 1 / rng.uniform(1.28, 1.82)
        assert sample(block, *job) == model.sampler_z(stream, *job, 9, outcomes), index
    assert TIE in outcomes and not block.errors()


@pytest.mark.parametrize("fn_dsa", [False, True])
def test_many_ties_of_every_depth(block, rng, fn_dsa):
    """Forced ties move trials to every place in a buffer, and across every refill."""
    stream = start(block, rng.randbytes(SEED_BYTES), fn_dsa)
    for index in range(1200):
        outcomes = []
        for verdict in [REJECT] * rng.randrange(3) + [ACCEPT]:
            bits, depth = stream.read(10), rng.choice([0, 0, 0, 1, 1, rng.randrange(8)])
            for outcome in [TIE] * depth + [verdict]:
                outcomes.append(outcome)
                stream.read(1)
        block.force_outcomes(outcomes)
        assert sample(block, 0.0, 0.6) == model.base_sample(bits, fn_dsa)[1], index
        assert block.forced_outcomes_used() == len(outcomes)


@pytest.mark.parametrize("bits", [72, 79])
def test_the_base_sampler_at_every_table_entry(block, rng, bits):
    """With SHAKE, the stream starts with whatever the sponge holds."""
    draws = [entry + step for entry in model.RCDT[bits] for step in (-1, 0, 1)]
    for draw in [*draws, *(1 << length for length in range(bits))]:
        sign, uniform = rng.randrange(2), rng.randrange(256)
        fields = draw << 1 | sign if bits == 79 else draw | (rng.randrange(128) << 1 | sign) << 72
        block.put_sponge((fields | uniform << 80).to_bytes(11, "little"))
        block.write("generator", shake=1, wide_draw=bits == 79)
        block.force_outcomes([ACCEPT])
        z0, z = model.base_sample(fields, bits == 79)
        assert sample(block, 0.0, 0.6) == z
        assert block.peek(AREAS["trials"].base) == z & 0xFFFF | z0 * z0 << 16 | uniform << 32

        block.write("control", discard_trials=1)
        assert block.settle() == {"done"}
        assert not any(block.get_sponge()), "stopping the generator clears its sponge"
