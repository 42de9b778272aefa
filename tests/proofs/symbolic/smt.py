"""Asks Bitwuzla whether a claim holds for all inputs. A query that it cannot decide is an error."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from bitwuzla import Bitwuzla, Kind, Option, Options, Result, TermManager
from proofs.symbolic.bits import Bits, every, ordered

SECONDS_FOR_A_QUERY = 600
KINDS = {
    "add": Kind.BV_ADD,
    "sub": Kind.BV_SUB,
    "mul": Kind.BV_MUL,
    "and": Kind.BV_AND,
    "or": Kind.BV_OR,
    "xor": Kind.BV_XOR,
    "shl": Kind.BV_SHL,
    "lshr": Kind.BV_SHR,
    "ashr": Kind.BV_ASHR,
    "eq": Kind.BV_COMP,
}


class Refuted(Exception):
    """A claim is false; the message has the inputs that show it."""


class Prover:
    def __init__(self) -> None:
        self.manager = TermManager()
        self.terms: dict[Bits, Any] = {}
        self.variables: list[Any] = []
        self.assumptions: list[Any] = []

    def apply(self, kind: Any, *args: Any, indices: tuple[int, ...] = ()) -> Any:
        return self.manager.mk_term(kind, list(args), list(indices))

    def number(self, width: int, value: int) -> Any:
        return self.manager.mk_bv_value(self.manager.mk_bv_sort(width), str(value), 10)

    def term(self, root: Bits) -> Any:
        for term in ordered([root], self.terms):
            op, args = term.op, [self.terms[arg] for arg in term.args]
            if op == "const":
                result = self.number(term.width, term.value)
            elif op == "var":
                result = self.manager.mk_const(self.manager.mk_bv_sort(term.width), term.value)
                self.variables.append(result)
            elif op == "slice":
                ends = (term.value + term.width - 1, term.value)
                result = self.apply(Kind.BV_EXTRACT, *args, indices=ends)
            elif op == "sext":
                added = term.width - term.args[0].width
                result = self.apply(Kind.BV_SIGN_EXTEND, *args, indices=(added,))
            elif op == "join":
                result = self.apply(Kind.BV_CONCAT, *reversed(args))
            elif op == "choose":
                result = self.apply(Kind.ITE, self.formula(term.args[0]), *args[1:])
            elif op == "ult":
                below = self.apply(Kind.BV_ULT, *args)
                result = self.apply(Kind.ITE, below, self.number(1, 1), self.number(1, 0))
            else:
                result = self.apply(KINDS[op], *args)
            self.terms[term] = result
        return self.terms[root]

    def replace(self, term: Bits, replacement: Bits) -> None:
        """The caller must know them to be equal."""
        assert term not in self.terms and term.width == replacement.width
        self.terms[term] = self.term(replacement)

    def formula(self, claim: Bits) -> Any:
        return self.apply(Kind.EQUAL, self.term(claim), self.number(1, 1))

    def example(self, *conditions: Bits, cases: Sequence[Bits] = ()) -> dict[str, str] | None:
        """`cases` only order the search: what they leave out is searched last."""
        options = Options()
        options.set(Option.PRODUCE_MODELS, True)
        options.set(Option.TIME_LIMIT_PER, 1000 * SECONDS_FOR_A_QUERY)
        solver = Bitwuzla(self.manager, options)
        solver.assert_formula(*self.assumptions, *map(self.formula, conditions))
        for case in [*cases, every(~case for case in cases)]:
            result = solver.check_sat(self.formula(case)) if cases else solver.check_sat()
            if result == Result.SAT:
                return {v.symbol(): solver.get_value(v).value(16) for v in self.variables}
            if result != Result.UNSAT:
                raise TimeoutError("the solver gave up")
        return None

    def assume(self, *conditions: Bits) -> None:
        self.assumptions += map(self.formula, conditions)
        assert self.example() is not None, "the assumptions contradict each other"

    def prove(self, claim: Bits, *given: Bits, cases: Sequence[Bits] = ()) -> None:
        found = self.example(*given, ~claim, cases=cases)
        if found is not None:
            raise Refuted(found)
