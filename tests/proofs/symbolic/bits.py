"""Terms over bit vectors: what the machines compute with, and what the proofs are about.

Constants fold, masks become slices, and slices see through concatenations, so that packing and
moving lanes leaves no trace.
"""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, Callable, Union


class Bits:
    """`value` is a constant's value, a variable's name, or the lowest bit of a slice."""

    __slots__ = ("op", "width", "args", "value")

    def __init__(self, op: str, width: int, args: tuple[Bits, ...] = (), value: Any = None) -> None:
        self.op, self.width, self.args, self.value = op, width, args, value

    def __add__(self, other: Operand) -> Bits:
        return binary("add", self, other)

    def __sub__(self, other: Operand) -> Bits:
        return binary("sub", self, other)

    def __mul__(self, other: Operand) -> Bits:
        return binary("mul", self, other)

    def __and__(self, other: Operand) -> Bits:
        return binary("and", self, other)

    def __or__(self, other: Operand) -> Bits:
        return binary("or", self, other)

    def __xor__(self, other: Operand) -> Bits:
        return binary("xor", self, other)

    def __invert__(self) -> Bits:
        return self ^ -1

    def __lshift__(self, count: Operand) -> Bits:
        return shift("shl", self, count)

    def __rshift__(self, count: Operand) -> Bits:
        return shift("lshr", self, count)

    def equals(self, other: Operand) -> Bits:
        return binary("eq", self, other)

    def below(self, other: Operand) -> Bits:
        return binary("ult", self, other)

    __lt__ = below

    def less(self, other: Operand) -> Bits:
        """As signed numbers."""
        top = 1 << self.width - 1
        return (self ^ top).below(like(self, other) ^ top)

    @property
    def sign(self) -> Bits:
        return self.slice(self.width - 1, 1)

    @property
    def known(self) -> int:
        """For addresses, branches and counts."""
        if self.op != "const":
            raise ValueError("an address, a branch or a count depends on the input")
        return int(self.value)

    @property
    def known_signed(self) -> int:
        return self.known - (self.known >> self.width - 1 << self.width)

    def slice(self, low: int, width: int) -> Bits:
        op, args = self.op, self.args
        if width == self.width:
            return self
        if op == "const":
            return const(width, self.value >> low)
        if op == "slice":
            return args[0].slice(low + self.value, width)
        if op == "sext" and low + width <= args[0].width:
            return args[0].slice(low, width)
        if op == "mul" and (low, width) == (0, 16) and any(arg.op == "join" for arg in args):
            return args[0].slice(0, width) * args[1].slice(0, width)
        if op == "join":
            parts = []
            for part in args:
                first, last = max(low, 0), min(low + width, part.width)
                if first < last:
                    parts.append(part.slice(first, last - first))
                low -= part.width
            return join(parts)
        return Bits("slice", width, (self,), low)

    def split(self, width: int) -> list[Bits]:
        return [self.slice(low, width) for low in range(0, self.width, width)]

    def zext(self, width: int) -> Bits:
        return self if width == self.width else join([self, const(width - self.width, 0)])

    def sext(self, width: int) -> Bits:
        if self.op == "const":
            return const(width, self.known_signed)
        return self if width == self.width else Bits("sext", width, (self,))


Operand = Union[Bits, int]

# These serve Python's integers and NumPy's unsigned arrays alike; the caller masks the result.
ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "and": lambda a, b: a & b,
    "or": lambda a, b: a | b,
    "xor": lambda a, b: a ^ b,
    "eq": lambda a, b: a == b,
    "ult": lambda a, b: a < b,
}


def const(width: int, value: int) -> Bits:
    return Bits("const", width, (), value & (1 << width) - 1)


def variable(name: str, width: int) -> Bits:
    return Bits("var", width, (), name)


def undefined(width: int) -> Bits:
    """No proof accepts a result that depends on one."""
    return Bits("undefined", width)


def like(model: Bits, operand: Operand) -> Bits:
    return const(model.width, operand) if isinstance(operand, int) else operand


def is_zero(a: Bits) -> bool:
    return a.op == "const" and a.value == 0


