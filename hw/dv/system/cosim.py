"""The Verilated block, alone or on the bus of the emulated Cortex-M4."""

import ctypes
import os
import struct
from collections import Counter
from collections.abc import Sequence
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import register_map
from harness.api import SCHEMES, Host, Machine, Tercel
from runner.chip import Chip

BUILD = Path(os.environ.get("HW_BUILD", Path(__file__).parents[3] / "build/hw")).resolve()
MAP = register_map.load()
FUNCTIONS = {function.name: function for function in MAP.functions}
REGISTERS = {register.name: register for register in MAP.registers}
AREAS = {area.name: area for area in MAP.areas}
CONFIGURATIONS = list(MAP.ram_words)
SIGNERS, VERIFIERS = ["basic", "full"], ["full", "verifier"]
REJECT, ACCEPT = 0, 8  # the outcome of a trial is one of these, plus its number of ties
Q = 12289
SEED_BYTES = 56
SCRATCH_BYTES = 65536


@cache
def _library(configuration: str) -> ctypes.CDLL:
    library = ctypes.CDLL(str(BUILD / configuration / "libcosim.so"))
    library.block_as_device.restype = c_void_p
    counts = "working_cycles", "host_waiting_cycles", "forced_outcomes_used", "cycle"
    for name in *counts, "cycles_of", "trace", "peek":
        getattr(library, f"block_{name}").restype = c_uint64
    library.block_snapshot.restype = c_size_t
    library.tercel_hw_read.restype = c_uint32
    return library


def logn_of(scheme: str) -> int:
    return SCHEMES[scheme] & 0x0F


def floats(values: Sequence[float]) -> bytes:
    return struct.pack(f"<{len(values)}d", *values)


def words_of(data: bytes) -> list[int]:
    return [word for (word,) in struct.iter_unpack("<Q", data)]


def bit_reversed(words: Sequence[int]) -> list[int]:
    """Converts a polynomial between the library's order and the block's, either way."""
    bits = len(words).bit_length() - 1
    return [words[int(f"{i:0{bits}b}"[::-1], 2)] for i in range(len(words))]


class Native(Host):
    """reference.c and driven.c on this machine. The latter uses the latest Block."""

    def __init__(self) -> None:
        super().__init__()
        self._library = _library(Block.latest)


class Driven(Host):
    """The whole library on this machine, with the driver's portable C, on the latest Block."""

    def __init__(self) -> None:
        super().__init__()
        self._library = ctypes.CDLL(str(BUILD / Block.latest / "library.so"))


