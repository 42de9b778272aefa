"""Runs compiled code, so that tests can compare the machines' models of instructions with it."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from proofs.source import LIB
from proofs.symbolic.arrays import evaluate
from proofs.symbolic.bits import const, variable
from proofs.symbolic.targets import (
    M4_BASE,
    TARGETS,
    compiler,
    m4_image,
    machine_for,
    output_of,
)
from proofs.symbolic.thumb import Core, Image
from unicorn import UC_ARCH_ARM, UC_MODE_MCLASS, UC_MODE_THUMB, arm_const
from unicorn.unicorn import Uc

RUN_WASI = """
const wasi = new (require('wasi').WASI)({version: 'preview1', args: []});
const code = new WebAssembly.Module(require('fs').readFileSync(process.argv[1]));
wasi.start(new WebAssembly.Instance(code, {wasi_snapshot_preview1: wasi.wasiImport}));
"""
M4_BUFFER, M4_STACK, M4_RETURN = 0x80000, 0x90000, 0x100
M4_ARGUMENTS = [getattr(arm_const, f"UC_ARM_REG_R{i}") for i in range(4)]


class EmulatedM4:
    def __init__(self, image: Image) -> None:
        self.symbols = Core(image).symbols
        untyped: Any = Uc
        self.cpu = untyped(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS)
        self.cpu.ctl_set_cpu_model(arm_const.UC_CPU_ARM_CORTEX_M4)
        self.cpu.mem_map(0, M4_STACK)
        self.cpu.mem_write(M4_BASE, image.contents)

    def call(self, name: str, words: Sequence[int]) -> list[int]:
        for register, word in zip(M4_ARGUMENTS, words):
            self.cpu.reg_write(register, word)
        self.cpu.reg_write(arm_const.UC_ARM_REG_SP, M4_STACK)
        self.cpu.reg_write(arm_const.UC_ARM_REG_LR, M4_RETURN | 1)
        self.cpu.emu_start(self.symbols[name] | 1, M4_RETURN)
        return [self.cpu.reg_read(register) for register in M4_ARGUMENTS]

    def run(self, entry: str, argument: int, buffer: bytes) -> bytes:
        self.cpu.mem_write(M4_BUFFER, buffer)
        self.call(entry, [M4_BUFFER, argument])
        return bytes(self.cpu.mem_read(M4_BUFFER, len(buffer)))


def compiled_results(
    source: Path, name: str, entry: str, argument: int, buffers: Sequence[bytes]
) -> list[bytes]:
    target = TARGETS[name]
    if name == "m4":
        emulated = EmulatedM4(m4_image(LIB, source))
        return [emulated.run(entry, argument, buffer) for buffer in buffers]
    if name == "avx512" and "avx512bw" not in Path("/proc/cpuinfo").read_text():
        pytest.skip("this CPU has no AVX-512, and QEMU cannot emulate it")
    emulator = target.emulator.split()
    if emulator == ["node"]:
        emulator += ["--no-warnings", "-e", RUN_WASI]
    with tempfile.TemporaryDirectory() as folder:
        program, runner = Path(folder, "program"), Path(__file__).with_name("runner.c")
        flags = [f"-DENTRY={entry}", f"-DARGUMENT={argument}", "-static", "-fuse-ld=lld"]
        output_of(*compiler(target, LIB), *flags, source, runner, "-o", program)
        return [output_of(*emulator, program, given=buffer) for buffer in buffers]


def modelled_results(
    source: Path, name: str, entry: str, argument: int, buffers: Sequence[bytes]
) -> list[bytes]:
    """The terms of one run on variables, evaluated for each buffer."""
    machine, rows = machine_for(source, name), np.array([np.frombuffer(b, "<u2") for b in buffers])
    inputs = [variable(f"a{i}", 16) for i in range(rows.shape[1])]
    address = machine.memory.array(inputs)
    machine.call(entry, machine.pointer(address), const(32, argument))
    columns = evaluate(machine.memory.read(address, len(inputs), 2), dict(zip(inputs, rows.T)))
    return [row.tobytes() for row in np.array(np.broadcast_arrays(*columns), "<u2").T]
