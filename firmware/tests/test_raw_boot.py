"""The bootloader for raw images, on ones that the tercel tool has signed."""

import pytest
from booting import BOOTED, REFUSED, built, flipped, skips_that_boot
from runner.chip import Chip

SIGNATURE_ADDRESS, IMAGE_ADDRESS, LENGTH_OFFSET = 0x40000, 0x40400, 28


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
    with Chip("boot/raw_bootloader.elf") as chip:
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
    with Chip("boot/raw_bootloader.elf") as chip:
        flash(chip, *DAMAGE[damage](image, signature))
        assert chip.run() == REFUSED


@pytest.mark.parametrize("damage", ["last byte changed", "padding changed", "length of zero"])
def test_no_skipped_instruction_boots_a_bad_image(image, signature, damage):
    with Chip("boot/raw_bootloader.elf") as chip:
        flash(chip, *DAMAGE[damage](image, signature))
        assert not list(skips_that_boot(chip))
