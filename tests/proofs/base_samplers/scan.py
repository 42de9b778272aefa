"""BaseSampler as the specifications give it: count the table's entries that are above the draw."""

from __future__ import annotations

import ast

from proofs.source import LIB
from proofs.symbolic.bits import Bits, choose, const, join

TRIAL_BYTES = 11


def cumulative_table(draw_bits: int) -> list[int]:
    """The specification's decimal numbers, and not the limbs or words that the code reads."""
    generator = ast.parse((LIB.parent / "tools" / "make_tables.py").read_text())
    (text,) = (
        ast.literal_eval(line.value)
        for line in generator.body
        if isinstance(line, ast.Assign) and ast.unparse(line.targets[0]) == f"RCDT_{draw_bits}"
    )
    return [int(entry) for entry in text.split()]


def scan(trial: list[Bits], draw_bits: int) -> dict[str, Bits]:
    """A trial is little-endian. The sign comes after a draw of 72 bits, and before one of 79.
    The last byte is the Bernoulli test's."""
    bits = join(trial)
    draw = bits.slice(1, 79) if draw_bits == 79 else bits.slice(0, 72)
    sign = bits.slice(0 if draw_bits == 79 else 72, 1)
    count = const(5, 0)
    for entry in cumulative_table(draw_bits):
        count += draw.below(entry).zext(5)
    z0 = count.zext(32)
    return {"z": choose(sign, z0 + 1, const(32, 0) - z0), "z0": z0, "w": trial[10].zext(32)}
