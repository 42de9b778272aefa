"""Mutants of the core by universalmutator, in a seeded order that other edits do not change."""

import contextlib
import hashlib
import io
import re
from pathlib import Path
from typing import NamedTuple

from universalmutator.mutator import mutants_regexp

SEED = "tercel"
FOLDERS = ("api", "scheme", "engine", "sampler")
RULES = ["universal.rules", "c_like.rules", "c.rules"]
NOT_SHIPPED = re.compile(r"OBSERVE|TERCEL_ASSERT|TERCEL_DECLASSIFY|_Static_assert|^#(?!define)")


class Mutant(NamedTuple):
    name: str
    file: str  # under lib/
    line: int
    old: str
    new: str

    def __str__(self):
        new = " ".join(self.new.split())
        return f"{self.name} {self.file}:{self.line}\n  - {self.old.strip()}\n  + {new}"


def code_lines(path):
    text = re.sub(
        r"/\*.*?\*/", lambda comment: "\n" * comment[0].count("\n"), path.read_text(), flags=re.S
    )
    return text.splitlines(keepends=True)


def mutants_of(path):
    lines, file = code_lines(path), str(path.relative_to("lib"))
    with contextlib.redirect_stdout(io.StringIO()):
        found = mutants_regexp(lines, ruleFiles=RULES, ignorePatterns=[])
    for line, new, *_ in found:
        old = lines[line - 1]
        if not NOT_SHIPPED.search(old):
            name = hashlib.sha256(f"{SEED} {file} {old} {new}".encode()).hexdigest()[:8]
            yield Mutant(name, file, line, old, new)


def all_mutants():
    paths = [path for folder in FOLDERS for path in sorted(Path("lib", folder).rglob("*.[ch]"))]
    written = [path for path in paths if not path.name.endswith(("_table.c", "probes_impl.h"))]
    return sorted({mutant.name: mutant for path in written for mutant in mutants_of(path)}.values())
