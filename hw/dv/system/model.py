"""The specification's hashing, sampler and arithmetic mod q, plainly, to compare the block with."""

import hashlib
import math
import struct
from collections.abc import Iterator, Sequence

from cosim import ACCEPT, REJECT, Q
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms

RATE = 136
SIGMA_MIN = {9: 1.2778336969128337, 10: 1.298280334344292}
SIGMA_MAX = 1.8205

# fmt: off
RCDT = {
    72: [
        0xA3F7F42ED3AC391802, 0x54D32B181F3F7DDB82, 0x227DCDD0934829C1FF, 0xAD1754377C7994AE4,
        0x295846CAEF33F1F6F, 0x774AC754ED74BD5F, 0x1024DD542B776AE4, 0x1A1FFDC65AD63DA,
        0x1F80D88A7B6428, 0x1C3FDB2040C69, 0x12CF24D031FB, 0x949F8B091F, 0x3665DA998, 0xEBF6EBB,
        0x2F5D7E, 0x7098, 0xC6, 0x1,
    ],
    79: [
        0x51FBFA1769D61C8C051A, 0x2A69958C0F9FBEEDC4F7, 0x113EE6E849A414E10303,
        0x568BAA1BBE3CCA57519, 0x14AC23657799F8FBA96, 0x3BA563AA76BA5EB23A, 0x8126EAA15BBB574B0,
        0xD0FFEE32D6B1EF7C, 0xFC06C453DB21633, 0xE1FED90206364E, 0x967926818FF3C, 0x4A4FC58490CE,
        0x1B32ED4CCD9, 0x75FB75E32, 0x17AEBF7D, 0x384C6B, 0x630A, 0x81,
    ],
}
EXP_COEFFICIENTS = [
    0x00000004741183A3, 0x00000036548CFC06, 0x0000024FDCBF140A, 0x0000171D939DE045,
    0x0000D00CF58F6F84, 0x000680681CF796E3, 0x002D82D8305B0FEA, 0x011111110E066FD0,
    0x0555555555070F00, 0x155555555581FF00, 0x400000000002B400, 0x7FFFFFFFFFFF4800,
    0x8000000000000000,
]
# fmt: on
K0 = float.fromhex("0x1.34f8bc183bbc2p-3")  # 1 / (2 sigma_max^2)
LN2 = float.fromhex("0x1.62e42fefa39efp-1")
INVERSE_LN2 = float.fromhex("0x1.71547652b82fep+0")


