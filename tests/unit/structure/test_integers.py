"""Without binary64 and key generation, the library needs no floating-point register."""

import ctypes
import platform
import subprocess
from pathlib import Path

import pytest

PROGRAM = ["cc", "-std=c11", "-Ilib", "-Ilib/include", "tests/unit/structure/integer_signer.c"]
STRICT = ["-O2", "-Wall", "-Wextra", "-Werror", "-mgeneral-regs-only"]
SWITCHES = ["-DTERCEL_NO_BINARY64", "-DTERCEL_NO_KEYGEN"]
OK, KEY_INVALID, ENGINE = 0, 4, 22


def private_key(library: Path) -> bytes:
    core, size = ctypes.CDLL(str(library.with_suffix(".so").resolve())), ctypes.c_size_t
    private, public, work = (ctypes.create_string_buffer(n) for n in (1281, 897, 65536))
    aligned = ctypes.c_void_p(ctypes.addressof(work) + -ctypes.addressof(work) % 64)
    outputs = private, size(1281), public, size(897)
    assert (
        core.tercel_keygen_from_seed(*outputs, 9, bytes(32), size(32), aligned, size(65000)) == OK
    )
    return private.raw


@pytest.mark.skipif(platform.machine() not in ("x86_64", "aarch64"), reason="no such flag here")
@pytest.mark.parametrize("numbers", ["-UTERCEL_FIXED_LIMBS", "-DTERCEL_FIXED_LIMBS"])
def test_it_signs_with_general_registers_only(tmp_path: Path, library: Path, numbers: str) -> None:
    whole, integers = tmp_path / "whole", tmp_path / "integers"
    sources = Path("lib").rglob("*.c")
    subprocess.run([*PROGRAM, library, "-o", whole], check=True)
    subprocess.run([*PROGRAM, *STRICT, *SWITCHES, numbers, *sources, "-o", integers], check=True)
    key = private_key(library)
    expected, got = (subprocess.check_output([program], input=key) for program in (whole, integers))
    assert got[:-1] == expected[:-1] and len(got) == 897 + 666 + 1
    assert (expected[-1], got[-1]) == (OK, ENGINE)
    no_basis = key[:-512] + bytes(512)
    assert subprocess.run([integers], input=no_basis).returncode == KEY_INVALID
