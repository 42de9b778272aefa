"""One step of the FFT, the tree and the walk, from any values within the stated bounds.

Each proof shows that nothing overflows, that the step without its roundings is the intended one,
and how far the roundings move a real or an imaginary part.
"""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import z3
from proofs.fixed_point.arithmetic import ULP, dividing_machine, fixed_machine
from proofs.fixed_point.stated import stated
from proofs.symbolic.integers import Int, u64
from proofs.symbolic.machine import Machine, Pointer
from proofs.symbolic.provers import enclose
from proofs.symbolic.terms import (
    OPERATORS,
    Term,
    constant,
    expanded,
    ideal,
    identical,
    require,
    variable,
)

Slot = dict[str, Term]

LEAST_NODE_SLOT = 15  # also for a key that is refused later

COSINE, SINE = (variable(name, 0, 1 - ULP) for name in ("cosine", "sine"))
TWIDDLE_NORM = COSINE * COSINE + SINE * SINE


def slot(name: str, bound: Fraction) -> Slot:
    return {part: variable(f"{name}_{part}", -bound, bound) for part in ("re", "im")}


def norm(x: Slot) -> Term:
    re, im = (expanded(ideal(part)) for part in x.values())
    return re * re + im * im


def difference(x: Slot, y: Slot) -> Slot:
    return {part: x[part] - y[part] for part in x}


def error_of(*values: Term) -> Fraction:
    return max(enclose(x - ideal(x))[0].size for x in values)


def with_any_twiddle(machine: Machine) -> Machine:
    """For the two twiddles of a node with four slots: any w, and i w."""
    words = [None, None, u64(COSINE * 2**64), u64(SINE * 2**64)]
    machine.given["tercel_fixed_twiddles"] = Pointer(words)
    return machine


@cache
def butterfly_error(lib: Path) -> Fraction:
    machine, (bound,) = with_any_twiddle(fixed_machine(lib)), stated("slots of b")
    even, odd = slot("even", bound), slot("odd", bound)
    re = odd["re"] * COSINE - odd["im"] * SINE
    im = odd["re"] * SINE + odd["im"] * COSINE
    errors: list[Term] = []
    for j, turned in enumerate(({"re": re, "im": im}, {"re": im * -1, "im": re})):
        x, y = dict(even), dict(odd)
        machine.call("twist", Pointer(y, "re"), Pointer(y, "im"), u64(2), u64(j))
        machine.call("join_slots", Pointer([x]), Pointer([y]))
        for part in even:
            errors += [x[part] - even[part] - turned[part], y[part] - even[part] + turned[part]]
    machine.prove_ranges(cancel=False)
    require(all(identical(x, constant(0)) for x in errors), "a butterfly gives x + w y and x - w y")
    return max(found.size for found in enclose(*errors))


class Child(NamedTuple):
    diagonal: Term
    correction: Slot
    remainder: Slot


class Pair(NamedTuple):
    """Two slots of a node, and the slot that each child has for them."""

    rho: Term
    diagonal: list[Term]
    corrections: list[Slot]
    remainders: list[Slot]
    even: Child
    odd: Child


