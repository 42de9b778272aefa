"""Follows a product of two polynomials, with bounds, for all inputs at once.

As in linear.py, a function of one input is evaluated on all its values. Products of two such
functions are then summed in 32 bits. An output is a function of one such sum, and is returned as a
term in the sum's halves, for exhaust.py."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from proofs.symbolic.bits import Bits, ordered
from proofs.transforms.linear import ANY_16_BITS, FUNCTIONS, NotLinear, Q, factor_and_bound

HALVES = FUNCTIONS.make("var", 16, (), "a"), FUNCTIONS.make("var", 16, (), "b")


class Sum(NamedTuple):
    """Of products of inputs, by their indices, each with its factor mod q."""

    factors: dict[tuple[int, ...], int]
    bound: int


def added(left: Sum, right: Sum) -> Sum:
    assert not left.factors.keys() & right.factors.keys()
    if left.bound + right.bound >= 1 << 31:
        raise NotLinear("a sum of products overflows")
    return Sum({**left.factors, **right.factors}, left.bound + right.bound)


def analyse_products(inputs: Sequence[Bits], outputs: Sequence[Bits]) -> list[tuple[Sum, Bits]]:
    """For any inputs of 16 bits. Gives each output's sum, and its function of that."""
    index = {term: i for i, term in enumerate(inputs)}
    functions = {term: FUNCTIONS.make("var", 16) for term in inputs}
    source = {term: term for term in inputs}  # the input or the sum that a term is a function of
    sums: dict[Bits, Sum] = {}
    for term in ordered(outputs, index):
        sources = {source[arg] for arg in term.args if arg in source}
        if len(sources) <= 1:
            args = tuple(functions[arg] for arg in term.args)
            functions[term] = FUNCTIONS.make(term.op, term.width, args, term.value)
            if sources:
                source[term] = sources.pop()
            continue
        if (term.op, term.width) == ("mul", 32) and sources <= index.keys():
            (f, x), (g, y) = (factor_and_bound(functions[arg], ANY_16_BITS) for arg in term.args)
            sums[term] = Sum({tuple(sorted(index[each] for each in sources)): f * g % Q}, x * y)
        elif term.op == "add" and all(arg in sums for arg in term.args):
            sums[term] = added(sums[term.args[0]], sums[term.args[1]])
        else:
            raise NotImplementedError(f"{term.op} of two unrelated values")
        functions[term], source[term] = FUNCTIONS.make("join", 32, HALVES), term
    return [(sums[source[output]], functions[output]) for output in outputs]
