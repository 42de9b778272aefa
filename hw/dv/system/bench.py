"""Cycles of signing, of verification and of each function, with each configuration of the block
and without one. The host's are modelled, and the block's counted in simulation."""

import argparse
import hashlib
import random
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import model
import operands
from cosim import (
    CONFIGURATIONS,
    FUNCTIONS,
    SEED_BYTES,
    SIGNERS,
    VERIFIERS,
    Block,
    Q,
    System,
    basis,
    floats,
    sample_each,
    sample_lattice,
    words_of,
)
from harness.api import FIXED_POINT, OK, REFERENCE, SCHEMES, Host, Options, Size, Tercel
from register_map import metric_prefix
from runner.chip import Chip

MESSAGE = bytes(range(59))
SIGNATURES = 10
SAMPLES = 1024

Operation = Callable[[Chip, str, int], None]  # on a scheme's key with that number


def seed(purpose: str, index: int) -> bytes:
    return hashlib.shake_256(f"{purpose} {index}".encode()).digest(64)


def signature_of(library: Tercel, private: bytes, index: int) -> bytes:
    randomness, work = seed("signature", index), Size.SIGN_LOW_MEMORY_WORK
    return library.sign(library.key(private), MESSAGE, randomness, Options(), work)


def sign(chip: Chip, scheme: str, index: int) -> None:
    host = Tercel(Host(), scheme, REFERENCE)
    private, _ = host.keygen(seed("key", index))
    if signature_of(Tercel(chip, scheme), private, index) != signature_of(host, private, index):
        sys.exit(f"the {scheme} signature for seed {index} differs from the portable one")


def verify(chip: Chip, scheme: str, index: int) -> None:
    host = Tercel(Host(), scheme, REFERENCE)
    private, public = host.keygen(seed("key", index))
    signature = signature_of(host, private, index)
    if Tercel(chip, scheme).verify(signature, public, MESSAGE, Options()) != OK:
        sys.exit(f"the {scheme} signature for seed {index} was refused")


def with_block(operation: Operation, configuration: str, scheme: str) -> dict[str, int]:
    runs = []
    for index in range(SIGNATURES):
        with System(configuration) as system:
            idle, waited = system.block.working_cycles(), system.waiting_cycles()
            operation(system, scheme, index)
            host = system.counters().cycles - (system.waiting_cycles() - waited)
            runs.append((system.cycles_until_idle(), host, system.block.working_cycles() - idle))
    names = "cycles", "host-cycles", "block-cycles"
    return {name: round(fmean(run[i] for run in runs)) for i, name in enumerate(names)}


def sign_in_fixed_point(chip: Chip, scheme: str, index: int) -> None:
    private, _ = Tercel(Host(), scheme).keygen(seed("key", index))
    library, options = Tercel(chip, scheme), Options(flags=FIXED_POINT)
    library.sign(library.key(private), MESSAGE, seed("signature", index), options, Size.SIGN_WORK)


def without_block(operation: Operation, scheme: str) -> int:
    runs = []
    for index in range(SIGNATURES):
        with Chip("library.elf") as chip:
            operation(chip, scheme, index)
            runs.append(chip.counters().cycles)
    return round(fmean(runs))


def operations() -> dict[str, float]:
    metrics: dict[str, float] = {}
    print(f"{'':34}{'cycles':>11}{'host':>7}{'block':>7}{'software':>12}{'speed-up':>9}")
    jobs = (sign, sign_in_fixed_point, SIGNERS), (verify, verify, VERIFIERS)
    for operation, fastest_in_software, configurations in jobs:
        for scheme in (name for name in SCHEMES if name != "falcon-det-1024"):
            software = without_block(fastest_in_software, scheme)
            for configuration in configurations:
                figures = with_block(operation, configuration, scheme)
                cycles, host, block = figures.values()
                print(
                    f"{operation.__name__:7}{scheme:18}{configuration:9}{cycles:11,}"
                    f"{host / cycles:7.1%}{block / cycles:7.1%}{software:12,}"
                    f"{software / cycles:9.1f}",
                    flush=True,
                )
                prefix = f"{metric_prefix(configuration)}.{scheme}.{operation.__name__}"
                metrics |= {f"{prefix}.{name}": value for name, value in figures.items()}
                metrics[f"{prefix}.software-cycles"] = software
    return metrics


