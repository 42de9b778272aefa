"""Joins the steps into the table of docs/internals/fixed-point.md, in interval arithmetic.

The steps are proved from the stated bounds, and here those bounds are shown to be kept. The lemmas
that are named in capitals are taken on paper; docs/internals/proofs.md states them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from mpmath import iv
from proofs.fixed_point import steps
from proofs.fixed_point.arithmetic import NEWTON_ERROR, QUOTIENT_ERROR, ULP, fixed_machine
from proofs.fixed_point.stated import all_stated, stated
from proofs.symbolic.c_source import largest_base_sample, macro, sampling_rules, table
from proofs.symbolic.integers import Int
from proofs.symbolic.machine import Pointer
from proofs.symbolic.provers import enclose, ends, interval
from proofs.symbolic.terms import identical, require, variable

TWIDDLE_ERROR = interval(ULP)  # as a complex number
TWIDDLE = 1 + TWIDDLE_ERROR
Row = tuple[str, Any]


def modulus(part: Fraction) -> Any:
    return iv.sqrt(2) * interval(part)


def key_limits(lib: Path) -> tuple[int, int]:
    """The bounds that tercel_load_private_key puts on |(f, g)|^2, and on F and G."""
    text = (lib / "ring/basis.c").read_text()
    require(re.search(r"ring_measure\(scratch, INT8_MAX, n\)", text), "G is held to INT8_MAX")
    return macro(lib, "ring/basis.c", "FG_NORM_BOUND"), 127


@cache
def prove_twiddles(lib: Path) -> None:
    words = table(lib, "engine/fixed/fixed_table.c", "tercel_fixed_twiddles")
    for i in range(0, len(words), 2):
        index = i + (1 << i.bit_length() - 1) if i else 2  # 2 half + j, as i is half + j
        angle = iv.pi * int(f"{index:010b}"[::-1], 2) / 1024
        parts = (iv.cos(angle), iv.sin(angle))
        error = iv.sqrt(sum((interval(words[i + k] * ULP) - parts[k]) ** 2 for k in (0, 1)))
        require(ends(error).high <= ULP, f"twiddle {i // 2} is within 2^-64")


def prove_division_by_q(lib: Path) -> None:
    """For the target's coefficients, their quotients, and a sample added to its centre."""
    q, machine = macro(lib, "arch/backend.h", "Q"), fixed_machine(lib)
    largest = int(max(stated("coefficients of cF")[0], stated("corrections")[0] + 2 * q))
    x, remainder = variable("x", -largest, largest, integer=True), Pointer([None])
    quotient = machine.value_of(machine.call("divide_by_q", remainder, Int(x)))
    rest = machine.value_of(remainder.load())
    machine.prove_ranges()
    (found,) = enclose(rest)
    require(identical(quotient * q + rest, x), "x = q quotient + remainder")
    require(found.low > -1 and found.high < q, "the remainder, an integer, is in [0, q)")


def integer_rows(lib: Path, n: int) -> Iterator[Row]:
    """By CAUCHY-SCHWARZ."""
    small, large = key_limits(lib)
    yield "coefficients of a", iv.sqrt(small * max(small, 2 * n * large**2))
    yield "coefficients of cF", interval(macro(lib, "arch/backend.h", "Q_HALF") * large * n)
    prime = macro(lib, "engine/fixed/tables.h", "PRIME")
    require(2 * stated("coefficients of cF")[0] < prime, "the prime determines the integers")


def fft_error(lib: Path, levels: int, largest: Any) -> Any:
    """For a polynomial whose slots, and so its INNER VALUES, are at most `largest`."""
    error = interval(0)
    for _ in range(levels):
        error += TWIDDLE * error + TWIDDLE_ERROR * largest + modulus(steps.butterfly_error(lib))
    return error


def number_rows(lib: Path, logn: int) -> Iterator[Row]:
    levels, slots = logn - 1, 2 ** (logn - 1)
    (small, large), q = key_limits(lib), macro(lib, "arch/backend.h", "Q")
    errors = steps.NodeErrors(*map(max, *(steps.node_errors(lib, way) for way in (False, True))))
    drift = interval(errors.diagonal)

    # By PARSEVAL for a and F F* + G G*, and CAUCHY-SCHWARZ for b.
    a, big = interval(slots * small), interval(slots * 2**logn * 2 * large**2)
    b = iv.sqrt(a * big)
    a_error, b_error = fft_error(lib, levels, a), fft_error(lib, levels, b)
    yield "slots of b", (b + b_error) * TWIDDLE
    require(
        stated("slots of b")[0] < 2 ** macro(lib, "engine/fixed/fft_impl.h", "SLOT_BITS"),
        "SLOT_BITS",
    )

    # Down the tree, for any key that gets so far; and up from the accepted leaves.
    most = a + a_error + levels * drift
    checked = macro(lib, "engine/fixed/tree_impl.h", "LEAST_SLOT") - levels * drift
    require(ends(checked).low >= steps.LEAST_NODE_SLOT, "every divisor is large enough")
    least_leaf, largest_leaf = map(interval, stated("leaves"))
    least = least_leaf
    for _ in range(levels):
        least = (least - drift) / 2
    for diagonal in (least, most, q * q / most, q * q / least):
        yield "slots of a", diagonal
    yield "leaves", q * q / least_leaf  # leaves.py has those of a; this is the largest mirror image
    least_weight, largest_weight = map(interval, stated("slots of a"))

    # The size is the root of the mean of A |u|^2. By the children's energies and MINKOWSKI.
    size = iv.sqrt(2 * largest_leaf) * (largest_base_sample(lib) + 1)
    for level in range(levels + 1):
        if level:
            size *= iv.sqrt(2 / (1 - drift / least)) * TWIDDLE
            size += iv.sqrt(largest_weight) * modulus(errors.remainder)
        yield "a walk's remainder", size * iv.sqrt(2**level / least_weight)

    # Bounds sqrt(a) |L| for the computed a, as the first walk's weight is q^2 / a.
    scaled = iv.sqrt(big * (1 + a_error / least)) + b_error / iv.sqrt(least)
    scaled = scaled * (1 + interval(NEWTON_ERROR)) + modulus(QUOTIENT_ERROR) * iv.sqrt(most)
    yield "the root's L", scaled / iv.sqrt(least)
    correction = size * iv.sqrt(slots) / q * scaled + modulus(steps.root_product_error(lib))
    yield "uL", correction

    remainder = interval(stated("a walk's remainder")[0])
    for _ in range(levels):
        correction = (correction + remainder) * TWIDDLE + modulus(errors.correction)
    yield "corrections", correction + 1  # a centre has the target's fraction too


def prove_rows(rows: list[Row]) -> None:
    for row, value in rows:
        low, high = [Fraction(0), *stated(row)][-2:]
        found = ends(value)
        require(
            low <= found.low and found.high <= high,
            f"{row}: {float(found.high)} is within the table's bounds",
        )


def degrees(lib: Path) -> list[int]:
    return sorted({rules["logn"] for rules in sampling_rules(lib)})


def prove_integer_bounds(lib: Path) -> None:
    prove_rows([row for logn in degrees(lib) for row in integer_rows(lib, 2**logn)])


def prove_table(lib: Path) -> None:
    prove_twiddles(lib)
    rows = [
        row
        for logn in degrees(lib)
        for row in (*integer_rows(lib, 2**logn), *number_rows(lib, logn))
    ]
    prove_rows(rows)
    require(len({name for name, _ in rows}) == len(all_stated()), "each row has a proof")