class Block:
    """A block after its reset. Only the latest one exists."""

    latest = "basic"

    def __init__(self, configuration: str = "basic") -> None:
        Block.latest = self.configuration = configuration
        self._c = _library(configuration)
        self._c.block_power_up()
        self.settle()

    @staticmethod
    def _flags(register: str, value: int) -> set[str]:
        return {field.name for field in REGISTERS[register].fields if value & field.mask}

    def write(self, register: str, **fields: int) -> None:
        shifts = {field.name: field.shift for field in REGISTERS[register].fields}
        value = sum(value << shifts[name] for name, value in fields.items())
        self._c.tercel_hw_write(REGISTERS[register].offset, c_uint32(value))

    def errors(self) -> set[str]:
        return self._flags("error", self.read("error"))

    def settle(self) -> set[str]:
        """Runs until the block is idle or waits for the host, and returns its status."""
        return self._flags("status", self._c.block_settle()) - {"has_integer", "has_float"}

    def put(self, address: int, words: Sequence[int]) -> None:
        data = struct.pack(f"<{len(words)}Q", *words)
        self._c.tercel_hw_put(address, data, c_size_t(len(data)))

    def get(self, address: int, count: int) -> list[int]:
        data = ctypes.create_string_buffer(8 * count)
        self._c.tercel_hw_get(data, address, c_size_t(len(data)))
        return words_of(data.raw)

    def put_int16(self, address: int, values: Sequence[int]) -> None:
        self.put(address, words_of(struct.pack(f"<{len(values)}h", *values)))

    def get_int16(self, address: int, count: int) -> list[int]:
        data = struct.pack(f"<{count // 4}Q", *self.get(address, count // 4))
        return list(struct.unpack(f"<{count}h", data))

    def put_sponge(self, state: bytes) -> None:
        for index, (word,) in enumerate(struct.iter_unpack("<I", state.ljust(200, b"\0"))):
            self._c.tercel_hw_write(MAP.sponge_window + 4 * index, c_uint32(word))

    def get_sponge(self) -> bytes:
        offsets = range(MAP.sponge_window, MAP.sponge_window + 200, 4)
        return struct.pack("<50I", *map(self._c.tercel_hw_read, offsets))

    def put_stream(self, data: bytes) -> None:
        """Adds a trial's bytes, and enough zeros behind them for it to start."""
        self._c.tercel_hw_put_stream(data.ljust(128, b"\0"), c_size_t(128))

    def put_cosines(self, logn: int) -> None:
        self._c.tercel_hw_put_cosines(logn)

    def run(self, function: str, logn: int, operands: Sequence[int], **options: int) -> int:
        """Runs one function until it ends or stalls, and returns the cycles that it worked."""
        a, b, c, d = operands
        start = self.working_cycles()
        self.write("address_ab", a=a, b=b)
        self.write("address_cd", c=c, d=d)
        self.write("function", code=FUNCTIONS[function].code, logn=logn, **options)
        self.settle()
        return self.working_cycles() - start

    def working_cycles(self) -> int:
        return int(self._c.block_working_cycles())

    def profile(self) -> Counter[str]:
        """The working cycles since reset, by function."""
        codes = {name: function.code for name, function in FUNCTIONS.items()}
        codes |= {"zeroizing": 64, "between commands": 65}
        return Counter({name: self._c.block_cycles_of(code) for name, code in codes.items()})

    def peek(self, address: int) -> int:
        return int(self._c.block_peek(address))

    def read(self, register: str) -> int:
        return int(self._c.tercel_hw_read(REGISTERS[register].offset))

    def snapshot(self) -> bytes:
        state = ctypes.create_string_buffer(self._c.block_snapshot(None, c_size_t(0)))
        self._c.block_snapshot(state, c_size_t(len(state)))
        return state.raw

    def unplug(self) -> None:
        """From now on, every read gives zero."""
        self._c.block_unplug()

    def stick_status(self, *flags: str) -> None:
        """From the next command on, STATUS always shows these."""
        fields = REGISTERS["status"].fields
        self._c.block_stick_status(sum(field.mask for field in fields if field.name in flags))

    def force_outcomes(self, outcomes: Sequence[int]) -> None:
        """From now on, the trials have these outcomes, whatever BerExp computes."""
        self._c.block_force_outcomes(bytes(outcomes), c_size_t(len(outcomes)))

    def forced_outcomes_used(self) -> int:
        return int(self._c.block_forced_outcomes_used())

    def plant_leak(self) -> None:
        """From now on, timing shows which trials tie."""
        self._c.block_plant_leak()

    def cycle(self) -> int:
        return int(self._c.block_cycle())

    def trace(self) -> int:
        """A hash of all that the bus has shown, but for secret data."""
        return int(self._c.block_trace())


class System(Chip):
    """The accelerated firmware on a chip that has a new block on its bus and its clock."""

    def __init__(self, configuration: str = "basic") -> None:
        super().__init__(str(BUILD / "firmware.elf"))
        self.block = Block(configuration)
        device = c_void_p(_library(configuration).block_as_device())
        self._check(bool(self._c.m4_attach(c_void_p(self._chip), device) & 0xFF))
        self.set_cycle_limit(200_000_000)

    def cycles_until_idle(self) -> int:
        """Those of the last call, and of the zeroization that it may have left running."""
        cycles, fields = self.counters().cycles, REGISTERS["status"].fields
        self.call("tercel_hw_poll", next(field.mask for field in fields if field.name == "busy"))
        return cycles + self.counters().cycles

    def waiting_cycles(self) -> int:
        """How long the host has spent in wait states, or polling without doing anything else."""
        return int(_library(self.block.configuration).block_host_waiting_cycles())


def basis(scheme: str, randomness: bytes) -> bytes:
    """f, g, F and G of a new key."""
    private, _ = Tercel(Host(), scheme).keygen(randomness)
    native, length = Native(), 4 << logn_of(scheme)
    small, scratch = native.place(bytes(length)), native.place(bytes(SCRATCH_BYTES))
    if native.call("reference_basis", small, SCHEMES[scheme], native.place(private), scratch):
        raise ValueError("a new key did not load")
    return native.read(small, length)


def sample_lattice(
    machine: Machine, side: str, scheme: str, seed: bytes, small: bytes, point: Sequence[int]
) -> list[int] | None:
    """z0 and z1 mod q, from the `reference` or the `driven` side; None if it refuses the key."""
    n = len(point)
    z = machine.place(bytes(4 * n))
    inputs = map(machine.place, (seed, small, struct.pack(f"<{n}h", *point), bytes(SCRATCH_BYTES)))
    if not machine.call(f"{side}_lattice", z, SCHEMES[scheme], *inputs) & 0xFF:
        return None
    return [value % Q for value in struct.unpack(f"<{2 * n}h", machine.read(z, 4 * n))]


def record_samples(
    scheme: str, seed: bytes, small: bytes, point: Sequence[int]
) -> list[tuple[float, float, int]]:
    """The centre, inverse deviation and result of each of the reference's calls of SamplerZ."""
    native, record = Native(), struct.Struct("<ddi4x")
    length = 2 * len(point) * record.size
    records = native.place(bytes(length))
    native.call("reference_record_samples", records)
    sample_lattice(native, "reference", scheme, seed, small, point)
    native.call("reference_record_samples", 0)
    return list(record.iter_unpack(native.read(records, length)))


def sample_each(machine: Machine, side: str, scheme: str, seed: bytes, pairs: bytes) -> bytes:
    """Replaces the centre of each (centre, lambda) with its sample."""
    data, feed = machine.place(pairs), machine.place(bytes(SCRATCH_BYTES))
    machine.call(
        f"{side}_sampler", data, len(pairs) // 16, SCHEMES[scheme], machine.place(seed), feed
    )
    return machine.read(data, len(pairs))


class Seen(NamedTuple):
    """What happened during one call of SamplerZ. All but `tied_trials` shows outside the block."""

    cycles: int
    working_cycles: int
    transfers: int
    tied_trials: int
    kinds_of_transfer: int


def watch_samples(count: int, scheme: str, seed: bytes) -> list[tuple[float, Seen]]:
    """From the latest Block and the driver, for the centre and lambda that begin its RAM."""
    native, record = Native(), struct.Struct("<d5Q")
    length = (count + 1) * record.size
    out, inputs = native.place(bytes(length)), map(native.place, (seed, bytes(SCRATCH_BYTES)))
    if not native.call("driven_watched_samples", out, count + 1, SCHEMES[scheme], *inputs) & 0xFF:
        raise ValueError("the block failed")
    return [
        (now[0], Seen._make([*(now[i] - before[i] for i in range(1, 5)), now[5]]))
        for before, now in pairwise(record.iter_unpack(native.read(out, length)))
    ]
