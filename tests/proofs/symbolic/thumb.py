"""Runs a disassembled Cortex-M4 image on terms: a model of the instructions that lib/arch/m4 uses.

Branches and addresses must be known. A condition in an IT block need not be."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Callable, NamedTuple

from proofs.symbolic.bits import (
    Bits,
    choose,
    const,
    join,
    leading_zeros,
    rotate_right,
    shift,
    undefined,
)
from proofs.symbolic.memory import Memory

RETURN = 0xFFFFFFFE
STACK_BYTES = 256
ZERO, ONE = const(1, 0), const(1, 1)
KEPT = [f"r{i}" for i in range(4, 12)] + ["sp"]


class Image(NamedTuple):
    base: int
    contents: bytes
    listing: str  # from llvm-objdump


def halves(a: Bits) -> list[Bits]:
    return [half.sext(32) for half in a.split(16)]


def word_by_half(a: Bits, half: Bits) -> Bits:
    return (a.sext(48) * half.sext(48)).slice(16, 32)


def saturate(bits: Bits, a: Bits) -> Bits:
    most = const(32, (1 << bits.known) - 1)
    return choose(a.sign, const(32, 0), choose(most.below(a), most, a))


# Results from the operands after the destination. With an `s`, these set N and Z.
PLAIN: dict[str, Callable[..., Bits]] = {
    "mov": lambda a: a,
    "movw": lambda a: a,
    "mvn": lambda a: ~a,
    "and": lambda a, b: a & b,
    "orr": lambda a, b: a | b,
    "eor": lambda a, b: a ^ b,
    "bic": lambda a, b: a & ~b,
    "mul": lambda a, b: a * b,
    "mla": lambda a, b, c: c + a * b,
    "clz": leading_zeros,
    "usat": saturate,
    "uxtb": lambda a: a.slice(0, 8).zext(32),
    "uxth": lambda a: a.slice(0, 16).zext(32),
    "ubfx": lambda a, low, width: a.slice(low.known, width.known).zext(32),
    "pkhbt": lambda a, b: join([a.slice(0, 16), b.slice(16, 16)]),
    "pkhtb": lambda a, b: join([b.slice(0, 16), a.slice(16, 16)]),
    "sadd16": lambda a, b: join([x + y for x, y in zip(a.split(16), b.split(16))]),
    "ssub16": lambda a, b: join([x - y for x, y in zip(a.split(16), b.split(16))]),
    "smulbb": lambda a, b: halves(a)[0] * halves(b)[0],
    "smultt": lambda a, b: halves(a)[1] * halves(b)[1],
    "smlabb": lambda a, b, c: halves(a)[0] * halves(b)[0] + c,
    "smulwb": lambda a, b: word_by_half(a, b.slice(0, 16)),
    "smulwt": lambda a, b: word_by_half(a, b.slice(16, 16)),
}
# The two addends and the carry in, from the operands and the carry flag.
SUMS: dict[str, Callable[[Bits, Bits, Bits], tuple[Bits, Bits, Bits]]] = {
    "add": lambda a, b, carry: (a, b, ZERO),
    "addw": lambda a, b, carry: (a, b, ZERO),
    "adc": lambda a, b, carry: (a, b, carry),
    "sub": lambda a, b, carry: (a, ~b, ONE),
    "subw": lambda a, b, carry: (a, ~b, ONE),
    "sbc": lambda a, b, carry: (a, ~b, carry),
    "rsb": lambda a, b, carry: (~a, b, ONE),
}
SHIFTS = {"lsl": "shl", "lsr": "lshr", "asr": "ashr", "ror": ""}
TWO_SOURCES = {*SUMS, *SHIFTS, "and", "orr", "eor", "bic"}
COMPARISONS = {"cmp": "subs", "tst": "ands"}


def shifted(kind: str, a: Bits, count: Bits) -> Bits:
    count = count.slice(0, 8).zext(32)
    return rotate_right(a, count) if kind == "ror" else shift(SHIFTS[kind], a, count)


def operands_of(text: str) -> list[str]:
    return re.findall(r"\[.*\]|\{.*\}|[^,\s][^,]*", text)


class Core:
    def __init__(self, image: Image | None = None) -> None:
        self.memory = Memory()
        self.state: dict[str, Bits] = {}  # registers, and the flags N, Z, C and V
        self.code: dict[int, tuple[str, list[str], int]] = {}
        self.symbols: dict[str, int] = {}
        if image is not None:
            self.memory.map(image.base, image.contents)
            for at, name in re.findall(r"^(\w+) <(\w+)>:", image.listing, re.M):
                self.symbols[name] = int(at, 16)
            lines = re.findall(r"^ +(\w+): ([\w ]+)\t(\S+)\t?([^@<\n]*)", image.listing, re.M)
            for at, raw, op, text in lines:
                following = int(at, 16) + len(raw.replace(" ", "")) // 2
                self.code[int(at, 16)] = op.removesuffix(".w"), operands_of(text.strip()), following
            self.stack = self.memory.allocate(STACK_BYTES) + STACK_BYTES

    @staticmethod
    def inline(template: str, inputs: Sequence[Bits]) -> Bits:
        """One instruction whose output is $0."""
        core = Core()
        core.state = {f"r{i + 1}": value for i, value in enumerate(inputs)}
        op, text = template.replace("$", "r").split(" ", 1)
        core.compute(op, operands_of(text))
        return core.state["r0"]

    def call(self, name: str, *arguments: Bits) -> list[Bits]:
        """Returns r0 to r3. The callee must restore the registers that the ABI says it keeps."""
        state = self.state = {flag: undefined(1) for flag in "NZCV"}
        state.update({f"r{i}": undefined(32) for i in range(13)})
        state.update({f"r{i}": word for i, word in enumerate(join(arguments).split(32))})
        state.update(sp=const(32, self.stack), lr=const(32, RETURN))
        saved = [state[register] for register in KEPT]
        at, conditional = self.symbols[name], 0
        while at != RETURN:
            op, operands, following = self.code[at]
            state["pc"] = const(32, at + 4 & ~3)
            if conditional:
                conditional -= 1
                condition, before = self.holds(op[-2:]), dict(state)
                self.compute(op[:-2], operands)
                state.update({key: choose(condition, state[key], before[key]) for key in before})
            elif re.fullmatch("it[te]*", op):
                conditional = len(op) - 1
            elif op == "bx":
                following = state[operands[0]].known
            elif op in ("b", "bne", "bpl"):
                if op == "b" or self.holds(op[1:]).known:
                    following = int(operands[0], 16)
            elif re.match("ldr|str|ldm|push|pop", op):
                self.transfer(op, operands)
                if op == "pop" and "pc" in operands[0]:
                    following = state["pc"].known
            elif op != "nop":
                self.compute(op, operands)
            at = following
        assert state["sp"].known == self.stack
        assert all(state[register] is value for register, value in zip(KEPT[:-1], saved))
        return [state[f"r{i}"] for i in range(4)]

    def holds(self, condition: str) -> Bits:
        n, z, c, v = (self.state[flag] for flag in "NZCV")
        if condition in ("lt", "ge"):
            return n ^ v if condition == "lt" else ~(n ^ v)
        return {"eq": z, "ne": ~z, "hs": c, "lo": ~c, "mi": n, "pl": ~n}[condition]

    def values(self, operands: Sequence[str]) -> list[Bits]:
        values: list[Bits] = []
        for operand in operands:
            if operand[:3] in SHIFTS:
                values[-1] = shifted(operand[:3], values[-1], const(32, int(operand[5:], 0)))
            elif operand[0] == "#":
                values.append(const(32, int(operand[1:], 0)))
            else:
                values.append(self.state[operand])
        return values

    def transfer(self, op: str, operands: list[str]) -> None:
        state, memory = self.state, self.memory
        if op in ("push", "pop", "ldm"):
            base = "sp" if op != "ldm" else operands[0][:-1]
            assert op != "ldm" or operands[0].endswith("!")
            registers = operands[-1][1:-1].split(", ")
            size = 4 * len(registers)
            first = state[base].known - (size if op == "push" else 0)
            state[base] = const(32, first if op == "push" else first + size)
            for i, register in enumerate(registers):
                if op == "push":
                    memory.store(first + 4 * i, state[register])
                else:
                    state[register] = memory.load(first + 4 * i, 4)
            return
        register, place, *increment = operands
        parts = operands_of(place[1:-1])
        address = sum(value.known for value in self.values(parts)) % (1 << 32)
        if op == "str":
            memory.store(address, state[register])
        else:
            state[register] = memory.load(address, {"ldr": 4, "ldrsh": 2}[op]).sext(32)
        if increment:
            state[parts[0]] += self.values(increment)[0]

    def compute(self, op: str, operands: list[str]) -> None:
        state = self.state
        if op in ("umull", "umlal", "umaal"):
            low, high, a, b = self.values(operands)
            total = a.zext(64) * b.zext(64)
            if op != "umull":
                total += join([low, high]) if op == "umlal" else low.zext(64) + high.zext(64)
            state[operands[0]], state[operands[1]] = total.split(32)
            return
        if op == "bfi":
            old, new, low, width = self.values(operands)
            mask = (1 << width.known) - 1 << low.known
            state[operands[0]] = old & ~mask | new << low & mask
            return
        if op in COMPARISONS:
            op, operands = COMPARISONS[op], ["discarded", *operands]
        sets_flags = op.endswith("s")
        op = op.removesuffix("s")
        sources = self.values(operands[1:])
        if op in TWO_SOURCES and len(sources) == 1:
            sources.insert(0, state[operands[0]])
        flags = {}
        if op in SUMS:
            a, b, carry = SUMS[op](sources[0], sources[1], state["C"])
            total = a.zext(33) + b.zext(33) + carry.zext(33)
            result = total.slice(0, 32)
            flags = {"C": total.sign, "V": (a.sign ^ result.sign) & (b.sign ^ result.sign)}
        elif op in SHIFTS:
            a, count = sources
            result = shifted(op, a, count)
            flags = {"C": undefined(1)}  # but for a shift by a constant
            if operands[-1][0] == "#" and op != "ror":
                flags["C"] = a.slice(32 - count.known if op == "lsl" else count.known - 1, 1)
        else:
            result = PLAIN[op](*sources)
            # A shifted operand or a wide constant may set the carry. No code here reads that.
            if operands[-1][:3] in SHIFTS or (operands[-1][0] == "#" and sources[-1].known > 255):
                flags = {"C": undefined(1)}
        state[operands[0]] = result
        if sets_flags:
            state.update(flags, N=result.sign, Z=result.equals(0))
