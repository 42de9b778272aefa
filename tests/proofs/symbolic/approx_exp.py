"""The integer operations under ApproxExp, which both engines share."""

from __future__ import annotations

from pathlib import Path

from proofs.symbolic.c_source import table
from proofs.symbolic.integers import Int, operate, u64
from proofs.symbolic.machine import Machine, Pointer
from proofs.symbolic.terms import FLOOR, rounded


def give_integer_operations(machine: Machine, lib: Path) -> None:
    def multiply_high(a: Int, b: Int) -> Int:
        a, b = (x.converted(64, False, machine.demand) for x in (a, b))
        return u64(rounded(FLOOR, machine.value_of(a) * machine.value_of(b) / 2**64))

    coefficients = table(lib, "sampler/sampler_table.c", "tercel_exp_coefficients")
    machine.given.update(
        multiply_high=multiply_high,
        fraction_mul=multiply_high,
        hide32=lambda x: x,
        hide64=lambda x: x,
        shift_right_secret=lambda x, count: operate(">>", x, count, machine.demand),
        tercel_exp_coefficients=Pointer([u64(c) for c in coefficients]),
    )
