"""How far the fast path's Y and thresholds are from their exact values.

The source computes twice the quantities of docs/sampler.md, so every result here is halved.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mpmath import iv
from proofs.guard_band.binary64 import Pattern, float_machine
from proofs.guard_band.reference import FRACTION, accepted_leaves, candidates, exact_square, k0
from proofs.symbolic.c_source import largest_base_sample
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Pointer
from proofs.symbolic.provers import Range, distance, enclose, ends, interval, rounding_error
from proofs.symbolic.terms import Term, constant, expanded, noise, require, variable

# What arch/contract.h promises of byte_logs. test_byte_logs.py holds each back end to it.
LOOK_UP_OFFSET, LOOK_UP_ERROR, LOOK_UP_OF_ZERO = 34, Fraction(1, 2**47), 2**13

MANTISSA = variable("m", 1, 2)
BYTE_EXPONENTS = range(-8, 1)  # of x / 256, for x from 1 to 256
KAPPA_EXPONENTS = range(-1, 0)


def twice_log(lib: Path, x: Pattern) -> Term:
    lanes = [x] * 4
    float_machine(lib).call("twice_log", Pointer(lanes))
    (result,) = set(lanes)
    assert isinstance(result, Term)
    return result


@cache
def log_error(lib: Path, exponents: range) -> Fraction:
    """Of twice_log / 2 from ln x, for every x with one of these exponents."""
    of_mantissa = twice_log(lib, Pattern(1023, MANTISSA))
    errors = []
    for e in exponents:
        log = twice_log(lib, Pattern(1023 + e, MANTISSA))
        (step,) = enclose(expanded(log - of_mantissa))
        of_exponent = max(ends(interval(end) - 2 * e * iv.log(2)).size for end in step)
        errors.append(rounding_error(log) + of_exponent)
    return (distance(of_mantissa, "2 * log(x)", "absolute") + max(errors)) / 2


def kappa_log_error(lib: Path) -> Fraction:
    _, low, high, _ = accepted_leaves(lib).kappa.parts
    require(2 * low >= 1 > high, "kappa has the exponent -1")
    return log_error(lib, KAPPA_EXPONENTS)


@cache
def y_error(lib: Path) -> tuple[Fraction, Range]:
    """Of y_of / 2, given its logarithm; and the range of y_of."""
    lambda_, kappa = accepted_leaves(lib)
    slack = 2 * kappa_log_error(lib)
    log_kappa = variable("log_kappa", ends(2 * iv.log(interval(kappa.parts[1]))).low - slack, slack)
    fraction = FRACTION + noise("other_way", Fraction(1, 2**53))  # vf_fraction's rounding
    machine = float_machine(lib)
    errors, sizes = [], []
    for z, _ in candidates(lib):
        y = machine.call("y_of", constant(z), fraction, lambda_, log_kappa)
        exact = exact_square(z, lambda_) - log_kappa
        (error,), (size,) = enclose(y - exact), enclose(exact, cancel=False)
        errors.append(error.size / 2)
        sizes += [size.low - error.size, size.high + error.size]
    return max(errors), Range(min(sizes), max(sizes))


class Thresholds(NamedTuple):
    reject_from: Term
    accept_below: Term


def thresholds(
    lib: Path, looked_up: bool, z0: int, w: int, logs: tuple[Term, Term], vector_bytes: int = 16
) -> Thresholds:
    """set_thresholds, where `logs` is what the logarithm gives for w and for w + 1."""
    machine = float_machine(lib, "X(byte_logs)" if looked_up else "", vector_bytes)
    lanes = vector_bytes // 8

    def polynomial(x: Pointer) -> None:
        known = {constant(Fraction(w + i, 256)): log for i, log in enumerate(logs)}
        require(set(x.memory) <= set(known), "the logarithms are of w / 256 and (w + 1) / 256")
        x.memory[:] = [known[lane] for lane in x.memory]

    def look_up(of_w: Pointer, of_next: Pointer, _: Pointer) -> None:
        for i in range(16 // lanes):
            (of_w + i).store(logs[0])
            (of_next + i).store(logs[1])

    machine.given.update(twice_log=polynomial, byte_logs=look_up)
    window = {name: Pointer([None] * 16) for name in Thresholds._fields}
    arguments = (Pointer([Int(x)] * 16) for x in (z0, w))
    machine.call("set_thresholds", Pointer([window]), u64(0), *arguments)
    (reject_from,), (accept_below,) = (set(filter(None, x.memory)) for x in window.values())
    return Thresholds(reject_from, accept_below)


@cache
def threshold_margins(lib: Path, looked_up: bool) -> Range:
    """How far a threshold lies on the safe side of z0^2 K0 + ln(256 / x), for x = w or w + 1."""
    octaves = [variable(name, 0, 8) for name in ("of_w", "of_next")]  # log2(256 / x)
    ln2 = noise("ln2", Fraction(1, 2**150)) + ends(iv.log(2)).low
    if looked_up:
        logs = [x * 2 + LOOK_UP_OFFSET + noise("log", LOOK_UP_ERROR) for x in octaves]
    else:
        logs = [x * ln2 * -2 + noise("log", 2 * log_error(lib, BYTE_EXPONENTS)) for x in octaves]
    given = (logs[0], logs[1])

    one = thresholds(lib, looked_up, 1, 1, given)
    cases = [(w, 16) for w in range(256) if not looked_up] + [(1, 32), (1, 64)]
    for w, width in cases:
        same = thresholds(lib, looked_up, 1, w, given, width) == one
        require(same, "w enters by its logarithms alone, at every width")

    margins: list[Fraction] = []
    for z0 in range(largest_base_sample(lib) + 1):
        reject_from, accept_below = thresholds(lib, looked_up, z0, 1, given)
        of_w, of_next = (x * ln2 + k0(lib) * z0 * z0 for x in octaves)
        for found in enclose(reject_from / 2 - of_w, of_next - accept_below / 2):
            margins += found
    return Range(min(margins), max(margins))


def least_rejection_of_zero(lib: Path, looked_up: bool) -> Fraction:
    """The least reject_from for w = 0."""
    of_zero = twice_log(lib, Pattern(0, constant(1)))
    log = variable("of_zero", LOOK_UP_OF_ZERO, 2**1000) if looked_up else of_zero
    log += variable("zero", 0, 0)
    cases = range(largest_base_sample(lib) + 1)
    found = (thresholds(lib, looked_up, z0, 0, (log, log)).reject_from for z0 in cases)
    return min(x.low for x in enclose(*found, cancel=False))


def sentinel_thresholds(lib: Path) -> set[Fraction]:
    arrays = {name: Pointer([None] * 16) for name in ("z", *Thresholds._fields)}
    float_machine(lib).call("append_sentinels", Pointer([{**arrays, "count": u64(0)}]))
    require(set(filter(None, arrays.pop("z").memory)) == {constant(0)}, "a sentinel's z is 0")
    return {x.parts[0] for array in arrays.values() for x in array.memory if x}
