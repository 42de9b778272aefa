"""The meaning that engine/fixed/number_impl.h gives to its operations. Each result must fit."""

from __future__ import annotations

from fractions import Fraction
from itertools import count
from pathlib import Path

from proofs.symbolic.approx_exp import give_integer_operations
from proofs.symbolic.c_source import unit
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer
from proofs.symbolic.terms import DOWN_64, FLOOR, NEAREST_64, Term, noise, require, rounded

ULP = Fraction(1, 2**64)

# newton.py proves these, and the other proofs use them.
NEWTON_ERROR = Fraction(1, 2**60)  # relative
QUOTIENT_ERROR = 2 * ULP
LEAST_DIVISOR, LARGEST_DIVIDEND = 4, 2**30


def fixed_machine(lib: Path) -> Machine:
    machine = Machine(unit(lib, "engine/fixed/engine_impl.h"))
    give_integer_operations(machine, lib)

    def fits(x: Term) -> Term:
        machine.demand(x, -(2**31), 2**31)
        return x

    def fraction(x: Int) -> Term:
        return machine.value_of(x.converted(64, False, machine.demand)) * ULP

    def shift_right(x: Term, bits: Int) -> Term:
        require(1 <= int(bits) <= 31, "a shift is from 1 to 31")
        return rounded(DOWN_64, x / 2 ** int(bits))

    machine.given.update(
        fx_of=lambda whole, rest: fits(machine.value_of(whole) + fraction(rest)),
        fx_floor=lambda x: Int(rounded(FLOOR, x)),
        fx_fraction=lambda x: u64(x * 2**64),
        fx_upper_bits=lambda x: u64(rounded(FLOOR, x * 2**32)),
        fx_load=Pointer.load,
        fx_store=Pointer.store,
        fx_add=lambda x, y: fits(x + y),
        fx_sub=lambda x, y: fits(x - y),
        fx_shift_right=shift_right,
        fx_mul=lambda x, y: fits(rounded(NEAREST_64, x * y)),
        fx_mul_fraction=lambda x, y: fits(rounded(NEAREST_64, x * fraction(y))),
        bit_length=lambda x: Int(int(x).bit_length(), 32, False),
    )
    return machine


def dividing_machine(lib: Path) -> Machine:
    """With fx_invert and fx_divide replaced by what is proved of them."""
    machine, calls = fixed_machine(lib), count()

    def divide(x: Term, y: Term) -> Term:
        machine.demand(y, LEAST_DIVISOR, 2**31)
        machine.demand(x, -LARGEST_DIVIDEND, LARGEST_DIVIDEND)
        i = next(calls)
        factor = noise(f"newton{i}", NEWTON_ERROR) + 1
        return x / y * factor + noise(f"quotient{i}", QUOTIENT_ERROR)

    machine.given.update(fx_invert=lambda y: y, fx_divide=divide)
    return machine
