"""Runs WP, Frama-C's deductive prover, with CVC4 on the contracts of lengths.acsl."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from proofs.verifier.annotations import annotated
from proofs.verifier.frama_c import frama_c

ABSORBING = [
    "absorb_within_block",
    "transfer_blocks",
    "tercel_shake_absorb",
    "tercel_shake_transfer",
    "transfer_alone",
    "transfer_within_block",
]
DECODING = [
    "apply_signs",
    "decompress_in_order",
    "decompress_vartime",
    "leading_zeros",
    "read_coefficients",
    "read_heads_and_runs",
    "skip_bits",
    "tercel_decode_signature",
    "trailing_zeros",
    "vs_any_negative",
    "window_of",
]
# Inline functions with contracts that Eva proves, or that no call can meet.
OTHER_CONTRACTS = ["load_le64", "store_le64", "unpack_signed"]

OPTIONS = [
    "-inline-calls=@inline,state_byte,-" + ",-".join(DECODING + OTHER_CONTRACTS),
    "-wp",
    "-wp-model=Typed+cast",
    "-wp-prover=cvc4",
    "-wp-par=1",
    "-wp-timeout=30",
    "-wp-cache=none",
    "-wp-rte",
    # Arithmetic is left to Eva.
    "-rte-no-shift",
    "-rte-no-div",
    "-no-warn-signed-overflow",
    "-no-warn-left-shift-negative",
    "-no-warn-invalid-bool",
]


def unproved(lib: Path, folder: Path, functions: Iterable[str]) -> list[str]:
    """The goals of these functions, one for each access and clause, that were not proved."""
    environment = {"WHY3CONFIG": str(folder / "why3.conf")}
    subprocess.run(
        ["why3", "config", "detect"],
        env={**os.environ, **environment},
        capture_output=True,
        check=True,
    )
    copy = annotated(lib, folder, ["contracts.acsl", "leaves.acsl", "lengths.acsl"])
    options = [*OPTIONS, "-wp-fct=" + ",".join(functions)]
    log = frama_c(copy, ["lengths.c"], options, environment=environment)
    failures = re.findall(r"Goal typed_cast_(\w+) : (?!Valid)", log)
    total = re.search(r"Proved goals: +(\d+) / (\d+)", log)
    if total is None or int(total[1]) == 0 or int(total[1]) + len(failures) != int(total[2]):
        raise RuntimeError(f"WP's goals do not add up: {log[-4000:]}")
    return failures
