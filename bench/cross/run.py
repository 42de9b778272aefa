#!/usr/bin/env python3
"""Count instructions under QEMU, and estimate cycles with llvm-mca.

`make bench-cross` builds the programs. No figure here is a timing.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

SCHEMES = ("falcon-512", "falcon-1024")
OPERATIONS = ("keygen", "sign", "sign-prepared", "verify", "verify-ct")
ARM_COMPILERS = ("aarch64-gcc", "aarch64-clang")


@dataclass(frozen=True)
class Machine:
    build: str
    backend: str
    cpu: str
    models: tuple[str, ...] = ()

    @property
    def architecture(self) -> str:
        return "aarch64" if self.build.startswith("aarch64") else "riscv64"


def riscv_cpu(vlen: int) -> str:
    return f"rv64,zbb=true,v=true,vext_spec=v1.0,vlen={vlen}"


MACHINES = {
    "neon": Machine("aarch64-clang", "neon", "cortex-a72", ("cortex-a72", "neoverse-n1")),
    "neon-gcc": Machine("aarch64-gcc", "neon", "cortex-a72"),
    "neon-sha3": Machine("aarch64-clang", "neon", "max,sve=off", ("neoverse-v2",)),
    "rvv": Machine("rv64gc_zbb", "rvv", riscv_cpu(256), ("spacemit-x60",)),
    "rvv-128": Machine("rv64gc_zbb", "rvv", riscv_cpu(128)),
    "rv64": Machine("rv64gc_zbb", "rv64", "rv64,zbb=true", ("spacemit-x60",)),
    "rv64-no-zbb": Machine("rv64gc", "rv64", "rv64,zbb=false"),
    "rv64-portable": Machine("rv64gc_zbb", "portable", "rv64,zbb=true"),
}


@dataclass
class Region:
    """The sum of a program's regions of one name."""

    operations: int = 0
    counts: Counter[int] = field(default_factory=Counter)  # by the address of a block of code
    trace: list[tuple[int, int]] = field(default_factory=list)

    @property
    def mean(self) -> float:
        return self.counts.total() / self.operations


def output_of(*command: str | Path, text: str = "", backend: str = "") -> str:
    try:
        done = subprocess.run(
            command,
            input=text,
            capture_output=True,
            text=True,
            env={**os.environ, "TERCEL_BACKEND": backend},
            check=False,
        )
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not installed: run `make setup`")
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def pairs(text: str) -> list[tuple[int, int]]:
    return [(int(first), int(second)) for first, second in re.findall(r"(\d+):(\d+)", text)]


def count(machine: Machine, program: Path, *arguments: str) -> dict[str, Region]:
    with tempfile.NamedTemporaryFile("r") as record:
        plugin = f"{program.parent.parent}/counter.so,output={record.name}"
        qemu = (f"qemu-{machine.architecture}", "-cpu", machine.cpu, "-plugin", plugin)
        names = output_of(*qemu, program, *arguments, backend=machine.backend)
        regions: dict[str, Region] = defaultdict(Region)
        for heading, line in zip(names.splitlines(), record, strict=True):
            name, operations = heading.split("\t")
            counts, trace = line.split("\t")
            regions[name].operations += int(operations)
            regions[name].trace += pairs(trace)
            for address, executed in pairs(counts):
                regions[name].counts[address] += executed
    return dict(regions)


@cache
def disassembly(program: Path) -> list[tuple[int, str]]:
    listing = output_of("llvm-objdump-22", "-d", "--no-show-raw-insn", "--mattr=+all,+v", program)
    lines = re.findall(r"^ +([0-9a-f]+):\s+(.*)", listing, re.MULTILINE)
    return [(int(address, 16), re.sub(r"0x\w+ <.*>", "0", text)) for address, text in lines]


def estimate(machine: Machine, program: Path, region: Region, model: str) -> float:
    """llvm-mca's cycles for the executed path, with every load a hit and every branch foreseen."""
    code = disassembly(program)
    path: list[str] = []
    for address, length in region.trace:
        first = bisect_right(code, (address, ""))
        path += (text for _, text in code[first : first + length])
    # llvm-mca charges a call 100 cycles, and the system call only marks the region.
    source = "\n".join(text for text in path if not re.match(r"(blr?|jalr?|svc|ecall)\b", text))
    target: tuple[str, ...] = (f"-mtriple={machine.architecture}", f"-mcpu={model}")
    if model == "neoverse-v2":
        target += ("-mattr=+sha3",)  # an option of that core, which Graviton 4 has
    report = output_of(
        "llvm-mca-22", *target, "-iterations=1", "-all-views=0", "-summary-view", text=source
    )
    return int(re.findall(r"Total Cycles: +(\d+)", report)[0]) / region.operations


def print_profile(title: str, program: Path, region: Region) -> None:
    symbols = re.findall(r"(\w+) [tTW] ([^$.].*)", output_of("llvm-nm-22", "-n", program))
    starts = [int(start, 16) for start, _ in symbols]
    by_function: Counter[str] = Counter()
    for address, executed in region.counts.items():
        by_function[symbols[bisect_right(starts, address) - 1][1]] += executed
    top = (f"{name} {total // region.operations}" for name, total in by_function.most_common(14))
    print(f"{title}: {', '.join(top)}")


