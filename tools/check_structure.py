#!/usr/bin/env python3
"""Check the rules of the architecture page on a copy of the core. Usage: check_structure.py lib"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

# A file may include from its own folder, from those after it, and from the public headers.
TIERS = [
    "api",
    "backends",
    "scheme",
    "revision",
    "engine",
    "sampler",
    "ntru",
    "ring",
    "hash",
    "arch",
    "base",
]
KNOW_FLOATS = (
    "arch/",
    "backends/",
    "engine/binary64/",
    "engine/rounding/",
    "sampler/lanes_impl.h",
    "engine/fixed/group_walk_impl.h",
    "ntru/",
)

Sources = dict[str, str]


def included_tier(path: str, name: str, sources: Sources) -> int | None:
    if f"include/{name}" in sources or (
        path.startswith("include/") and f"include/tercel/{name}" in sources
    ):
        return len(TIERS)
    return TIERS.index(name.split("/")[0]) if name in sources else None


def includes(sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        folder = path.split("/")[0]
        if folder not in [*TIERS, "include"]:
            yield f"{path} is in no tier"
            continue
        own = [*TIERS, "include"].index(folder)
        for quote, name in re.findall(r'^\s*#\s*include\s*(["<]?)([^">\s]+)', text, re.M):
            tier = included_tier(path, name, sources)
            if tier is None and (quote != "<" or ".." in name):
                yield f"{path} includes {name}, which is not in the core"
            elif tier is not None and tier < own:
                yield f"{path} includes {name}, which is above it"


def floats(sources: Sources) -> Iterator[str]:
    for path, text in sources.items():
        code = re.sub(r'/\*.*?\*/|"[^"\n]*"', "", text, flags=re.S)
        if not path.startswith(KNOW_FLOATS) and re.search(r"\b(f64|vf|double|float)\b", code):
            yield f"{path} knows what a float is"


def overrides(sources: Sources) -> Iterator[str]:
    """Each OWN_ or USES_ name is in the contract, is defined by a back end, and has an effect."""
    contract, whole = sources["arch/contract.h"], "".join(sources.values())
    name = r"\b(?:OWN|USES)_\w+"
    defined = set(re.findall(rf"^#define ({name})", whole, re.M))
    conditions = re.findall(r"^#(?:el)?if(?:.*\\\n)*.*", whole, re.M)
    tested = set(re.findall(name, "".join(conditions)))
    for used in sorted(defined | tested):
        if not re.search(rf"\b{used}\b|\b{used.removeprefix('OWN_')}\(", contract):
            yield f"{used} is not in arch/contract.h"
        elif used not in defined:
            yield f"no back end defines {used}"
        elif used not in tested:
            yield f"no code gives way to {used}"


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


def file_scope_names(text: str) -> set[str]:
    """Macros, static functions and objects, types and enumerators, as clang-format has them."""
    prefix = r"^(?:NEVER_INLINE |MAYBE_UNUSED )*(?:static|FORCE_INLINE|KERNEL|OUT_OF_LINE|typedef)"
    declarator = r"\b(?:_Alignas\(\w+\)|[^(\[=;{])*?(\w+) *(?:\((?!\w+\) \w)|[\[=;])"
    found = re.findall(prefix + declarator, text, re.M)
    found += re.findall(r"^(?:} (?:MAY_ALIAS )?|#define )(\w+)", text, re.M)
    for body in re.findall(r"^(?:typedef )?enum {(.*?)}", text, re.M | re.S):
        found += re.findall(r"(?:^|,)\s*(\w+)", re.sub(r"/\*.*?\*/", "", body, flags=re.S))
    return set(found) - set(re.findall(r"^#undef (\w+)", text, re.M))


def static_names(sources: Sources) -> Iterator[str]:
    """Sources can be joined into one file. Those of backends/ and arch/cpu/ exclude each other."""
    owned = {path: file_scope_names(text) for path, text in sources.items()}
    for path in sources:
        if path.endswith(".c") and not path.startswith("backends/"):
            for other, theirs in owned.items():
                rivals = path.startswith("arch/cpu/") and other.startswith("arch/cpu/")
                if other != path and not rivals and other.endswith((".c", ".h")):
                    yield from (f"{path} and {other} define {it}" for it in owned[path] & theirs)


def marks(sources: Sources) -> Iterator[str]:
    """A header that is compiled for each back end is *_impl.h; a generated source is *_table.c."""
    for path, text in sources.items():
        file = Path(path)
        is_code = re.search(r'#include "(arch/contract|.*_impl)\.h"', text)
        is_frame = file.stem in (file.parent.name, "contract")
        if file.suffix == ".h" and is_code and not is_frame and not path.endswith("_impl.h"):
            yield f"{path} is code for each back end, so its name must end in _impl.h"
        if file.suffix == ".c" and text.startswith("/* Generated") != path.endswith("_table.c"):
            yield f"{path}: the generated sources, and no others, end in _table.c"


def problems(core: Path) -> list[str]:
    files = (
        path
        for path in sorted(core.rglob("*"))
        if path.suffix in (".c", ".h", ".S", ".inc", ".def")
    )
    sources = {path.relative_to(core).as_posix(): path.read_text() for path in files}
    rules = (includes, floats, overrides, declassifications, names, static_names, marks)
    return [problem for rule in rules for problem in rule(sources)]


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]))) or None)
