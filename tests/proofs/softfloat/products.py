"""No SAT solver can compare two multipliers of 53 bits, so products are taken out of the query.

The solver proves which of the code's multiplications takes which limbs of the two significands.
Each result then becomes a free variable, under three facts of arithmetic: a product of limbs is at
most the square of the largest limb; their weighted sum is the whole product; and that is zero or
lies between the squares of 2^52 and of 2^53 - 1."""

from __future__ import annotations

from itertools import product

from proofs.softfloat.ieee import BIAS, FloatProver, exponent, significand
from proofs.symbolic.bits import Bits, choose, const, ordered, variable
from proofs.symbolic.smt import Prover, Refuted


def multiplication_of(result: Bits, x: Bits, y: Bits, domain: Bits) -> Bits:
    prover = Prover()
    for term in ordered([result]):
        if term.op == "mul" and term.width == 2 * x.width:
            left, right = term.args
            same = left.equals(x.zext(term.width)) & right.equals(y.zext(term.width))
            if prover.example(domain, ~same) is None:
                return term
    raise Refuted("the code does not multiply these limbs")


def rounded_product(
    prover: FloatProver,
    result: Bits,
    operands: tuple[Bits, Bits],
    domain: Bits,
    shifts: tuple[int, int],
    limb_bits: int,
) -> tuple[Bits, Bits]:
    """As FloatProver.rounded, for code that multiplies the significands after these left shifts."""
    a, b = operands
    x, y = ((significand(f).zext(64) << n).split(limb_bits) for f, n in zip(operands, shifts))
    total = const(130, 0)
    for i, j in product(range(len(x)), repeat=2):
        part = variable(f"product{i}{j}", 2 * limb_bits)
        prover.replace(multiplication_of(result, x[i], y[j], domain), part)
        prover.assume(part.below((2**limb_bits - 1) ** 2 + 1))
        total += part.zext(130) << limb_bits * (i + j)
    whole = variable("product", 106)
    has_zero = significand(a).equals(0) | significand(b).equals(0)
    in_range = ~whole.below(2**104) & whole.below((2**53 - 1) ** 2 + 1)
    prover.assume(
        domain,
        total.equals(whole.zext(130) << sum(shifts)),
        choose(has_zero, whole.equals(0), in_range),
    )
    return prover.rounded(a.sign ^ b.sign, whole, exponent(a) + exponent(b) - 2 * (BIAS + 52))
