"""Summarises the synthesis runs as a table, and as build/bench/hw-synthesis.tsv.

Usage: report.py SYNTHESIS_FOLDER TSV
"""

import json
import re
import sys
from pathlib import Path

import register_map

NAND2_AREA = 24  # NAND2X1, in square micrometres


def area(folder: Path) -> dict[str, float]:
    stat = json.loads((folder / "area.json").read_text())
    modules = {name.removeprefix("\\"): module for name, module in stat["modules"].items()}
    latches = sum(n for cell, n in stat["design"]["num_cells_by_type"].items() if "LATCH" in cell)

    own = {}
    for name, module in modules.items():
        children = module["num_cells_by_type"].items()
        below = sum(modules[cell]["area"] * count for cell, count in children if cell in modules)
        own[name.split("$")[0].removeprefix("tercel_")] = module["area"] - below

    figures = {
        f"area.{name}.kge": own[name] / NAND2_AREA / 1000
        for name in sorted(own, key=lambda name: -own[name])
    }
    return figures | {
        "area.kge": stat["design"]["area"] / NAND2_AREA / 1000,
        "area.mm2": stat["design"]["area"] / 1e6,
        "area.latches": latches,
    }


def timing(folder: Path) -> dict[str, float]:
    report = (folder / "timing.txt").read_text()
    period = re.search(r"^period (\S+)", report, re.MULTILINE)
    slack = re.search(r"(\S+)\s+slack", report)
    if not period or not slack:
        raise ValueError("OpenSTA reported no path")
    print(*re.findall(r"^(?:Start|End)point: \S+", report, re.MULTILINE), sep="\n")
    path = float(period[1]) - float(slack[1])
    return {"osu018.critical-path-ns": path, "osu018.fmax-mhz": 1000 / path}


def ecp5(folder: Path) -> dict[str, float]:
    report = json.loads((folder / "ecp5-report.json").read_text())
    cells = {
        "luts": "TRELLIS_COMB",
        "flip-flops": "TRELLIS_FF",
        "block-rams": "DP16KD",
        "multipliers": "MULT18X18D",
    }
    figures = {f"ecp5.{name}": report["utilization"][cell]["used"] for name, cell in cells.items()}
    if "Routing complete" not in (folder / "nextpnr.log").read_text():
        raise ValueError(f"{folder} was not routed")
    figures["ecp5.fmax-mhz"] = min(clock["achieved"] for clock in report["fmax"].values())
    return figures


def main(folder: Path, tsv: Path) -> None:
    figures: dict[str, float] = {}
    regs = register_map.load()
    for configuration, main_words in regs.ram_words.items():
        words = main_words + (0 if configuration == "verifier" else regs.stream_words)
        run = folder / configuration
        own = area(run) | {"ram.kib": words * 8 / 1024} | timing(run) | ecp5(run)
        prefix = register_map.metric_prefix(configuration)
        figures |= {f"{prefix}.{metric}": value for metric, value in own.items()}
    for metric, value in figures.items():
        print(f"{metric:44}{round(value, 2):>10g}")
    tsv.write_text("".join(f"{metric}\t{value:g}\n" for metric, value in figures.items()))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
