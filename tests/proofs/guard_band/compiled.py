"""Logarithms and thresholds have few inputs, so compiled back ends are run on them all."""

from __future__ import annotations

import platform
import re
import subprocess
from fractions import Fraction
from functools import cache
from pathlib import Path

from mpmath import iv
from proofs.guard_band.band import guard_band, stated
from proofs.guard_band.estimates import LOOK_UP_ERROR, LOOK_UP_OF_ZERO, LOOK_UP_OFFSET
from proofs.guard_band.reference import k0
from proofs.symbolic.c_source import CLANG, double_from_bits, largest_base_sample, table
from proofs.symbolic.provers import Range, ends, interval
from proofs.symbolic.terms import require

BACK_ENDS = ("sse2", "avx2", "avx512", "neon")


def manifest(lib: Path, back_end: str) -> str:
    return (lib / "arch" / back_end / f"{back_end}.h").read_text()


def with_look_ups(lib: Path) -> set[str]:
    return {
        path.parent.name for path in lib.glob("arch/*/*.h") if "X(byte_logs)" in path.read_text()
    }


def runs_here(lib: Path, back_end: str) -> bool:
    if back_end == "neon":
        return True  # under emulation
    target = re.search(r'BACKEND_TARGET[\s\\]+"(.*)"', manifest(lib, back_end))
    needed = {x for x in (target[1] if target else "").split(",") if x.startswith("avx")}
    return platform.machine() == "x86_64" and needed <= set(
        Path("/proc/cpuinfo").read_text().split()
    )


@cache
def log_of(x: int) -> Range:
    """ln(256 / x)"""
    return ends(iv.log(iv.mpf(256) / x))


def require_logarithm(x: int, bits: int) -> None:
    value = Fraction(double_from_bits(bits))
    if x == 0:
        require(LOOK_UP_OF_ZERO <= value < 2 * LOOK_UP_OF_ZERO, "the logarithm of 0 is large")
        return
    # log2 of a power of two is an integer, and the bound is met exactly there.
    octaves = 9 - x.bit_length() if x & x - 1 == 0 else iv.log(256 / interval(x)) / iv.log(2)
    error = ends(interval(value - LOOK_UP_OFFSET) - 2 * octaves).size
    require(error <= LOOK_UP_ERROR, f"the logarithm of {x} is within the contract's bound")


def prove_tables(lib: Path) -> None:
    """Entry i is the low 48 bits of the result for 128 + i. This needs no particular CPU."""
    planes = table(lib, "arch/look_up_table.c", "tercel_log_bytes")
    words = table(lib, "arch/look_up_table.c", "tercel_log_words")
    for i in range(128):
        for entry in (int.from_bytes(planes[i::128], "little"), words[i] | words[128 + i] << 32):
            require_logarithm(128 + i, 0x4041 << 48 | entry)


def printed_lines(lib: Path, back_end: str, folder: Path) -> set[str]:
    program = folder / back_end
    compiler = ["aarch64-linux-gnu-gcc", "-static"] if back_end == "neon" else [CLANG]
    sources = [
        Path(__file__).with_name("print_thresholds.c"),
        lib / "arch/look_up_table.c",
        lib / "engine/speculation/log_table.c",
    ]
    flags = [
        *(lib / "flags.txt").read_text().split(),
        *("-O2", f"-I{lib}", f"-I{lib}/include", f'-DMANIFEST="arch/{back_end}/{back_end}.h"'),
        f"-DBASE_SAMPLES={largest_base_sample(lib) + 1}",
    ]
    subprocess.run([*compiler, *flags, *map(str, sources), "-o", str(program)], check=True)
    command = ["qemu-aarch64", str(program)] if back_end == "neon" else [str(program)]
    return set(subprocess.check_output(command, text=True, timeout=120).splitlines())


def prove_back_end(lib: Path, back_end: str, folder: Path) -> None:
    """byte_logs keeps its contract, and the thresholds are where the symbolic proof puts them."""
    lines = [line.split() for line in printed_lines(lib, back_end, folder)]
    logs, thresholds = ([[int(x) for x in xs] for tag, *xs in lines if tag == t] for t in "LT")
    looked_up = back_end in with_look_ups(lib)
    require({x for x, _ in logs} == set(range(257 if looked_up else 0)), "every byte was looked up")
    for x, bits in logs:
        require_logarithm(x, bits)

    require(len(thresholds) == 256 * (largest_base_sample(lib) + 1), "all trials, lanes agreeing")
    row = stated("A threshold whose logarithm is " + ("looked" if looked_up else "the"))
    band, factor = guard_band(lib), k0(lib)
    for z0, w, reject_from, accept_below in thresholds:
        for x, bits, side in ((w, reject_from, band), (w + 1, accept_below, -band)):
            log = Fraction(double_from_bits(bits)) / 2 - z0 * z0 * factor - side
            within = x == 0 or all(abs(log - end) <= row for end in log_of(x))
            require(within, f"the threshold for z0 = {z0} and {x} is within its row")
