"""Each of the block's functions against the portable back end, bit for bit."""

import math
import os
import struct

import model
import operands
import pytest
from cosim import (
    FUNCTIONS,
    MAP,
    SEED_BYTES,
    Native,
    Q,
    basis,
    bit_reversed,
    floats,
    logn_of,
    record_samples,
    sample_each,
    sample_lattice,
    words_of,
)
from harness.api import SCHEMES
from model import SIGMA_MAX, SIGMA_MIN

LONG = bool(os.environ.get("LONG"))
RANDOMISED = [scheme for scheme in SCHEMES if scheme != "falcon-det-1024"]


def options(scheme):
    return {"fn_dsa": scheme.startswith("fn-dsa"), "degree_1024": logn_of(scheme) == 10}


def random_point(scheme, rng):
    return [rng.randrange(Q) for _ in range(1 << logn_of(scheme))]


@pytest.mark.parametrize("function", operands.POLYNOMIAL_FUNCTIONS)
def test_polynomial_function(block, rng, function):
    for logn in range(FUNCTIONS[function].least_logn, 11):
        given = operands.draw(function, logn, rng)
        expected = operands.in_software(Native(), function, logn, given)
        addresses = rng.sample(range(0, 8192, 1 << logn), 4)
        assert operands.on_block(block, function, logn, given, addresses)[0] == expected, logn
        assert not block.errors()


@pytest.mark.parametrize("function", operands.POLYNOMIAL_FUNCTIONS)
def test_in_place_and_in_constant_time(block, rng, function):
    given = operands.draw(function, 6, rng)
    _, cycles = operands.on_block(block, function, 6, given, [0, 64, 128, 192])

    given = operands.draw(function, 6, rng)
    for operand in given:
        operand[rng.randrange(1, 64)] = 0 if function != "ldl_real" else operand[0]
    in_place = "a" not in FUNCTIONS[function].apart and function != "update"
    addresses = [0, 64, 128, 0 if in_place else 192]
    results, other_cycles = operands.on_block(block, function, 6, given, addresses)
    assert results[3] == operands.in_software(Native(), function, 6, given)[3]
    assert cycles == other_cycles
    assert not block.errors()


@pytest.mark.parametrize("scheme", RANDOMISED)
def test_ldl_leaves(block, rng, scheme):
    native, code = Native(), FUNCTIONS["ldl_leaves"].code
    for _ in range(100):
        a, c = ([rng.uniform(9000, 16800), rng.uniform(-1e-9, 1e-9)] for _ in range(2))
        given = floats([*a, rng.uniform(-5000, 5000), rng.uniform(-5000, 5000), *c, 0, 0])
        data = native.place(given)
        native.call("reference_function", code, 1, SCHEMES[scheme], data)
        block.put(0, words_of(given))
        block.run("ldl_leaves", 1, [0, 2, 4, 6], **options(scheme))
        assert block.get(0, 8) == words_of(native.read(data, 64))
    assert not block.errors()