def walk_node(lib: Path, mirrored: bool) -> list[Pair]:
    """walk_rebuilding on a node with four slots, whose children leave any remainders."""
    machine = with_any_twiddle(dividing_machine(lib))
    rhos = [variable(f"rho{j}", -1, 1) for j in range(2)]
    means = [variable(f"mean{j}", LEAST_NODE_SLOT, stated("slots of a")[1]) for j in range(2)]
    diagonal = [mean * (rho * sign + 1) for mean, rho in zip(means, rhos) for sign in (1, -1)]
    corrections = [slot(f"t{i}", stated("corrections")[0]) for i in range(4)]
    t = [dict(corrections[i // 2]) for i in range(8)]
    first = int(not mirrored)  # a node that is both split and merged
    children: dict[tuple[int, int], Child] = {}

    def child(_: Any, at: Pointer, __: Int, cells: Pointer, step: Int, spare: Pointer) -> None:
        odd = (at.key - first) // 2
        for j in range(2):
            remainder = slot(f"u{odd}{j}", stated("a walk's remainder")[0])
            cell, place = cells + j * int(step), at + 4 * j
            children[j, odd] = Child(cell.load(), place.load(), remainder)
            place.store(dict(remainder))
            for overwritten in (cell, spare + j):
                overwritten.store(None)

    machine.given["walk_rebuilding"] = child
    state = Pointer([{"t": Pointer(t), "slots": u64(8), "mirrored": Int(mirrored)}])
    cells, spare = Pointer(list(diagonal)), Pointer([None] * 4)
    machine.call("walk_rebuilding", state, Pointer(t, first), Int(2), cells, u64(1), spare)
    machine.prove_ranges()
    own = [slice(0, 2), slice(2, 4)]
    return [
        Pair(rhos[j], diagonal[i], corrections[i], t[first::2][i], children[j, 0], children[j, 1])
        for j, i in enumerate(own)
    ]


def to_z3(x: Term) -> Any:
    if x.kind in OPERATORS:
        return OPERATORS[x.kind](*map(to_z3, x.parts))
    return z3.RealVal(x.parts[0]) if x.kind == "constant" else z3.Real(x.parts[0])


def prove_means(pair: Pair) -> None:
    """The children's slots lie between the node's, and each of those within a factor 2 of one."""
    x, y, even, odd = (
        to_z3(expanded(ideal(a))) for a in (*pair.diagonal, pair.even.diagonal, pair.odd.diagonal)
    )
    claims = [z3.And(z3.Or(x <= c, y <= c), z3.Or(c <= x, c <= y)) for c in (even, odd)]
    claims += [z3.Or(even <= 2 * a, odd <= 2 * a) for a in (x, y)]
    claims += [z3.Or(a <= 2 * even, a <= 2 * odd) for a in (x, y)]
    solver = z3.SolverFor("QF_NRA")
    solver.add(x > 0, y > 0, z3.Not(z3.And(claims)))
    require(solver.check() == z3.unsat, "the children's slots are means")


def prove_identities(pair: Pair, mirrored: bool) -> None:
    def energy(diagonal: Term, remainder: Slot) -> Term:
        weight = expanded(ideal(diagonal))
        return norm(remainder) / weight if mirrored else norm(remainder) * weight

    u0, u1 = map(energy, pair.diagonal, pair.remainders)
    even, odd = (energy(child.diagonal, child.remainder) for child in (pair.even, pair.odd))
    require(identical((u0 + u1) / 2, even + odd * TWIDDLE_NORM), "the children's energies add up")

    t0, t1 = pair.corrections
    mean = {part: (t0[part] + t1[part]) / 2 for part in t0}
    half_difference = norm(difference(t0, t1)) / 4 * TWIDDLE_NORM
    added = norm(pair.odd.remainder) * TWIDDLE_NORM * pair.rho * pair.rho
    require(identical(norm(pair.odd.correction), half_difference), "a split halves a difference")
    require(identical(norm(difference(pair.even.correction, mean)), added), "rho u is added")


class NodeErrors(NamedTuple):
    diagonal: Fraction
    correction: Fraction
    remainder: Fraction


@cache
def node_errors(lib: Path, mirrored: bool) -> NodeErrors:
    pairs = walk_node(lib, mirrored)
    for pair in pairs:
        prove_means(pair)
        prove_identities(pair, mirrored)
    children = [child for pair in pairs for child in (pair.even, pair.odd)]
    return NodeErrors(
        error_of(*(child.diagonal for child in children)),
        error_of(*(x for child in children for x in child.correction.values())),
        error_of(*(x for pair in pairs for u in pair.remainders for x in u.values())),
    )


@cache
def root_product_error(lib: Path) -> Fraction:
    """turn_root. If |u L| <= P, then |u| <= s and |L| <= P / s for some s in the range below."""
    (product,), (largest_l,) = stated("uL"), stated("the root's L")
    s = variable("s", product / largest_l, stated("a walk's remainder")[0])
    u = {part: x * s for part, x in slot("u", Fraction(1)).items()}
    root = {part: x * product / s for part, x in slot("l", Fraction(1)).items()}
    machine, result = fixed_machine(lib), dict(u)
    state = {"t": Pointer([result]), "slots": u64(1), "z": Pointer([]), "rests": Pointer([])}
    machine.call("turn_root", Pointer([{**state, "mirrored": Int(1)}]), Pointer([root]))
    machine.prove_ranges()
    require(identical(norm(result), norm(u) * norm(root)), "the product has the modulus |u| |L|")
    return error_of(*result.values())
