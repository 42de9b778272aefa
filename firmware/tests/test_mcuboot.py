"""`tercel sign-image` and the bootloader, on images that MCUboot's imgtool has made."""

import os
import struct
import subprocess
import sys
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from booting import BOOTED, REFUSED, STATE_ADDRESS, built, flipped, skips_that_boot
from runner.chip import BUILD, Chip

BOOT = BUILD.resolve() / "boot"
TERCEL = os.environ.get("TERCEL", "target/release/tercel")
IMGTOOL = Path(sys.executable).with_name("imgtool")
SLOT_ADDRESS, SLOT_BYTES, HEADER_BYTES, ENTRY_BYTES = 0x40000, 0x80400, 0x400, 4 + 8 + 666
COUNTER = 0x10005


def imgtool(*arguments):
    return subprocess.check_output([IMGTOOL, *arguments], text=True)


@cache
def unsigned(*options, counter=COUNTER):
    layout = f"--header-size {HEADER_BYTES} --pad-header --slot-size {SLOT_BYTES} --version 1.2.3"
    options += () if counter is None else ("--security-counter", str(counter))
    with TemporaryDirectory() as folder:
        path = Path(folder, "image.bin")
        imgtool("sign", *layout.split(), *options, BOOT / "application.bin", path)
        return path.read_bytes()


def sign_image(image, key="vendor"):
    command = [TERCEL, "sign-image", "-k", BOOT / f"{key}.key", "-"]
    return subprocess.run(command, input=image, capture_output=True)


def signed(image=None, key="vendor"):
    done = sign_image(image or unsigned(), key)
    assert done.returncode == 0, done.stderr
    return done.stdout


def with_field(image, offset, layout, change):
    image = bytearray(image)
    struct.pack_into(layout, image, offset, change(*struct.unpack_from(layout, image, offset)))
    return bytes(image)


def protected():
    """The offset of that area, which has the counter alone and is 12 bytes long."""
    return HEADER_BYTES + len(built("application.bin"))


def flash(chip, image, state=None):
    chip.write(SLOT_ADDRESS, image.ljust(SLOT_BYTES, b"\xff"))
    if state:
        chip.write(STATE_ADDRESS, struct.pack("<II", *state))


def boot(chip, image, state=None):
    flash(chip, image, state)
    return chip.run(), struct.unpack("<II", chip.read(STATE_ADDRESS, 8))


@pytest.fixture
def loader():
    with Chip("boot/bootloader.elf") as chip:
        yield chip


@pytest.mark.parametrize(
    "options", [(), ("--pad",), ("--sha", "512"), ("--rom-fixed", hex(SLOT_ADDRESS))]
)
def test_a_signed_image_boots_and_imgtool_still_reads_it(loader, tmp_path, options):
    before, path = unsigned(*options), tmp_path / "image.bin"
    path.write_bytes(before)
    subprocess.run([TERCEL, "sign-image", "-k", BOOT / "vendor.key", path], check=True)
    after = path.read_bytes()
    assert boot(loader, after, (0, 0)) == (BOOTED, (COUNTER, 0))
    assert "correctly validated" in imgtool("verify", path)
    assert "0xfa" in imgtool("dumpinfo", path).lower()
    if "--pad" in options:
        assert (len(after), after[-64:]) == (len(before), before[-64:])


def test_what_is_signed_is_imgtools_payload(tmp_path):
    (tmp_path / "payload").write_bytes(unsigned("--vector-to-sign", "payload"))
    (tmp_path / "payload.sig").write_bytes(signed()[-666:])
    subprocess.run([TERCEL, "verify", "-p", BOOT / "vendor.pub", tmp_path / "payload"], check=True)


def test_imgtools_own_signature_survives(loader, tmp_path):
    key, path = str(tmp_path / "key.pem"), tmp_path / "image.bin"
    imgtool("keygen", "--key", key, "--type", "ed25519")
    path.write_bytes(signed(unsigned("--key", key)))
    assert "correctly validated" in imgtool("verify", "--key", key, path)
    assert boot(loader, path.read_bytes(), (0, 0))[0] == BOOTED


def test_the_counter_only_rises(loader):
    old, new = signed(), signed(unsigned(counter=COUNTER + 1))
    assert boot(loader, old, (COUNTER, 0)) == (BOOTED, (COUNTER, 0))
    assert boot(loader, new) == (BOOTED, (COUNTER + 1, 0))
    assert boot(loader, old) == (REFUSED, (COUNTER + 1, 0))


