"""The microcode's source: one iteration of each function, in the specification's order of
operations. A value that is needed again much later is loaded again, to spare a register."""

from collections.abc import Callable
from dataclasses import dataclass

from dataflow import ZERO, Body, Complex, Operation, Place, Value

EXP_TERMS = 12


def to_float(mode: str) -> Callable[[Body], None]:
    def convert(body: Body) -> None:
        body.store(body.apply("AluFromInt", body.load(mode)), "AtReversed", "D")

    return convert


def round_to_int(body: Body) -> None:
    body.store(body.apply("AluNearest", body.load("AtReversed")), "AtWord", "D")


def add(body: Body) -> None:
    body.store(body.load("AtWord", "A") + body.load("AtWord", "B"), "AtWord", "D")


def sub(body: Body) -> None:
    body.store(body.load("AtWord", "A") - body.load("AtWord", "B"), "AtWord", "D")


def mul(body: Body) -> None:
    body.store_complex(body.load_complex("A") * body.load_complex("B"), "D")


def mul_adjoint(body: Body) -> None:
    body.store_complex(body.load_complex("A") * body.load_complex("B").conjugate(), "D")


def mul_constant(body: Body) -> None:
    body.store(body.load("AtWord", "A") * body.load("AtScalar", "B"), "AtWord", "D")


def mul_self_adjoint(body: Body) -> None:
    body.store_real(body.load_complex("A").norm(), "D")


def reciprocal(body: Body, value: Value) -> Value:
    return body.apply("AluDivide", value, body.constant("ConstOne"))


def ratio(body: Body) -> tuple[Complex, Complex]:
    """mu = b / a, and b."""
    k = reciprocal(body, body.load_complex("A").norm())
    inverse = body.load_complex("A").conjugate().scaled(k)
    b = body.load_complex("B")
    return b * inverse, b


def real_ratio(body: Body) -> tuple[Complex, Complex]:
    k = reciprocal(body, body.load("AtSlot", "A"))
    b = body.load_complex("B")
    return b.scaled(k), b


def real_diagonal(body: Body, mu: Complex, b: Complex) -> Value:
    """The real part of c - mu conj(b)."""
    product = mu.re * b.re + mu.im * b.im
    return body.load("AtSlot", "C") - product


def ldl(body: Body) -> None:
    mu, b = ratio(body)
    product = mu * b.conjugate()
    body.store_complex(body.load_complex("C") - product, "D")
    body.store_complex(mu.conjugate(), "B")


def ldl_real(body: Body) -> None:
    mu, b = real_ratio(body)
    body.store_real(real_diagonal(body, mu, b), "D")
    body.store_complex(mu.conjugate(), "B")


def ldl_leaves(divide: Callable[[Body], tuple[Complex, Complex]]) -> Callable[[Body], None]:
    def decompose(body: Body) -> None:
        """The divider takes the first root while the second's radicand is computed."""
        mu, b = divide(body)
        first = body.apply("AluSqrt", body.load("AtSlot", "A"))
        second = body.apply("AluSqrt", real_diagonal(body, mu, b))
        body.store_complex(mu.conjugate(), "B")
        body.store_complex(Complex(first, second).scaled(body.constant("ConstInverseSigma")), "D")

    return decompose


def merge(body: Body) -> None:
    turned = body.load_complex("A", "AtPairHigh") * body.twiddle()
    even = body.load_complex("A", "AtPairLow")
    low, high = even + turned, even - turned
    body.store_complex(low, "D", "AtPairLow")
    body.store_complex(high, "D", "AtPairHigh")


def split(body: Body) -> None:
    low, high = body.load_complex("A", "AtPairLow"), body.load_complex("A", "AtPairHigh")
    odd = (low - high) * body.twiddle().conjugate()
    body.store_complex((low + high).halved(), "D", "AtPairLow")
    body.store_complex(odd.halved(), "D", "AtPairHigh")


def split_real(body: Body) -> None:
    low, high = body.load("AtPairLow"), body.load("AtPairHigh")
    odd = body.twiddle().conjugate().scaled((low - high).halved())
    body.store_real((low + high).halved(), "D", "AtPairLow")
    body.store_complex(odd, "D", "AtPairHigh")


def require_positive(body: Body, value: Value) -> Operation:
    return body.record(Operation("AluRequirePositive", (value,)))


def gram(body: Body) -> None:
    """The determinant is a multiple of q, so unless it is q some slot is off by q or more."""
    diagonal = body.load_complex("A") * body.load_complex("D")
    determinant = diagonal - body.load_complex("B") * body.load_complex("C")
    error = Complex(determinant.re - body.constant("ConstQ"), determinant.im)
    check = require_positive(body, -error.norm() + body.constant("ConstOne"))

    b00, b10 = body.load_complex("A"), body.load_complex("C")
    left, top_left, bottom_left = b00 * b10.conjugate(), b00.norm(), b10.norm()
    b01, b11 = body.load_complex("B"), body.load_complex("D")
    body.store_complex(left + b01 * b11.conjugate(), "B")
    body.store_real(top_left + b01.norm(), "A")
    body.store_real(bottom_left + b11.norm(), "C")
    body.operations[-1].after = (check,)


