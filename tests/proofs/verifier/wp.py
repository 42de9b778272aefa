"""Runs WP, Frama-C's deductive prover, with CVC4 on the contracts in lib/."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path

from proofs.verifier.annotations import annotated
from proofs.verifier.frama_c import frama_c

ABSORBING = [
    "absorb_within_block",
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
    "tercel_is_in_form",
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
    "-wp-smoke-tests",
    "-wp-smoke-timeout=1",
    # The contracts are for one verification, so code for groups and for squeezing is dead.
    "-wp-no-smoke-dead-code",
    "-wp-no-smoke-dead-call",
]
# Eva takes absorbing by its contract, so WP checks all of it. Eva reads the decoder itself, and
# checks its arithmetic, which is beyond WP.
EVERY_CHECK = ["-warn-invalid-pointer"]
ONLY_ACCESSES = [
    "-rte-no-shift",
    "-rte-no-div",
    "-no-warn-signed-overflow",
    "-no-warn-left-shift-negative",
    "-no-warn-invalid-bool",
]


def unproved(lib: Path, folder: Path, functions: Sequence[str]) -> list[str]:
    """The goals of these functions, one for each operation and clause, that were not proved; and
    the smoke tests that derived a contradiction from a precondition or an invariant."""
    environment = {"WHY3CONFIG": str(folder / "why3.conf")}
    subprocess.run(
        ["why3", "config", "detect"],
        env={**os.environ, **environment},
        capture_output=True,
        check=True,
    )
    copy = annotated(lib, folder, ["wp", "leaf"])
    checks = ONLY_ACCESSES if set(functions) <= set(DECODING) else EVERY_CHECK
    options = [*OPTIONS, *checks, "-wp-fct=" + ",".join(functions)]
    log = frama_c(copy, ["lengths.c"], options, environment=environment)
    failures = re.findall(r"Goal typed_cast_(\w+) : (?!Valid)", log)
    failures += re.findall(r"\[Failed\] Smoke-test typed_cast_(\w+)", log)
    total = re.search(r"Proved goals: +(\d+) / (\d+)", log)
    if total is None or int(total[1]) == 0 or int(total[1]) + len(failures) != int(total[2]):
        raise RuntimeError(f"WP's goals do not add up: {log[-4000:]}")
    return failures
