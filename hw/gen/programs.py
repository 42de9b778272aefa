"""The microcode's source: one iteration of each function, in the specification's order of
operations. A value that is needed again much later is loaded again, to spare a register."""

from collections.abc import Callable
from dataclasses import dataclass

from dataflow import Body, Complex, Operation, Place, Value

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


def ldl(body: Body) -> None:
    k = reciprocal(body, body.load_complex("A").norm())
    inverse = body.load_complex("A").conjugate().scaled(k)
    b = body.load_complex("B")
    mu = b * inverse
    product = mu * b.conjugate()
    body.store_complex(body.load_complex("C") - product, "D")
    body.store_complex(mu.conjugate(), "B")


def ldl_real(body: Body) -> None:
    k = reciprocal(body, body.load("AtSlot", "A"))
    b = body.load_complex("B")
    mu = b.scaled(k)
    product = mu.re * b.re + mu.im * b.im
    body.store_real(body.load("AtSlot", "C") - product, "D")
    body.store_complex(mu.conjugate(), "B")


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


def sampler_parameters(body: Body, inverse_deviation: Value) -> tuple[Value, Value]:
    """1 / (2 sigma^2), and kappa = sigma_min / sigma."""
    return (
        (inverse_deviation * inverse_deviation).halved(),
        inverse_deviation * body.constant("ConstSigmaMin"),
    )


def leaf(body: Body) -> None:
    root = body.apply("AluSqrt", body.load("AtScalar"))
    inverse_deviation = root * body.constant("ConstInverseSigma")
    curvature, kappa = sampler_parameters(body, inverse_deviation)
    margins = curvature - body.constant("ConstK0"), -kappa + body.constant("ConstOne")
    checks = tuple(require_positive(body, margin) for margin in margins)
    body.store(inverse_deviation, "AtScalar", "D").after = checks


def sampler_z(body: Body) -> None:
    """Two trials against one centre. Their Horner steps alternate on the multiplier."""
    centre = body.load("AtScalar", "A")
    whole = body.apply("AluFromInt", body.apply("AluFloor", centre))
    offset = centre - whole
    curvature, kappa = sampler_parameters(body, body.load("AtScalar", "B"))
    scale = body.apply("AluFixed", kappa)
    multiple = body.apply("AluNearest", whole * body.constant("ConstInverseQ"))
    residue = whole - body.apply("AluFromInt", multiple) * body.constant("ConstQ")

    tests, samples = [], []
    for candidate, test in enumerate(("AluTestFirst", "AluTestSecond")):
        z = body.apply("AluFromInt", body.load("AtTrialZ", part=candidate))
        z0_squared = body.apply("AluFromInt", body.load("AtTrialZ0Squared", part=candidate))
        distance = z - offset
        x = (distance * distance) * curvature - z0_squared * body.constant("ConstK0")
        k = body.apply("AluTrunc", x * body.constant("ConstInverseLn2"))
        y = body.apply("AluFixed", x - body.apply("AluFromInt", k) * body.constant("ConstLn2"))
        threshold = body.apply("AluThreshold", k, body.load("AtTrial", part=candidate))

        series = body.constant("ConstExpLeading")
        for term in range(1, EXP_TERMS + 1):
            series = body.apply("MulHorner", y, series, term=term)
        probability = body.apply("MulHigh", scale, series)
        tests.append(body.record(Operation(test, (probability, threshold))))
        samples.append((whole + z, body.apply("AluTrunc", residue + z)))

    for candidate, store in enumerate(("MemStoreIfFirst", "MemStoreIfSecond")):
        (sample, reduced), verdicts = samples[candidate], tuple(tests[: candidate + 1])
        body.record(Operation(store, (sample,), Place("AtScalar", "D"), verdicts))
        body.record(Operation(store, (reduced,), Place("AtSample", "C"), verdicts))


@dataclass(frozen=True)
class Program:
    iteration: Callable[[Body], None]
    extent: str
    layers: str = "OneLayer"
    negate: bool = False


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
    "leaf": Program(leaf, "Once"),
    "sampler_z": Program(sampler_z, "Once"),
}
