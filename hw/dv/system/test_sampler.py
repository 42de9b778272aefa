"""The stream, the trials and the generator, against model.py."""

import os
import struct

import model
import pytest
from cosim import ACCEPT, REJECT, SEED_BYTES, Block, floats, words_of

LONG = bool(os.environ.get("LONG"))


@pytest.fixture
def block():
    return Block("full")


def start(block, seed, fn_dsa, skip=0):
    block.put_sponge(model.padded(seed) if fn_dsa else seed)
    settings = {"shake": fn_dsa, "wide_draw": fn_dsa, "skip": skip + model.RATE * fn_dsa}
    block.write("stream_start", from_sponge=1, **settings)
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
    assert ACCEPT + 1 in outcomes and not block.errors()


@pytest.mark.parametrize("fn_dsa", [False, True])
def test_many_ties_of_every_depth(block, rng, fn_dsa):
    """Forced ties move trials to every place in a buffer, across every refill, and often so far
    that the pace must jump."""
    stream = start(block, rng.randbytes(SEED_BYTES), fn_dsa)
    for index in range(1200):
        outcomes = []
        for verdict in [REJECT] * rng.randrange(3) + [ACCEPT]:
            bits, ties = stream.read(10), rng.choice([0, 0, 0, 1, 1, 7, rng.randrange(8)])
            outcomes.append(verdict + ties)
            for _ in range(1 + ties):
                stream.read(1)
        block.force_outcomes(outcomes)
        assert sample(block, 0.0, 0.6) == model.base_sample(bits, fn_dsa)[1], index
        assert block.forced_outcomes_used() == len(outcomes)


def test_stopping_the_generator_clears_its_sponge(block, rng):
    start(block, rng.randbytes(SEED_BYTES), fn_dsa=True)
    block.write("control", stop_generator=1)
    assert not block.settle()
    assert not any(block.get_sponge())


def offer(block, trial, skip=0, wide=False):
    block.write("stream_start", skip=skip, wide_draw=wide)
    block.put_stream(bytes(skip) + trial)


@pytest.mark.parametrize("bits", [72, 79])
def test_the_base_sampler_at_every_table_entry(block, rng, bits):
    draws = [entry + step for entry in model.RCDT[bits] for step in (-1, 0, 1)]
    draws += [entry ^ 1 << bit for entry in model.RCDT[bits] for bit in range(0, bits, 5)]
    block.force_outcomes([])
    for draw in [*draws, *(1 << length for length in range(bits))]:
        sign = rng.randrange(2)
        fields = draw << 1 | sign if bits == 79 else draw | (rng.randrange(128) << 1 | sign) << 72
        offer(block, fields.to_bytes(10, "little"), rng.randrange(8), bits == 79)
        assert sample(block, 0.0, 0.6) == model.base_sample(fields, bits == 79)[1], draw


@pytest.mark.parametrize("z", range(-18, 20))
def test_every_bit_of_the_probability(block, rng, z):
    """Bytes just below the probability are accepted, and equal ones are rejected. The next trial is
    found only if the ties were counted rightly."""
    for place in range(8):
        centre, inverse_deviation = rng.random(), 1 / rng.uniform(1.28, 1.82)
        bound = model.acceptance(z - 1 if z > 0 else -z, z - centre, inverse_deviation, 9)
        other = 1 if z != 1 else 0
        for uniform in {bound, max(bound - 1, 0), bound ^ 1 << 8 * place + rng.randrange(8)}:
            used = 18 - max((uniform ^ bound).bit_length() - 1, 0) // 8
            offer(block, model.trial(z, uniform)[:used] + model.trial(other), skip=place)
            assert sample(block, centre, inverse_deviation) == (z if uniform < bound else other)


@pytest.mark.parametrize("deviation", [1.2777, 1.8206])
def test_a_deviation_out_of_range_is_a_bad_key(block, deviation):
    offer(block, model.trial(0))
    sample(block, 0.0, 1 / deviation)
    assert block.errors() == {"bad_key"}
