"""Tries a term of two 16-bit operands on all 2^32 pairs, by compiling it for this CPU."""

from __future__ import annotations

import tempfile
from functools import cache
from pathlib import Path

from proofs.symbolic.bits import Bits, ordered
from proofs.symbolic.targets import CLANG, output_of

OPERATORS = {"add": "+", "sub": "-", "mul": "*", "and": "&", "or": "|", "xor": "^", "eq": "=="}
PROGRAM = """
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
enum {{ q = 12289, R = 65536 % q }};
static inline int fails(int32_t a, int32_t b) {{
    {steps}
    const int32_t r = (int16_t){result};
    return ({domain}) & !({claim});
}}
int main(void) {{
    for (int32_t b = -32768; b < 32768; b++) {{
        int failed = 0;
        for (int32_t a = -32768; a < 32768; a++) {{
            failed |= fails(a, b);
        }}
        for (int32_t a = -32768; failed; a++) {{
            if (fails(a, b)) {{
                return printf("%d %d", a, b) < 0;
            }}
        }}
    }}
}}
"""


def statement(term: Bits, names: dict[Bits, str]) -> str:
    word = "uint32_t" if term.width <= 32 else "uint64_t"
    args = [names[arg] for arg in term.args]
    if term.op in ("const", "var"):
        value = f"{term.value}U" if term.op == "const" else term.value
    elif term.op == "slice":
        value = f"{args[0]} >> {term.value}"
    elif term.op == "sext":
        top = 1 << term.args[0].width - 1
        value = f"(({word}){args[0]} ^ {top}U) - {top}U"
    elif term.op == "join":
        lows = [sum(arg.width for arg in term.args[:i]) for i in range(len(args))]
        value = " | ".join(f"({word}){arg} << {low}" for arg, low in zip(args, lows))
    elif term.op == "choose":
        value = "{} ? {} : {}".format(*args)
    else:
        value = f"{args[0]} {OPERATORS[term.op]} {args[1]}"
    assert term.width <= 64
    return f"const {word} {names[term]} = ({value}) & {(1 << term.width) - 1}U;"


@cache
def first_failure(term: Bits, domain: str, claim: str) -> tuple[int, ...]:
    """The term's variables are a and b. The conditions are in C, with r as its signed value."""
    order = ordered([term])
    names = {part: f"t{i}" for i, part in enumerate(order)}
    steps = "\n".join(statement(part, names) for part in order)
    text = PROGRAM.format(steps=steps, result=names[term], domain=domain, claim=claim)
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "exhaust")
        flags = ("-O3", "-march=native", "-mprefer-vector-width=512", "-w", "-xc")
        output_of(CLANG, *flags, "-", "-o", program, given=text.encode())
        return tuple(map(int, output_of(program).split()))
