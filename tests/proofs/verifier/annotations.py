"""Chooses which of the ACSL comments in lib/ Frama-C sees. Their terms are in logic.h.

A comment that starts with a tag is for some runs only:

    (none)  a contract that stands in for its function when Eva follows a whole call
    eva:    where Eva is to keep cases apart, which bears on its precision and not its soundness
    wp:     for WP, on the calls that one verification makes
    leaf:   a contract that WP relies on, and that Eva proves in kernels.c
"""

import re
import shutil
from collections.abc import Container
from pathlib import Path


def annotated(lib: Path, folder: Path, tags: Container[str]) -> Path:
    """A copy of `lib` under `folder`, in which the other tags' annotations are plain comments."""
    copy = Path(shutil.copytree(lib, folder / "annotated"))
    for file in copy.rglob("*.[ch]"):
        text = file.read_text()
        file.write_text(re.sub(r"/\*@ (\w+):", lambda m: "/*@" if m[1] in tags else "/*", text))
    return copy