def centred(value: int) -> int:
    return (value + Q // 2) % Q - Q // 2


def ntt(a: Sequence[int], psi: int | None = None) -> list[int]:
    """a at psi^(2 rev(j) + 1), which come in pairs r and -r."""
    n = len(a)
    if n == 1:
        return [a[0] % Q]
    psi = psi or pow(7, 1024 // n, Q)
    even, odd = ntt(a[::2], psi * psi % Q), ntt(a[1::2], psi * psi % Q)
    return [
        (x + s * r * y) % Q
        for x, y, r in zip(even, odd, _roots(n, psi), strict=True)
        for s in (1, -1)
    ]


def inverse_ntt(values: Sequence[int], psi: int | None = None) -> list[int]:
    n = len(values)
    if n == 1:
        return [values[0] % Q]
    psi = psi or pow(7, 1024 // n, Q)
    pairs = list(zip(values[::2], values[1::2], _roots(n, psi), strict=True))
    even = inverse_ntt([(x + y) * (Q + 1) // 2 for x, y, _ in pairs], psi * psi % Q)
    odd = inverse_ntt([(x - y) * pow(2 * r, -1, Q) for x, y, r in pairs], psi * psi % Q)
    return [value for pair in zip(even, odd, strict=True) for value in pair]


def _roots(n: int, psi: int) -> list[int]:
    bits = n.bit_length() - 1
    return [pow(psi, 2 * int(f"{j:0{bits}b}"[::-1], 2) + 1, Q) for j in range(0, n, 2)]


def padded(message: bytes) -> bytes:
    """SHAKE256's state once it has absorbed less than a block, and been padded."""
    block = bytearray((message + b"\x1f").ljust(RATE, b"\0"))
    block[-1] ^= 0x80
    return bytes(block)


def hash_to_point(message: bytes, n: int, little_endian: bool) -> list[int]:
    values = struct.iter_unpack("<H" if little_endian else ">H", shake(message, 4 * n + 1024))
    return [value % Q for (value,) in values if value < 5 * Q][:n]


def shake(message: bytes, length: int) -> bytes:
    return hashlib.shake_256(message).digest(length)


class Stream:
    """The sampler's bytes for a 56-byte seed: Falcon's generator, or SHAKE256."""

    def __init__(self, seed: bytes, fn_dsa: bool, skip: int = 0) -> None:
        self.fn_dsa = fn_dsa
        self._seed, self._position = seed, skip
        self._bytes = shake(seed, 1 << 18) if fn_dsa else b""

    def _chacha_block(self, index: int) -> Iterator[bytes]:
        counter = (int.from_bytes(self._seed[48:], "little") + index) % 2**64
        tail = (int.from_bytes(self._seed[40:48], "little") ^ counter).to_bytes(8, "little")
        cipher = algorithms.ChaCha20(self._seed[:32], self._seed[32:40] + tail)
        block = Cipher(cipher, None).encryptor().update(bytes(64))
        return (block[i : i + 4] for i in range(0, 64, 4))

    def read(self, length: int) -> int:
        if not self.fn_dsa and self._position + length > len(self._bytes):
            self._position = len(self._bytes)
            blocks = (self._chacha_block(self._position // 64 + i) for i in range(8))
            self._bytes += b"".join(word for words in zip(*blocks, strict=True) for word in words)
        self._position += length
        return int.from_bytes(self._bytes[self._position - length : self._position], "little")


def base_sample(bits: int, wide: bool) -> tuple[int, int]:
    """z0 and z, from a trial's first ten bytes."""
    draw, sign = (bits >> 1, bits & 1) if wide else (bits % 2**72, bits >> 72 & 1)
    z0 = sum(entry > draw for entry in RCDT[79 if wide else 72])
    return z0, z0 + 1 if sign else -z0


def trial(z: int, uniform: int = 0) -> bytes:
    """Falcon's bytes for that candidate, and then the eight that BerExp may read."""
    z0 = z - 1 if z > 0 else -z
    return [*RCDT[72], 0][z0].to_bytes(9, "little") + bytes([z > 0]) + uniform.to_bytes(8, "big")


def acceptance(z0: int, distance: float, inverse_deviation: float, logn: int) -> int:
    """BerExp's probability, times 2^64."""
    scale = int(inverse_deviation * SIGMA_MIN[logn] * 2**63) << 1
    x = distance * distance * (inverse_deviation * inverse_deviation / 2) - z0 * z0 * K0
    k = int(x * INVERSE_LN2)
    y = (int((x - k * LN2) * 2**63) << 1) % 2**64
    series = 0
    for coefficient in EXP_COEFFICIENTS:
        series = (coefficient - (y * series >> 64)) % 2**64
    return (2 * (scale * series >> 64) - 1) % 2**64 >> min(k, 63)


def sampler_z(
    stream: Stream, centre: float, inverse_deviation: float, logn: int, outcomes: list[int]
) -> int:
    """Appends each trial's outcome to `outcomes`."""
    whole = math.floor(centre)
    while True:
        z0, z = base_sample(stream.read(10), stream.fn_dsa)
        probability = acceptance(z0, z - (centre - whole), inverse_deviation, logn)
        bounds, ties = probability.to_bytes(8, "big"), 0
        while (byte := stream.read(1)) == bounds[ties] and ties < 7:
            ties += 1
        outcomes.append((ACCEPT if byte < bounds[ties] else REJECT) + ties)
        if byte < bounds[ties]:
            return whole + z


def compress(values: Sequence[int], lsb_first: bool) -> str:
    """The bits, in the order in which they are read."""
    step = -1 if lsb_first else 1
    return "".join(
        f"{int(value < 0)}{f'{abs(value) % 128:07b}'[::step]}{'0' * (abs(value) // 128)}1"
        for value in values
    )


def bytes_of(bits: str, lsb_first: bool) -> bytes:
    step = -1 if lsb_first else 1
    return bytes(int(bits[i : i + 8].ljust(8, "0")[::step], 2) for i in range(0, len(bits), 8))
