"""engine/rounding/noise_impl.h and its table, as the proof reads them."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from proofs.symbolic.c_source import bits_from_double, double_from_bits, unit
from proofs.symbolic.floats import Rounding, float_of, give_float_operations, to_binary64
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer, stop
from proofs.symbolic.terms import Term, constant, require

WAYS = 4
SHAPE_ROW = 9
ON_WORDS = {"&": operator.and_, "|": operator.or_, "-": operator.sub, ">>": operator.rshift}


class Polynomials(NamedTuple):
    log: list[int]
    cosine: list[int]
    sine: list[int]
    shape: list[int]


def polynomials(lib: Path) -> Polynomials:
    text = (lib / "engine/rounding/rounding_table.c").read_text()
    body = text.split("tercel_noise_coefficients = ")[1].split(";")[0]
    rows = [
        [int(x, 0) for x in re.findall(r"\w+", row)] for row in re.findall(r"\{([^{}]*)\}", body)
    ]
    return Polynomials(rows[0], rows[1], rows[2], [bits for row in rows[3:] for bits in row])


def shape_rows(lib: Path) -> tuple[tuple[float, ...], ...]:
    """Row j is the coefficient of v^j, in s."""
    values = [double_from_bits(bits) for bits in polynomials(lib).shape]
    return tuple(tuple(values[i : i + SHAPE_ROW]) for i in range(0, len(values), SHAPE_ROW))


def in_memory(words: list[int]) -> Pointer:
    return Pointer([u64(bits) for bits in words])


def ways(x: Term | None = None) -> Pointer:
    return Pointer([x] * WAYS)


@dataclass
class Word:
    """64 bits, from the lowest. Each is 0, 1, or the name of a random bit."""

    bits: list[Any]

    def moved(self, left: int) -> Word:
        return Word([self.bits[i - left] if 0 <= i - left < 64 else 0 for i in range(64)])

    def joined(self, other: Word, neutral: int) -> Word:
        """By AND if `neutral` is 1, and by OR if it is 0."""
        pairs = list(zip(self.bits, other.bits))
        require(all(a in (0, 1) or b in (0, 1) for a, b in pairs), "no two random bits meet")
        return Word([b if a == neutral else a if b == neutral else 1 - neutral for a, b in pairs])


def random_word(name: str, length: int) -> Word:
    return Word([f"{name}.{i}" if i < length else 0 for i in range(64)])


@dataclass
class BitSum:
    """A float that is `offset` plus the weights of the random bits that are set."""

    offset: Fraction
    weights: dict[str, Fraction]

    def plus(self, term: Term, sign: int) -> BitSum:
        offset = self.offset + sign * term.parts[0]
        unit_ = min(Fraction(1, offset.denominator), *self.weights.values())
        size = max(abs(offset), abs(offset + sum(self.weights.values())))
        require(size <= unit_ * 2**53, "a sum of random bits is exact")
        return BitSum(offset, self.weights)

    def grid(self) -> Fraction:
        """The step between its values, which must be evenly spaced."""
        weights = sorted(self.weights.values())
        require(
            all(b == 2 * a for a, b in zip(weights, weights[1:])), "the values are evenly spaced"
        )
        return weights[0]


class NoiseMachine(Machine):
    """Its words may also be a Word, or a numpy array."""

    def binary(self, kind: str, a: Any, b: Any) -> Any:
        if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
            return ON_WORDS[kind](*(np.uint64(int(x)) if isinstance(x, Int) else x for x in (a, b)))
        if not isinstance(a, Word):
            return super().binary(kind, a, b)
        if kind in ("<<", ">>"):
            return a.moved(int(b) if kind == "<<" else -int(b))
        other = b if isinstance(b, Word) else Word([int(b) >> i & 1 for i in range(64)])
        return a.joined(other, {"|": 0, "&": 1}[kind])


def from_bits(word: Any) -> Any:
    if isinstance(word, np.ndarray):
        return word.view(np.float64)
    if not isinstance(word, Word):
        return float_of(word)
    require(set(word.bits[52:]) <= {0, 1}, "an exponent is not random")
    fixed = sum(1 << i for i, bit in enumerate(word.bits) if bit == 1)
    scale = Fraction(2) ** ((fixed >> 52) - 1023 - 52)
    weights = {bit: scale * 2**i for i, bit in enumerate(word.bits) if bit not in (0, 1)}
    return BitSum(Fraction(double_from_bits(fixed)), weights)


def to_bits(x: Any) -> Any:
    return (
        x.view(np.uint64) if isinstance(x, np.ndarray) else u64(bits_from_double(float(x.parts[0])))
    )


def noise_machine(lib: Path, fused: bool = False, rounding: Rounding = to_binary64) -> Machine:
    machine = NoiseMachine(unit(lib, "engine/rounding/noise_impl.h"))
    give_float_operations(machine, fused, rounding)
    machine.given.update(vf_from_bits=from_bits, vf_bits=to_bits)
    return machine


class RandomParts(NamedTuple):
    """u is in [cut, 1 + cut) before it is rounded, and the angle is `angle` times `unit`."""

    cut: Fraction
    u_grid: Fraction
    angle: BitSum
    unit: Fraction


def random_parts(lib: Path) -> RandomParts:
    machine = noise_machine(lib)
    machine.given.update(
        vf_sub=lambda a, b: a.plus(b, -1),
        vf_add=lambda a, b: stop((a, b)) if isinstance(b, BitSum) else a.plus(b, 1),
        vf_mul=lambda a, b: (a, b.parts[0]),
    )
    w0, w1, w2 = random_word("w0", 64), random_word("w1", 64), random_word("w2", 32)
    high, low = machine.call("uniform_of", w0, w1, w2)
    angle, unit_ = machine.call("angle_of", w1)
    used = [*high.weights, *low.weights, *angle.weights, "w1.52", "w1.53"]  # and the two signs
    require(len(set(used)) == len(used), "no random bit is used twice")
    u = BitSum(high.offset + low.offset, {**high.weights, **low.weights})
    require(sum(u.weights.values()) + u.grid() == 1, "u spans an interval of length 1")
    require(sum(angle.weights.values()) + angle.grid() == 2**52, "the angle spans a quarter turn")
    return RandomParts(u.offset, u.grid(), angle, unit_)


def prove_reduction(lib: Path) -> None:
    """u = 2^-e (1 + x) is done on the bits, and is run on both sides of each of its steps."""
    machine, root = noise_machine(lib), bits_from_double(0.5**0.5)
    for e in range(90):
        for bits in (root - 1, root, (root >> 52 << 52), (root | 2**52 - 1)):
            e_out, x_out = Pointer([None]), Pointer([None])
            machine.call("reduce_uniform_value", e_out, x_out, u64(bits - (e << 52)))
            found_e, x = e_out.load().parts[0], x_out.load().parts[0]
            u = constant(double_from_bits(bits - (e << 52))).parts[0]
            require(u * 2**found_e == 1 + x and -0.29289322 < x < 0.41421357, "u is 2^-e (1 + x)")
