"""The meaning that arch/contract.h gives to the float operations."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, Callable

from proofs.symbolic.c_source import double_from_bits
from proofs.symbolic.integers import Int
from proofs.symbolic.machine import Machine, Pointer
from proofs.symbolic.terms import BINARY64, TRUNCATE, Term, constant, fusable_product, rounded

Rounding = Callable[[Term], Term]


def to_binary64(x: Term) -> Term:
    return rounded(BINARY64, x)


def within_half_a_unit(x: Term) -> Term:
    """Any relative error up to 2^-53. Then no error depends on the inputs' scale."""
    return fusable_product(x, constant(1))


def float_of(bits: Int | Term) -> Term:
    """An f64 whose value is unknown is passed as that value."""
    return bits if isinstance(bits, Term) else constant(double_from_bits(int(bits)))


def give_float_operations(machine: Machine, fused: bool, rounding: Rounding = to_binary64) -> None:
    def multiply_add(a: Term, b: Term, c: Term) -> Term:
        if a * b is constant(0):
            return c
        return rounding((a * b if fused else rounding(a * b)) + c)

    def truncate(a: Term) -> Int:
        machine.demand(a, 0, 2**63)
        return Int(rounded(TRUNCATE, a), 64, True)

    operations: dict[str, Any] = {
        "vf_splat": float_of,
        "vf_first": lambda a: a,
        "vf_in_order": lambda a: a,
        "vf_from_int": machine.value_of,
        "vf_load": Pointer.load,
        "vf_store": Pointer.store,
        "vf_add": lambda a, b: rounding(a + b),
        "vf_sub": lambda a, b: rounding(a - b),
        "vf_mul": lambda a, b: rounding(a * b),
        "vf_mul_add": multiply_add,
        "vf_neg": lambda a: a * -1,
        "vf_scale": lambda a, exponent: a * Fraction(2) ** int(exponent),
        "vf_trunc64": truncate,
    }
    machine.given.update(operations)
