"""Writes the accelerator's generated files, or with --check fails if one is out of date."""

import argparse
import re
import sys
from pathlib import Path

import register_map
import render_microcode
import render_registers

ROOT = Path(__file__).resolve().parents[2]
MANUAL = ROOT / "hw/registers.md"
CORE = ROOT / "hw/tercel_accelerator.core"


def with_tables(manual: str, tables: dict[str, str]) -> str:
    for name, table in tables.items():
        start, end = f"<!-- generated: {name} -->\n", "<!-- end -->"
        found = re.search(f"{start}(.*?){end}", manual, re.DOTALL)
        if not found:
            raise ValueError(f"{MANUAL} has no place for the table of {name}")
        manual = manual[: found.start(1)] + table + manual[found.end(1) :]
    return manual


def with_files(core: str) -> str:
    names = (ROOT / "hw/rtl/files.f").read_text(encoding="utf-8").split()
    return re.sub(r"(      - rtl/.*\n)+", "".join(f"      - rtl/{name}\n" for name in names), core)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check

    regs = register_map.load()
    tables = render_registers.manual_tables(regs)
    files = {
        ROOT / "hw/rtl/tercel_regs_pkg.sv": render_registers.package(regs),
        ROOT / "hw/rtl/control/tercel_microcode.sv": render_microcode.module(),
        ROOT / "hw/driver/registers.h": render_registers.header(regs),
        CORE: with_files(CORE.read_text(encoding="utf-8")),
        MANUAL: with_tables(MANUAL.read_text(encoding="utf-8"), tables),
    }
    stale = [
        path
        for path, text in files.items()
        if not path.exists() or path.read_text(encoding="utf-8") != text
    ]
    for path in stale:
        if check:
            print(f"{path.relative_to(ROOT)} is stale: run `make hw-generate`", file=sys.stderr)
        else:
            path.write_text(files[path], encoding="utf-8")
    return int(check and bool(stale))


if __name__ == "__main__":
    sys.exit(main())
