"""The meaning that arch/contract.h gives to the float operations."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from proofs.symbolic.approx_exp import give_integer_operations
from proofs.symbolic.c_source import bits_from_double, double_from_bits, table, unit
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer
from proofs.symbolic.terms import (
    BINARY64,
    TRUNCATE,
    Term,
    constant,
    fusable_product,
    require,
    rounded,
)

FRACTION_BITS = 2**52 - 1


@dataclass
class Pattern:
    """The bits of a float whose fraction is unknown: `high`, over those of a mantissa in [1, 2)."""

    high: int
    mantissa: Term

    def __and__(self, mask: int) -> Pattern:
        require(mask & FRACTION_BITS == FRACTION_BITS, "a mask keeps the fraction")
        return Pattern(self.high & mask >> 52, self.mantissa)

    def __or__(self, bits: int) -> Pattern:
        require(bits & FRACTION_BITS == 0, "a mask keeps the fraction")
        return Pattern(self.high | bits >> 52, self.mantissa)

    def __rshift__(self, count: int) -> Int:
        require(count >= 52, "a shift drops the fraction")
        return u64(self.high >> count - 52)


def float_of(bits: Int | Pattern | Term) -> Term:
    """An f64 whose value is unknown is passed as that value."""
    if isinstance(bits, Pattern):
        require(0 < bits.high < 2047, "a pattern is a positive normal number")
        return bits.mantissa * Fraction(2) ** (bits.high - 1023)
    return bits if isinstance(bits, Term) else constant(double_from_bits(int(bits)))


def float_machine(lib: Path, hooks: str = "", vector_bytes: int = 16) -> Machine:
    headers = ("engine/binary64/samplerz_impl.h", "engine/binary64/ffldl_impl.h")
    machine = Machine(unit(lib, *headers, hooks=hooks, vector_bytes=vector_bytes))
    give_integer_operations(machine, lib)
    logs = table(lib, "engine/speculation/log_table.c", "tercel_log_coefficients")
    machine.given.update(
        {
            "(vf)": float_of,
            "vf_splat": float_of,
            "vf_first": lambda a: a,
            "vf_from_int": machine.value_of,
            "vf_load": lambda at: at.load(),
            "vf_load_i32": lambda at: machine.value_of(at.load()),
            "vf_store": Pointer.store,
            "vf_add": lambda a, b: rounded(BINARY64, a + b),
            "vf_sub": lambda a, b: rounded(BINARY64, a - b),
            "vf_mul": lambda a, b: rounded(BINARY64, a * b),
            "vf_neg": lambda a: a * -1,
            "vf_scale": lambda a, exponent: a * Fraction(2) ** int(exponent),
            "vf_fma_inexact": lambda a, b, c: rounded(BINARY64, fusable_product(a, b) + c),
            "vf_fnma_inexact": lambda a, b, c: rounded(BINARY64, c - fusable_product(a, b)),
            "vf_trunc64": lambda a: truncate(machine, a),
            "bits_from_double": lambda x: u64(bits_from_double(x)),
            "double_from_bits": lambda bits: double_from_bits(int(bits)),
            "tercel_log_coefficients": Pointer([u64(bits) for bits in logs]),
        }
    )
    return machine


def truncate(machine: Machine, a: Term) -> Int:
    machine.demand(a, 0, 2**63)
    return Int(rounded(TRUNCATE, a), 64, True)
