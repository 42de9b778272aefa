"""`plant.py BUG FOLDER` copies lib/ to FOLDER with one bug in it, to show that a test can fail."""

import shutil
import sys
from pathlib import Path

# The first two are the bugs of the August 2019 Falcon code (Pornin, "New Efficient, Constant-Time
# Implementations of Falcon", section 6). With either, every signature still verifies.
BUGS = {
    # The base sampler returns 1 too rarely: here, 0.20 of the time in place of 0.31.
    "wrong-table": ("tables/sampler_tables.c", [("0x0000028F}", "0x00000220}")]),
    # A trial is accepted with probability exp(-kappa x), not kappa exp(-x).
    "scaled-exponent": (
        "math/kernel/plain_sampler.h",
        [
            (
                "int32_t k =",
                "x = vf_mul(x, vf_scale(vf_from_int((int32_t)(leaf->kappa >> 33)), -31));"
                "int32_t k =",
            ),
            ("(y), leaf->kappa)", "(y), UINT64_MAX)"),
        ],
    ),
    "no-release-check": ("scheme/signer.c", [("whole && verdicts[i] == TERCEL_OK ?", "whole ?")]),
}


def main(bug: str, folder: str) -> None:
    name, edits = BUGS[bug]
    shutil.copytree("lib", folder, dirs_exist_ok=True)
    path = Path(folder, name)
    text = path.read_text()
    for old, new in edits:
        if text.count(old) != 1:
            sys.exit(f"plant.py: lib/{name} no longer has exactly one {old!r}")
        text = text.replace(old, new)
    path.write_text(text)


if __name__ == "__main__":
    main(*sys.argv[1:])
