"""What the bootloaders' tests share, and the campaign of skipped instructions."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from runner.chip import BUILD, Chip, ChipError

BOOTED, REFUSED = 0, 1
STATE_ADDRESS, STATE_BYTES = 0x20000000, 8
DECIDING = 300


def built(name: str) -> bytes:
    return (BUILD / "boot" / name).read_bytes()


def flipped(data: bytes, offset: int) -> bytes:
    return data[:offset] + bytes([data[offset] ^ 1]) + data[offset + 1 :]


def instructions_to_skip(addresses: Sequence[int]) -> list[int]:
    """Every one of the last 300, which decide. Before them, the first and the last visit of each
    address: of all in the long run, and otherwise of those that are run only a few times."""
    visits = defaultdict(list)
    for index, address in enumerate(addresses):
        visits[address].append(index)
    chosen = set(range(max(len(addresses) - DECIDING, 0), len(addresses)))
    for indices in visits.values():
        if os.environ.get("LONG") or len(indices) <= 2:
            chosen |= {indices[0], indices[-1]}
    return sorted(chosen, reverse=True)


def skips_that_boot(chip: Chip) -> Iterator[str]:
    """The skips after which a refused image is entered, or the stored state has changed."""
    entry = int.from_bytes(built("application.bin")[4:8], "little")
    state = chip.read(STATE_ADDRESS, STATE_BYTES)
    addresses = chip.run_recording(2_000_000)
    assert chip.run() == REFUSED
    chip.set_cycle_limit(2 * chip.counters().cycles + 2_000_000)
    for index in instructions_to_skip(addresses):
        chip.skip_instruction(index)
        with suppress(ChipError):  # a fault or a hang boots nothing
            chip.run()
        if chip.visits(entry) > 0 or chip.read(STATE_ADDRESS, STATE_BYTES) != state:
            yield f"instruction {index}, at {addresses[index]:#x}"
            chip.write(STATE_ADDRESS, state)
