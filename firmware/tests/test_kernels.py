"""The m4 kernels equal the portable ones, and their traces do not depend on the operands."""

import math
import os
import struct

import pytest

Q = 12289
SCALE = 50 if os.environ.get("LONG") else 1
BATCH = 4096
FRACTION = (1 << 52) - 1
SIGN = 1 << 63


def pack(code, values):
    return struct.pack(f"<{len(values)}{code}", *values)


def run(machine, kernel, data, *arguments):
    address = machine.place(data)
    result = machine.call(f"harness_{kernel}", address, *arguments)
    return result & 0xFFFFFFFF, machine.read(address, len(data))


def compare(chip, host, kernel, inputs, *arguments, view=lambda result, data: data, secret=True):
    """Checks the chip against the host on each input, and that one trace serves for all."""
    traces = set()
    chip.set_tracing(secret)
    for data in inputs:
        chip.free_all()
        got = run(chip, kernel, data, *arguments)
        traces.add((chip.counters().trace, chip.counters().cycles))
        assert view(*got) == view(*run(host, kernel, data, *arguments))
    assert len(traces) == 1 or not secret


def floats(_, data):
    """As bit patterns, with one zero."""
    return [0 if bits == SIGN else bits for (bits,) in struct.iter_unpack("<Q", data)]


def bits_of(value):
    return struct.unpack("<Q", struct.pack("<d", value))[0]


def fraction(rng):
    """Random bits, or the long runs and lone bits that carries and ties need."""
    low, high = sorted((rng.randrange(53), rng.randrange(53)))
    run_of_ones, noise = (1 << high) - (1 << low), rng.getrandbits(52)
    value = rng.choice((noise, noise, 0, run_of_ones, noise & run_of_ones, 1 << low | 1 << high))
    return (value if rng.randrange(2) else ~value) & FRACTION


def number(rng, exponent):
    sign = rng.getrandbits(1) << 63
    return sign if rng.randrange(40) == 0 else sign | (1023 + exponent) << 52 | fraction(rng)


def summands(rng):
    exponent = rng.choice((0, rng.randrange(-800, 800)))
    x = number(rng, exponent)
    if rng.randrange(8) == 0 and x & ~SIGN:
        return x, (x ^ SIGN) + rng.randrange(-3, 4) * (1 << rng.randrange(52))
    gap = rng.choice((0, 1, rng.randrange(70), rng.randrange(70), rng.randrange(150)))
    return x, number(rng, exponent + rng.choice((gap, -gap)))


def factors(rng):
    return number(rng, rng.randrange(-500, 500)), number(rng, rng.randrange(-500, 500))


def quotient(rng):
    """Some lie a hair from a tie: the dividend is a rounded midpoint times the divisor."""
    x, y = factors(rng)
    y = y if y & ~SIGN else bits_of(1.0)
    if rng.randrange(2):
        x = bits_of(float((1 << 53 | fraction(rng) << 1 | 1) * (1 << 52 | y & FRACTION)))
    return x, y


def radicand(rng):
    if rng.randrange(2):
        return number(rng, rng.randrange(-1022, 1024)) & ~SIGN, 0
    root = 1 << 53 | fraction(rng) << 1 | rng.getrandbits(1)
    return bits_of(float(root * root)) + rng.randrange(-1, 2), 0


def integer(rng):
    size = rng.getrandbits(31) >> rng.randrange(32)
    return rng.choice((size, -size, ~size, -(2**31), 2**31 - 1)) & 0xFFFFFFFF, 0


def below(bits):
    return lambda rng: (number(rng, rng.choice((rng.randrange(-3, bits), -rng.randrange(900)))), 0)


OPERANDS = {
    "add": summands,
    "sub": summands,
    "add_sub": summands,
    "less": summands,
    "mul": factors,
    "half": factors,
    "div": quotient,
    "sqrt": radicand,
    "from_int": integer,
    "trunc": below(63),
    "floor": below(31),
}


@pytest.mark.parametrize("operation", OPERANDS)
def test_floats(chip, host, rng, operation):
    def batch():
        return pack("Q", [word for _ in range(BATCH) for word in OPERANDS[operation](rng)])

    compare(chip, host, operation, (batch() for _ in range(6 * SCALE)), BATCH, view=floats)


