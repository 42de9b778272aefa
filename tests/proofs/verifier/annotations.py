"""Puts the ACSL of the .acsl files into a copy of lib/, as comments, which no compiler sees.

In such a file, a line `@ FILE: TEXT` names the one place in lib/FILE that starts with TEXT, where
any spaces match any others. The lines up to the next are the annotation to put before that place.
"""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

HERE = Path(__file__).parent


def annotate(source: str, text: str, annotation: str) -> str:
    places = list(re.finditer(r"\s+".join(map(re.escape, text.split())), source))
    if len(places) != 1:
        raise LookupError(f"{text!r} is in {len(places)} places")
    at = places[0].start()
    # On one line, so that messages have the line numbers of lib/.
    return f"{source[:at]}/*@ {' '.join(annotation.split())} */ {source[at:]}"


def annotated(lib: Path, folder: Path, names: Iterable[str]) -> Path:
    """A copy of `lib` under `folder`, with the annotations of those files."""
    copy = Path(shutil.copytree(lib, folder / "annotated"))
    for name in names:
        entries = re.sub(r"(?m)^//.*\n", "", (HERE / name).read_text())
        for file, text, annotation in re.findall(r"(?m)^@ (\S+): (.*)\n((?:[^@\n].*\n)+)", entries):
            (copy / file).write_text(annotate((copy / file).read_text(), text, annotation))
    return copy