def print_table(title: str, columns: Mapping[str, Mapping[str, float]]) -> None:
    print(f"\n{title}\n{'':26}" + "".join(f" {name:>11}" for name in columns))
    for row in next(iter(columns.values()), ()):
        cells = ""
        for name, column in columns.items():
            digits = 0 if column[row] >= 100 else 1 if column[row] >= 10 else 3
            cells += f" {column[row]:>{max(11, len(name))},.{digits}f}"
        print(f"{row:26}{cells}")


def count_operations(
    machine: Machine, programs: Iterable[Path], options: argparse.Namespace
) -> dict[str, float]:
    means = {}
    for scheme, program in zip(SCHEMES, programs, strict=True):
        regions = count(machine, program, scheme, str(options.keys), str(options.signatures))
        for operation in OPERATIONS:
            means[f"{scheme}.{operation}"] = regions[operation].mean
            if options.profile:
                print_profile(
                    f"{machine.backend} {scheme} {operation}", program, regions[operation]
                )
    return means


def count_kernels(machine: Machine, program: Path) -> dict[str, Region]:
    """A region named by a number holds that many instructions. The markers' own are left in."""
    regions = count(machine, program)
    markers = regions["0"].mean
    for name in [name for name in regions if name.isdigit()]:
        if (counted := regions.pop(name).mean - markers) != int(name):
            sys.exit(f"the counter gave {counted:g} for {name} instructions")
    return regions


def estimate_verifications(folder: Path) -> dict[str, float]:
    """Cycles an item on Neoverse V2, which has the SHA3 instructions."""
    machine = MACHINES["neon-sha3"]
    program = folder / machine.build / "verification"
    return {
        name: estimate(machine, program, region, "neoverse-v2")
        for name, region in count(machine, program).items()
    }


def count_pqclean(options: argparse.Namespace) -> dict[str, float]:
    """The smaller count of the two compilers, for each operation."""
    gcc, clang = (
        count_operations(
            MACHINES["neon"], (options.folder / build / f"pqclean-{s}" for s in SCHEMES), options
        )
        for build in ARM_COMPILERS
    )
    return {row: min(gcc[row], clang[row]) for row in gcc}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the programs were built")
    parser.add_argument("--output", type=Path, help="a file for lines of metric<TAB>value")
    parser.add_argument("--only", nargs="+", choices=[*MACHINES, "pqclean"], help="the columns")
    parser.add_argument("--keys", type=int, default=8, help="keys in each mean")
    parser.add_argument("--signatures", type=int, default=8, help="signatures in each mean")
    parser.add_argument("--profile", action="store_true", help="list the busiest functions")
    parser.add_argument("--no-estimates", action="store_true", help="leave out llvm-mca")
    options = parser.parse_args()
    if min(options.keys, options.signatures) < 1:
        parser.error("a mean needs at least one key and one signature")
    return options


def main() -> None:
    options = parse_arguments()
    operations, kernels, estimates = {}, {}, {}
    for name in options.only or [*MACHINES, "pqclean"]:
        if name == "pqclean":
            operations[name] = count_pqclean(options)
            continue
        machine = MACHINES[name]
        folder = options.folder / machine.build
        operations[name] = count_operations(machine, [folder / "tercel"] * len(SCHEMES), options)
        regions = count_kernels(machine, folder / "kernels")
        kernels[name] = {kernel: region.mean for kernel, region in regions.items()}
        for model in () if options.no_estimates else machine.models:
            estimates[f"{name}.{model}"] = {
                kernel: estimate(machine, folder / "kernels", region, model)
                for kernel, region in regions.items()
            }
    ratios = {
        name: {row: mean / operations[baseline][row] for row, mean in operations[name].items()}
        for name in kernels
        if (baseline := "pqclean" if name.startswith("neon") else "rv64-portable") in operations
        and baseline != name
    }
    whole = {}
    if "neon-sha3" in kernels and not options.no_estimates:
        whole["neon"] = estimate_verifications(options.folder)
    metrics = ""
    for title, columns, unit in (
        ("Instructions per operation, counted under QEMU", operations, "instructions"),
        ("The same over pqclean on Arm, and over rv64-portable", ratios, "instruction-ratio"),
        ("Instructions per kernel, counted under QEMU", kernels, "instructions"),
        ("Cycles per kernel, estimated by llvm-mca", estimates, "estimated-cycles"),
        ("Cycles per verification on Neoverse V2, estimated by llvm-mca", whole, "v2-cycles"),
    ):
        if columns:
            print_table(title, columns)
        for name, column in columns.items():
            metrics += "".join(f"{name}.{row}.{unit}\t{x:.10g}\n" for row, x in column.items())
    for name in ("rvv", "rv64"):
        if x60 := estimates.get(f"{name}.spacemit-x60"):
            metrics += f"{name}.base-sampler.x60-cycles\t{x60['base-sampler']:.10g}\n"
    if options.output:
        options.output.parent.mkdir(parents=True, exist_ok=True)
        options.output.write_text(metrics)


if __name__ == "__main__":
    main()
