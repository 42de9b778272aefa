"""Gappa encloses a term, and Sollya bounds a polynomial's distance from a function."""

from __future__ import annotations

import math
import re
import subprocess
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple

from mpmath import iv
from proofs.symbolic.terms import (
    OPERATORS,
    Number,
    Term,
    expanded,
    make,
    require,
    subterms,
    unknowns,
    unrounded,
)

iv.prec = 200
GAPPA = ["gappa", "-Eprecision=160", "-Echange-threshold=0", "-Eno-auto-dichotomy"]
DYADIC = r"(-?\d+)(?:b(-?\d+))?"


class Range(NamedTuple):
    low: Fraction
    high: Fraction

    @property
    def size(self) -> Fraction:
        return max(-self.low, self.high)


def interval(x: Number) -> Any:
    """For mpmath's interval arithmetic."""
    return iv.mpf(Fraction(x).numerator) / Fraction(x).denominator


def ends(x: Any) -> Range:
    """Of one of mpmath's intervals."""
    return Range(*((-1) ** sign * int(m) * Fraction(2) ** e for sign, m, e, _ in x._mpi_))


def run(command: list[str], script: str) -> str:
    """A warning counts as a failure: Gappa only warns of a hint that is no identity."""
    done = subprocess.run(command, input=script, capture_output=True, text=True, timeout=120)
    output = done.stdout + done.stderr
    if done.returncode != 0 or re.search("warning|error", output, re.IGNORECASE):
        raise RuntimeError(f"{command[0]} failed:\n{output}\n{script}")
    return output


def dyadic(mantissa: str, exponent: str) -> Fraction:
    return int(mantissa) * Fraction(2) ** int(exponent or 0)


def literal(x: Fraction) -> str:
    bits = x.denominator.bit_length() - 1
    return f"({x.numerator}b-{bits})" if x.denominator == 1 << bits else f"({x})"


def hypothesis(x: Term) -> str:
    name, low, high, integer = x.parts
    text = f"v_{name} in [{math.floor(low * 2**160)}b-160, {math.ceil(high * 2**160)}b-160]"
    return text + (f" /\\ @FIX(v_{name}, 0)" if integer else "")


def gappa_script(goals: tuple[Term, ...], cancel: bool, pieces: int) -> str:
    divisions = [x for x in subterms(*goals) if x.kind == "/" and x.parts[1].kind != "constant"]
    hints = {}
    for x in (*goals, *divisions, *(d.parts[1] for d in divisions)) if cancel else ():
        exact = unrounded(x)
        if exact.operands() and exact is not expanded(x):
            hints[exact] = expanded(x)
        if exact is not x:
            hints[x] = (x - exact) + exact
    for x in divisions if cancel else ():
        (a, b), exact = x.parts, unrounded(x)
        if exact is not x:  # Gappa's own rule is for relative errors only
            hints[x - exact] = ((a - unrounded(a)) - exact * (b - unrounded(b))) / b

    names: dict[Term, str] = {}
    lines: list[str] = []
    for x in subterms(*goals, *hints, *hints.values()):
        parts = [names[part] for part in x.operands()]
        if not parts:
            names[x] = literal(x.parts[0]) if x.kind == "constant" else f"v_{x.parts[0]}"
            continue
        if x.kind == "-/":  # only a goal can be a relative error
            names[x] = "-/".join(parts)
            continue
        names[x] = f"t{len(lines)}"
        function = "mul_rel<53>" if x.kind == "fusable_product" else x.kind
        body = x.kind.join(parts) if x.kind in OPERATORS else f"{function}({', '.join(parts)})"
        lines.append(f"{names[x]} = {body};")

    given = " /\\ ".join(hypothesis(x) for x in unknowns(*goals))
    lines.append("{ " + given + " -> " + " /\\ ".join(f"{names[x]} in ?" for x in goals) + " }")
    for left, right in hints.items():
        divisors = {x.parts[1]: None for x in subterms(left, right) if x.kind == "/"}
        nonzero = ", ".join(f"{names[x]} <> 0" for x in divisors if x.kind != "constant")
        lines.append(
            f"{names[left]} -> {names[right]}" + (f" {{ {nonzero} }};" if nonzero else ";")
        )
    if pieces > 1:
        lines += [f"$ {names[x]} in {pieces};" for x in unknowns(*goals)]
    return "\n".join([*lines, "# " + " ".join(names[x] for x in goals), ""])


@cache
def enclose(*goals: Term, cancel: bool = True, pieces: int = 1) -> list[Range]:
    """Bounds on each goal, for all values of its unknowns, whose ranges are cut into `pieces`.

    With `cancel`, Gappa is told that a goal is its rounding error plus its expanded exact value.
    It checks those identities itself.
    """
    found = {x: Range(x.parts[0], x.parts[0]) for x in goals if x.kind == "constant"}
    asked = tuple(dict.fromkeys(x for x in goals if x not in found))
    if asked:
        script = gappa_script(asked, cancel, pieces)
        output = run(GAPPA, script)
        for x, name in zip(asked, script.rsplit("#", 1)[1].split()):
            note = r"(?: \{[^}]*\})?"
            match = re.search(
                rf"\b{name.replace('-/', ' -/ ')} in \[{DYADIC}{note}, {DYADIC}{note}\]", output
            )
            require(match, f"Gappa bounds {name}:\n{output}")
            assert match
            found[x] = Range(dyadic(match[1], match[2]), dyadic(match[3], match[4]))
    return [found[x] for x in goals]


def rounding_error(x: Term) -> Fraction:
    return enclose(x - unrounded(x), cancel=False)[0].size


def relative_error(x: Term) -> Fraction:
    """Of x from its unrounded value."""
    return enclose(make("-/", x, unrounded(x)), cancel=False)[0].size


def formula(x: Term) -> str:
    """For Sollya, whose one unknown is x."""
    if x.kind in OPERATORS:
        return "(" + x.kind.join(formula(part) for part in x.parts) + ")"
    return literal(x.parts[0]) if x.kind == "constant" else "x"


@cache
def distance(polynomial: Term, function: str, mode: str) -> Fraction:
    """A certified bound on the "absolute" or "relative" error of the unrounded polynomial."""
    (x,) = unknowns(polynomial)
    output = run(
        ["sollya", "--noprompt"],
        f"""prec = 2000!; display = dyadic!; roundingwarnings = off!;
        p = horner({formula(unrounded(polynomial))}); prec = 200!;
        domain = [{literal(x.parts[1])}; {literal(x.parts[2])}];
        print("bound", sup(supnorm(p, {function}, domain, {mode}, 1b-10))); quit;
        """,
    )
    match = re.search(rf"bound {DYADIC}\s", output)
    require(match, f"Sollya bounds the distance from {function}:\n{output}")
    assert match
    return dyadic(match[1], match[2])
