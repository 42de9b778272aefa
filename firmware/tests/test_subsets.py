"""Builds that leave parts out: what remains works, and the rest is refused or absent."""

import subprocess

import pytest
from harness import api
from harness.api import Options, Tercel
from runner.chip import BUILD, Chip

MESSAGE = b"firmware"


def signed(host, scheme):
    library = Tercel(host, scheme)
    options = Options(api.CT if scheme == "falcon-det-1024" else api.PADDED)
    private, public = library.keygen(bytes(64))
    return library.sign(library.key(private), MESSAGE, bytes(64), options), public, options


@pytest.mark.parametrize("scheme", api.SCHEMES)
@pytest.mark.parametrize("subset", ["verify-only", "no-keygen", "no-sign"])
def test_verification(host, subset, scheme):
    signature, public, options = signed(host, scheme)
    with Chip(f"subsets/{subset}.elf") as chip:
        library = Tercel(chip, scheme)
        assert library.verify(signature, public, MESSAGE, options) == api.OK
        assert library.verify(signature, public, b"malware", options) == api.SIGNATURE_INVALID


@pytest.mark.parametrize("scheme", api.SCHEMES)
@pytest.mark.parametrize("subset", ["falcon-512", "verify-falcon-512"])
def test_one_scheme_refuses_the_others(host, subset, scheme):
    signature, public, options = signed(host, scheme)
    with Chip(f"subsets/{subset}.elf") as chip:
        result = Tercel(chip, scheme).verify(signature, public, MESSAGE, options)
    assert result == (api.OK if scheme == "falcon-512" else api.SCHEME_ERROR)


@pytest.mark.parametrize(
    ("subset", "engine"),
    [
        ("falcon-512", api.FIXED_POINT),
        ("no-keygen", api.REFERENCE),
        ("fixed-no-keygen", api.FIXED_POINT),
    ],
)
def test_signing_with_no_flag(host, subset, engine):
    there = Tercel(host, "falcon-512", engine)
    private, _ = there.keygen(bytes(64))
    with Chip(f"subsets/{subset}.elf") as chip:
        library = Tercel(chip, "falcon-512")
        signature = library.sign(library.key(private), MESSAGE, bytes(64), Options())
    assert signature == there.sign(there.key(private), MESSAGE, bytes(64), Options())


@pytest.mark.parametrize("scheme", [name for name in api.SCHEMES if "det" not in name])
def test_signing_in_fixed_point_alone(host, scheme):
    there = Tercel(host, scheme)
    private, _ = there.keygen(bytes(64))
    request = MESSAGE, bytes(64), Options(flags=api.FIXED_POINT), api.Size.SIGN_FIXED_POINT_WORK
    expected = there.sign(there.key(private), *request)
    with Chip("subsets/fixed-no-keygen.elf") as chip:
        library = Tercel(chip, scheme)
        key = library.key(private)
        assert library.sign(key, *request) == expected
        assert library.sign(library.prepare(key, api.FIXED_POINT), *request) == expected


@pytest.mark.parametrize("subset", ["falcon-512", "no-sign"])
def test_key_generation(host, subset):
    with Chip(f"subsets/{subset}.elf") as chip:
        keys = Tercel(chip, "falcon-512").keygen(bytes(64))
    assert keys == Tercel(host, "falcon-512").keygen(bytes(64))


def self_test(chip, work_len=api.VERIFIER_SELF_TEST_WORK_BYTES):
    return chip.call("tercel_self_test", chip.reserve(work_len), work_len) & 0xFFFFFFFF


@pytest.mark.parametrize("chip", ["subsets/self-test.elf"], indirect=True)
def test_a_verifiers_self_test_fits_in_4_kib(chip):
    assert self_test(chip) == api.OK
    assert api.VERIFIER_SELF_TEST_WORK_BYTES + chip.peak_stack() <= 4096
    assert self_test(chip, api.VERIFIER_SELF_TEST_WORK_BYTES - 1) == api.WORK_SIZE_ERROR


@pytest.mark.parametrize("chip", ["subsets/self-test.elf"], indirect=True)
def test_a_verifiers_self_test_sees_a_flipped_bit(chip, rng):
    """The known answer never reads the table's second half, so only the digest can see that."""
    start, end = chip.symbol("tercel_m4_twiddles"), chip.symbol("tercel_m4_twiddles_end")
    for address in [start, end - 1, *rng.sample(range(start, end), 30)]:
        sound = chip.read(address, 1)
        chip.write(address, bytes([sound[0] ^ 1 << rng.randrange(8)]))
        assert self_test(chip) == api.FAULT
        chip.write(address, sound)
    assert self_test(chip) == api.OK


def test_the_library_needs_only_memcpy_and_memset():
    """So there is no heap, no OS call, and none of the compiler's variable-time helpers."""
    command = ["arm-none-eabi-nm", "--portability", *(BUILD / "lib").rglob("*.o")]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    symbols = [line.split()[:2] for line in lines if " " in line]
    needed = {name for name, kind in symbols if kind == "U"}
    assert needed - {name for name, kind in symbols if kind != "U"} == {"memcpy", "memset"}
