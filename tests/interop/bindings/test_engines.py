"""Each package's name for an engine reaches that engine of the C library."""

import ctypes
from ctypes import c_bool, c_char_p, c_int, c_size_t, c_uint32, c_void_p
from pathlib import Path

import pytest
from support import MODES, ROOT, Refused, fixture, tool

FLAGS = {"": 0, "rounding": 0x10, "reference": 0x8, "fixed-point": 0x4}
SCHEMES = {"falcon-512": (0x09, 48), "fn-dsa-pre1-1024": (0x1A, 40)}  # number, random bytes
FILL = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_size_t)
PADDED = 2


def structure(*fields):
    layout = [(f"field_{i}", type(field)) for i, field in enumerate(fields)]
    return ctypes.byref(type("Structure", (ctypes.Structure,), {"_fields_": layout})(*fields))


def signed_in_c(backend, scheme, raw, flags):
    """The padded signature of the empty message, from random bytes that are all 7."""
    library = ctypes.CDLL(str(ROOT / "build/c/libtercel.so"))
    assert library.tercel_backend_select(backend) == 0
    out, length = ctypes.create_string_buffer(2048), c_size_t()
    work = ctypes.create_string_buffer(1 << 18)
    key = structure(c_int(scheme), c_char_p(raw), c_size_t(len(raw)), c_bool(False))
    options = structure(c_int(PADDED), c_int(0), c_void_p(), c_size_t(0), c_uint32(flags))
    fill = FILL(lambda _, to, count: ctypes.memset(to, 7, count) and 0)
    aligned = ctypes.byref(work, -ctypes.addressof(work) % 64), c_size_t(len(work) - 64)
    outputs = out, c_size_t(len(out)), ctypes.byref(length)
    random = structure(fill, c_void_p())
    assert library.tercel_sign(*outputs, key, b"", c_size_t(0), options, random, *aligned) == 0
    return out.raw[: length.value]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_bytes_are_the_library_s(package, scheme):
    key, public = fixture(f"{scheme}.key"), fixture(f"{scheme}.pub")
    number, random_bytes = SCHEMES[scheme]
    raw, made = package.ask("export-raw", key)[0], {}
    for engine, flag in FLAGS.items():
        options = {"form": "padded", "flag": engine}
        made[engine] = package.sign(key, b"", b"\7" * random_bytes, **options)
        # Rounding has one arithmetic with FMA, and one without, which WebAssembly has.
        assert made[engine] in [signed_in_c(it, number, raw, flag) for it in (None, b"portable")]
        prepared = package.sign(key, b"", b"\7" * random_bytes, mode="prepared", **options)
        assert prepared == made[engine]
        for mode in MODES:
            signature = package.sign(key, b"", mode=mode, **options)
            assert package.verify(public, b"", signature, form="padded")
    assert len(set(made.values())) == 3
    assert made[""] == made["rounding" if scheme == "falcon-512" else "reference"]


@pytest.mark.parametrize("mode", MODES)
def test_deterministic_falcon_has_one_engine(package, folder, mode):
    tool("keygen --scheme falcon-det-512 --no-passphrase -o k")
    Path("message").write_bytes(b"text")
    tool("sign -k k.key message")
    key, expected = Path("k.key").read_bytes(), Path("message.sig").read_bytes()
    for engine in ["", "reference"]:
        assert package.sign(key, b"text", mode=mode, flag=engine) == expected
    for engine in ["rounding", "fixed-point"]:
        with pytest.raises(Refused, match="flag"):
            package.sign(key, b"text", mode=mode, flag=engine)


@pytest.mark.parametrize("package", ["js", "go", "go-plain", "java"], indirect=True)
def test_verification_takes_no_engine(package):
    signed = fixture("falcon-512.pub"), fixture("message"), fixture("falcon-512.compressed.sig")
    with pytest.raises(Refused, match="option|flag"):
        package.verify(*signed, flag="reference")
