"""A small language for loop bodies: Python arithmetic on values records the block's operations.

Each written operation is one rounding. Negation and halving are exact, and ride on a neighbour.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

# Cycles from issue until a dependent operation can issue. These mirror hw/rtl.
LATENCY = {
    "MemLoad": 3,
    "AluAdd": 4,
    "AluFromInt": 3,
    "AluTrunc": 3,
    "AluFloor": 3,
    "AluNearest": 3,
    "AluFixed": 3,
    "AluDivide": 31,
    "AluSqrt": 31,
    "AluWhole": 2,
    "AluTest": 3,
    "AluRequirePositive": 1,
    "MulFloat": 4,
    "MulHigh": 4,
    "MulHorner": 4,
}
DIVIDER_CYCLES = 29
MULTIPLIER_CYCLES = 2
WITHOUT_RESULT = ("AluTest", "AluRequirePositive")
ZERO = "Zero"  # the register number that reads as zero


@dataclass(frozen=True)
class Place:
    mode: str
    pointer: str = "A"
    part: int = 0


@dataclass(eq=False)
class Operation:
    name: str
    operands: tuple[Value, ...] = ()
    place: Place | None = None
    after: tuple[Operation, ...] = ()  # must have completed, though no value passes
    follows: Operation | None = None  # a Horner step, whose result the multiplier feeds back
    halve: bool = False
    term: int = 0

    @property
    def slot(self) -> str:
        return self.name[:3].lower()

    @property
    def is_load(self) -> bool:
        return self.name == "MemLoad"

    @property
    def is_store(self) -> bool:
        return self.name.startswith("MemStore")

    @property
    def has_result(self) -> bool:
        return not self.is_store and self.name not in WITHOUT_RESULT

    @property
    def inputs(self) -> list[Operation]:
        return [v.source for v in self.operands if isinstance(v.source, Operation)]


@dataclass(frozen=True)
class Value:
    body: Body
    source: Operation | str  # or another source's name in tercel_pkg
    negated: bool = False

    def __neg__(self) -> Value:
        return replace(self, negated=not self.negated)

    def __add__(self, other: Value) -> Value:
        return self.body.apply("AluAdd", self, other)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __mul__(self, other: Value) -> Value:
        return self.body.apply("MulFloat", self, other)

    def halved(self) -> Value:
        """Halves a fresh sum or product in place: the whole one is no longer to be had."""
        if not isinstance(self.source, Operation) or self.source.name not in ("AluAdd", "MulFloat"):
            raise ValueError("only a sum or a product can be halved")
        self.source.halve = True
        return self


@dataclass(frozen=True)
class Complex:
    re: Value
    im: Value

    def __add__(self, other: Complex) -> Complex:
        return Complex(self.re + other.re, self.im + other.im)

    def __sub__(self, other: Complex) -> Complex:
        return Complex(self.re - other.re, self.im - other.im)

    def __mul__(self, other: Complex) -> Complex:
        return Complex(
            self.re * other.re - self.im * other.im, self.re * other.im + self.im * other.re
        )

    def scaled(self, factor: Value) -> Complex:
        return Complex(self.re * factor, self.im * factor)

    def conjugate(self) -> Complex:
        return Complex(self.re, -self.im)

    def norm(self) -> Value:
        return self.re * self.re + self.im * self.im

    def halved(self) -> Complex:
        return Complex(self.re.halved(), self.im.halved())


@dataclass(eq=False)
class Body:
    """One iteration. All its loads of operands precede all its stores, so it may work in place."""

    operations: list[Operation] = field(default_factory=list)

    def record(self, operation: Operation) -> Operation:
        self.operations.append(operation)
        return operation

    def apply(self, name: str, *operands: Value, term: int = 0) -> Value:
        return Value(self, self.record(Operation(name, operands, term=term)))

    def chain(self, name: str, factor: Value, step: Value, term: int = 0) -> Value:
        """A product with the result of a Horner step, which need not reach a register first."""
        if not isinstance(step.source, Operation) or step.source.name != "MulHorner":
            raise ValueError("only a Horner step can be followed")
        operands = factor, self.constant("SourceChained")
        return Value(self, self.record(Operation(name, operands, follows=step.source, term=term)))

    def constant(self, name: str) -> Value:
        return Value(self, name)

    def load(self, mode: str, pointer: str = "A", part: int = 0) -> Value:
        return Value(self, self.record(Operation("MemLoad", place=Place(mode, pointer, part))))

    def store(self, value: Value, mode: str, pointer: str, part: int = 0) -> Operation:
        return self.record(Operation("MemStore", (value,), Place(mode, pointer, part)))

    def load_complex(self, pointer: str, mode: str = "AtSlot") -> Complex:
        return Complex(self.load(mode, pointer, 0), self.load(mode, pointer, 1))

    def store_complex(self, value: Complex, pointer: str, mode: str = "AtSlot") -> None:
        self.store(value.re, mode, pointer, 0)
        self.store(value.im, mode, pointer, 1)

    def store_real(self, value: Value, pointer: str, mode: str = "AtSlot") -> None:
        self.store_complex(Complex(value, self.constant(ZERO)), pointer, mode)

    def twiddle(self) -> Complex:
        return self.load_complex("A", "AtTwiddle")
