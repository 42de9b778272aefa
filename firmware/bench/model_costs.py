"""Modelled cycles, RAM and flash on the Cortex-M4, and the model's error."""

import argparse
import hashlib
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from harness.api import (
    FIXED_POINT,
    OK,
    REFERENCE,
    SCHEMES,
    VERIFIER_SELF_TEST_WORK_BYTES,
    Host,
    Options,
    Size,
    Tercel,
    like_a_chip,
)
from runner.chip import BUILD, Chip

MESSAGE = bytes(range(59))
OPTIONS = Options()
SIGNATURES = 10
PUBLISHED_PQCLEAN_CYCLES = 62_260_000  # pqm4: Falcon-512 `clean` signing, no wait states
WORK = {
    "keygen": Size.KEYGEN_WORK,
    "sign": Size.SIGN_LOW_MEMORY_WORK,
    "prepare": Size.KEY_WORK,
    "sign-prepared": Size.SIGN_PREPARED_WORK,
    "sign-reference": Size.SIGN_LOW_MEMORY_WORK,
    "sign-fixed": Size.SIGN_FIXED_POINT_WORK,
    "sign-smallest": Size.SIGN_SMALLEST_WORK,
    "sign-prepared-fixed": Size.SIGN_FIXED_POINT_WORK,
    "verify": Size.VERIFY_WORK,
}
ENGINES = {  # the others pass no flag
    "sign-reference": REFERENCE,
    "sign-fixed": FIXED_POINT,
    "sign-smallest": FIXED_POINT,
    "sign-prepared-fixed": FIXED_POINT,
}


def seed(purpose: str, index: int) -> bytes:
    return hashlib.shake_256(f"{purpose} {index}".encode()).digest(64)


def run(library: Tercel, chip: Chip, host: Tercel, operation: str, index: int) -> None:
    """Makes the operation the chip's last call, and checks it against the host's result."""
    private, public = host.keygen(seed("key", index))
    randomness = seed("signature", index)
    options = Options(flags=ENGINES.get(operation, 0))
    signature = host.sign(host.key(private), MESSAGE, randomness, options)
    key = library.key(private)
    if operation.startswith("sign-prepared"):
        key = library.prepare(key, options.flags)
    chip.peak_stack()  # asking starts both afresh
    chip.print_profile(0)
    if operation == "keygen":
        correct = library.keygen(seed("key", index)) == (private, public)
    elif operation == "prepare":
        library.prepare(key)  # its result is opaque, and signing with it is checked
        return
    elif operation == "verify":
        correct = library.verify(signature, public, MESSAGE, OPTIONS) == OK
    else:
        correct = library.sign(key, MESSAGE, randomness, options, WORK[operation]) == signature
    if not correct:
        sys.exit(f"{operation} differs from the host's on seed {index}")


def measure(scheme: str, operation: str, count: int, profile: bool) -> dict[str, int]:
    """The mean of the cycles, and the worst of the memory."""
    figures = defaultdict(list)
    with Chip("library.elf") as chip:
        library, host = Tercel(chip, scheme), like_a_chip(Host(), scheme)
        for index in range(count):
            chip.free_all()
            run(library, chip, host, operation, index)
            figures["cycles"].append(chip.counters().cycles)
            figures["stack"].append(chip.peak_stack())
        if profile:
            chip.print_profile(20)
    stack = max(figures["stack"])
    return {
        "cycles": round(fmean(figures["cycles"])),
        "stack-bytes": stack,
        "ram-bytes": stack + library.size(WORK[operation]),
    }


def pqclean_signing_cycles() -> int:
    host, cycles = Tercel(Host(), "falcon-512"), []
    with Chip("pqclean.elf") as chip:
        for index in range(SIGNATURES):
            private, _ = host.keygen(seed("key", index))
            signed, length, message = (chip.place(b) for b in (bytes(900), bytes(4), MESSAGE))
            arguments = (signed, length, message, len(MESSAGE), chip.place(private))
            if chip.call("PQCLEAN_FALCON512_CLEAN_crypto_sign", *arguments) & 0xFFFFFFFF:
                sys.exit("PQClean failed to sign")
            cycles.append(chip.counters().cycles)
    return round(fmean(cycles))


def flash_bytes(program: str) -> int:
    with Chip(program) as chip:
        return chip.flash_bytes()


def self_test_ram_bytes() -> int:
    with Chip("subsets/self-test.elf") as chip:
        work = chip.reserve(VERIFIER_SELF_TEST_WORK_BYTES)
        if chip.call("tercel_self_test", work, VERIFIER_SELF_TEST_WORK_BYTES) & 0xFFFFFFFF != OK:
            sys.exit("a verifier's self-test failed")
        return VERIFIER_SELF_TEST_WORK_BYTES + chip.peak_stack()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, help="write the figures here, as TSV")
    parser.add_argument("--profile", nargs=2, metavar=("SCHEME", "OPERATION"))
    arguments = parser.parse_args()
    if arguments.profile:
        scheme, operation = arguments.profile
        if scheme not in SCHEMES or operation not in WORK:
            parser.error(f"choose one of {', '.join(SCHEMES)} and one of {', '.join(WORK)}")
        print(measure(scheme, operation, 1, profile=True))
        return

    metrics: dict[str, float] = {}
    print(f"{'modelled, no wait states':38}{'cycles':>13}{'stack':>8}{'RAM':>8}")
    for scheme in (name for name in SCHEMES if name != "falcon-det-1024"):
        same_as_default = "sign-prepared-fixed" if scheme.startswith("falcon") else "sign-reference"
        for operation in (name for name in WORK if name != same_as_default):
            keys = 20 if scheme.endswith("512") else 5
            count = {"keygen": keys, "prepare": 1}.get(operation, SIGNATURES)
            figures = measure(scheme, operation, count, profile=False)
            cycles, stack, ram = figures.values()
            print(f"{scheme:18}{operation:20}{cycles:13,}{stack:8,}{ram:8,}", flush=True)
            metrics |= {f"m4.{scheme}.{operation}.{key}": value for key, value in figures.items()}

    for build in sorted(path.stem for path in (BUILD / "subsets").glob("*.elf")):
        metrics[f"m4.{build}.flash-bytes"] = size = flash_bytes(f"subsets/{build}.elf")
        print(f"flash, {build:25}{size:13,} bytes")

    metrics["m4.secure-boot.flash-bytes"] = size = flash_bytes("boot/bootloader.elf")
    print(f"flash, {'secure boot':25}{size:13,} bytes")
    metrics["m4.verify-only.self-test.ram-bytes"] = size = self_test_ram_bytes()
    print(f"RAM, {'self-test of a verifier':27}{size:13,} bytes")

    modelled = pqclean_signing_cycles()
    metrics["m4.model.error-percent"] = round(100 * (modelled / PUBLISHED_PQCLEAN_CYCLES - 1), 2)
    print(
        f"PQClean's signing: {modelled:,} cycles modelled, {PUBLISHED_PQCLEAN_CYCLES:,} published:"
        f" an error of {metrics['m4.model.error-percent']:+}%"
    )
    if arguments.output:
        arguments.output.write_text("".join(f"{k}\t{value}\n" for k, value in metrics.items()))


if __name__ == "__main__":
    main()
