#!/usr/bin/env python3
"""Check that each x86-64 object uses only the instructions that its back end asks the CPU for.

The disassembly goes back through the assembler, limited to those extensions. Also check that
the rounding and fixed-point engines reach no division or root.
Usage: check_instructions.py LIBRARY.a
"""

import re
import subprocess
import sys
import tempfile
from collections import defaultdict

BASELINE = "generic64+ibt"
AVX2 = BASELINE + "+avx2+fma+bmi+bmi2+lzcnt+popcnt"
AVX512 = AVX2 + "+avx512f+avx512cd+avx512bw+avx512dq+avx512vl"
VBMI = AVX512 + "+avx512vbmi+avx512_vbmi2"
DISPATCH = AVX512 + "+xsave"  # detection and register clearing test the features themselves
UNDIVIDED = {
    "expand_for_rounding",
    "sample_by_rounding",
    "round_without_a_key",
    "check_basis",
    "sample_in_fixed_point",
    "rebuild_in_fixed_point",
}


def allowed_for(symbols):
    for symbol, extensions in [
        (r"tercel_vbmi_\w+", VBMI),
        (r"tercel_\w+_avx512", AVX512),
        (r"tercel_\w+_avx2", AVX2),
        ("tercel_cpu_detect", DISPATCH),
    ]:
        if re.search(rf"^0.* (?!\*UND\*)[.\w]+\t.* {symbol}$", symbols, re.M):
            return extensions
    return BASELINE


def assembler_errors(instructions, extensions):
    with tempfile.TemporaryDirectory() as folder:
        source = "\n".join(sorted(instructions)) + "\n"
        command = ["as", f"-march={extensions}", "-o", f"{folder}/code.o"]
        run = subprocess.run(command, input=source, capture_output=True, text=True)
    return run.stderr if run.returncode else ""


def dividers(library):
    """The names of the functions of private keys that divide floats, or that call one that does."""
    listing = subprocess.check_output(["objdump", "-dr", "--no-show-raw-insn", library], text=True)
    found = set()
    for member in listing.split("file format")[1:]:
        _, *parts = re.split(r"^0+ <([\w.]+)>:$", member, flags=re.M)
        bodies = dict(zip(parts[::2], parts[1::2]))
        if "sample_by_rounding" not in bodies:
            continue
        assert bodies.keys() >= UNDIVIDED
        callees = {
            name: set(re.findall(r"R_X86_64_\w+\t(?:\.text\.)?([\w.]+)", body))
            for name, body in bodies.items()
        }
        reached = {name for name, body in bodies.items() if re.search(r"(div|sqrt)[sp]d", body)}
        while callers := {name for name in bodies.keys() - reached if callees[name] & reached}:
            reached |= callers
        found |= reached
    return found


def main(library):
    listing = subprocess.check_output(
        ["objdump", "-dt", "--no-show-raw-insn", "--no-addresses", library], text=True
    )
    used = defaultdict(set)
    for member in listing.split("file format")[1:]:
        symbols, _, code = member.partition("Disassembly of section")
        extensions = allowed_for(symbols)
        for line in re.findall(r"^\t([^#\n]*)", code, re.M):
            if "<" not in line and "nop" not in line:
                # tzcnt is a prefixed bsf, which GCC emits for any CPU.
                used[extensions].add(line.replace("tzcnt", "bsf").strip())

    checks = {}
    for extensions, instructions in used.items():
        errors = assembler_errors(instructions, extensions)
        print(errors[:2000], end="")
        checks[f"all instructions are within {extensions}"] = not errors
    checks["every class of object was found"] = len(used) == 5
    checks["AVX-512 code is refused as AVX2"] = assembler_errors(used[AVX512], AVX2)
    checks["AVX2 code is refused as baseline"] = assembler_errors(used[AVX2], BASELINE)
    for planted in ("vpermb", "vpmadd52luq", "vpshldvq"):  # VBMI, IFMA, VBMI2
        checks[f"{planted} is refused"] = assembler_errors({f"{planted} %zmm0,%zmm1,%zmm2"}, AVX512)
    dividing = dividers(library)
    checks["the reference engine's division is seen"] = "sample_rebuilding" in dividing
    checks["no other engine divides"] = not dividing & UNDIVIDED
    failed = [name for name, passed in checks.items() if not passed]
    for name in failed:
        print("FAILED ", name)
    print(f"{len(checks) - len(failed)} passed, {len(failed)} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
