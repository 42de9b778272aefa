"""The tool's image commands and the bootloader, on images that MCUboot's imgtool has made."""

import fcntl
import json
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
FIXTURES = Path(__file__).with_name("images")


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


def tercel(image, *arguments):
    return subprocess.run([TERCEL, *arguments, "-"], input=image, capture_output=True)


def sign_image(image, *options, key="vendor"):
    return tercel(image, "sign-image", "-k", BOOT / f"{key}.key", *options)


def verify_image(image, key="vendor"):
    return tercel(image, "verify-image", "--json", "-p", BOOT / f"{key}.pub")


def signed(image=None, *options, key="vendor"):
    done = sign_image(image or unsigned(), *options, key=key)
    assert done.returncode == 0, done.stderr
    return done.stdout


def with_protected(*options, keys=("vendor",), after=(), counter=COUNTER):
    """Runs imgtool once more for each key. `after` are entries that follow ours."""
    image = unsigned(*options, *after, counter=counter)
    for key in keys:
        entry = "--custom-tlv", "0xfa", signed(image, "--protected", key=key).decode().strip()
        image = unsigned(*options, *entry, *after, counter=counter)
    return image


hybrid = cache(with_protected)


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


def unprotected_types(image):
    at = sum(struct.unpack_from("<HHI", image, 8))
    end, at, types = at + struct.unpack_from("<H", image, at + 2)[0], at + 4, set()
    while at < end:
        kind, length = struct.unpack_from("<HH", image, at)
        types.add(kind)
        at += 4 + length
    return types


@pytest.mark.parametrize(("algorithm", "entry"), [("ed25519", 0x24), ("ecdsa-p256", 0x22)])
def test_both_kinds_of_signature_hold(loader, tmp_path, algorithm, entry):
    key, path = str(tmp_path / "key.pem"), tmp_path / "image.bin"
    imgtool("keygen", "--key", key, "--type", algorithm)
    options, after = ("--key", key, "--boot-record", "app"), ("--custom-tlv", "0xa0", "more")
    image = with_protected(*options, after=after)
    path.write_bytes(image)
    assert "correctly validated" in imgtool("verify", "--key", key, path)
    assert unprotected_types(image) == {0x01, 0x10, entry}  # all on MCUboot's allow list
    assert boot(loader, image, (0, 0)) == (BOOTED, (COUNTER, 0))
    assert json.loads(verify_image(image).stdout)["signers"][0]["entry"] == "protected"
    assert boot(loader, image.replace(b"more", b"less"))[0] == REFUSED

    refusal = sign_image(unsigned(*options, *after))
    assert (refusal.returncode, refusal.stdout) == (2, b"")
    assert b"allow list" in refusal.stderr
    assert boot(loader, signed(unsigned(*options, *after), "--custom-loader"))[0] == BOOTED


def test_the_protected_entry_keeps_other_keys_signatures(loader):
    image = hybrid(keys=("vendor", "next", "vendor"))
    assert len(image) == len(unsigned()) + 8 + 2 * ENTRY_BYTES
    assert [verify_image(image, key).returncode for key in ("vendor", "next")] == [0, 0]
    assert boot(loader, image, (0, 0)) == (BOOTED, (COUNTER, 1))


def test_an_unprotected_signature_covers_the_protected_ones(loader):
    image = signed(hybrid(), key="next")
    assert [verify_image(image, key).returncode for key in ("vendor", "next")] == [0, 0]
    assert boot(loader, image, (0, 0)) == (BOOTED, (COUNTER, 1))


def test_the_protected_entry_may_be_the_only_one():
    assert verify_image(hybrid(counter=None)).returncode == 0


def test_an_image_of_0_2_0_boots_and_verifies(tmp_path):
    image, key = (FIXTURES / "0.2.0.bin").read_bytes(), FIXTURES / "0.2.0.pub"
    assert tercel(image, "verify-image", "-p", key).returncode == 0
    raw = [tmp_path / "old", tmp_path / "new"]
    for source, path in zip((key, BOOT / "vendor.pub"), raw, strict=True):
        subprocess.run(
            [TERCEL, "convert", "key", source, "--encoding", "raw", "-o", path], check=True
        )
    program = tmp_path / "bootloader.elf"
    program.write_bytes(built("bootloader.elf").replace(raw[1].read_bytes(), raw[0].read_bytes()))
    with Chip(str(program)) as chip:
        assert boot(chip, image, (0, 0)) == (BOOTED, (1, 0))


def test_inspect_explains_an_image():
    facts = json.loads(tercel(hybrid("--pad"), "inspect", "--json").stdout)
    assert (facts["version"], facts["counter"]) == ("1.2.3+0", COUNTER)
    assert (facts["slot_bytes"], facts["digest_holds"]) == (SLOT_BYTES, True)
    assert "falcon-512" in facts["signatures"]
    assert ", protected" in facts["signatures"]
    assert b"digest_holds   no" in tercel(flipped(signed(), 2000), "inspect").stdout


@pytest.mark.parametrize(
    ("options", "trailer"),
    [(("--pad", "--align", "8"), 3120), (("--pad", "--align", "32"), 12448), ((), 3120)],
)
def test_the_signature_stays_out_of_the_trailer(options, trailer):
    least = len(unsigned()) + ENTRY_BYTES + trailer
    for slot, status in ((least, 0), (least - 1, 2)):
        image = unsigned(*options, "--slot-size", str(slot))
        done = sign_image(image, *(() if options else ("--slot-size", hex(slot))))
        assert done.returncode == status
        assert (b"trailer" in done.stderr) == (status != 0)
        if options and status == 0:
            assert done.stdout[-trailer:] == image[-trailer:]
    signed(image, "--slot-size", str(slot), "--trailer-size", str(trailer - 1))


