"""Cycles of signing and of each function, with the block and without. The host's are modelled, and
the block's counted in simulation."""

import argparse
import hashlib
import random
import sys
from pathlib import Path
from statistics import fmean

import operands
from cosim import SEED_BYTES, Block, Q, System, basis, floats, sample_each, sample_lattice
from harness.api import SCHEMES, Host, Options, Size, Tercel
from runner.chip import Chip

MESSAGE = bytes(range(59))
SIGNATURES = 10
SAMPLES = 1024


def seed(purpose: str, index: int) -> bytes:
    return hashlib.shake_256(f"{purpose} {index}".encode()).digest(64)


def signing_cycles(chip: Chip, scheme: str, index: int) -> int:
    host, library = Tercel(Host(), scheme), Tercel(chip, scheme)
    private, _ = host.keygen(seed("key", index))
    job = MESSAGE, seed("signature", index), Options(), Size.SIGN_LOW_MEMORY_WORK
    if library.sign(library.key(private), *job) != host.sign(host.key(private), *job):
        sys.exit(f"the {scheme} signature for seed {index} differs from the portable one")
    return chip.counters().cycles


def signing(scheme: str) -> dict[str, float]:
    runs = []
    for index in range(SIGNATURES):
        with System() as system, Chip("library.elf") as alone:
            idle = system.block.working_cycles()
            cycles = signing_cycles(system, scheme, index)
            system.block.settle()
            block = system.block.working_cycles() - idle
            host = cycles - system.waiting_cycles()
            runs.append((cycles, host, block, signing_cycles(alone, scheme, index)))
    names = "cycles", "host-cycles", "block-cycles", "software-cycles"
    return {name: round(fmean(run[i] for run in runs)) for i, name in enumerate(names)}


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--output", type=Path, help="write the figures here, as TSV")
    action.add_argument("--profile", choices=SCHEMES, help="show the host's cycles by function")
    arguments = parser.parse_args()
    if arguments.profile:
        with System() as system:
            print(f"{signing_cycles(system, arguments.profile, 0):,} cycles", flush=True)
            system.print_profile(30)
        return

    metrics: dict[str, float] = {}
    print(f"{'signing':18}{'cycles':>11}{'host':>7}{'block':>7}{'software':>12}{'speed-up':>9}")
    for scheme in (name for name in SCHEMES if name != "falcon-det-1024"):
        figures = signing(scheme)
        cycles, host, block, software = figures.values()
        print(
            f"{scheme:18}{cycles:11,}{host / cycles:7.1%}{block / cycles:7.1%}"
            f"{software:12,}{software / cycles:9.1f}",
            flush=True,
        )
        metrics |= {f"hw.{scheme}.sign.{name}": value for name, value in figures.items()}

    for logn in 9, 10:
        print(f"\n{f'n = {1 << logn}':18}{'software':>12}{'block':>11}{'speed-up':>9}")
        for function, (software, block) in functions(logn).items():
            print(f"{function:18}{software:12,}{block:11,}{software / block:9.1f}", flush=True)
            metrics[f"hw.{function}.{1 << logn}.cycles"] = block
            metrics[f"hw.{function}.{1 << logn}.speed-up"] = round(software / block, 1)
    arguments.output.write_text("".join(f"{key}\t{value}\n" for key, value in metrics.items()))


if __name__ == "__main__":
    main()
