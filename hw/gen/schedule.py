"""Modulo scheduling and register allocation, by a seeded random search.

Iteration i of a loop starts at cycle i * interval. An operation's cycle, modulo the interval, is
its word of microcode; the quotient is its stage.
"""

import random
from collections import Counter
from dataclasses import dataclass

from dataflow import DIVIDER_CYCLES, LATENCY, MULTIPLIER_CYCLES, Body, Operation

# These mirror tercel_pkg.
REGISTERS = 12
STAGES = 4

ATTEMPTS = 300
NO_OVERLAP = 256  # an interval longer than any iteration


@dataclass(frozen=True)
class Schedule:
    interval: int
    cycle: dict[Operation, int]
    register: dict[Operation, int]

    @property
    def length(self) -> int:
        return max(self.cycle.values()) + 1


def needs(operation: Operation) -> list[tuple[str, int]]:
    """The resources that an operation holds, each with its cycle counted from issue."""
    held = [(operation.slot, 0)]
    if operation.slot == "mul":
        held += [("mul", cycle) for cycle in range(1, MULTIPLIER_CYCLES)]
    if operation.slot == "alu" and operation.has_result:
        held.append(("alu result", LATENCY[operation.name]))
    if operation.name in ("AluDivide", "AluSqrt"):
        held += [("divider", cycle) for cycle in range(DIVIDER_CYCLES)]
    return held


def place(body: Body, interval: int, rng: random.Random) -> dict[Operation, int] | None:
    """Each operation about as early as its inputs allow; each load just before its first use."""
    cycle: dict[Operation, int] = {}
    taken: set[tuple[str, int]] = set()
    hesitation = rng.random() / 2

    def claim_at(operation: Operation, at: int) -> bool:
        wanted = {(resource, (at + delay) % interval) for resource, delay in needs(operation)}
        if wanted & taken:
            return False
        taken.update(wanted)
        cycle[operation] = at
        return True

    def claim(operation: Operation, start: int, step: int) -> bool:
        if operation.follows:
            at = cycle[operation.follows] + MULTIPLIER_CYCLES
            return at >= start and claim_at(operation, at)
        while rng.random() < hesitation:
            start += step
        return any(claim_at(operation, at) for at in range(start, start + step * interval, step))

    # Stores go last, behind every load of something that they might overwrite.
    for operation in sorted(body.operations, key=lambda o: o.is_store):
        if operation.is_load:
            continue
        earlier = [*operation.inputs, *operation.after]
        ready = [cycle[o] + LATENCY[o.name] for o in earlier if o in cycle]
        if operation.is_store:
            ready += [at + 1 for o, at in cycle.items() if o.is_load]
        if not claim(operation, max(ready, default=0), 1):
            return None
        for load in operation.inputs:
            if load not in cycle and not claim(load, cycle[operation] - LATENCY[load.name], -1):
                return None

    if max(cycle[o] for o in cycle if o.is_load) > min(cycle[o] for o in cycle if o.is_store):
        return None
    first = min(cycle.values())
    return {operation: at - first for operation, at in cycle.items()}


def allocate(cycle: dict[Operation, int], interval: int) -> dict[Operation, int] | None:
    """A value holds its register from arrival to last use, which must be within one interval."""
    last_use: dict[Operation, int] = {}
    for operation, at in cycle.items():
        for source in operation.inputs:
            last_use[source] = max(last_use.get(source, 0), at)
    lives = {o: range(cycle[o] + LATENCY[o.name], end + 1) for o, end in last_use.items()}

    occupied: list[set[int]] = [set() for _ in range(REGISTERS)]
    register = {}
    for value in sorted(lives, key=lambda o: -len(lives[o])):
        words = {at % interval for at in lives[value]}
        free = [r for r in range(REGISTERS) if not occupied[r] & words]
        if len(lives[value]) > interval or not free:
            return None
        occupied[free[0]] |= words
        register[value] = free[0]
    return register


def shortest(body: Body, interval: int) -> Schedule | None:
    rng = random.Random(interval)
    found = []
    for _ in range(ATTEMPTS):
        cycle = place(body, interval, rng)
        if cycle and max(cycle.values()) < STAGES * interval:
            register = allocate(cycle, interval)
            if register:
                found.append(Schedule(interval, cycle, register))
    return min(found, key=lambda schedule: schedule.length, default=None)


def schedule_once(body: Body) -> Schedule:
    found = shortest(body, NO_OVERLAP)
    if not found:
        raise ValueError("the program needs more registers than there are")
    return Schedule(found.length, found.cycle, found.register)


def schedule_loop(body: Body) -> Schedule:
    demand = Counter(resource for o in body.operations for resource, _ in needs(o))
    for interval in range(max(demand.values()), NO_OVERLAP):
        if found := shortest(body, interval):
            return found
    raise ValueError("the loop needs more registers than there are")
