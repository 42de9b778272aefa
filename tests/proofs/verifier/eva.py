"""Runs Eva, Frama-C's abstract interpreter, on a harness, and reads its verdict."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from proofs.verifier.annotations import annotated
from proofs.verifier.frama_c import frama_c
from proofs.verifier.harnesses import Harness

OPTIONS = [
    "-eva",
    "-eva-no-show-progress",
    "-eva-no-print",
    "-eva-msg-key=-initial-state,-final-states",
    "-eva-alloc-builtin=fresh",
    "-eva-no-alloc-returns-null",
    "-eva-stop-at-nth-alarm=1",
    "-eva-min-loop-unroll=1",
    "-warn-invalid-pointer",
]

# These have a contract and no body.
MODELS = {
    "Frama_C_make_unknown",
    "any_size",
    "any_swap",
    "any_bit_count",
    "absorb_transfer",
    "exit",
}


@dataclass(frozen=True)
class Verdict:
    alarms: list[str]  # "file:line: text", for the first thing that Eva cannot prove
    reached: set[tuple[str, ...]]  # the name and arguments of each call of Frama_C_show_each_NAME


def read_verdict(log: str, by_contract: Iterable[str]) -> Verdict:
    messages = [" ".join(message.split()) for message in re.split(r"\n(?=\[)", log)]
    unread = set(re.findall(r"using specification for function (\w+?)(?:_\d+)?$", log, re.M))
    unread -= {*by_contract, *MODELS}
    if unread:
        raise RuntimeError(f"Eva did not read the bodies of {sorted(unread)}")
    alarms = [each.split(" ", 1)[1] for each in messages if each.startswith("[eva:alarm]")]
    summary = messages[-1]
    clean = "ANALYSIS SUMMARY" in summary and " 0 alarms generated" in summary
    if not alarms and (not clean or re.search(r"\b[1-9]\d* (unknown|invalid|errors?)\b", summary)):
        raise RuntimeError(f"Eva ended with neither an alarm nor a clean summary: {summary}")
    calls = re.findall(r"Frama_C_show_each_(\w+):?(.*)", "\n".join(messages))
    return Verdict(alarms, {(name, *re.findall(r"\{(\d+)\}", values)) for name, values in calls})


def whole_call(lib: Path, folder: Path, harness: Harness, scheme: str) -> Verdict:
    """Follows `main` of a harness, for one scheme."""
    options = [
        "-eva-slevel-function=" + ",".join(f"{name}:30" for name in harness.checks),
        "-eva-split-return-function=" + ",".join(f"{name}:0" for name in harness.checks),
        "-eva-use-spec=" + ",".join(harness.by_contract),
    ]
    copy = annotated(lib, folder, ["eva"])
    log = frama_c(copy, harness.sources, OPTIONS + options, [f"SCHEME={scheme}", *harness.defines])
    return read_verdict(log, harness.by_contract)


def kernel(lib: Path, folder: Path, entry: str, defines: Iterable[str]) -> Verdict:
    """Follows one function of kernels.c, through the bodies of all that it calls."""
    copy = annotated(lib, folder, ["eva", "leaf"])
    unroll = ["-eva-min-loop-unroll=25"] if entry == "hash" else []
    log = frama_c(copy, ["kernels.c"], [*OPTIONS, *unroll, "-main", entry], defines)
    return read_verdict(log, [])
