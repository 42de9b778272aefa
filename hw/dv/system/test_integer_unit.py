"""Keccak, HashToPoint, Decompress and the functions mod q, against model.py."""

import model
import pytest
from cosim import FUNCTIONS, MAP, VERIFIERS, Block, Q, words_of

EDGES = [0, 1, -1, Q // 2, -(Q // 2), Q // 2 + 1, Q - 1, 1 - Q]
RING = {
    "ntt": lambda a, _: model.ntt(a),
    "inverse_ntt": lambda a, _: [len(a) * value for value in model.inverse_ntt(a)],
    "ring_mul": lambda a, b: [x * y for x, y in zip(a, b, strict=True)],
    "ring_scale": lambda a, b: [x * b[0] for x in a],
    "ring_sub": lambda a, b: [x - y for x, y in zip(a, b, strict=True)],
}


@pytest.fixture(params=VERIFIERS)
def block(request):
    return Block(request.param)


def polynomial(n, rng):
    return [
        rng.choice(EDGES) if rng.random() < 0.3 else rng.randint(1 - Q, Q - 1) for _ in range(n)
    ]


@pytest.mark.parametrize("function", RING)
def test_ring_function(block, rng, function):
    """Into another array and in place, in the same time, and with nothing else written."""
    reach = min(MAP.ram_words[block.configuration], 8192)
    for logn in range(FUNCTIONS[function].least_logn, 11):
        n, cycles = 1 << logn, set()
        at_a, at_b, elsewhere = rng.sample(range(0, reach, n // 4), 3)
        for at_d in elsewhere, at_a:
            a, b = polynomial(n, rng), polynomial(n, rng)
            block.put_int16(at_a, a)
            block.put_int16(at_b, b)
            block.settle()
            others = [word for word in range(reach) if not 0 <= word - at_d < n // 4]
            before = [block.peek(word) for word in others]
            cycles.add(block.run(function, logn, [at_a, at_b, 0, at_d]))
            assert block.get_int16(at_d, n) == list(map(model.centred, RING[function](a, b))), logn
            assert before == [block.peek(word) for word in others]
        assert len(cycles) == 1
    assert not block.errors()


def test_the_largest_products_are_reduced(block):
    """Barrett's error grows with the product."""
    for start in range(Q - 1024, 0, -1024):
        a = list(range(start, start + 1024))
        block.put_int16(0, a)
        for factor in Q - 1, Q - 2, start + 1023, 8191:
            block.put_int16(256, [factor, 0, 0, 0])
            block.run("ring_scale", 10, [0, 256, 0, 512])
            assert block.get_int16(512, 1024) == [model.centred(x * factor) for x in a]


def test_measure(block, rng):
    cases = [polynomial(1 << logn, rng) for logn in range(2, 11)]
    cases += [[rng.randint(-400, 400) for _ in range(1024)], [0] * 1024]
    cases += [[0] * i + [-2047] + [0] * (7 - i) for i in range(8)]
    cases += [[8192] * count + [0] * (1024 - count) for count in (31, 32, 64, 128, 1024)]
    cycles = {}
    for a in cases:
        block.put_int16(0, a)
        spent = block.run("ring_measure", len(a).bit_length() - 1, [0, 0, 0, 777])
        assert cycles.setdefault(len(a), spent) == spent
        largest, norm = divmod(block.get(777, 1)[0], 2**32)
        assert min(norm, 2**31) == min(sum(x * x for x in a), 2**31)
        assert largest == max(map(abs, a))


def test_shake256(block, rng):
    message = rng.randbytes(100)
    block.put_sponge(model.padded(message))
    output = b""
    for _ in range(4):
        block.run("permute", 0, [0] * 4)
        output += block.get_sponge()[: model.RATE]
    assert output == model.shake(message, len(output))


@pytest.mark.parametrize("little_endian", [False, True])
def test_hash_to_point_takes_the_same_time_for_every_message(block, rng, little_endian):
    for logn in 2, 5, 9, 10:
        n, cycles = 1 << logn, set()
        for _ in range(8):
            message = rng.randbytes(104)
            block.put_sponge(model.padded(message))
            cycles.add(block.run("hash_to_point", logn, [0, 0, 0, 512], fn_dsa=little_endian))
            assert block.get_int16(512, n) == model.hash_to_point(message, n, little_endian)
            assert block.get(512 + n // 4, 1) == [0]
        assert len(cycles) == 1


@pytest.mark.parametrize("value", [k * Q - less for k in range(1, 6) for less in (0, 1)])
def test_hash_to_point_at_each_multiple_of_q(block, value):
    target = value.to_bytes(2, "big")
    messages = (index.to_bytes(4, "big") for index in range(10**6))
    message = next(m for m in messages if model.shake(m, 120).find(target) in range(0, 120, 2))
    block.put_sponge(model.padded(message))
    block.run("hash_to_point", 6, [0] * 4)
    assert block.get_int16(0, 64) == model.hash_to_point(message, 64, False)


def decompress(block, bits, logn, lsb_first):
    """The bits read, and the largest magnitude."""
    block.put(512, words_of(model.bytes_of(bits, lsb_first).ljust(3080, b"\0")))
    block.run("decompress", logn, [512, 1, 0, 256], fn_dsa=lsb_first)
    assert not block.errors()
    return divmod(block.get(1, 1)[0], 2**32)[::-1]


@pytest.mark.parametrize("lsb_first", [False, True])
def test_decompress(block, rng, lsb_first):
    edges = [0, 1, -1, 127, -127, 128, -128, 1920, 2047, -2047]
    for logn in [2] * 40 + list(range(3, 11)):
        values = [
            rng.choice(edges) if rng.random() < 0.2 else round(rng.gauss(0, 165))
            for _ in range(1 << logn)
        ]
        bits = model.compress(values, lsb_first)
        assert decompress(block, bits, logn, lsb_first) == (len(bits), max(map(abs, values)))
        assert block.get_int16(256, len(values)) == values


@pytest.mark.parametrize("lsb_first", [False, True])
@pytest.mark.parametrize("wrong", ["100000001", "0" * 24 + "1"], ids=["minus zero", "2048"])
def test_decompress_refuses(block, wrong, lsb_first):
    for place in range(16):
        parts = model.compress([200] * place, lsb_first), wrong, model.compress([5] * 16, lsb_first)
        assert decompress(block, "".join(parts), 4, lsb_first)[0] == 0, place