@pytest.mark.parametrize("scheme", ["falcon-512", "falcon-1024"])
def test_gram_and_target(block, rng, scheme):
    native, logn = Native(), logn_of(scheme)
    n = 1 << logn
    small, point = (
        basis(scheme, rng.randbytes(64)),
        struct.pack(f"<{n}h", *random_point(scheme, rng)),
    )
    out = native.place(bytes(56 * n))
    inputs = native.place(small), native.place(point)
    assert native.call("reference_gram_and_targets", out, logn, *inputs) & 0xFF
    _, _, b, diagonal, t0, t1 = (words_of(native.read(out + 8 * n * i, 8 * n)) for i in range(6))

    block.put_cosines(logn)
    block.put(0, words_of(small + point))
    for index, at in enumerate((3 * n, 2 * n, 5 * n, 4 * n, 6 * n)):
        function = "short_to_float" if index == 4 else "small_to_float"
        block.run(function, logn, [index * n // 8, 0, 0, at])
        block.run("fft_negated" if index in (0, 2) else "fft", logn, [at, 0, 0, at])
    block.run("target", logn, [6 * n, 7 * n, 3 * n, 5 * n])
    block.run("gram", logn, [2 * n, 3 * n, 4 * n, 5 * n])

    zeros = [0] * (n // 2)
    expected = {2: diagonal[: n // 2] + zeros, 3: b, 4: diagonal[n // 2 :] + zeros, 6: t0, 7: t1}
    for at, words in expected.items():
        assert bit_reversed(block.get(at * n, n)) == words
    assert not block.errors()


@pytest.mark.parametrize("scheme", RANDOMISED)
def test_sampler(block, rng, scheme):
    """About seven trials in each thousand samples tie."""
    sigma_min = SIGMA_MIN[logn_of(scheme)]
    edges = [0.0, -1.0, 1e-30, -1e-30, math.nextafter(1, 0), 0.5, 131071.75, -131071.75]
    for _ in range(100 if LONG else 1):
        centres = edges * 8 + [rng.uniform(-5000, 5000) for _ in range(1400)]
        deviations = [sigma_min + 1e-12, SIGMA_MAX - 1e-9] * 4
        pairs = []
        for centre in centres:
            deviation = rng.choice([*deviations, *[rng.uniform(sigma_min, SIGMA_MAX)] * 40])
            pairs += [centre, 1 / deviation]
        job = scheme, rng.randbytes(SEED_BYTES), floats(pairs)
        assert sample_each(Native(), "driven", *job) == sample_each(Native(), "reference", *job)
        assert not block.errors()


@pytest.mark.parametrize("scheme", RANDOMISED)
def test_the_trees_centres_and_deviations(block, rng, scheme):
    """A wrong last bit here would almost never show in a signature, so each sample's inputs are
    read from the RAM while the block runs dry. Its trials give the reference's results."""
    native, small, point = Native(), basis(scheme, rng.randbytes(64)), random_point(scheme, rng)
    n, trace = len(point), record_samples(scheme, rng.randbytes(SEED_BYTES), small, point)
    trials = [model.trial(result - math.floor(centre))[:11] for centre, _, result in trace]
    buffers = (b"".join(trials[i : i + 46]).ljust(512, b"\0") for i in range(0, 2 * n + 46, 46))
    stream = struct.iter_unpack("<I", b"".join(buffers))

    inputs = native.place(small), native.place(struct.pack(f"<{n}h", *point))
    native.call("driven_start", SCHEMES[scheme], *inputs)
    block.force_outcomes([])
    for index, (centre, inverse_deviation, _) in enumerate(trace):
        assert "dry" in block.settle()
        centre_at = (10, 11, 8, 9)[index % 4]  # t1 and then t0 of the node of degree 2
        found = [block.peek(centre_at), block.peek(index % 4 < 2)]
        assert found == words_of(floats([centre, inverse_deviation]))
        while block.forced_outcomes_used() == index:
            block.write("stream", bytes=next(stream)[0])
            block.settle()
    assert block.settle() == {"done"}


def test_samples_beyond_16_bits_are_reduced(block):
    """They arise from a valid key whose F is far from reduced."""
    samples = next(area.base for area in MAP.areas if area.name == "samples")
    block.put(0, words_of(floats([100000.25, 0.6])))
    block.run("sampler_z", 0, [0, 1, 5, 2])
    block.put_stream(model.trial(2))
    block.settle()
    assert block.get(samples + 1, 1) == [100002 % Q << 16]


@pytest.mark.parametrize("scheme", RANDOMISED if LONG else ["falcon-512"])
def test_sampling_a_lattice_point(block, rng, scheme):
    for _ in range(50 if LONG else 1):
        small = basis(scheme, rng.randbytes(64))
        job = scheme, rng.randbytes(SEED_BYTES), small, random_point(scheme, rng)
        expected = sample_lattice(Native(), "reference", *job)
        assert expected and sample_lattice(Native(), "driven", *job) == expected


def test_a_basis_of_the_wrong_determinant_is_refused(block, rng):
    small = bytearray(basis("falcon-512", rng.randbytes(64)))
    small[-1] ^= 1
    job = "falcon-512", rng.randbytes(SEED_BYTES), bytes(small), random_point("falcon-512", rng)
    assert sample_lattice(Native(), "reference", *job) is None
    assert sample_lattice(Native(), "driven", *job) is None
    assert block.errors() == {"bad_key"}