def functions(logn: int) -> dict[str, tuple[int, int]]:
    """Software and block cycles. The two that sample are timed on the host, feeding included."""
    rng, scheme, cycles = random.Random(logn), f"falcon-{1 << logn}", {}
    for function in operands.POLYNOMIAL_FUNCTIONS:
        given = operands.draw(function, logn, rng)
        with System() as chip:
            expected = operands.in_software(chip, function, logn, given)
            results, block = operands.on_block(Block(), function, logn, given, range(0, 4096, 1024))
            if results != expected:
                sys.exit(f"{function} differs between the block and the Cortex-M4")
            cycles[function] = chip.counters().cycles, block

    pairs = [x for _ in range(SAMPLES) for x in (rng.uniform(-99, 99), 1 / rng.uniform(1.3, 1.75))]
    point = [rng.randrange(Q) for _ in range(1 << logn)]
    small, generator = basis(scheme, seed("key", 0)), rng.randbytes(SEED_BYTES)
    each, whole = [], []
    for side in "reference", "driven":
        with System() as system:
            sample_each(system, side, scheme, generator, floats(pairs))
            each.append(system.counters().cycles // SAMPLES)
            sample_lattice(system, side, scheme, generator, small, point)
            whole.append(system.counters().cycles)
    return cycles | {"sampler_z": (each[0], each[1]), "basis_to_samples": (whole[0], whole[1])}


def integer_function(function: str, logn: int) -> int:
    """Only DECOMPRESS takes a time that depends on its operand, so it gets a typical one."""
    block, rng = Block("verifier"), random.Random(logn)
    s2 = [round(rng.gauss(0, 166)) for _ in range(1 << logn)]
    encoded = model.bytes_of(model.compress(s2, lsb_first=False), lsb_first=False)
    block.put(0, words_of(encoded.ljust(2 << logn, b"\0")))
    return block.run(function, logn, [0, 256, 0, 512])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--output", type=Path, help="write the figures here, as TSV")
    action.add_argument("--profile", choices=SCHEMES, help="show the cycles by function")
    parser.add_argument("--configuration", choices=CONFIGURATIONS, default="full")
    parser.add_argument("--operation", choices=["sign", "verify"], default="sign")
    arguments = parser.parse_args()
    if arguments.profile:
        with System(arguments.configuration) as system:
            before = system.block.profile()
            (sign if arguments.operation == "sign" else verify)(system, arguments.profile, 0)
            print(f"{system.cycles_until_idle():,} cycles. The block's:")
            for name, cycles in (system.block.profile() - before).most_common():
                print(f"{cycles:12} cycles  {name}")
            print("The host's:", flush=True)
            system.print_profile(30)
        return

    metrics = operations()
    for logn in 9, 10:
        print(f"\n{f'n = {1 << logn}':18}{'software':>12}{'block':>11}{'speed-up':>9}")
        for function, (software, block) in functions(logn).items():
            print(f"{function:18}{software:12,}{block:11,}{software / block:9.1f}", flush=True)
            metrics[f"hw.{function}.{1 << logn}.cycles"] = block
            metrics[f"hw.{function}.{1 << logn}.speed-up"] = round(software / block, 1)
        for function in (name for name in FUNCTIONS if FUNCTIONS[name].integer):
            block = integer_function(function, logn)
            print(f"{function:30}{block:11,}")
            metrics[f"hw.{function}.{1 << logn}.cycles"] = block
    arguments.output.write_text("".join(f"{key}\t{value}\n" for key, value in metrics.items()))


if __name__ == "__main__":
    main()
