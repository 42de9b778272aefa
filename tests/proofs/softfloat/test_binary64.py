"""lib/arch/softfloat/binary64.c against IEEE 754, in its forms for 64-bit and for 32-bit words.

For finite operands, with subnormal ones as zero: the bits of the IEEE result unless that overflows,
or a zero of its sign if the exact result is below 2^-1022. No shift count is out of range, and no
signed operation overflows."""

import pytest
from proofs.softfloat.addition import alignments, is_smaller, samples
from proofs.softfloat.ieee import (
    BIAS,
    FloatProver,
    exponent,
    flushed,
    is_finite,
    is_normal,
    is_within,
    is_zero,
    significand,
    zero_like,
)
from proofs.softfloat.products import rounded_product
from proofs.softfloat.recurrences import DIVISION, ROOT, Cuts, ends_with_the_floor
from proofs.source import LIB, with_fault
from proofs.symbolic.bits import choose, const, every, variable
from proofs.symbolic.smt import Refuted
from proofs.symbolic.sweep import prove_equal
from proofs.symbolic.targets import AS_WRITTEN, machine_for

SOURCE = "arch/softfloat/binary64.c"
TARGET = {64: "portable", 32: "portable-32"}
A, B = variable("a", 64), variable("b", 64)
FINITE = is_finite(A) & is_finite(B)
long = pytest.mark.long


def matches(result, nearest, tiny):
    return ~is_finite(nearest) | result.equals(choose(tiny, zero_like(nearest), nearest))


def add(machine, prover):
    """With the larger operand first, and then that the order does not matter. A sum below 2^-1022
    is exact. The form for 32-bit words is compared with the other, which is quicker."""
    result = machine.call("tercel_soft_add", A, B)
    if machine.layout.pointer_bits == 32:
        known = machine_for(LIB / SOURCE, TARGET[64], LIB, AS_WRITTEN).call("tercel_soft_add", A, B)
        prove_equal(known, result, FINITE, samples(A, B, larger_first=False))
        return
    swapped = machine.call("tercel_soft_add", B, A)
    prove_equal(result, swapped, is_smaller(B, A), samples(A, B, larger_first=True))
    ordered = FloatProver()
    ordered.assume(FINITE, ~is_smaller(A, B))
    nearest = ordered.sum(flushed(A), flushed(B))
    ordered.prove(matches(result, nearest, exponent(nearest).equals(0)), cases=alignments(A, B))


def mul(machine, prover):
    result, limb_bits = machine.call("tercel_soft_mul", A, B), machine.layout.pointer_bits
    prover.prove(
        matches(result, *rounded_product(prover, result, (A, B), FINITE, (10, 11), limb_bits))
    )


def div(machine, prover):
    cuts = Cuts(machine, DIVISION)
    result = machine.call("tercel_soft_div", A, B)
    whole = cuts.result(prover, significand(A), significand(B), is_finite(A) & is_normal(B))
    prover.prove(
        matches(result, *prover.rounded(A.sign ^ B.sign, whole, exponent(A) - exponent(B) - 55))
    )


def sqrt(machine, prover):
    """a = (n / 2^53) 4^k."""
    cuts = Cuts(machine, ROOT)
    result = machine.call("tercel_soft_sqrt", A)
    power = exponent(A) - BIAS
    n = significand(A).zext(55) << power.slice(0, 1).zext(55) + 1
    whole = cuts.result(prover, n, const(1, 0), is_finite(A) & (~A.sign | is_zero(flushed(A))))
    k = power.slice(1, 14).sext(15)
    prover.prove(matches(result, *prover.rounded(A.sign, whole, k - 54)))


def less(machine, prover):
    """This one takes subnormal numbers as they are."""
    prover.assume(FINITE)
    prover.prove(machine.call("tercel_soft_less", A, B).equals(prover.less(A, B)))


def from_int(machine, prover):
    prover.assume(~A.equals(1 << 63))
    prover.prove(machine.call("tercel_soft_from_int", A).equals(prover.from_integer(A)))


def trunc(machine, prover):
    prover.assume(is_within(A, 63))
    prover.prove(machine.call("tercel_soft_trunc", A).equals(prover.to_integer(A, "RTZ", 64)))


def floor(machine, prover):
    prover.assume(is_within(A, 63))
    prover.prove(
        machine.call("tercel_soft_floor", A).equals(prover.to_integer(flushed(A), "RTN", 64))
    )


def prove(operation, word_bits, lib=LIB):
    machine, prover = machine_for(lib / SOURCE, TARGET[word_bits], lib, AS_WRITTEN), FloatProver()
    machine.obligations = []
    operation(machine, prover)
    prover.prove(every(machine.obligations))


@pytest.mark.parametrize("word_bits", TARGET)
@pytest.mark.parametrize(
    "operation",
    [less, from_int, trunc, floor, *(pytest.param(op, marks=long) for op in (add, mul, div, sqrt))],
)
def test_it_equals_ieee_754(operation, word_bits):
    prove(operation, word_bits)


@long
@pytest.mark.parametrize("loop", [DIVISION, ROOT], ids=["division", "root"])
def test_the_recurrence_ends_with_the_floor(loop):
    assert ends_with_the_floor(loop)
    assert not ends_with_the_floor(loop._replace(trial=lambda i, p, d: loop.trial(i, p, d) + 1))


FAULTS = [
    (less, 64, "pick(hide64(x ^ y), x, x - y)", "(x - y)"),
    (from_int, 64, "(m >> 10 & 1)", "1"),
    (trunc, 64, "count = clamp_count(count);", "count = clamp_count(count) + (count == 64);"),
    (floor, 64, "m >> 62, m)", "m >> 63, m)"),
    (add, 64, " | nonzero_mask(dropped_bits(addend, gap)) >> 63", ""),
    (add, 32, " & ~(subtract & (sum - 1))", ""),
    (mul, 64, "nonzero_mask(low) >> 63", "nonzero_mask(low >> 22) >> 63"),
    (mul, 32, " + (bottom >> 32)", " + (bottom >> 33)"),
    (div, 64, "~top_mask(rest - divisor)", "top_mask(divisor - rest)"),
    (div, 32, "quotient << 8 | nonzero_mask(rest) >> 63", "quotient << 8"),
    (sqrt, 64, "2 * root + bit;", "2 * root + (bit | 1);"),
]


@pytest.mark.parametrize(
    ("operation", "word_bits", "old", "new"),
    [
        pytest.param(*row, marks=[] if row[0] in (less, from_int, floor) else long, id=name)
        for row in FAULTS
        for name in [f"{row[0].__name__}-{row[1]}"]
    ],
)
def test_a_fault_is_found(tmp_path, operation, word_bits, old, new):
    with pytest.raises(Refuted):
        prove(operation, word_bits, with_fault(tmp_path, SOURCE, old, new))
