"""The library's source as the proofs read it: whole, or a copy with one fault planted."""

import shutil
from pathlib import Path

LIB = Path(__file__).resolve().parents[2] / "lib"


def with_fault(folder: Path, name: str, old: str, new: str) -> Path:
    """A copy of lib/ under `folder` in which file `name` has `new` for its one `old`."""
    copy = Path(shutil.copytree(LIB, folder / "lib"))
    text = (copy / name).read_text()
    if text.count(old) != 1:
        raise LookupError(f"lib/{name} no longer has exactly one {old!r}")
    (copy / name).write_text(text.replace(old, new))
    return copy
