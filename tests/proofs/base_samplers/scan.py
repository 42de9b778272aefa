"""BaseSampler as the specifications give it: count the table's entries that are above the draw."""

from __future__ import annotations

import ast

from proofs.source import LIB
from proofs.symbolic.bits import Bits, choose, const, join

DRAW_BYTES = 10
IN_DOUBT = 64


def cumulative_table(draw_bits: int) -> list[int]:
    """The specification's decimal numbers, and not the limbs or words that the code reads."""
    generator = ast.parse((LIB.parent / "tools" / "make_tables.py").read_text())
    (text,) = (
        ast.literal_eval(line.value)
        for line in generator.body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == f"RCDT_{draw_bits}"
    )
    return [int(entry) for entry in text.split()]


def draw_of(trial: list[Bits], draw_bits: int) -> tuple[Bits, Bits]:
    """A trial is little-endian. The sign comes after a draw of 72 bits, and before one of 79."""
    bits = join(trial)
    return bits.slice(draw_bits == 79, draw_bits), bits.slice(0 if draw_bits == 79 else 72, 1)


def scan(trial: list[Bits], draw_bits: int) -> Bits:
    """z - 1, as a byte."""
    draw, sign = draw_of(trial, draw_bits)
    z0 = const(8, 0)
    for entry in cumulative_table(draw_bits):
        z0 += draw.below(entry).zext(8)
    return choose(sign, z0, ~z0)


def may_be_in_doubt(trial: list[Bits], draw_bits: int) -> Bits:
    """Whether the draw's top 40 bits are an entry's."""
    top, found = draw_of(trial, draw_bits)[0].slice(draw_bits - 40, 40), const(1, 0)
    for entry in cumulative_table(draw_bits):
        found |= top.equals(entry >> draw_bits - 40)
    return found


def is_in_doubt(candidate: Bits) -> Bits:
    return candidate.slice(7, 1) ^ candidate.slice(IN_DOUBT.bit_length() - 1, 1)
