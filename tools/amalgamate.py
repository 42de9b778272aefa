#!/usr/bin/env python3
"""Join the library's sources into tercel.c, tercel.h and tercel_m4.S.

Usage: amalgamate.py FOLDER SOURCE...

One translation unit holds one back end, so those with vectors are left out. Names that a source
keeps to itself get its name as a prefix where another file has them too.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

LIB = Path(__file__).resolve().parent.parent / "lib"
ONE_LANE = {"m4", "portable", "softfloat"}
PUBLIC = sorted((LIB / "include/tercel").glob("*.h"))
INCLUDE = re.compile(r'#include "(.*)"')
FUNCTION = re.compile(r"^\w[\w *]* \**(\w+)\(", re.MULTILINE)
GUARD = re.compile(r"^#ifndef (\w+_H)\n#define \1$", re.MULTILINE)

C_START = """#ifndef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE
#endif
#ifndef TERCEL_SINGLE_FILE
#define TERCEL_SINGLE_FILE
#endif
#ifdef __clang__ /* it counts an inline function as unused once that is no longer in a header */
#pragma clang diagnostic ignored "-Wunused-function"
#endif
#include "tercel.h"
"""

Branches = tuple[int, ...]


def file_scope_names(text: str) -> set[str]:
    """Static functions and objects, types and enumerators, as clang-format lays them out."""
    prefix = r"^(?:NEVER_INLINE |MAYBE_UNUSED )*(?:static|ALWAYS_INLINE|KERNEL|typedef)\b"
    names = re.findall(
        prefix + r"(?:_Alignas\(\w+\)|[^(\[=;{])*?(\w+) *(?:\((?!\w+\) \w)|[\[=;])",
        text,
        re.MULTILINE,
    )
    names += re.findall(r"^} (?:MAY_ALIAS )?(\w+)", text, re.MULTILINE)
    for body in re.findall(r"^(?:typedef )?enum {(.*?)}", text, re.MULTILINE | re.DOTALL):
        names += re.findall(r"(?:^|,)\s*(\w+)", re.sub(r"/\*.*?\*/", "", body, flags=re.DOTALL))
    return set(names)


def macros(text: str) -> set[str]:
    return set(re.findall(r"^#define (\w+)", text, re.MULTILINE))


class Joiner:
    """Copies a header again unless an earlier copy is compiled whenever this one would be."""

    def __init__(self, known: list[Path]) -> None:
        self.copies: dict[Path, list[Branches]] = {path: [()] for path in known}
        self.branch_count = 0

    def include(self, path: Path, branches: Branches) -> Iterator[str]:
        text, earlier = path.read_text(), self.copies.setdefault(path, [])
        if any(branches[: len(copy)] == copy for copy in earlier):
            return
        if GUARD.search(text) or path.suffix == ".inc":
            earlier.append(branches)
        yield from self.expand(path, text, branches)

    def expand(self, path: Path, text: str, outer: Branches = ()) -> Iterator[str]:
        yield f"/* ==== {path.relative_to(LIB).as_posix()} ==== */"
        guard = GUARD.search(text)
        inner: list[int] = []
        for line in text.splitlines():
            if re.match("#(el|endif)", line):
                inner.pop()
            if re.match("#(if|el)", line):
                self.branch_count += 1
                inner.append(self.branch_count)
            if match := INCLUDE.match(line):
                places = [folder / match[1] for folder in (path.parent, LIB, LIB / "include")]
                header = next(place for place in places if place.exists())
                yield from self.include(header, outer + tuple(inner[1:] if guard else inner))
            else:
                yield line


def prefixed(text: str, names: set[str], source: Path) -> str:
    """Members, strings and comments keep their spelling."""
    token = re.compile(r'/\*.*?\*/|"(?:\\.|[^"\\\n])*"|(?:\.|->)\w+|\w+', re.DOTALL)
    return token.sub(lambda it: f"{source.stem}_" * (it[0] in names) + it[0], text)


def undefine(text: str) -> list[str]:
    return [f"#undef {name}" for name in sorted(macros(text)) if not name.startswith("_")]


def join_c(sources: list[Path]) -> Iterator[str]:
    texts = {path: path.read_text() for path in (*sources, *LIB.rglob("*.h"))}
    owners = Counter(
        name
        for text in texts.values()
        for name in {*file_scope_names(text), *macros(text), *FUNCTION.findall(text)}
    )
    joiner = Joiner(PUBLIC)
    yield C_START

    def copy(source: Path) -> Iterator[str]:
        shared = {name for name in file_scope_names(texts[source]) if owners[name] > 1}
        text = prefixed(texts[source], shared, source)
        yield from joiner.expand(source, text)
        yield from undefine(text)

    # The kernels come last, so that their short names and macros meet no other code.
    kernels = [source for source in sources if source.parent.name == "backends"]
    for source in sources:
        if source not in kernels:
            yield from copy(source)
    for name in sorted(ONE_LANE):
        yield from joiner.include(LIB / f"arch/{name}/{name}.h", ())
    joiner.copies[LIB / "arch/contract.h"] = [()]  # exactly one of those has included it
    for source in kernels:
        yield from copy(source)


def join_assembly(sources: list[Path]) -> Iterator[str]:
    joiner = Joiner([])
    for source in sources:
        text = re.sub(r"\.L(?=\w)", f".L{source.stem}_", source.read_text())
        for name in re.findall(r"^\.macro (\w+)", text, re.MULTILINE):
            text = re.sub(rf"(?<![\w./]){name}\b", f"{source.stem}_{name}", text)
        yield from joiner.expand(source, text)
        yield from undefine(text)


def join_header() -> Iterator[str]:
    joiner = Joiner([])
    for header in PUBLIC:
        if header.name != "sizes.h":  # tercel.h has its place for that
            yield from joiner.include(header, ())


def is_for_vectors(source: Path) -> bool:
    backends = set(
        re.findall(r"^EACH\((\w+)", (LIB / "arch/backends.def").read_text(), re.MULTILINE)
    )
    if source.parent.name == "backends":
        return source.stem.startswith(tuple(f"{name}_" for name in backends - ONE_LANE))
    return source.parent.name in backends - ONE_LANE


def main(folder: Path, sources: list[Path]) -> None:
    licence = "".join(
        f" * {line}".rstrip() + "\n" for line in (LIB / "LICENSE").read_text().splitlines()
    )
    head = f"/* Generated by Tercel's `make amalgamation`.\n *\n{licence} */\n"
    kept = [source for source in sources if not is_for_vectors(source)]
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in {
        "tercel.h": join_header(),
        "tercel.c": join_c([source for source in kept if source.suffix == ".c"]),
        "tercel_m4.S": join_assembly([source for source in kept if source.suffix == ".S"]),
    }.items():
        (folder / name).write_text(head + "\n".join(lines) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name).resolve() for name in sys.argv[2:]])
