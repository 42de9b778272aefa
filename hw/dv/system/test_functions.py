"""Each of the block's functions against the portable back end, bit for bit."""

import math
import os
import struct

import operands
import pytest
from cosim import (
    FUNCTIONS,
    MAP,
    REGISTERS,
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
def test_leaf(block, rng, scheme):
    native = Native()
    for _ in range(100):
        (diagonal,) = words_of(floats([rng.uniform(9000, 16800)]))
        data = native.place(struct.pack("<4Q", diagonal, 0, 0, 0))
        native.call("reference_function", FUNCTIONS["leaf"].code, 0, SCHEMES[scheme], data)
        block.put(0, [diagonal])
        block.run("leaf", 0, [0, 0, 0, 1], **options(scheme))
        assert block.get(1, 1) == words_of(native.read(data + 24, 8))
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


def test_a_tie_on_every_byte_is_a_rejection(block):
    """Here x is over 64 ln 2, so the probability is 1 / 2^64: seven zero bytes and a one."""
    block.put(0, words_of(floats([0.5, 1 / 1.28])))
    block.run("sampler_z", 0, [0, 1, 0, 2])
    for last_byte, outcome in (1, "dry"), (2, "dry"), (0, "done"):
        for depth in range(7):
            block.write("trial", z0=31, depth=depth, uniform=0)
            assert "tie" in block.settle()
            block.write("control", discard_trials=1)
        block.write("trial", z0=31, depth=7, uniform=last_byte)
        assert outcome in block.settle()
    assert block.get(2, 1) == words_of(floats([-31.0]))


@pytest.mark.parametrize("scheme", RANDOMISED)
def test_the_trees_centres_and_deviations(block, rng, scheme):
    """A wrong last bit here would almost never show in a signature, so each sample's inputs are
    read from the RAM while the block runs dry, and it is given the reference's result."""
    native, small, point = Native(), basis(scheme, rng.randbytes(64)), random_point(scheme, rng)
    n, trace = len(point), record_samples(scheme, rng.randbytes(SEED_BYTES), small, point)

    inputs = native.place(small), native.place(struct.pack(f"<{n}h", *point))
    native.call("driven_start", SCHEMES[scheme], *inputs)
    for index, (centre, inverse_deviation, result) in enumerate(trace):
        assert "dry" in block.settle()
        centre_at = (10, 11, 8, 9)[index % 4]  # t1 and then t0 of the node of degree 2
        assert [block.peek(centre_at), block.peek(0)] == words_of(
            floats([centre, inverse_deviation])
        )

        z = result - math.floor(centre)
        for depth in range(8):
            block.write("trial", z0=z - 1 if z > 0 else -z, sign=z > 0, depth=depth, uniform=0)
            if "tie" not in block.settle():
                break
            block.write("control", discard_trials=1)
    assert block.settle() == {"done"}


def test_samples_beyond_16_bits_are_reduced(block):
    """They arise from a valid key whose F is far from reduced."""
    samples = next(area.base for area in MAP.areas if area.name == "samples")
    block.put(0, words_of(floats([100000.25, 0.6])))
    block.run("sampler_z", 0, [0, 1, 5, 2])
    block.write("trial", z0=1, sign=1, uniform=0)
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


@pytest.mark.parametrize("bits", [72, 79])
def test_the_drivers_base_sampler_at_every_table_entry(system, rng, bits):
    limbs = struct.iter_unpack("<3I", system.read(system.symbol(f"tercel_rcdt_{bits}"), 18 * 12))
    table = [low + (middle << 31) + (high << 62) for low, middle, high in limbs]
    draws = [entry + step for entry in table for step in (-1, 0, 1)]
    draws += [entry ^ 1 << bit for entry in table for bit in (30, 31, 32, 61, 62, 63, 64, bits - 1)]
    draws += [(1 << length) - step for length in range(1, bits) for step in (0, 1)] + [0]
    ring = next(area.base for area in MAP.areas if area.name == "trials")
    trial_register = 0x40000000 + REGISTERS["trial"].offset

    for draw in draws:
        sign, uniform = rng.randrange(2), rng.randrange(256)
        fields = draw << 1 | sign if bits == 79 else draw | (rng.randrange(128) << 1 | sign) << 72
        trials = system.place((fields | uniform << 80).to_bytes(11, "little") * 2)
        system.call(f"tercel_hw_send_pairs_{bits}", trials, trials + 22, trial_register)
        system.block.write("control", discard_trials=1)

        z0 = sum(entry > draw for entry in table)
        expected = (z0 + 1 if sign else -z0) & 0xFFFF | z0 * z0 << 16 | uniform << 32
        assert [system.block.peek(ring + i) for i in (0, 1)] == [expected] * 2, draw
