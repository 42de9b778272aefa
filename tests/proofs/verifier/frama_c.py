"""Runs Frama-C on an annotated copy of lib/, built with the portable back end first."""

import os
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Optional

HERE = Path(__file__).resolve().parent
PATIENCE_SECONDS = 900


def frama_c(
    lib: Path,
    sources: Iterable[str],
    options: Iterable[str],
    defines: Iterable[str] = (),
    environment: Optional[Mapping[str, str]] = None,
) -> str:
    """What Frama-C prints. A source with a folder in its name is in `lib`; the others are here."""
    preprocessor = ["-I. -Iinclude -DTERCEL_NO_VECTOR", *(f"-D{each}" for each in defines)]
    preprocessor += [f"-include '{HERE / header}'" for header in ("extensions.h", "logic.h")]
    # Each inline assembly statement that is left is an empty one, a barrier to the optimiser.
    command = ["frama-c", "-c11", "-machdep", "gcc_x86_64", "-no-asm-contracts"]
    command += [f"-cpp-extra-args={' '.join(preprocessor)}"]
    command += [source if "/" in source else str(HERE / source) for source in sources]
    done = subprocess.run(
        [*command, *options],
        cwd=lib,
        env={**os.environ, **(environment or {}), "PWD": str(lib)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    if done.returncode != 0 and "Stopping at nth alarm" not in done.stdout:
        raise RuntimeError(done.stdout[-4000:])
    return done.stdout