def binary(op: str, a: Bits, operand: Operand) -> Bits:
    b = like(a, operand)
    assert a.width == b.width
    width = 1 if op in ("eq", "ult") else a.width
    if a.op == "const" == b.op:
        return const(width, ARITHMETIC[op](a.value, b.value))
    if op == "and" and b.op == "const":
        runs = [(run[0], len(run)) for run in re.findall("0+|1+", f"{b.value:0{width}b}"[::-1])]
        lows = accumulate((size for _, size in runs), initial=0)
        return join(
            [a.slice(low, n) if bit == "1" else const(n, 0) for (bit, n), low in zip(runs, lows)]
        )
    if op == "or" and a.op == "join":
        lows = accumulate((part.width for part in a.args), initial=0)
        pairs = [(part, b.slice(low, part.width)) for part, low in zip(a.args, lows)]
        if all(is_zero(x) or is_zero(y) for x, y in pairs):
            return join([y if is_zero(x) else x for x, y in pairs])
    return Bits(op, width, (a, b))


def shift(op: str, a: Bits, operand: Operand) -> Bits:
    """shl, lshr or ashr. A count of the width or more shifts everything out."""
    if isinstance(operand, Bits) and operand.op != "const":
        return Bits(op, a.width, (a, operand))
    count = operand if isinstance(operand, int) else operand.known
    if count == 0:
        return a
    if op == "ashr":
        count = min(count, a.width - 1)
        return a.slice(count, a.width - count).sext(a.width)
    if count >= a.width:
        return const(a.width, 0)
    if a.op == "const":
        return const(a.width, a.value << count if op == "shl" else a.value >> count)
    if op == "shl":
        return join([const(count, 0), a.slice(0, a.width - count)])
    return a.slice(count, a.width - count).zext(a.width)


def join(parts: Sequence[Bits]) -> Bits:
    """The concatenation, from the lowest part."""
    if len(parts) == 1:
        return parts[0]
    merged: list[Bits] = []
    for whole in parts:
        for part in whole.args if whole.op == "join" else (whole,):
            last = merged[-1] if merged else None
            if last and last.op == "const" == part.op:
                merged[-1] = const(last.width + part.width, last.value | part.value << last.width)
            elif (
                last
                and last.op == "slice" == part.op
                and last.args[0] is part.args[0]
                and last.value + last.width == part.value
            ):
                merged[-1] = last.args[0].slice(last.value, last.width + part.width)
            else:
                merged.append(part)
    if len(merged) == 1:
        return merged[0]
    return Bits("join", sum(part.width for part in merged), tuple(merged))


def choose(condition: Bits, if_set: Bits, otherwise: Operand) -> Bits:
    if_clear = like(if_set, otherwise)
    if condition.op == "const" or if_set is if_clear:
        return if_set if condition.value else if_clear
    return Bits("choose", if_set.width, (condition, if_set, if_clear))


def every(conditions: Iterable[Bits]) -> Bits:
    result = const(1, 1)
    for condition in conditions:
        result &= condition
    return result


def leading_zeros(a: Bits) -> Bits:
    count = const(a.width, a.width)
    for bit in range(a.width):
        count = choose(a.slice(bit, 1), const(a.width, a.width - 1 - bit), count)
    return count


def rotate_right(a: Bits, operand: Operand) -> Bits:
    count = like(a, operand) & a.width - 1
    return a >> count | a << const(a.width, a.width) - count


def ordered(roots: Iterable[Bits], known: Container[Bits] = ()) -> list[Bits]:
    """Every term under the roots after its arguments, without those `known` and theirs."""
    order: list[Bits] = []
    seen: set[Bits] = set()
    stack = [(root, False) for root in roots]
    while stack:
        term, finished = stack.pop()
        if finished:
            order.append(term)
        elif term not in seen and term not in known:
            if term.op == "undefined":
                raise ValueError("a result depends on an undefined value")
            seen.add(term)
            stack.append((term, True))
            stack += [(arg, False) for arg in term.args]
    return order


class Pool:
    """One object for each structure, so that a formula that recurs is proved once."""

    def __init__(self) -> None:
        self.terms: dict[tuple[Any, ...], Bits] = {}

    def make(self, op: str, width: int, args: tuple[Bits, ...] = (), value: Any = None) -> Bits:
        key = (op, width, args, value)
        term = self.terms.get(key)
        if term is None:
            term = self.terms[key] = Bits(*key)
        return term

    def copy(self, root: Bits, replacements: Mapping[Bits, Bits]) -> Bits:
        copies = dict(replacements)
        for term in ordered([root], replacements):
            args = tuple(copies[arg] for arg in term.args)
            copies[term] = self.make(term.op, term.width, args, term.value)
        return copies[root]
