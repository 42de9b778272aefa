"""The emulated Cortex-M4 of chip.h, for Python."""

import ctypes
import os
from collections.abc import Sequence
from ctypes import POINTER, byref, c_bool, c_char_p, c_size_t, c_uint32, c_uint64, c_void_p
from functools import cache
from pathlib import Path
from typing import Self

BUILD = Path(os.environ.get("M4_BUILD", Path(__file__).parents[2] / "build/m4"))
STACK = range(0x200E0000, 0x20100000)
HEAP = range(0x20010000, STACK.start)  # above the programs' own data
ALIGNMENT = 64


class ChipError(Exception):
    """The program faulted, ran too long or broke the calling convention."""


class Counters(ctypes.Structure):
    """m4_counters."""

    cycles: int
    instructions: int
    trace: int
    _fields_ = [
        (name, c_uint64)
        for name in ("cycles", "stall_cycles", "sleep_cycles", "instructions", "trace")
    ]


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(BUILD / "libm4run.so"))
    library.m4_open.restype = c_void_p
    for name, result, arguments in (
        ("close", None, []),
        ("error", c_char_p, []),
        ("symbol", c_bool, [c_char_p, POINTER(c_uint32)]),
        ("read", c_bool, [c_uint32, c_void_p, c_size_t]),
        ("write", c_bool, [c_uint32, c_char_p, c_size_t]),
        ("run", c_bool, [POINTER(ctypes.c_int32)]),
        ("call", c_bool, [c_uint32, POINTER(c_uint32), c_size_t, POINTER(c_uint64)]),
        ("set_cycle_limit", None, [c_uint64]),
        ("last_counters", Counters, []),
        ("peak_stack", c_uint32, []),
        ("flash_bytes", c_uint32, []),
        ("visits", c_uint32, [c_uint32]),
        ("print_profile", None, [c_void_p, c_size_t]),
        ("set_tracing", None, [c_bool]),
        ("record_addresses", None, [POINTER(c_uint32), c_size_t]),
        ("skip_instruction", None, [c_uint64]),
    ):
        function = getattr(library, f"m4_{name}")
        function.restype, function.argtypes = result, [c_void_p, *arguments]
    return library


class Chip:
    """A chip with a program from the build directory loaded. Use it in a `with` statement."""

    def __init__(self, program: str) -> None:
        self._c = _library()
        self._chip = self._c.m4_open(os.fsencode(BUILD / program))
        if not self._chip:
            raise ChipError(f"cannot load {program}")
        self._symbols: dict[str, int] = {}
        self._free = HEAP.start

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._c.m4_close(self._chip)

    def _check(self, succeeded: bool) -> None:
        if not succeeded:
            raise ChipError(self._c.m4_error(self._chip).decode())

    def symbol(self, name: str) -> int:
        if name not in self._symbols:
            address = c_uint32()
            self._check(self._c.m4_symbol(self._chip, name.encode(), byref(address)))
            self._symbols[name] = address.value
        return self._symbols[name]

    def read(self, address: int, length: int) -> bytes:
        buffer = ctypes.create_string_buffer(length)
        self._check(self._c.m4_read(self._chip, address, buffer, length))
        return buffer.raw

    def write(self, address: int, data: bytes) -> None:
        self._check(self._c.m4_write(self._chip, address, data, len(data)))

    def reserve(self, length: int) -> int:
        """The address of fresh, aligned RAM."""
        address = self._free
        self._free += (length + ALIGNMENT - 1) // ALIGNMENT * ALIGNMENT
        if self._free > HEAP.stop:
            raise ChipError("out of RAM")
        return address

    def place(self, data: bytes) -> int:
        address = self.reserve(len(data))
        self.write(address, data)
        return address

    def free_all(self) -> None:
        self._free = HEAP.start

    def call(self, function: str, *arguments: int) -> int:
        """Calls a function with 32-bit arguments, and returns r1:r0."""
        words, result = (c_uint32 * len(arguments))(*arguments), c_uint64()
        address = self.symbol(function)
        self._check(self._c.m4_call(self._chip, address, words, len(words), byref(result)))
        return result.value

    def run(self) -> int:
        """Runs from reset, and returns the exit status."""
        status = ctypes.c_int32()
        self._check(self._c.m4_run(self._chip, byref(status)))
        return status.value

    def run_recording(self, capacity: int) -> Sequence[int]:
        """Runs from reset, and returns the address of each instruction."""
        addresses = (c_uint32 * capacity)()
        self._c.m4_record_addresses(self._chip, addresses, capacity)
        try:
            self.run()
        finally:
            self._c.m4_record_addresses(self._chip, None, 0)
        if self.counters().instructions > capacity:
            raise ChipError(f"more than {capacity} instructions")
        return addresses[: self.counters().instructions]

    def counters(self) -> Counters:
        counters: Counters = self._c.m4_last_counters(self._chip)
        return counters

    def peak_stack(self) -> int:
        return int(self._c.m4_peak_stack(self._chip))

    def flash_bytes(self) -> int:
        return int(self._c.m4_flash_bytes(self._chip))

    def visits(self, address: int) -> int:
        return int(self._c.m4_visits(self._chip, address))

    def print_profile(self, lines: int) -> None:
        stdout = c_void_p.in_dll(ctypes.CDLL(None), "stdout")
        self._c.m4_print_profile(self._chip, stdout, lines)

    def set_cycle_limit(self, cycles: int) -> None:
        self._c.m4_set_cycle_limit(self._chip, cycles)

    def set_tracing(self, on: bool) -> None:
        self._c.m4_set_tracing(self._chip, on)

    def skip_instruction(self, index: int) -> None:
        self._c.m4_skip_instruction(self._chip, index)
