"""lib/arch/m4/float.S against IEEE 754, where operands and results are normal or zero. A zero may
have either sign. Its division and square root are not proved."""

import random
import struct
from itertools import product

import numpy as np
import pytest
from proofs.softfloat.addition import alignments, is_smaller, samples
from proofs.softfloat.ieee import FloatProver, is_normal, is_within, is_zero
from proofs.softfloat.products import rounded_product
from proofs.source import LIB, with_fault
from proofs.symbolic.arrays import evaluate
from proofs.symbolic.bits import const, join, variable
from proofs.symbolic.native import EmulatedM4
from proofs.symbolic.smt import Refuted
from proofs.symbolic.sweep import prove_equal
from proofs.symbolic.targets import m4_image
from proofs.symbolic.thumb import Core

A, B = variable("a", 64), variable("b", 64)
DOMAIN = (is_normal(A) | is_zero(A)) & (is_normal(B) | is_zero(B))
long = pytest.mark.long


def matches(words, nearest):
    result = join(words)
    return (~is_normal(nearest) | result.equals(nearest)) & (~is_zero(nearest) | is_zero(result))


def add(core, prover):
    """With the larger operand first, and then that the order does not matter."""
    words, swapped = (core.call("tercel_m4_f64_add", *pair)[:2] for pair in ((A, B), (B, A)))
    prover.assume(~is_smaller(A, B))
    prover.prove(matches(words, prover.sum(A, B)), cases=alignments(A, B))
    prove_equal(join(words), join(swapped), is_smaller(B, A), samples(A, B, larger_first=True))


def sum_of_add_sub(core, prover):
    """It is that of add."""
    known = join(core.call("tercel_m4_f64_add", A, B)[:2])
    prover.prove(matches(core.call("tercel_m4_f64_add_sub", A, B)[:2], known))


def difference_of_add_sub(core, prover):
    """It is its own sum of a and -b."""
    for signs in product((0, 1), repeat=2):
        a, b = (join([x.slice(0, 63), const(1, sign)]) for x, sign in zip((A, B), signs))
        negated = join([b.slice(0, 63), ~b.sign])
        known = join(core.call("tercel_m4_f64_add_sub", a, negated)[:2])
        result = join(core.call("tercel_m4_f64_add_sub", a, b)[2:])
        prove_equal(known, result, DOMAIN, samples(A, B, larger_first=False))


def mul(core, prover):
    """A product that underflows to zero is outside the domain."""
    words = core.call("tercel_m4_f64_mul", A, B)[:2]
    nearest, tiny = rounded_product(prover, join(words), (A, B), DOMAIN, (0, 0), 32)
    prover.prove(tiny | matches(words, nearest))


def less(core, prover):
    prover.prove(core.call("tercel_m4_f64_less", A, B)[0].equals(prover.less(A, B)))


def from_i32(core, prover):
    x = variable("x", 32)
    prover.prove(join(core.call("tercel_m4_f64_from_i32", x)[:2]).equals(prover.from_integer(x)))


def trunc(core, prover):
    prover.assume(is_within(A, 63))
    prover.prove(
        join(core.call("tercel_m4_f64_trunc", A)[:2]).equals(prover.to_integer(A, "RTZ", 64))
    )


def floor(core, prover):
    prover.assume(is_within(A, 31))
    prover.prove(core.call("tercel_m4_f64_floor", A)[0].equals(prover.to_integer(A, "RTN", 32)))


def prove(operation, lib=LIB):
    prover = FloatProver()
    prover.assume(DOMAIN)
    operation(Core(m4_image(lib)), prover)


SLOW = (add, sum_of_add_sub, difference_of_add_sub, mul)


@pytest.mark.parametrize(
    "operation", [less, from_i32, trunc, floor, *(pytest.param(op, marks=long) for op in SLOW)]
)
def test_it_equals_ieee_754(operation):
    prove(operation)


FAULTS = [
    (less, "    cmp r0, r2\n    sbcs r1, r3\n    ite", "    cmp r1, r3\n    ite"),
    (from_i32, "    and r3, r3, r1, asr #31\n", ""),
    (trunc, "usat r2, #7, r2", "usat r2, #5, r2"),
    (floor, "usat r2, #5, r2", "usat r2, #4, r2"),
    (add, "orrne r2, r2, #1", "orrne r2, r2, #0"),
    (sum_of_add_sub, "orrpl r1, r1, r0, lsr #31", "orrpl r1, r1, #0"),
    (difference_of_add_sub, "cmp lr, #0", "cmp lr, lr"),
    (mul, "    sbcs lr, lr, #0\n", ""),
]


@pytest.mark.parametrize(
    ("operation", "old", "new"),
    [
        pytest.param(*row, marks=[] if row[0] is less else long, id=row[0].__name__)
        for row in FAULTS
    ],
)
def test_a_fault_is_found(tmp_path, operation, old, new):
    with pytest.raises(Refuted):
        prove(operation, with_fault(tmp_path, "arch/m4/float.S", old, new))


RESULT_WORDS = dict(add=2, add_sub=4, mul=2, less=1, from_i32=2, trunc=2, floor=1)


@pytest.mark.parametrize("name", RESULT_WORDS)
def test_the_model_gives_what_an_emulated_core_gives(name):
    """On any bits, and on numbers of like size."""
    generator, function = random.Random(1), f"tercel_m4_f64_{name}"
    rows = [generator.getrandbits(128).to_bytes(16, "little") for _ in range(100)]
    rows += [
        struct.pack("<2d", *(generator.gauss(0, 2 ** generator.randrange(40)) for _ in "ab"))
        for _ in range(200)
    ]
    words = Core(m4_image(LIB)).call(function, A, B)[: RESULT_WORDS[name]]
    operands = np.frombuffer(b"".join(rows), "<u8").reshape(-1, 2)
    modelled = np.array(evaluate(words, dict(zip((A, B), operands.T)))).T.tolist()
    emulated = EmulatedM4(m4_image(LIB))
    assert modelled == [
        emulated.call(function, struct.unpack("<4I", r))[: len(words)] for r in rows
    ]
