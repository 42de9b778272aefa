"""Reads hw/registers.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "registers.toml"


@dataclass(frozen=True)
class Field:
    name: str
    shift: int
    bits: int
    doc: str

    @property
    def mask(self) -> int:
        return ((1 << self.bits) - 1) << self.shift


@dataclass(frozen=True)
class Register:
    name: str
    offset: int
    access: str
    fields: list[Field]

    @property
    def bits(self) -> int:
        return sum(field.bits for field in self.fields)


@dataclass(frozen=True)
class Area:
    name: str
    base: int
    words: int
    doc: str


@dataclass(frozen=True)
class Function:
    name: str
    code: int
    operands: str
    least_logn: int
    doc: str
    apart: str = ""
    integer: bool = False


@dataclass(frozen=True)
class RegisterMap:
    identity: int
    queue_depth: int
    verifier_queue_depth: int
    bus_address_bits: int
    ram_window: int
    sponge_window: int
    sponge_words: int
    stream_words: int
    verifier_ram_words: int
    areas: list[Area]
    registers: list[Register]
    functions: list[Function]

    @property
    def ram_words(self) -> dict[str, int]:
        """By configuration, without the stream's."""
        signing = sum(area.words for area in self.areas)
        return {"basic": signing, "full": signing, "verifier": self.verifier_ram_words}


def metric_prefix(configuration: str) -> str:
    """What a configuration's figures start with in build/bench/."""
    return "hw" if configuration == "basic" else f"hw.{configuration}"


def load() -> RegisterMap:
    source = tomllib.loads(SOURCE.read_text(encoding="utf-8"))

    areas: list[Area] = []
    for entry in source.pop("areas"):
        area = Area(base=sum(earlier.words for earlier in areas), **entry)
        if area.base % area.words:
            raise ValueError(f"area {area.name} is not aligned to its size")
        areas.append(area)

    registers = []
    for index, entry in enumerate(source.pop("registers")):
        fields: list[Field] = []
        for field in entry["fields"]:
            fields.append(Field(shift=sum(lower.bits for lower in fields), **field))
        register = Register(entry["name"], 4 * index, entry["access"], fields)
        if register.bits > 32:
            raise ValueError(f"register {register.name} has more than 32 bits")
        registers.append(register)

    functions = [
        Function(name, code, **entry)
        for code, (name, entry) in enumerate(source.pop("functions").items())
    ]
    return RegisterMap(areas=areas, registers=registers, functions=functions, **source)
