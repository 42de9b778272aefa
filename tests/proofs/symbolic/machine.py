"""Runs functions of lib/ on terms. It knows the C that they use, and raises on any other.

Control flow must not depend on an unknown. A vector is one of its lanes.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Callable

from proofs.symbolic.c_source import INTEGER_TYPES, Unit
from proofs.symbolic.integers import ARITHMETIC, BITWISE, Int, operate, u64
from proofs.symbolic.provers import enclose
from proofs.symbolic.terms import Number, Term, require, unknowns
from pycparser import c_ast


@dataclass
class Pointer:
    """To an element of a list, which is an array, or of a dict, which is a struct or a scope."""

    memory: Any
    key: Any = 0

    def __add__(self, count: int) -> Pointer:
        return Pointer(self.memory, self.key + count) if count else self

    def load(self) -> Any:
        return self.memory[self.key]

    def store(self, value: Any) -> None:
        self.memory[self.key] = value


class Returned(Exception):
    pass


class Stopped(Returned):
    pass


def stop(value: Any) -> None:
    """A cut that ends the function, which gives this value."""
    raise Stopped(value)


@dataclass
class Machine:
    unit: Unit
    # Functions, tables and conversions whose meaning is given, and not read from the source.
    given: dict[str, Any] = field(default_factory=dict)
    # By "function.variable": sees each value assigned to it, and gives the one to go on with.
    cuts: dict[str, Callable[[Any], Any]] = field(default_factory=dict)
    demands: dict[tuple[Term, Number, Number], str] = field(default_factory=dict)
    running: str = ""

    def demand(self, x: Term, least: Number, limit: Number) -> None:
        self.demands.setdefault((x, least, limit), self.running)

    def value_of(self, x: Int) -> Term:
        return x.reduced(self.demand)

    def prove_ranges(self, cancel: bool = True) -> None:
        """Proves all that was demanded, with one run of Gappa for each set of unknowns."""
        groups: dict[tuple[Term, ...], list[tuple[Term, Number, Number]]] = {}
        for demand in self.demands:
            groups.setdefault(tuple(unknowns(demand[0])), []).append(demand)
        for group in groups.values():
            for demand, found in zip(group, enclose(*(x for x, _, _ in group), cancel=cancel)):
                require(
                    demand[1] <= found.low and found.high < demand[2],
                    f"no overflow in {self.demands[demand]}: [{float(found.low)}, "
                    f"{float(found.high)}] is within [{demand[1]}, {demand[2]})",
                )
        self.demands.clear()

    def call(self, name: str, *arguments: Any) -> Any:
        """Runs the source's function, whatever is given under its name."""
        function = self.unit.function(name)
        parameters = function.decl.type.args.params
        scope = {
            parameter.name: self.convert(parameter.type, value)
            for parameter, value in zip(parameters, arguments)
        }
        caller, self.running = self.running, name
        try:
            self.execute(function.body, scope)
        except Stopped as result:
            return result.args[0]
        except Returned as result:
            return self.convert(function.decl.type.type, result.args[0])
        finally:
            self.running = caller

    def convert(self, declared: Any, value: Any) -> Any:
        if not isinstance(declared, c_ast.TypeDecl):
            return value
        (name,) = declared.type.names
        if isinstance(value, Int) and name in INTEGER_TYPES:
            return value.converted(*INTEGER_TYPES[name], self.demand)
        if isinstance(value, Int) and name == "double":
            return float(int(value))
        return value

    def assign(self, place: Pointer, value: Any) -> None:
        cut = self.cuts.get(f"{self.running}.{place.key}")
        place.store(cut(value) if cut else value)

    def declare(self, node: Any, scope: dict[str, Any]) -> None:
        if isinstance(node.type, c_ast.Enum):
            for item in node.type.values.enumerators:
                scope[item.name] = Int(int(self.evaluate(item.value, scope)))
        elif isinstance(node.type, c_ast.ArrayDecl):
            values = [self.evaluate(x, scope) for x in node.init.exprs] if node.init else []
            length = int(self.evaluate(node.type.dim, scope))
            scope[node.name] = Pointer(values + [None] * (length - len(values)))
        else:
            value = self.convert(node.type, self.evaluate(node.init, scope))
            self.assign(Pointer(scope, node.name), value)

    def execute(self, node: Any, scope: dict[str, Any]) -> None:
        if isinstance(node, (c_ast.Compound, c_ast.DeclList)):
            for item in node:
                self.execute(item, scope)
        elif isinstance(node, c_ast.Decl):
            if node.name in scope:
                raise NotImplementedError(f"{node.name} hides another")
            self.declare(node, scope)
        elif isinstance(node, c_ast.For):
            outer = set(scope)
            self.execute(node.init, scope)
            while self.evaluate(node.cond, scope):
                self.block(node.stmt, scope)
                self.evaluate(node.next, scope)
            for name in set(scope) - outer:
                del scope[name]
        elif isinstance(node, c_ast.If):
            self.block(node.iftrue if self.evaluate(node.cond, scope) else node.iffalse, scope)
        elif isinstance(node, c_ast.Return):
            raise Returned(node.expr and self.evaluate(node.expr, scope))
        elif node is not None:
            self.evaluate(node, scope)

    def block(self, node: Any, scope: dict[str, Any]) -> None:
        outer = set(scope)
        self.execute(node, scope)
        for name in set(scope) - outer:
            del scope[name]

    def locate(self, node: Any, scope: dict[str, Any]) -> Any:
        if isinstance(node, c_ast.ID):
            return Pointer(scope if node.name in scope else self.given, node.name)
        if isinstance(node, c_ast.ArrayRef):
            return self.evaluate(node.name, scope) + int(self.evaluate(node.subscript, scope))
        if isinstance(node, c_ast.StructRef):
            owner = self.evaluate(node.name, scope)
            return Pointer(owner.load() if node.type == "->" else owner, node.field.name)
        if isinstance(node, c_ast.UnaryOp) and node.op == "*":
            return self.evaluate(node.expr, scope)
        raise NotImplementedError(node)

    def binary(self, kind: str, a: Any, b: Any) -> Any:
        if isinstance(a, Int) and isinstance(b, Int):
            return operate(kind, a, b, self.demand)
        if isinstance(a, Pointer):
            if kind == "!=":
                return Int(int(a.memory is not b.memory or a.key != b.key))
            return a + {"+": 1, "-": -1}[kind] * int(b)
        if isinstance(a, float) or isinstance(b, float):
            return ARITHMETIC[kind](float(a), float(b))
        return a >> int(b) if kind == ">>" else BITWISE[kind](a, int(b))  # a given kind of value

    def update(self, kind: str, target: Any, operand: Any, scope: dict[str, Any]) -> None:
        place = self.locate(target, scope)
        old = place.load()
        value = self.binary(kind, old, operand) if kind else operand
        if isinstance(old, Int):
            value = value.converted(old.bits, old.signed, self.demand)
        self.assign(place, value)

    def unary(self, node: Any, scope: dict[str, Any]) -> Any:
        if node.op == "&":
            return self.locate(node.expr, scope)
        if node.op == "p++":
            old = self.evaluate(node.expr, scope)
            self.update("+", node.expr, Int(1), scope)
            return old
        value = self.evaluate(node.expr, scope)
        if node.op == "sizeof":  # in elements, for COUNT_OF
            return u64(len(value.memory) if isinstance(value, Pointer) else 1)
        if node.op == "-":
            return -value if isinstance(value, float) else self.binary("-", Int(0), value)
        if node.op == "!":
            return Int(int(not value))
        return {"*": Pointer.load}[node.op](value)

    def evaluate(self, node: Any, scope: dict[str, Any]) -> Any:
        if isinstance(node, c_ast.Constant):
            return literal(node)
        if isinstance(node, c_ast.UnaryOp):
            return self.unary(node, scope)
        if isinstance(node, c_ast.BinaryOp):
            left = self.evaluate(node.left, scope)
            if node.op == "||":
                return Int(int(bool(left or self.evaluate(node.right, scope))))
            return self.binary(node.op, left, self.evaluate(node.right, scope))
        if isinstance(node, c_ast.TernaryOp):
            chosen = node.iftrue if self.evaluate(node.cond, scope) else node.iffalse
            return self.evaluate(chosen, scope)
        if isinstance(node, c_ast.Assignment):
            return self.update(node.op[:-1], node.lvalue, self.evaluate(node.rvalue, scope), scope)
        if isinstance(node, c_ast.ExprList):
            return [self.evaluate(x, scope) for x in node.exprs][-1]
        if isinstance(node, c_ast.Cast):
            value = self.convert(node.to_type.type, self.evaluate(node.expr, scope))
            meaning = self.given.get(f"({node.to_type.type.type.names[0]})")
            return meaning(value) if meaning else value
        if isinstance(node, c_ast.CompoundLiteral):
            fields = self.unit.fields(node.type.type.type.names[0])
            return {
                member.name: self.convert(member.type, self.evaluate(x, scope))
                for member, x in zip(fields, node.init.exprs)
            }
        if isinstance(node, c_ast.FuncCall):
            name, arguments = node.name.name, [self.evaluate(x, scope) for x in node.args.exprs]
            return (
                self.given[name](*arguments) if name in self.given else self.call(name, *arguments)
            )
        return self.locate(node, scope).load()


def literal(node: Any) -> Int | float:
    text = node.value.lower()
    if node.type == "double":
        return float.fromhex(text) if text.startswith("0x") else float(text)
    value = int(text.rstrip("ul"), 0)
    for bits in (64,) if "l" in text else (32, 64):
        if "u" not in text and value < 2 ** (bits - 1):
            return Int(value, bits, True)
        if value < 2**bits and ("u" in text or text.startswith("0x")):
            return Int(value, bits, False)
    raise ValueError(text)
