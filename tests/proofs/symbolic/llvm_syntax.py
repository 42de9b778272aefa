"""Types and tokens of LLVM's textual IR, as far as Clang uses them for integer code."""

from __future__ import annotations

import re
from typing import NamedTuple

TOKEN = re.compile(r'c?"[^"]*"|[%@][\w.$]+|-?\w[\w.]*|\S')
CLOSING = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Type(NamedTuple):
    """An integer, or a sequence of `items`: a vector, an array or a structure."""

    size: int  # in bytes
    align: int
    width: int = 0  # of an integer, or of a vector's lanes
    items: tuple[Type, ...] = ()
    offsets: tuple[int, ...] = ()


def integer(width: int) -> Type:
    return Type((width + 7) // 8, (width + 7) // 8, width)


def sequence(items: list[Type], packed: bool = False) -> Type:
    offsets, size = [], 0
    align = 1 if packed else max(item.align for item in items)
    for item in items:
        size += 0 if packed else -size % item.align
        offsets.append(size)
        size += item.size
    return Type(size + -size % align, align, 0, tuple(items), tuple(offsets))


class Layout(NamedTuple):
    pointer_bits: int
    vscale: int
    structures: dict[str, str]


class Tokens:
    def __init__(self, text: str, layout: Layout) -> None:
        self.rest = TOKEN.findall(text)[::-1]
        self.layout = layout

    def peek(self) -> str:
        return self.rest[-1] if self.rest else ""

    def take(self) -> str:
        return str(self.rest.pop())

    def accept(self, *tokens: str) -> str:
        return self.take() if self.peek() in tokens else ""

    def expect(self, *tokens: str) -> None:
        for token in tokens:
            if not self.accept(token):
                raise SyntaxError(f"expected {token} before {' '.join(self.rest[::-1])}")

    def attributes(self) -> set[str]:
        """Flags and attributes, up to the next type or value."""
        found = set()
        while self.peek() in ATTRIBUTES:
            word = self.take()
            found.add(word)
            if self.accept("("):
                while self.take() != ")":
                    pass
            elif word == "align":
                self.take()
        return found

    def type(self) -> Type:
        self.attributes()
        token = self.take()
        if token in ("ptr", "void"):
            return integer(self.layout.pointer_bits)
        if re.fullmatch(r"i\d+", token):
            return integer(int(token[1:]))
        if token in self.layout.structures:
            return Tokens(self.layout.structures[token], self.layout).type()
        if token == "target":  # a tuple of RISC-V vectors
            self.expect("(", '"riscv.vector.tuple"', ",")
            field = self.type()
            self.expect(",")
            fields = int(self.take())
            self.expect(")")
            return sequence([field] * fields)
        if token == "{" or (token == "<" and self.accept("{")):
            items = [self.type()]
            while self.accept(","):
                items.append(self.type())
            self.expect(*("}" if token == "{" else "}>"))
            return sequence(items, packed=token == "<")
        if token not in ("<", "["):
            raise SyntaxError(f"unknown type {token}")
        count = self.layout.vscale if self.accept("vscale") and self.accept("x") else 1
        count *= int(self.take())
        self.expect("x")
        item = self.type()
        self.expect(CLOSING[token])
        whole = sequence([item] * count)
        return whole._replace(width=item.width, align=whole.size) if token == "<" else whole


ATTRIBUTES = {
    *("align", "captures", "dereferenceable", "disjoint", "dso_local", "exact", "hidden", "immarg"),
    *("inbounds", "internal", "local_unnamed_addr", "nneg", "noalias", "nonnull", "noundef", "nsw"),
    *("nusw", "nuw", "private", "range", "readonly", "samesign", "sideeffect", "signext"),
    *("unnamed_addr", "volatile", "writeonly", "zeroext", "constant", "global", "arm_aapcscc"),
}