@pytest.mark.parametrize("kernel", ["fft", "inverse_fft"])
@pytest.mark.parametrize("logn", [1, 2, 3, 6, 9])
def test_fft(chip, host, rng, kernel, logn):
    inputs = [[rng.gauss(0, scale) for _ in range(1 << logn)] for scale in (0, 4, 1e9)]
    compare(chip, host, kernel, [pack("d", values) for values in inputs], logn, view=floats)


def test_keccak(chip, host, rng):
    states = [bytes(200), b"\xff" * 200, *(rng.randbytes(200) for _ in range(20 * SCALE))]
    compare(chip, host, "keccak", states)


def polynomials(rng, n, bound):
    """The extremes, in the patterns that add up in butterflies, and then random values."""
    yield from (pack("h", [value] * n) for value in (0, bound, -bound))
    for bit in range(int(math.log2(n))):
        yield pack("h", [-bound if i >> bit & 1 else bound for i in range(n)])
    for _ in range(5 * SCALE):
        yield pack("h", [rng.choice((bound, -bound)) for _ in range(n)])
        yield pack("h", [rng.randint(-bound, bound) for _ in range(n)])


@pytest.mark.parametrize("logn", [8, 9, 10])
def test_ntt(chip, host, rng, logn):
    compare(chip, host, "ntt", polynomials(rng, 1 << logn, 32767), logn)
    inputs = polynomials(rng, 1 << logn, 13 * Q // 10)
    compare(chip, host, "inverse_ntt", inputs, logn, view=lambda beyond, data: (beyond, data))


def test_ring(chip, host, rng):
    def view(singular, data):
        return data[:1024] if singular else data

    compare(chip, host, "ring", polynomials(rng, 1024, Q // 2), 512, view=view)


def test_chacha(chip, host, rng):
    counters = [0, 2**32 - 3, 2**64 - 5, *(rng.getrandbits(64) for _ in range(10 * SCALE))]
    inputs = [rng.randbytes(512 + 48) + counter.to_bytes(8, "little") for counter in counters]
    compare(chip, host, "chacha", inputs)


@pytest.mark.parametrize("bits", [72, 79])
def test_base_sampler(chip, host, rng, bits):
    limbs = struct.iter_unpack("<3I", host.read(host.symbol(f"tercel_rcdt_{bits}"), 18 * 12))
    table = [low | middle << 31 | high << 62 for low, middle, high in limbs]
    edges = [entry + step for entry in table for step in (-1, 0, 1)] + [0, 2**bits - 1]

    def trial(draw):
        noise = rng.getrandbits(96)
        shift = int(bits == 79)
        return (noise & ~((2**bits - 1) << shift) | draw << shift).to_bytes(12, "little")

    def batch():
        draws = edges + [entry ^ 1 << bit for entry in table for bit in range(bits)]
        draws += [rng.getrandbits(bits) >> rng.randrange(bits) for _ in range(BATCH - len(draws))]
        return b"".join(trial(draw) for draw in rng.sample(draws, BATCH))

    compare(chip, host, "base_sample", (batch() for _ in range(2 * SCALE)), BATCH, bits == 79)


def test_exponential(chip, host, rng):
    def batch():
        edges = (0, 1, 2**32 - 1, 2**32, 2**63, 2**64 - 1)
        return pack(
            "Q", [rng.choice((rng.choice(edges), rng.getrandbits(64))) for _ in range(BATCH)]
        )

    compare(chip, host, "approx_exp", (batch() for _ in range(2 * SCALE)), BATCH // 2)


@pytest.mark.parametrize("order", [0, 1])
def test_unpack_residues(chip, host, rng, order):
    inputs = []
    for place in range(16):
        for value in (0, Q - 1, Q, 2**14 - 1):
            fields = [value if i == place else rng.randrange(Q) for i in range(16)]
            packed = sum(field << 14 * i for i, field in enumerate(fields))
            inputs.append(packed.to_bytes(28, ("big", "little")[order]) + bytes(4))
    compare(chip, host, "unpack_residues", inputs, order, view=lambda *both: both, secret=False)


def test_count_above(chip, host, rng):
    thresholds = [0, 1, 2**32, 2**63 - 1, *(rng.getrandbits(rng.randrange(64)) for _ in range(33))]
    near = [min(max(edge + step, 0), 2**63 - 1) for edge in thresholds for step in (-1, 0, 1)]
    inputs = [pack("Q", rng.choices(near, k=32) + thresholds) for _ in range(30 * SCALE)]
    compare(chip, host, "count_above", inputs, len(thresholds))


@pytest.mark.parametrize("stride", [1, 2])
@pytest.mark.parametrize("n", [4, 8, 64])
def test_multiply_add(chip, host, rng, n, stride):
    def limbs(signed, count):
        largest = 2**25 - 1
        sizes = [rng.choice((largest, 0, rng.randrange(largest))) for _ in range(count)]
        return [size * rng.choice((1, -1)) for size in sizes] if signed else sizes

    inputs = [pack("i", limbs(False, 6 * n) + limbs(True, 5 * n + 8)) for _ in range(5 * SCALE)]
    compare(chip, host, "multiply_add", inputs, n, stride)


@pytest.mark.parametrize(("twiddle", "subtract"), [(0, 0), (1, 1), (170, 1), (255, 0)])
def test_steps_on_fixed_point_slots(chip, host, rng, twiddle, subtract):
    def cell(whole):
        limbs = (rng.choice((0, 2**31, 2**32 - 1, rng.getrandbits(32))) for _ in range(2))
        return struct.pack("<IIi", *limbs, whole)

    def operands():
        wholes = [rng.choice((0, -1, rng.randrange(-(2**27), 2**27))) for _ in range(4)]
        return b"".join(map(cell, [*wholes, rng.choice((0, -1))]))

    compare(chip, host, "fixed_steps", [operands() for _ in range(300 * SCALE)], twiddle, subtract)


@pytest.mark.parametrize("n", [512, 1024])
@pytest.mark.parametrize("kernel", ["prime_ntt", "inverse_prime_ntt"])
def test_the_ntt_mod_the_large_prime(chip, host, rng, kernel, n):
    prime = 2013265921
    inputs = [[0] * n, [prime - 1] * n, rng.choices((0, 1, prime - 1), k=n)]
    inputs += [[rng.randrange(prime) for _ in range(n)] for _ in range(3 * SCALE)]
    compare(chip, host, kernel, [pack("I", values) for values in inputs], n)


@pytest.mark.parametrize("order", [0, 1])
def test_keep_uniform(chip, host, rng, order):
    edges = [value.to_bytes(2, ("big", "little")[order]) for value in (0, 5 * Q - 1, 5 * Q, 65535)]
    blocks = [b"".join(rng.choices([*edges, rng.randbytes(2)], k=68)) for _ in range(50)]
    compare(chip, host, "keep_uniform", blocks, order, view=lambda *both: both, secret=False)


def compressed(values, order):
    bits = ""
    for value in values:
        high, low = divmod(abs(value), 128)
        bits += f"{value < 0:d}" + f"{low:07b}"[:: (1, -1)[order]] + "0" * high + "1"
    octets = (bits[i : i + 8].ljust(8, "0") for i in range(0, len(bits), 8))
    return bytearray(int(octet[:: (1, -1)[order]], 2) for octet in octets)


@pytest.mark.parametrize(("order", "limit"), [(0, 2047), (1, 840)])
def test_decompress(chip, host, rng, order, limit):
    accepted = 0
    for _ in range(1500 * SCALE):
        sizes = (0, 0, 1, 127, 128, limit, rng.randrange(limit), limit + (rng.randrange(30) == 0))
        data = compressed([rng.choice(sizes) * rng.choice((1, -1)) for _ in range(32)], order)
        if rng.randrange(2):
            data[rng.choice((-1, rng.randrange(len(data))))] ^= 1 << rng.randrange(8)
        length = len(data) + rng.choice((0, 0, 0, -1, -5, 1, 6))
        chip.free_all()
        arguments = ("decompress", bytes(data) + rng.randbytes(64), length, 32, limit, order)
        got = run(chip, *arguments)
        assert got == run(host, *arguments)
        accepted += got[0] > 0
    assert 300 * SCALE < accepted < 1200 * SCALE


def test_a_trace_shows_a_dependence_on_data(chip):
    """The parser branches on its input, and the same comparison must notice that."""
    chip.set_tracing(True)
    traces = set()
    for block in (b"\xff\xff" + bytes(134), bytes(134) + b"\xff\xff"):
        chip.free_all()
        run(chip, "keep_uniform", block, 0)
        traces.add(chip.counters().trace)
    assert len(traces) == 2
