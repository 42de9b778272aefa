"""Signatures on each side of every limit of verification. They need no private key: for any s1 and
an invertible s2, the public key is (c - s1) / s2."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import model
from cosim import Q, logn_of
from harness.api import CT, PADDED

MESSAGE = b"M" * 64  # for FN-DSA this is mu, so that c does not depend on the key
NONCE = b"N" * 40
HEAD_BYTES = 41

Shape = Callable[[list[int], list[int]], None]


@dataclass(frozen=True)
class Edge:
    name: str
    valid: bool
    public_key: bytes
    signature: bytes


class Crafter:
    def __init__(self, scheme: str, form: int) -> None:
        self.form, self.logn, self.fn_dsa = form, logn_of(scheme), scheme.startswith("fn-dsa")
        self.n = 1 << self.logn
        self.padded_len = 666 if self.n == 512 else 1280
        self.point = model.hash_to_point(NONCE + MESSAGE, self.n, self.fn_dsa)
        self.rng = random.Random(scheme)

    def craft(self, shape: Shape) -> tuple[list[int], str]:
        """The key's fields and the signature's bits. `shape` adjusts a zero s1 and a small s2."""
        while True:
            s1, s2 = [0] * self.n, [self.rng.randint(-20, 20) for _ in range(self.n)]
            shape(s1, s2)
            if all(divisors := model.ntt(s2)):
                break
        products = model.ntt([c - s for c, s in zip(self.point, s1, strict=True)])
        h = [p * pow(d, -1, Q) % Q for p, d in zip(products, divisors, strict=True)]
        return h if self.fn_dsa else model.inverse_ntt(h), "".join(map(self._coefficient, s2))

    def _field(self, value: int, width: int) -> str:
        return f"{value % (1 << width):0{width}b}"[:: -1 if self.fn_dsa else 1]

    def _coefficient(self, value: int) -> str:
        if self.form == CT:
            return self._field(value, 12)
        return f"{int(value < 0)}{self._field(abs(value), 7)}{'0' * (abs(value) >> 7)}1"

    def _bytes(self, bits: str) -> bytes:
        groups = (bits[i : i + 8].ljust(8, "0") for i in range(0, len(bits), 8))
        return bytes(int(group[:: -1 if self.fn_dsa else 1], 2) for group in groups)

    def edge(self, name: str, valid: bool, fields: list[int], bits: str) -> Edge:
        key = bytes([self.logn]) + self._bytes("".join(self._field(value, 14) for value in fields))
        header = (0x50 if self.form == CT else 0x30) + self.logn
        signature = bytes([header]) + NONCE + self._bytes(bits)
        if self.form == PADDED:
            signature = signature.ljust(self.padded_len, b"\0")[: self.padded_len]
        return Edge(name, valid, key, signature)


def with_norm(norm: int, largest: int) -> Shape:
    def shape(s1: list[int], s2: list[int]) -> None:
        rest = norm - sum(value * value for value in s2)
        for index in range(len(s1)):
            s1[index] = min(math.isqrt(rest), largest) * (-1) ** index
            rest -= s1[index] ** 2

    return shape


def with_values(part: int, place: int, values: list[int]) -> Shape:
    def shape(*vector: list[int]) -> None:
        vector[part][place : place + len(values)] = values

    return shape


def of_the_equation(crafter: Crafter) -> Iterator[Edge]:
    bound = 34034726 if crafter.n == 512 else 70265242
    for norm in bound, bound + 1, 2**31, 2**32, 2**33:
        shape = with_norm(norm, 840 if norm < 2**31 else Q // 2)
        yield crafter.edge(f"squared norm {norm}", norm <= bound, *crafter.craft(shape))

    limits = (840, 840) if crafter.fn_dsa else (Q, 2047)
    for place, sign in (0, 1), (crafter.n // 2 - 1, -1), (crafter.n - 1, 1), (1, -1):
        for part, size in (0, 840), (0, 841), (1, limits[1]), (1, limits[1] + 1):
            crafted = crafter.craft(with_values(part, place, [sign * size]))
            name = f"s{part + 1}[{place}] = {sign * size}"
            yield crafter.edge(name, size <= limits[part], *crafted)


def of_the_compression(crafter: Crafter) -> Iterator[Edge]:
    room = 8 * (crafter.padded_len - HEAD_BYTES)
    for length in (room - 1, room, room + 1) if crafter.form == PADDED else ():
        crafted = crafter.craft(with_values(1, 0, [128] * (length - 9 * crafter.n)))
        yield crafter.edge(f"{length} bits", length <= room, *crafted)

    for place in 0, 77, crafter.n - 1:
        fields, bits = crafter.craft(with_values(1, place, [0]))
        yield crafter.edge("plus zero", True, fields, bits)
        yield crafter.edge(
            "minus zero", False, fields, f"{bits[: 9 * place]}1{bits[9 * place + 1 :]}"
        )

    fields, bits = crafter.craft(with_values(1, 0, [128]))
    for place in range(len(bits), room if crafter.form == PADDED else len(bits) + 7):
        yield crafter.edge(f"stray bit {place}", False, fields, bits.ljust(place, "0") + "1")


def of_the_frames(crafter: Crafter) -> Iterator[Edge]:
    fields, bits = crafter.craft(with_values(0, 0, []))
    good = crafter.edge("unchanged", True, fields, bits)
    yield good

    def variants(data: bytes) -> list[bytes]:
        flipped = [bytes([data[0] ^ 1 << bit]) + data[1:] for bit in range(8)]
        return [*flipped, b"", data[:-1], data + b"\0"]

    for wrong in variants(good.signature):
        yield Edge("the signature's header or length", False, good.public_key, wrong)
    for wrong in variants(good.public_key):
        yield Edge("the key's header or length", False, wrong, good.signature)
    fields[fields.index(min(fields))] += Q
    yield crafter.edge("a key field that is not reduced", False, fields, bits)


def edges(scheme: str, form: int) -> list[Edge]:
    crafter = Crafter(scheme, form)
    compression = [] if form == CT else of_the_compression(crafter)
    return [*of_the_equation(crafter), *compression, *of_the_frames(crafter)]
