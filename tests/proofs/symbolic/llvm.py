"""Runs Clang's IR on terms. Branches and addresses must be known; anything unknown is an error."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import Any, Callable

from proofs.symbolic import intrinsics, rvv
from proofs.symbolic.bits import Bits, binary, choose, const, join, shift, undefined
from proofs.symbolic.llvm_syntax import CLOSING, Layout, Tokens, Type
from proofs.symbolic.memory import Memory
from proofs.symbolic.thumb import Core

Value = Any  # Bits, or a list of values
Frame = dict[str, Value]
Step = Callable[[Frame], Value]

BINARY: dict[str, Callable[[Bits, Bits], Bits]] = {
    **{op: partial(binary, op) for op in ("add", "sub", "mul", "and", "or", "xor")},
    **{op: partial(shift, op) for op in ("shl", "lshr", "ashr")},
    "udiv": lambda a, b: const(a.width, a.known // b.known),
    "urem": lambda a, b: const(a.width, a.known % b.known),
    "eq": Bits.equals,
    "ne": lambda a, b: ~a.equals(b),
    "ult": Bits.below,
    "ugt": lambda a, b: b.below(a),
    "ule": lambda a, b: ~b.below(a),
    "uge": lambda a, b: ~a.below(b),
    "slt": Bits.less,
    "sgt": lambda a, b: b.less(a),
    "sle": lambda a, b: ~b.less(a),
    "sge": lambda a, b: ~a.less(b),
}
CASTS: dict[str, Callable[[Bits, int], Bits]] = {
    "zext": Bits.zext,
    "sext": Bits.sext,
    "trunc": lambda a, width: a.slice(0, width),
}


def filled(kind: Type, fill: Callable[[int], Bits]) -> Value:
    return [filled(item, fill) for item in kind.items] if kind.items else fill(kind.width)


def reinterpret(value: Value, kind: Type) -> Value:
    lanes = value if isinstance(value, list) else [value]
    width, ratio = kind.width, kind.width // lanes[0].width
    if ratio:
        lanes = [join(lanes[i : i + ratio]) for i in range(0, len(lanes), ratio)]
    else:
        lanes = [part for lane in lanes for part in lane.split(width)]
    return lanes if kind.items else lanes[0]


def replaced(items: list[Value], path: Sequence[int], value: Value) -> list[Value]:
    result = list(items)
    result[path[0]] = replaced(items[path[0]], path[1:], value) if path[1:] else value
    return result


class Block:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.phis: list[tuple[str, dict[str, str]]] = []
        self.steps: list[tuple[str, Step]] = []
        self.exit: tuple[str, ...] = ()  # (result), or (condition, label if clear, label if set)


class Machine:
    """`core` runs the functions and the inline assembly of a Cortex-M4 build."""

    def __init__(self, text: str, vlen: int = 128, core: Core | None = None) -> None:
        structures = dict(re.findall(r"^(%\S+) = type (.*)$", text, re.M))
        self.layout = Layout(32 if "-p:32:32" in text else 64, vlen // 64, structures)
        self.core = core
        self.memory = core.memory if core else Memory()
        self.definitions = dict(re.findall(r"^(@\S+) = (.*)$", text, re.M))
        self.addresses: dict[str, int] = {}
        self.constants: Frame = {}
        self.functions: dict[str, tuple[list[str], dict[str, Block]]] = {}
        for name, head, body in re.findall(r"^define .*?@(\w+)(.*)\n((?:.*\n)*?)}", text, re.M):
            parts = re.split(r"^([\w.]+):.*$", re.sub(r", !.*|(?<=\)) #\d+", "", body), flags=re.M)
            blocks = {
                "%" + label: Block(lines.strip().splitlines())
                for label, lines in zip(parts[1::2], parts[2::2])
            }
            self.functions[name] = (re.findall(r"(%[\w.]+)[,)]", head), blocks)

        # If a list, it gathers the conditions under which no scalar operation is undefined in C.
        self.obligations: list[Bits] | None = None
        # Sees, and may replace, each value that a loop carries. It gets the variable's name in C.
        self.at_loop: Callable[[str, Bits], Bits] | None = None

    def pointer(self, address: int) -> Bits:
        return const(self.layout.pointer_bits, address)

    def call(self, name: str, *arguments: Value) -> Value:
        parameters, blocks = self.functions[name]
        frame = {**self.constants, **dict(zip(parameters, arguments))}
        previous, label = "", next(iter(blocks))
        while True:
            block = blocks[label]
            if not block.exit:
                self.translate(block)
                frame.update(self.constants)
            for target, value in [(phi, frame[sources[previous]]) for phi, sources in block.phis]:
                if self.at_loop and label.startswith("%for.cond"):
                    value = self.at_loop(target[1:].split(".")[0], value)
                frame[target] = value
            for target, step in block.steps:
                frame[target] = step(frame)
            if len(block.exit) == 1:
                return frame.get(block.exit[0])
            condition = block.exit[0]
            previous, label = label, block.exit[1 + (frame[condition].known if condition else 0)]

    def load(self, address: int, kind: Type) -> Value:
        if not kind.items:
            return self.memory.load(address, kind.size)
        return [self.load(address + at, item) for at, item in zip(kind.offsets, kind.items)]

    def store(self, address: int, kind: Type, value: Value) -> None:
        if not kind.items:
            self.memory.store(address, value)
        for i, item in enumerate(kind.items):
            self.store(address + kind.offsets[i], item, value[i])

    def address_of(self, name: str) -> int:
        if name not in self.addresses:
            tokens = Tokens(self.definitions[name], self.layout)
            kind = tokens.type()
            self.addresses[name] = self.memory.allocate(kind.size)
            self.store(self.addresses[name], kind, self.constant(tokens, kind))
        return self.addresses[name]

    def element(self, kind: Type, base: Bits, indices: Sequence[Bits]) -> Bits:
        address = base.known + kind.size * indices[0].known_signed
        for index in indices[1:]:
            i = index.known_signed
            inside = 0 <= i < len(kind.items)
            address += kind.offsets[i] if inside else i * kind.items[0].size
            kind = kind.items[i if inside else 0]
        return self.pointer(address)

    def constants_until(self, tokens: Tokens, closing: str) -> list[Value]:
        values = []
        while not tokens.accept(closing):
            tokens.accept(",")
            values.append(self.constant(tokens, tokens.type()))
        return values

    def constant(self, tokens: Tokens, kind: Type) -> Value:
        token = tokens.take()
        if token in ("undef", "poison"):
            return filled(kind, undefined)
        if token in ("zeroinitializer", "null", "false", "true"):
            return filled(kind, lambda width: const(width, token == "true"))
        if token == "splat":
            tokens.expect("(")
            return self.constants_until(tokens, ")") * len(kind.items)
        if token == "getelementptr":
            while tokens.accept("inbounds", "nusw", "nuw"):
                pass
            tokens.expect("(")
            pointee = tokens.type()
            base, *indices = self.constants_until(tokens, ")")
            return self.element(pointee, base, indices)
        if token == "<" and tokens.accept("{"):
            values = self.constants_until(tokens, "}")
            tokens.expect(">")
            return values
        if token in CLOSING:
            return self.constants_until(tokens, CLOSING[token])
        if token.startswith("@"):
            return self.pointer(self.address_of(token))
        if token.startswith('c"'):
            characters = re.findall(r"\\[0-9A-F]{2}|\\\\|.", token[2:-1])
            return [const(8, int(c[1:], 16) if len(c) == 3 else ord(c[0])) for c in characters]
        return const(kind.width, int(token))

    def operand(self, tokens: Tokens, kind: Type) -> str:
        """Its key in a frame."""
        tokens.attributes()
        if tokens.peek().startswith("%"):
            key = tokens.take()
        else:
            value = self.constant(tokens, kind)
            key = str(len(self.constants))
            self.constants[key] = value
        tokens.accept(",")
        return key

    def operands(self, tokens: Tokens) -> list[str]:
        keys = []
        while tokens.peek() not in ("", ")", "align"):
            keys.append(self.operand(tokens, tokens.type()))
        return keys

    def translate(self, block: Block) -> None:
        for line in block.lines:
            tokens = Tokens(line, self.layout)
            target = tokens.take() if tokens.peek().startswith("%") else ""
            tokens.accept("=")
            op = tokens.take()
            if op == "phi":
                kind, sources = tokens.type(), {}
                while tokens.accept("["):
                    key = self.operand(tokens, kind)
                    sources[tokens.take()] = key
                    tokens.expect("]")
                    tokens.accept(",")
                block.phis.append((target, sources))
            elif op == "br":
                condition = "" if tokens.peek() == "label" else self.operand(tokens, tokens.type())
                block.exit = (condition, *reversed(re.findall(r"label (%[\w.]+)", line)))
            elif op == "ret":
                block.exit = ("",) if tokens.peek() == "void" else (*self.operands(tokens),)
            elif not re.search(r"@llvm.(lifetime|experimental.noalias)", line):
                block.steps.append((target, self.step(op, tokens)))

    def step(self, op: str, tokens: Tokens) -> Step:
        flags = tokens.attributes()
        if op == "icmp":
            op = tokens.take()
        kind = tokens.type()
        if op in BINARY:
            return self.arithmetic(op, flags, kind, tokens)
        if op == "call":
            return self.callee(kind, tokens)
        if op == "alloca":
            return lambda f: self.pointer(self.memory.allocate(kind.size))
        if op in ("load", "getelementptr"):
            tokens.expect(",")
            base, *rest = self.operands(tokens)
            if op == "load":
                return lambda f: self.load(f[base].known, kind)
            return lambda f: self.element(kind, f[base], [f[key] for key in rest])

        a = self.operand(tokens, kind)
        if tokens.accept("to"):
            to = tokens.type()
            if op == "bitcast":
                return lambda f: reinterpret(f[a], to)
            cast = CASTS[op]
            if kind.items:
                return lambda f: [cast(lane, to.width) for lane in f[a]]
            return lambda f: cast(f[a], to.width)
        if op == "freeze":  # what was undefined stays so
            return lambda f: f[a]
        if op == "extractvalue":
            (index,) = tokens.rest
            return lambda f: f[a][int(index)]
        b = self.operand(tokens, tokens.type())
        if op == "store":
            return lambda f: self.store(f[b].known, kind, f[a])
        if op == "extractelement":
            return lambda f: f[a][f[b].known]
        if op == "insertvalue":
            path = [int(token) for token in reversed(tokens.rest) if token != ","]
            return lambda f: replaced(f[a], path, f[b])
        (c,) = self.operands(tokens)
        if op == "insertelement":
            return lambda f: replaced(f[a], [f[c].known], f[b])
        if op == "shufflevector":
            mask = [None if i.op == "undefined" else i.known for i in self.constants[c]]
            missing = undefined(kind.width)

            def shuffle(f: Frame) -> Value:
                both = f[a] + f[b]
                return [missing if i is None else both[i] for i in mask]

            return shuffle
        if op == "select" and kind.items:
            return lambda f: list(map(choose, f[a], f[b], f[c]))
        if op == "select":
            return lambda f: f[b] if f[a].known else f[c]
        raise NotImplementedError(op)

    def arithmetic(self, op: str, flags: set[str], kind: Type, tokens: Tokens) -> Step:
        function, a, b = BINARY[op], self.operand(tokens, kind), self.operand(tokens, kind)
        if kind.items:
            return lambda f: list(map(function, f[a], f[b]))
        obligations = self.obligations
        if obligations is None:
            return lambda f: function(f[a], f[b])

        def checked(f: Frame) -> Value:
            x, y, wide = f[a], f[b], 2 * kind.width
            result = function(x, y)
            if op in ("shl", "lshr", "ashr"):
                obligations.append(y.below(kind.width))
            if "nsw" in flags:
                obligations.append(function(x.sext(wide), y.sext(wide)).equals(result.sext(wide)))
            return result

        return checked

    def callee(self, kind: Type, tokens: Tokens) -> Step:
        name = tokens.take()[1:] if not tokens.accept("asm") else ""
        function: Callable[..., Value]
        if not name:
            tokens.attributes()
            function = self.assembly(kind, tokens)
        elif name in self.functions:
            function = partial(self.call, name)
        elif name.startswith("llvm.riscv."):
            function = rvv.find(name, kind, self.memory, self.layout.vscale)
        elif name.startswith("llvm."):
            function = intrinsics.find(name, self.memory)
        else:
            function = partial(self.call_assembly, name)
        tokens.expect("(")
        keys = self.operands(tokens)
        return lambda f: function(*[f[key] for key in keys])

    def call_assembly(self, name: str, *arguments: Bits) -> Bits:
        assert self.core, f"{name} is not defined"
        return self.core.call(name, *arguments)[0]

    def assembly(self, kind: Type, tokens: Tokens) -> Callable[..., Value]:
        text = tokens.take()[1:-1]
        tokens.expect(",")
        constraints = [c for c in tokens.take()[1:-1].split(",") if not c.startswith("~")]
        if not text:  # a barrier, whose outputs are tied to its inputs
            outputs = sum(c.startswith("=") for c in constraints)
            assert constraints[outputs:] == [str(i) for i in range(outputs)]
            return lambda *values: list(values) if outputs > 1 else values[0]
        assert constraints[0] == "=r" and set(constraints[1:]) == {"r"}
        if text == "mulh $0, $1, $2":
            return intrinsics.signed_high_product
        return lambda *values: Core.inline(text, values)
