"""Functions, macros and tables of lib/, as the preprocessor leaves them."""

from __future__ import annotations

import os
import re
import struct
import subprocess
from functools import cache
from pathlib import Path
from typing import Any

from pycparser import CParser

CLANG = os.environ.get("CLANG", "clang-22")
INTEGER_TYPES = {
    **{f"{u}int{bits}_t": (bits, not u) for u in ("", "u") for bits in (16, 32, 64)},
    "int": (32, True),
    "unsigned": (32, False),
    "size_t": (64, False),
    "f64": (64, False),
}
TYPEDEFS = """typedef int int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t, size_t, f64,
    bool, vf, vq, fx, fx_cell, fx_slot, fx_inverse, sampler_leaf, chance, walk_state,
    tercel_generator, tercel_sampling_rules;"""


def double_from_bits(bits: int) -> float:
    return float(struct.unpack("<d", struct.pack("<Q", bits))[0])


def bits_from_double(x: float) -> int:
    return int(struct.unpack("<Q", struct.pack("<d", x))[0])


def macro(lib: Path, file: str, name: str) -> int:
    """The value of a macro that is an integer literal."""
    (text,) = re.findall(rf"^#define {name} (\w+?)U?\b", (lib / file).read_text(), re.MULTILINE)
    return int(text, 0)


def table(lib: Path, file: str, name: str) -> list[int]:
    (body,) = re.findall(rf"\b{name}\[[^=]*= \{{(.*?)\}};", (lib / file).read_text(), re.DOTALL)
    return [int(entry, 16) for entry in re.findall(r"0x\w+", body)]


def sampling_rules(lib: Path) -> list[dict[str, int]]:
    """Of every revision, at each degree."""
    found = []
    for path in sorted((lib / "revision").rglob("*.[ch]")):
        pattern = r"\{(?:\.logn = )?(\d+),[^{}]*?(0x\w{16})U, (?:\.sigma_min = )?(SIGMA_MIN\w+)\}"
        matches = re.findall(pattern, path.read_text())
        if len(matches) != len(re.findall(r"(?<!#define )SIGMA_MIN_", path.read_text())):
            raise LookupError(f"cannot read the sampling rules of {path}")
        for logn, inverse_sigma, name in matches:
            least = macro(lib, "revision/signing.h", name)
            found.append(
                {"logn": int(logn), "inverse_sigma": int(inverse_sigma, 16), "sigma_min": least}
            )
    if not found:
        raise LookupError("no sampling rules")
    return found


def largest_base_sample(lib: Path) -> int:
    """z0 counts entries of a table, and each has three limbs."""
    names = ("tercel_rcdt_72", "tercel_rcdt_79")
    return max(len(table(lib, "sampler/sampler_table.c", name)) // 3 for name in names)


class Unit:
    """Headers of lib/ over a vector back end that replaces `hooks` and vf_floor."""

    def __init__(self, lib: Path, headers: tuple[str, ...], hooks: str, vector_bytes: int) -> None:
        text = (
            f"#define VECTOR_BYTES {vector_bytes}\n#define OWN_vf_floor\n"
            + "".join(f"#define OWN_{name}\n" for name in re.findall(r"X\((\w+)", hooks))
        ) + "".join(f'#include "{header}"\n' for header in ("arch/contract.h", *headers))
        command = [CLANG, "-std=c11", "-E", "-P", f"-I{lib}", f"-I{lib}/include", "-xc", "-"]
        done = subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True)
        self.text = re.sub(r"^\s*#pragma.*", "", done.stdout, flags=re.MULTILINE)
        self.starts = {
            match[1]: match.start()
            for match in re.finditer(r"\b\w+ (\w+)\([^(){};]*\) \{", self.text)
        }
        self.parsed: dict[str, Any] = {}

    def function(self, name: str) -> Any:
        if name not in self.parsed:
            start, depth = self.starts[name], 0
            for brace in re.compile("[{}]").finditer(self.text, start):
                depth += 1 if brace[0] == "{" else -1
                if depth == 0:
                    break
            self.parsed[name] = CParser().parse(TYPEDEFS + self.text[start : brace.end()]).ext[-1]
        return self.parsed[name]

    def fields(self, name: str) -> Any:
        if name not in self.parsed:
            (body,) = re.findall(rf"typedef struct (\{{[^{{}}]*\}}) {name};", self.text)
            self.parsed[name] = CParser().parse(f"{TYPEDEFS} struct {body} x;").ext[-1]
        return self.parsed[name].type.type.decls


@cache
def unit(lib: Path, *headers: str, hooks: str = "", vector_bytes: int = 16) -> Unit:
    return Unit(lib, headers, hooks, vector_bytes)
