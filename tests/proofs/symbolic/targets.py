"""The builds that the proofs cover, and how each one's source becomes a machine."""

from __future__ import annotations

import os
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from proofs.source import LIB
from proofs.symbolic.llvm import Machine
from proofs.symbolic.thumb import Core, Image

CLANG = os.environ.get("CLANG", "clang-22")
SUFFIX = CLANG.rpartition("clang")[2]
M4_BASE = 0x10000
M4_SOURCES = ("arch/m4/ntt.S", "arch/m4/sampler.S", "arch/m4/float.S", "sampler/sampler_table.c")

# None of these passes rearranges arithmetic. Those after the first only save the machine time.
AS_WRITTEN = "sroa"
TIDIED = "sroa,instsimplify,dce"


class Target(NamedTuple):
    backend: str
    flags: str
    emulator: str = ""
    vlen: int = 128


X86 = "--target=x86_64-linux-gnu"
RISCV = "--target=riscv64-linux-gnu"
THUMB = "--target=thumbv7em-none-eabi -mcpu=cortex-m4 -mfloat-abi=soft"
SMALL = "--target=arm-linux-gnueabihf -DTERCEL_MICROCONTROLLER"


def rvv(vector_bytes: int, vlen: int) -> Target:
    emulator = f"qemu-riscv64 -cpu rv64,v=true,vlen={vlen},vext_spec=v1.0"
    return Target("rvv", f"{RISCV} -DVECTOR_BYTES={vector_bytes}", emulator, vlen)


TARGETS = {
    "portable": Target("portable", X86, "qemu-x86_64"),
    "portable-32": Target("portable", "--target=arm-linux-gnueabihf", "qemu-arm"),
    "microcontroller": Target("softfloat", SMALL, "qemu-arm"),
    "microcontroller-Os": Target("softfloat", f"{SMALL} -Os", "qemu-arm"),
    "sse2": Target("sse2", X86, "qemu-x86_64"),
    "avx2": Target("avx2", X86, "qemu-x86_64 -cpu max"),
    "avx512": Target("avx512", X86),
    "neon": Target("neon", "--target=aarch64-linux-gnu", "qemu-aarch64"),
    "simd128": Target(
        "simd128", "--target=wasm32-wasi --sysroot=/usr -Wno-deprecated -msimd128", "node"
    ),
    "rv64": Target("rv64", RISCV, "qemu-riscv64"),
    "rvv-128": rvv(16, 128),
    "rvv-256": rvv(32, 256),
    "rvv-512": rvv(32, 512),
    "rvv-1024": rvv(32, 1024),
    "m4": Target("m4", f"{THUMB} -isystem /usr/include/newlib"),
}


def output_of(*command: str | Path, given: bytes = b"") -> bytes:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, check=True).stdout


def compiler(target: Target, lib: Path) -> list[str]:
    manifest = f'-DMANIFEST="arch/{target.backend}/{target.backend}.h"'
    includes = [f"-I{lib}", f"-I{lib}/include", manifest]
    return [
        CLANG,
        "-O2",
        *(lib / "flags.txt").read_text().split(),
        *includes,
        *target.flags.split(),
    ]


@cache
def intermediate(source: Path, target: Target, lib: Path, passes: str) -> str:
    flags = ("-S", "-emit-llvm", "-fno-discard-value-names", "-Xclang", "-disable-llvm-passes")
    plain = output_of(*compiler(target, lib), *flags, source, "-o", "-")
    pipeline = f"-passes=always-inline,function({passes})"
    return output_of("opt" + SUFFIX, "-S", pipeline, given=plain).decode()


@cache
def m4_image(lib: Path, *more: Path) -> Image:
    with tempfile.TemporaryDirectory() as folder:
        linked = Path(folder, "m4.elf")
        flags = ("-nostdlib", "-fuse-ld=lld", f"-Wl,-N,-e,0,--image-base=0,-Ttext={M4_BASE:x}")
        sources = [*(lib / name for name in M4_SOURCES), *more]
        output_of(*compiler(TARGETS["m4"], lib), "-w", *flags, *sources, "-o", linked)
        contents = output_of("llvm-objcopy" + SUFFIX, "-O", "binary", linked, "-")
        return Image(M4_BASE, contents, output_of("llvm-objdump" + SUFFIX, "-d", linked).decode())


def machine_for(source: Path, name: str, lib: Path = LIB, passes: str = TIDIED) -> Machine:
    target = TARGETS[name]
    core = Core(m4_image(lib)) if name == "m4" else None
    return Machine(intermediate(source, target, lib, passes), target.vlen, core)
