"""The values of terms of up to 64 bits, for whole arrays of inputs at once."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from proofs.symbolic.bits import ARITHMETIC, Bits, ordered

Array = NDArray[Any]


def extended(value: Array, width: int) -> Array:
    """With the sign copied through the word."""
    top = 1 << width - 1
    return (value ^ top) - top


def evaluate(roots: Sequence[Bits], inputs: Mapping[Bits, Array]) -> list[Array]:
    """Results are unsigned."""
    order = ordered(roots, inputs)
    widest = max(term.width for term in [*order, *inputs])
    assert widest <= 64
    full = 32 if widest <= 32 else 64
    word, signed = f"uint{full}", f"int{full}"
    values = {term: value.astype(word) & (1 << term.width) - 1 for term, value in inputs.items()}
    for term in order:
        op, args = term.op, [values[arg] for arg in term.args]
        if op == "const":
            value = np.array([term.value], word)
        elif op in ARITHMETIC:
            value = ARITHMETIC[op](*args).astype(word, copy=False)
        elif op == "slice":
            value = args[0] >> term.value
        elif op == "sext":
            value = extended(args[0], term.args[0].width)
        elif op == "join":
            value, low = args[0], term.args[0].width
            for part, arg in zip(args[1:], term.args[1:]):
                value, low = value | part << low, low + arg.width
        elif op == "choose":
            value = np.where(*args)
        elif op == "ashr":
            count = np.minimum(args[1], full - 1).astype(signed)
            value = (extended(args[0], term.width).astype(signed) >> count).astype(word)
        else:  # NumPy too shifts everything out
            value = {"shl": np.left_shift, "lshr": np.right_shift}[op](*args)
        values[term] = value & (1 << term.width) - 1 if term.width < full else value
    return [values[root] for root in roots]


def as_signed(value: Array, width: int) -> Array:
    return extended(value, width).view(f"i{value.itemsize}")
