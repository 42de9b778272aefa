"""Falcon signatures with any chosen (s1, s2), under the public key (c - s1)/s2."""

import hashlib
import random
from math import isqrt

Q = 12289
MESSAGE, NONCE = b"message", bytes(range(40))
NORM_BOUNDS = {512: 34034726, 1024: 70265242}
PADDED_LENGTHS = {512: 666, 1024: 1280}


def transform(values, root):
    """The polynomial's values at the powers of the root."""
    if len(values) == 1:
        return values
    even, odd = (transform(values[start::2], root * root % Q) for start in (0, 1))
    odd = [value * pow(root, i, Q) for i, value in enumerate(odd)]
    return [(a + sign * b) % Q for sign in (1, -1) for a, b in zip(even, odd)]


def quotient(top, bottom):
    """Modulo x^n + 1. It raises ValueError if there is none."""
    psi = pow(7, 1024 // len(top), Q)
    top, bottom = (
        transform([value * pow(psi, i, Q) for i, value in enumerate(poly)], psi * psi)
        for poly in (top, bottom)
    )
    values = transform([a * pow(b, -1, Q) for a, b in zip(top, bottom)], pow(psi, -2, Q))
    return [value * pow(len(top), -1, Q) * pow(psi, -i, Q) % Q for i, value in enumerate(values)]


def packed(bits):
    return int(bits + "0" * (-len(bits) % 8), 2).to_bytes((len(bits) + 7) // 8, "big")


def craft(n, sizes, norm=None):
    """The key and signature whose s2 starts with these sizes. s1 brings the norm up to `norm`."""
    stream = hashlib.shake_256(NONCE + MESSAGE).digest(4 * n)
    words = (int.from_bytes(stream[at : at + 2], "big") for at in range(0, len(stream), 2))
    point = [word % Q for word in words if word < 5 * Q][:n]
    rest = norm - sum(size * size for size in sizes) if norm else 0
    for i in range(n):
        point[i] -= (s1 := min(isqrt(rest), 6000))
        rest -= s1 * s1
    signs = random.Random(n)
    while True:
        s2 = [signs.choice([size, -size]) for size in sizes] + [0] * (n - len(sizes))
        try:
            h = quotient(point, s2)
            break
        except ValueError:
            continue
    logn = n.bit_length() - 1
    bits = "".join(f"{value < 0:d}{abs(value) & 127:07b}{'0' * (abs(value) >> 7)}1" for value in s2)
    key = bytes([logn]) + packed("".join(f"{value:014b}" for value in h))
    return key, bytes([0x30 + logn]) + NONCE + packed(bits)


def edges(n):
    """Pairs of a key and a signature, on each side of every limit."""
    bound, room = NORM_BOUNDS[n], 8 * (PADDED_LENGTHS[n] - 41) - 9 * n
    longest = (bound - n * 256**2) // (384**2 - 256**2)
    yield from (craft(n, [1], norm) for norm in (bound, bound + 1, 1 << 32))
    yield from (craft(n, [size]) for size in (2047, 2048))
    yield from (craft(n, [128] * count) for count in (room - 8, room, room + 1))
    # The longest valid signature, one past it, and one past the limit of the compressed form.
    for count in (longest, longest + 1, n // 2):
        yield craft(n, [384] * count + [256] * (n - count))
