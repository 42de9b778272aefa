"""Division and square root, one bit a step, by induction over the steps of the real loops.

The values that a loop carries are cut: each step starts again from free variables. Bitwuzla proves
that the code starts as the recurrence does, follows it at every step and keeps its bounds. Z3
proves over the reals that the recurrence keeps its identity, and so ends with the floor of the
exact result, and with a rest that is zero only if that floor is exact."""

from __future__ import annotations

from typing import Any, Callable, NamedTuple

import z3
from proofs.softfloat.ieee import FloatProver
from proofs.symbolic.bits import Bits, choose, const, every, join, variable
from proofs.symbolic.llvm import Machine
from proofs.symbolic.smt import Prover

WIDTH = 72  # of the recurrence as bit vectors, where nothing wraps


class Recurrence(NamedTuple):
    """Each function serves bit vectors and numbers alike. The operands are n and d; the state
    before step i is a partial result p and a rest r."""

    partial_name: str  # in C
    steps: int
    trial: Callable[[int, Any, Any], Any]  # (i, p, d): taken from the rest if it fits
    grown: Callable[[int, Any, Any], Any]  # (i, p, bit)
    bounded: Callable[[int, Any, Any, Any], Any]  # (i, p, r, d)
    identity: Callable[[int, Any, Any, Any, Any], Any]  # (i, p, r, n, d)
    excess: Callable[[Any, Any, Any], Any]  # (p, n, d): has the sign of p less the exact result
    operands: Callable[[Any, Any], Any]  # (n, d), for n other than 0
    log_least: int  # of the result

    def step(self, i: int, p: Any, r: Any, d: Any, select: Any) -> tuple[Any, Any]:
        trial = self.trial(i, p, d)
        partial = select(r < trial, self.grown(i, p, 0), self.grown(i, p, 1))
        return partial, select(r < trial, r, r - trial) * 2


# 2^54 n / d
DIVISION = Recurrence(
    partial_name="quotient",
    steps=55,
    trial=lambda i, p, d: d,
    grown=lambda i, p, bit: p * 2 + bit,
    bounded=lambda i, p, r, d: (r < d * 2) & (p < 2**i),
    identity=lambda i, p, r, n, d: n * 2**i == 2 * p * d + r,
    excess=lambda p, n, d: p * d - n * 2**54,
    operands=lambda n, d: ~(n < 2**52) & (n < 2**53) & ~(d < 2**52) & (d < 2**53),
    log_least=53,
)

# sqrt(2^53 n). Step i decides bit 53 - i.
ROOT = Recurrence(
    partial_name="root",
    steps=54,
    trial=lambda i, p, d: p * 2 + 2 ** (53 - i),
    grown=lambda i, p, bit: p + bit * 2 ** (53 - i),
    bounded=lambda i, p, r, d: (r < p * 4 + 2 ** (55 - i)) & (p < 2**54),
    identity=lambda i, p, r, n, d: n * 2**54 == 2 * p * p + r * 2 ** (54 - i),
    excess=lambda p, n, d: p * p - n * 2**53,
    operands=lambda n, d: ~(n < 2**53) & (n < 2**55),
    log_least=53,
)


def holds_for_reals(claim: Any) -> bool:
    solver = z3.SolverFor("QF_NRA")
    solver.set(timeout=60_000)
    result = solver.check(z3.Not(claim))
    if result == z3.unknown:
        raise TimeoutError("the solver gave up")
    return bool(result == z3.unsat)


def ends_with_the_floor(loop: Recurrence) -> bool:
    p, r, n, d = z3.Reals("p r n d")
    claims = [loop.identity(0, 0, n, n, d)]
    for i in range(loop.steps):
        after = loop.identity(i + 1, *loop.step(i, p, r, d, z3.If), n, d)
        claims.append(z3.Implies(loop.identity(i, p, r, n, d), after))
    last = loop.steps
    end = z3.And(p >= 0, r >= 0, loop.bounded(last, p, r, d), loop.identity(last, p, r, n, d))
    floor = z3.And(loop.excess(p, n, d) <= 0, loop.excess(p + 1, n, d) > 0)
    claims += [
        z3.Implies(end, z3.And(floor, (r == 0) == (loop.excess(p, n, d) == 0))),
        z3.Implies(z3.And(end, n == 0), z3.And(p == 0, r == 0)),
        z3.Implies(z3.And(end, loop.operands(n, d)), p + 1 > 2**loop.log_least),
    ]
    return all(map(holds_for_reals, claims))


class Cuts:
    """Installs itself in a machine, and records the state with which each step is reached."""

    def __init__(self, machine: Machine, loop: Recurrence) -> None:
        self.loop = loop
        self.state = {name: variable(name, 64) for name in (loop.partial_name, "rest")}
        self.arrived: dict[str, list[Bits]] = {name: [] for name in self.state}
        machine.at_loop = self.cut

    def cut(self, name: str, value: Bits) -> Bits:
        if name not in self.state:  # then nothing else passes from one step to the next
            return const(value.width, value.known)
        self.arrived[name].append(value.zext(WIDTH))
        return self.state[name]

    def result(self, prover: FloatProver, n: Bits, d: Bits, domain: Bits) -> Bits:
        """Proves the loop, and gives the prover what is then known of its end. Returns twice the
        floor, plus 1 if it is inexact. That rounds as twice the exact result does, since the floor
        has at least 54 bits, and so no rounding boundary lies strictly between it and the next."""
        loop, n, d = self.loop, n.zext(WIDTH), d.zext(WIDTH)
        arrived = list(zip(*self.arrived.values()))
        assert len(arrived) == loop.steps + 1

        def invariant(i: int, p: Bits, r: Bits) -> Bits:
            bounded: Bits = loop.bounded(i, p, r, d)
            undecided = 2 ** (54 - i) - 1 if loop is ROOT else 0  # those bits are still clear
            return bounded & (p & undecided).equals(0)

        steps = Prover()
        steps.assume(domain)
        p, r = arrived[0]
        steps.prove(n.equals(0) | loop.operands(n, d))
        steps.prove(p.equals(0) & r.equals(n) & invariant(0, p, r))
        p, r = (value.zext(WIDTH) for value in self.state.values())
        claims = []
        for i, (next_p, next_r) in enumerate(arrived[1:]):
            wanted_p, wanted_r = loop.step(i, p, r, d, choose)
            follows = next_p.equals(wanted_p) & next_r.equals(wanted_r)
            claims.append((follows & invariant(i + 1, next_p, next_r), invariant(i, p, r)))
        if loop is DIVISION:  # whose steps have one formula, and so share a query
            steps.prove(every(claim | ~given for claim, given in claims))
        else:
            for claim, given in claims:
                steps.prove(claim, given)

        size = choose(n.equals(0), p.equals(0) & r.equals(0), ~p.below(2**loop.log_least))
        prover.assume(domain, invariant(loop.steps, p, r), size)
        return join([~r.equals(0), p.slice(0, 55)])