def target(body: Body) -> None:
    point, inverse_q = body.load_complex("A"), body.constant("ConstInverseQ")
    t0, t1 = point * body.load_complex("D"), point * body.load_complex("C")
    body.store_complex(t0.scaled(inverse_q), "A")
    body.store_complex(t1.scaled(-inverse_q), "B")


def update(body: Body) -> None:
    z1 = body.load_complex("C")
    correction = (body.load_complex("A") - z1) * body.load_complex("B")
    body.store_complex(body.load_complex("D") + correction, "D")
    body.store_complex(body.load_complex("C"), "A")


def sampler_z(body: Body) -> None:
    """One trial. It is parsed while the centre is split, so nothing may read it before that."""
    centre = body.load("AtScalar", "A")
    floor = body.record(Operation("AluFloor", (centre,)))
    whole = body.apply("AluFromInt", Value(body, floor))
    z = body.constant("SourceZ")
    distance = -(centre - whole) + z
    square = distance * distance

    inverse_deviation = body.load("AtScalar", "B")
    curvature = (inverse_deviation * inverse_deviation).halved()
    copied = body.constant(ZERO), body.constant("SourceZ0Squared")
    z0_squared = Value(body, body.record(Operation("AluAdd", copied, after=(floor,))))
    x = square * curvature - z0_squared * body.constant("ConstK0")
    octaves = x * body.constant("ConstInverseLn2")
    y = body.apply("AluFixed", x - body.apply("AluWhole", octaves) * body.constant("ConstLn2"))
    series = body.apply("MulHorner", y, body.constant("ConstExpLeading"), term=1)
    for term in range(2, EXP_TERMS + 1):
        series = body.chain("MulHorner", y, series, term)

    kappa = inverse_deviation * body.constant("ConstSigmaMin")
    margins = curvature - body.constant("ConstK0"), -kappa + body.constant("ConstOne")
    checks = tuple(require_positive(body, margin) for margin in margins)
    scale = Value(body, body.record(Operation("AluFixed", (kappa,), after=checks)))
    probability = body.chain("MulHigh", scale, series)
    test = body.record(Operation("AluTest", (probability, body.apply("AluTrunc", octaves))))

    multiple = body.apply("AluNearest", whole * body.constant("ConstInverseQ"))
    residue = whole - body.apply("AluFromInt", multiple) * body.constant("ConstQ")
    body.store(body.apply("AluTrunc", residue + z), "AtSample", "C")
    # This may overwrite the centre, which a rejected trial leaves for the next.
    place = Place("AtScalar", "D")
    body.record(Operation("MemStoreIfAccepted", (whole + z,), place, (test,)))


@dataclass(frozen=True)
class Program:
    iteration: Callable[[Body], None]
    extent: str
    layers: str = "OneLayer"
    negate: bool = False
    for_fn_dsa: Callable[[Body], None] | None = None  # if its iteration differs


# SAMPLE_TREE has no microcode: the tree walker expands it into these.
PROGRAMS = {
    "small_to_float": Program(to_float("AtInt8"), "PerWord"),
    "short_to_float": Program(to_float("AtInt16"), "PerWord"),
    "int_to_float": Program(to_float("AtWord"), "PerWord"),
    "round_to_int": Program(round_to_int, "PerWord"),
    "add": Program(add, "PerWord"),
    "sub": Program(sub, "PerWord"),
    "mul": Program(mul, "PerSlot"),
    "mul_adjoint": Program(mul_adjoint, "PerSlot"),
    "mul_constant": Program(mul_constant, "PerWord"),
    "mul_self_adjoint": Program(mul_self_adjoint, "PerSlot"),
    "ldl": Program(ldl, "PerSlot"),
    "ldl_real": Program(ldl_real, "PerSlot"),
    "merge": Program(merge, "PerPair"),
    "fft": Program(merge, "PerPair", "Widening"),
    "fft_negated": Program(merge, "PerPair", "Widening", negate=True),
    "split": Program(split, "PerPair"),
    "ifft": Program(split, "PerPair", "Narrowing"),
    "split_real": Program(split_real, "PerPair"),
    "gram": Program(gram, "PerSlot"),
    "target": Program(target, "PerSlot"),
    "update": Program(update, "PerSlot"),
    "ldl_leaves": Program(ldl_leaves(ratio), "Once", for_fn_dsa=ldl_leaves(real_ratio)),
    "sampler_z": Program(sampler_z, "Once"),
}
