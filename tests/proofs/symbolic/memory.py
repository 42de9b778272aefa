"""Little-endian memory of terms. An access outside every allocation is an error."""

from __future__ import annotations

from collections.abc import Sequence

from proofs.symbolic.bits import Bits, const, join, undefined

GAP = 0x10000  # between allocations


class Memory:
    def __init__(self) -> None:
        self.bytes: dict[int, Bits] = {}
        self.next = 0x20000000

    def allocate(self, size: int) -> int:
        address = self.next
        self.next += (size // GAP + 2) * GAP
        self.bytes.update(dict.fromkeys(range(address, address + size), undefined(8)))
        return address

    def map(self, address: int, contents: bytes) -> None:
        self.bytes.update((address + i, const(8, byte)) for i, byte in enumerate(contents))

    def load(self, address: int, size: int) -> Bits:
        return join([self.bytes[address + i] for i in range(size)])

    def store(self, address: int, value: Bits) -> None:
        for at, byte in enumerate(value.split(8), address):
            if at not in self.bytes:
                raise KeyError(at)
            self.bytes[at] = byte

    def array(self, values: Sequence[Bits]) -> int:
        size = values[0].width // 8
        address = self.allocate(size * len(values))
        for i, value in enumerate(values):
            self.store(address + i * size, value)
        return address

    def read(self, address: int, count: int, size: int) -> list[Bits]:
        return [self.load(address + i * size, size) for i in range(count)]