def test_the_next_key_retires_the_first(loader):
    both = signed(signed(signed(), "next"))
    assert len(both) == len(unsigned()) + 2 * ENTRY_BYTES
    assert boot(loader, both, (0, 0)) == (BOOTED, (COUNTER, 1))
    assert boot(loader, signed()) == (REFUSED, (COUNTER, 1))
    assert boot(loader, signed(key="next")) == (BOOTED, (COUNTER, 1))


def with_unprotected_counter():
    image = signed(unsigned(counter=None)) + struct.pack("<HHI", 0x50, 4, COUNTER)
    return with_field(image, protected() + 2, "<H", lambda length: length + 8)


MALFORMED = {
    "magic": lambda i: flipped(i, 0),
    "header of no size": lambda i: with_field(i, 8, "<H", lambda _: 0),
    "no protected area": lambda i: with_field(i, 10, "<H", lambda _: 0),
    "protected size too long": lambda i: with_field(i, 10, "<H", lambda n: n + 4),
    "body shorter": lambda i: with_field(i, 12, "<I", lambda n: n - 4),
    "body to the slot's end": lambda i: with_field(i, 12, "<I", lambda _: SLOT_BYTES - 0x401),
    "body wraps around": lambda i: with_field(i, 12, "<I", lambda _: 2**32 - HEADER_BYTES),
    "encrypted": lambda i: with_field(i, 16, "<I", lambda _: 4),
    "version changed": lambda i: flipped(i, 20),
    "body changed": lambda i: flipped(i, protected() - 1),
    "counter raised": lambda i: with_field(i, protected() + 8, "<I", lambda n: n + 1),
    "area of no size": lambda i: with_field(i, protected() + 14, "<H", lambda _: 0),
    "area too long": lambda i: with_field(i, protected() + 14, "<H", lambda _: 0xFFFF),
    "entry past its area": lambda i: with_field(i, protected() + 14, "<H", lambda n: n - 1),
    "cut in the header": lambda i: i[:14],
    "cut in the body": lambda i: i[:2000],
    "cut in the signature": lambda i: i[:-100],
}
BAD = {name: lambda damage=damage: damage(signed()) for name, damage in MALFORMED.items()} | {
    "older": lambda: signed(unsigned(counter=COUNTER - 1)),
    "unsigned": unsigned,
    "no counter": lambda: signed(unsigned(counter=None)),
    "unprotected counter": with_unprotected_counter,
    "stranger's key": lambda: signed(key="stranger"),
    "stranger under our hint": lambda: signed()[:-666] + signed(key="stranger")[-666:],
    "not bootable": lambda: signed(unsigned("--non-bootable")),
    "for another slot": lambda: signed(unsigned("--rom-fixed", "0x80000")),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_image_is_refused(loader, name):
    assert boot(loader, BAD[name](), (COUNTER, 0)) == (REFUSED, (COUNTER, 0))


@pytest.mark.parametrize("name", MALFORMED)
def test_the_tool_refuses_a_damaged_image(name):
    done = sign_image(BAD[name]())
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"panic" not in done.stderr


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (lambda: b":020000040004F6\n", b"Intel HEX"),
        (lambda: built("application.bin"), b"`imgtool sign` makes one"),
        (lambda: unsigned() + b"\xff" * 100, b"erased bytes"),
        (lambda: unsigned(counter=None), b"no security counter"),
    ],
)
def test_the_tool_names_the_cause(image, words):
    assert words in sign_image(image()).stderr


GLITCHED = {  # an image, and the first key slot that is not retired
    "retired key": (signed, 1),
    **{
        name: (BAD[name], 0)
        for name in ("older", "counter raised", "no counter", "not bootable", "body wraps around")
    },
}


@pytest.mark.parametrize("name", GLITCHED)
def test_no_skipped_instruction_boots_a_bad_image(loader, name):
    image, first_key = GLITCHED[name]
    flash(loader, image(), (COUNTER, first_key))
    assert not list(skips_that_boot(loader))


@pytest.mark.parametrize("name", ["older", "counter raised", "retired key"])
def test_the_campaign_breaks_a_naive_bootloader(name):
    image, first_key = GLITCHED[name]
    with Chip("boot/naive_bootloader.elf") as chip:
        flash(chip, image(), (COUNTER, first_key))
        assert next(skips_that_boot(chip))
