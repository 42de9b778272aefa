#!/usr/bin/env python3
"""Check the rules of docs/architecture.md on a copy of the core. Usage: check_structure.py lib"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

# A file may include from its own folder, from those after it, and from the public headers.
LAYERS = ["api", "backends", "scheme", "revision", "engine", "ntru", "ring", "hash", "arch", "base"]
KNOW_FLOATS = ("arch/", "backends/", "engine/binary64/", "engine/speculation/", "ntru/")

Sources = dict[str, str]


def included_layer(path: str, name: str, sources: Sources) -> int | None:
    if f"include/{name}" in sources or (
        path.startswith("include/") and f"include/tercel/{name}" in sources
    ):
        return len(LAYERS)
    return LAYERS.index(name.split("/")[0]) if name in sources else None


def includes(sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        folder = path.split("/")[0]
        if folder not in [*LAYERS, "include"]:
            yield f"{path} is in no layer"
            continue
        own = [*LAYERS, "include"].index(folder)
        for quote, name in re.findall(r'^\s*#\s*include\s*(["<]?)([^">\s]+)', text, re.M):
            layer = included_layer(path, name, sources)
            if layer is None and (quote != "<" or ".." in name):
                yield f"{path} includes {name}, which is not in the core"
            elif layer is not None and layer < own:
                yield f"{path} includes {name}, which is above it"


def floats(sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        code = re.sub(r'/\*.*?\*/|"[^"\n]*"', "", text, flags=re.S)
        if not path.startswith(KNOW_FLOATS) and re.search(r"\b(f64|vf|double|float)\b", code):
            yield f"{path} knows what a float is"


def hooks(sources: Sources) -> Iterator[str]:
    numbers = dict(re.findall(r"#define HOOK_([a-z]\w*) (\d+)", sources["arch/contract.h"]))
    others = "".join(text for path, text in sources.items() if path != "arch/contract.h")
    listed = set(re.findall(r"\bX\(([a-z]\w*)\)", others))
    tested = set(re.findall(r"REPLACED\((\w+)\)", "".join(sources.values())))
    for name, number in numbers.items():
        if not 0 < int(number) < 128 or list(numbers.values()).count(number) > 1:
            yield f"the hook {name} needs a number of its own, from 1 to 127"
        if name not in listed:
            yield f"no back end replaces the hook {name}"
        if name not in tested:
            yield f"no code gives way to the hook {name}"


def declassifications(sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        lines = text.splitlines() if path != "base/secret.h" else []
        for at, line in enumerate(lines):
            declassifies = re.search(r"(declassify\w*|TERCEL_DECLASSIFY|secrets_equal)\(", line)
            if declassifies and "Public:" not in "".join(lines[max(0, at - 3) : at + 1]):
                yield f'{path}:{at + 1} declassifies a value with no "Public:" comment to say why'


def names(sources: Sources) -> Iterator[str]:
    counts = Counter(Path(path).stem for path in sources if path.endswith((".c", ".S")))
    yield from (f"several sources are called {name}" for name, count in counts.items() if count > 1)


def problems(core: Path) -> list[str]:
    files = (
        path
        for path in sorted(core.rglob("*"))
        if path.suffix in (".c", ".h", ".S", ".inc", ".def")
    )
    sources = {path.relative_to(core).as_posix(): path.read_text() for path in files}
    rules = (includes, floats, hooks, declassifications, names)
    return [problem for rule in rules for problem in rule(sources)]


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]))) or None)