def bare(body_bytes, flags=0):
    header = struct.pack("<IIHHII", 0x96F3B83D, 0, HEADER_BYTES, 0, body_bytes, flags)
    return header.ljust(HEADER_BYTES + body_bytes, b"\0") + struct.pack("<HH", 0x6907, 4)


@pytest.mark.parametrize(
    ("image", "scheme", "words"),
    [
        (bare(SLOT_BYTES - HEADER_BYTES - 100), "falcon-512", b"--slot-size"),
        (bare(100, flags=0x400), "falcon-512", b"is compressed"),
        (bare(100), "falcon-1024", b"only falcon-512"),
        (bare(100), "fn-dsa-pre1-512", b"only falcon-512"),
    ],
    ids=["too large", "compressed", "falcon-1024", "fn-dsa"],
)
def test_what_the_bootloader_refuses_is_signed_only_on_request(tmp_path, image, scheme, words):
    key = tmp_path / "key"
    subprocess.run([TERCEL, "keygen", "--no-passphrase", "--scheme", scheme, "-o", key], check=True)
    refusal = sign_image(image, key=key)
    assert (refusal.returncode, refusal.stdout) == (2, b"")
    assert words in refusal.stderr
    assert verify_image(signed(image, "--custom-loader", key=key), key).returncode == 0


def test_signers_that_run_at_once_all_leave_their_signature(tmp_path):
    path, keys = tmp_path / "image.bin", ("vendor", "next", "stranger")
    path.write_bytes(unsigned())
    folder = os.open(tmp_path, os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    runs = [subprocess.Popen([TERCEL, "sign-image", "-k", BOOT / f"{k}.key", path]) for k in keys]
    with pytest.raises(subprocess.TimeoutExpired):
        runs[0].wait(0.3)
    os.close(folder)
    assert [run.wait() for run in runs] == [0, 0, 0]
    assert [verify_image(path.read_bytes(), key).returncode for key in keys] == [0, 0, 0]


def test_the_counter_only_rises(loader):
    old, new = signed(), signed(unsigned(counter=COUNTER + 1))
    assert boot(loader, old, (COUNTER, 0)) == (BOOTED, (COUNTER, 0))
    assert boot(loader, new) == (BOOTED, (COUNTER + 1, 0))
    assert boot(loader, old) == (REFUSED, (COUNTER + 1, 0))


def test_the_next_key_retires_the_first(loader):
    both = signed(signed(signed(), key="next"))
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
    "protected, body changed": lambda: flipped(hybrid(), protected() - 1),
    "protected, counter raised": lambda: flipped(hybrid(), protected() + 9),
    "protected, older": lambda: hybrid(counter=COUNTER - 1),
    "protected, area past its entry": lambda: flipped(hybrid(), protected() + 19),
    "protected, stranger's key": lambda: hybrid(keys=("stranger",)),
    "not bootable": lambda: signed(unsigned("--non-bootable")),
    "for another slot": lambda: signed(unsigned("--rom-fixed", "0x80000")),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_image_is_refused(loader, name):
    assert boot(loader, BAD[name](), (COUNTER, 0)) == (REFUSED, (COUNTER, 0))


AUTHENTIC = {"older", "protected, older", "no counter", "unprotected counter"}
AUTHENTIC |= {"not bootable", "for another slot"}


@pytest.mark.parametrize("name", BAD)
def test_the_tool_verifies_only_what_the_key_has_signed(name):
    expected = 0 if name in AUTHENTIC else 2 if name in ("magic", "encrypted") else 1
    assert verify_image(BAD[name]()).returncode == expected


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
        (lambda: unsigned("--non-bootable"), b"refuses its flags: not bootable"),
        (lambda: unsigned("--header-size", "0x200"), b"needs a header of 0x400"),
        (lambda: unsigned("--rom-fixed", "0x1000"), b"needs the address 0x40000"),
    ],
)
def test_the_tool_names_the_cause(image, words):
    assert words in sign_image(image()).stderr


GLITCHED = {  # an image, and the first key slot that is not retired
    "retired key": (signed, 1),
    "protected": (BAD["protected, counter raised"], 0),
    **{
        name: (BAD[name], 0)
        for name in ("older", "counter raised", "no counter", "not bootable", "body wraps around")
    },
}


@pytest.mark.parametrize("name", GLITCHED)
def test_no_skipped_instruction_boots_a_bad_image(loader, name):
    if name == "counter raised" and not os.environ.get("LONG"):
        pytest.skip("without LONG=1, only the protected form of this image is glitched")
    image, first_key = GLITCHED[name]
    flash(loader, image(), (COUNTER, first_key))
    assert not list(skips_that_boot(loader))


@pytest.mark.parametrize("name", ["older", "counter raised", "retired key"])
def test_the_campaign_breaks_a_naive_bootloader(name):
    image, first_key = GLITCHED[name]
    with Chip("boot/naive_bootloader.elf") as chip:
        flash(chip, image(), (COUNTER, first_key))
        assert next(skips_that_boot(chip))
