"""The bootloader, on images that the tercel tool has signed."""

import os
from collections import defaultdict
from contextlib import suppress

import pytest
from runner.chip import BUILD, Chip, ChipError

SIGNATURE_ADDRESS, IMAGE_ADDRESS, LENGTH_OFFSET = 0x40000, 0x40400, 28
BOOTED, REFUSED = 0, 1


def built(name):
    return (BUILD / "boot" / name).read_bytes()


def flipped(data, offset):
    return data[:offset] + bytes([data[offset] ^ 1]) + data[offset + 1 :]


def with_length(image, length):
    return image[:LENGTH_OFFSET] + length.to_bytes(4, "little") + image[LENGTH_OFFSET + 4 :]


def flash(chip, image, signature):
    chip.write(IMAGE_ADDRESS, image)
    chip.write(SIGNATURE_ADDRESS, signature)


@pytest.fixture
def image():
    return built("application.bin")


@pytest.fixture
def signature():
    return built("application.bin.sig")


def test_a_good_image_boots(image, signature):
    with Chip("boot/bootloader.elf") as chip:
        flash(chip, image, signature)
        assert chip.run() == BOOTED


DAMAGE = {
    "first byte changed": lambda image, signature: (flipped(image, 0), signature),
    "byte of a later page changed": lambda image, signature: (flipped(image, 1500), signature),
    "last byte changed": lambda image, signature: (flipped(image, len(image) - 1), signature),
    "truncated": lambda image, signature: (image[:-100], signature),
    "truncated, with its length": lambda i, s: (with_length(i[:-4], len(i) - 4), s),
    "extended": lambda i, s: (with_length(i + bytes(4), len(i) + 4), s),
    "length of zero": lambda image, signature: (with_length(image, 0), signature),
    "length beyond flash": lambda image, signature: (with_length(image, 2**31), signature),
    "signed with another key": lambda image, _: (image, built("stranger.sig")),
    "nonce changed": lambda image, signature: (image, flipped(signature, 1)),
    "padding changed": lambda image, signature: (image, flipped(signature, 665)),
    "signature truncated": lambda image, signature: (image, signature[:600]),
    "no signature": lambda image, _: (image, b""),
    "empty slot": lambda *_: (b"", b""),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_bad_image_is_refused(image, signature, damage):
    with Chip("boot/bootloader.elf") as chip:
        flash(chip, *DAMAGE[damage](image, signature))
        assert chip.run() == REFUSED


def instructions_to_skip(addresses, thorough):
    """Every one of the last 300, which decide. Before them, the first and the last visit of each
    address: of all in the long run, and otherwise of those that are run only a few times."""
    visits = defaultdict(list)
    for index, address in enumerate(addresses):
        visits[address].append(index)
    chosen = set(range(max(len(addresses) - 300, 0), len(addresses)))
    for indices in visits.values():
        if thorough or len(indices) <= 2:
            chosen |= {indices[0], indices[-1]}
    return sorted(chosen, reverse=True)


def skips_that_boot(program, image, signature, thorough):
    with Chip(program) as chip:
        flash(chip, image, signature)
        addresses = chip.run_recording(2_000_000)
        assert chip.run() == REFUSED
        chip.set_cycle_limit(2 * chip.counters().cycles + 1_000_000)
        for index in instructions_to_skip(addresses, thorough):
            chip.skip_instruction(index)
            with suppress(ChipError):  # a fault or a hang boots nothing
                chip.run()
            if chip.visits(int.from_bytes(image[4:8], "little")) > 0:
                yield f"instruction {index}, at {addresses[index]:#x}"


@pytest.mark.parametrize("damage", ["last byte changed", "padding changed", "length of zero"])
def test_no_skipped_instruction_boots_a_bad_image(image, signature, damage):
    bad = DAMAGE[damage](image, signature)
    assert not list(skips_that_boot("boot/bootloader.elf", *bad, bool(os.environ.get("LONG"))))


def test_the_campaign_breaks_a_naive_bootloader(image, signature):
    bad = DAMAGE["last byte changed"](image, signature)
    assert next(skips_that_boot("boot/naive_bootloader.elf", *bad, False))
