"""The amalgamation's Kconfig and CMake files, under stand-ins for Zephyr's and ESP-IDF's macros."""

import subprocess
from pathlib import Path

import pytest
from kconfiglib import Kconfig
from runner.chip import BUILD

MODULE = BUILD.resolve().parent / "amalgamation"
FIRMWARE = Path(__file__).resolve().parents[1]


# The module's entry point, and the SDK's setting for the main stack with its default.
SDK = {
    "ZEPHYR": ("zephyr/Kconfig", "MAIN_STACK_SIZE", 1024),
    "ESP_PLATFORM": ("Kconfig", "ESP_MAIN_TASK_STACK_SIZE", 3584),
}


def configure(folder, system, options, core="CPU_CORTEX_M", stack=None):
    entry, stack_name, default = SDK[system]
    (folder / "Kconfig").write_text(
        f'config {core}\n\tdef_bool y\nsource "{MODULE / entry}"\n'
        f'config {stack_name}\n\tint "stack"\n\tdefault {default}\n'
    )
    kconfig = Kconfig(str(folder / "Kconfig"))
    for name in options:
        kconfig.syms[name].set_value("y")
    if stack:
        kconfig.syms[stack_name].set_value(str(stack))
    chosen = {
        f"CONFIG_{symbol.name}": symbol.str_value
        for symbol in kconfig.unique_defined_syms
        if symbol.str_value not in ("", "n")
    }
    toolchain = FIRMWARE / "cortex-m4.cmake"
    settings = chosen | {"MODULE": MODULE, system: 1, "CMAKE_TOOLCHAIN_FILE": toolchain}
    command = ["cmake", "-S", FIRMWARE / "tests/module", "-B", folder]
    command += [f"-D{name}={value}" for name, value in settings.items()]
    return chosen, subprocess.run(command, capture_output=True, text=True)


def symbols_built(folder, system, options, **settings):
    _, done = configure(folder, system, options, **settings)
    assert done.returncode == 0, done.stderr
    subprocess.run(["cmake", "--build", folder], check=True)
    listing = subprocess.check_output(
        ["arm-none-eabi-nm", "-P", folder / "tercel/libtercel.a"], text=True
    )
    return {tuple(line.split()[:2]) for line in listing.splitlines()}


def test_zephyr_builds_a_verifier_with_the_hooks(tmp_path):
    hooks = ["TERCEL_PLATFORM_KECCAK", "TERCEL_PLATFORM_PROGRESS"]
    symbols = symbols_built(tmp_path, "ZEPHYR", ["TERCEL", "TERCEL_ONLY_FALCON_512", *hooks])
    assert {("tercel_verify", "T"), ("tercel_m4_ntt_one_stage", "T")} <= symbols
    assert {(name.lower(), "U") for name in hooks} <= symbols
    assert not {("tercel_sign", "T"), ("tercel_keygen", "T")} & symbols


def test_esp_idf_builds_a_signer(tmp_path):
    symbols = symbols_built(tmp_path, "ESP_PLATFORM", ["TERCEL", "TERCEL_SIGN"], stack=4608)
    assert ("tercel_sign", "T") in symbols
    assert ("tercel_keygen", "T") not in symbols


@pytest.mark.parametrize(
    ("core", "stack"), [("CPU_AARCH32_CORTEX_R", "4608"), ("RISCV", "4608"), ("ARM64", "20480")]
)
def test_zephyrs_default_stack_holds_a_signer(tmp_path, core, stack):
    chosen, done = configure(tmp_path, "ZEPHYR", ["TERCEL", "TERCEL_SIGN"], core)
    assert (done.returncode, chosen["CONFIG_MAIN_STACK_SIZE"]) == (0, stack)
    flags = (tmp_path / "tercel/CMakeFiles/tercel.dir/flags.make").read_text()
    assert ("TERCEL_MICROCONTROLLER" in flags) == (core != "ARM64")


@pytest.mark.parametrize("system", SDK)
def test_a_small_main_stack_stops_the_build(tmp_path, system):
    _, done = configure(tmp_path, system, ["TERCEL"], stack=1024)
    assert done.returncode != 0
    assert f"CONFIG_{SDK[system][1]}=2560" in done.stderr
    assert (
        configure(tmp_path, system, ["TERCEL", "TERCEL_OWN_THREAD"], stack=1024)[1].returncode == 0
    )
