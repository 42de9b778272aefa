"""Follows a transform's terms as linear forms mod q with bounds, for all inputs at once.

An input, or a sum or difference of two unrelated values, is a node: a true integer with an interval
and a linear form in the inputs. Every other term is a function of one node, such as a reduction or
a product with a twiddle. When it enters a sum or an output, the function is evaluated, with the
code's wrapping, on every integer of the node's interval. It must be a multiple of its argument mod
q there, and its largest magnitude is the next bound. A sum that wrapped would fail that test, since
q does not divide a power of two."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from proofs.symbolic.arrays import Array, as_signed, evaluate
from proofs.symbolic.bits import Bits, Pool, ordered

Q = 12289
FUNCTIONS = Pool()


class NotLinear(Exception):
    """Some value that a node can take overflows, or is multiplied wrongly."""


class Node:
    """Its values are among the first `count` of 0, -1, 1, -2, 2 and so on."""

    def __init__(self, count: int, form: Array) -> None:
        self.count, self.form = count, form

    @property
    def bound(self) -> int:
        return self.count // 2


def count_within(bound: int) -> int:
    return 2 * bound + 1


ANY_16_BITS = 1 << 16


class Profile(NamedTuple):
    factor: int
    linear_count: int  # of the first arguments that it maps to their multiple by `factor`
    record_places: Array  # where its magnitude is greater than ever before
    records: Array


@cache
def first_integers(count: int) -> Array:
    index = np.arange(count, dtype=np.int32)
    return index >> 1 ^ -(index & 1)


@cache
def profile(function: Bits, count: int) -> Profile:
    (hole,) = (term for term in ordered([function]) if term.op == "var")
    arguments = first_integers(count)
    (values,) = evaluate([function], {hole: arguments})
    values = as_signed(values, function.width)
    factor = (int(values[2]) + Q // 2) % Q - Q // 2
    magnitudes = np.abs(values)
    assert magnitudes.min() >= 0 and magnitudes.max() + count * Q // 4 < 1 << 31
    excess = values - factor * arguments
    wrong = np.flatnonzero(excess // Q * Q != excess)
    largest = np.maximum.accumulate(magnitudes)
    places = np.append(0, np.flatnonzero(largest[1:] != largest[:-1]) + 1).astype(np.int32)
    return Profile(factor, int(wrong[0]) if wrong.size else count, places, largest[places])


@cache
def factor_and_bound(function: Bits, count: int) -> tuple[int, int]:
    found = profile(function, max(ANY_16_BITS, 1 << (count - 1).bit_length()))
    if count > found.linear_count:
        wrong = first_integers(found.linear_count + 1)[-1]
        raise NotLinear(f"a value within {count // 2} is not handled at {wrong}")
    return found.factor, int(found.records[found.record_places.searchsorted(count) - 1])


class Analysis(NamedTuple):
    matrix: Array  # output i is row i times the inputs, mod q
    output_bound: int
    sum_bound: int  # of all the sums and differences on the way


def analyse(inputs: Sequence[Bits], count: int, outputs: Sequence[Bits]) -> Analysis:
    """For inputs of 16 bits, each among the first `count` integers."""
    identity = np.eye(len(inputs), dtype=np.int32)
    functions = {term: FUNCTIONS.make("var", 16) for term in inputs}
    nodes = {term: Node(count, row) for term, row in zip(inputs, identity)}

    def closed(term: Bits) -> tuple[Array, int]:
        factor, bound = factor_and_bound(functions[term], nodes[term].count)
        return factor * nodes[term].form, bound

    for term in ordered(outputs, set(inputs)):
        sources = {nodes[arg] for arg in term.args if arg in nodes}
        if len(sources) <= 1:
            args = tuple([functions[arg] for arg in term.args])
            functions[term] = FUNCTIONS.make(term.op, term.width, args, term.value)
            if sources:
                nodes[term] = sources.pop()
            continue
        if term.op not in ("add", "sub"):
            raise NotImplementedError(f"{term.op} of two unrelated values")
        (left, left_bound), (right, right_bound) = map(closed, term.args)
        form = left + right if term.op == "add" else left - right
        functions[term] = FUNCTIONS.make("var", term.width)
        nodes[term] = Node(count_within(left_bound + right_bound), form - form // Q * Q)

    forms, bounds = zip(*map(closed, outputs))
    sums = set(nodes.values()) - {nodes[term] for term in inputs}
    return Analysis(np.array(forms) % Q, max(bounds), max(node.bound for node in sums))


def specified_matrix(logn: int, inverse: bool) -> Array:
    """Output i is the polynomial's value at z^(2 rev(i) + 1), where z = 7^(1024 / n) has order 2n.
    The inverse is n times too large."""
    n = 1 << logn
    powers = np.array([pow(7, k << 10 - logn, Q) for k in range(2 * n)])
    odd = [2 * int(f"{i:0{logn}b}"[::-1], 2) + 1 for i in range(n)]
    exponents = np.outer(odd, np.arange(n))
    return powers[(-exponents.T if inverse else exponents) % (2 * n)]
