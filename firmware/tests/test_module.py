"""The amalgamation's Kconfig and CMake files, under stand-ins for Zephyr's and ESP-IDF's macros."""

import subprocess
from pathlib import Path

from kconfiglib import Kconfig
from runner.chip import BUILD

MODULE = BUILD.resolve().parent / "amalgamation"
FIRMWARE = Path(__file__).resolve().parents[1]


def symbols_built(folder, system, options):
    kconfig = Kconfig(str(MODULE / "Kconfig"))
    for name in options:
        kconfig.syms[name].set_value("y")
    chosen = [
        f"-DCONFIG_{name}=y"
        for name, symbol in kconfig.syms.items()
        if symbol.str_value == "y" and symbol.nodes
    ]
    settings = [
        f"-DMODULE={MODULE}",
        f"-D{system}=1",
        f"-DCMAKE_TOOLCHAIN_FILE={FIRMWARE}/cortex-m4.cmake",
    ]
    subprocess.run(
        ["cmake", "-S", FIRMWARE / "tests/module", "-B", folder, *settings, *chosen], check=True
    )
    subprocess.run(["cmake", "--build", folder], check=True)
    listing = subprocess.check_output(
        ["arm-none-eabi-nm", "-P", folder / "tercel/libtercel.a"], text=True
    )
    return {tuple(line.split()[:2]) for line in listing.splitlines()}


def test_zephyr_builds_a_verifier_with_the_hooks(tmp_path):
    hooks = ["TERCEL_PLATFORM_KECCAK", "TERCEL_PLATFORM_PROGRESS"]
    symbols = symbols_built(tmp_path, "ZEPHYR", ["TERCEL", "TERCEL_ONLY_FALCON_512", *hooks])
    assert {("tercel_verify", "T"), ("tercel_m4_ntt_one_layer", "T")} <= symbols
    assert {(name.lower(), "U") for name in hooks} <= symbols
    assert not {("tercel_sign", "T"), ("tercel_keygen", "T")} & symbols


def test_esp_idf_builds_a_signer(tmp_path):
    symbols = symbols_built(tmp_path, "ESP_PLATFORM", ["TERCEL", "TERCEL_SIGN"])
    assert ("tercel_sign", "T") in symbols
    assert ("tercel_keygen", "T") not in symbols
