"""Builds a bus harness and runs its tests. Usage: run.py BUILD_FOLDER ahb|axi [-GName=value ...]"""

import sys
from pathlib import Path

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

HERE = Path(__file__).resolve().parent
HW = HERE.parents[1]


def main(build: str, bus: str, *parameters: str) -> int:
    sys.path.append(str(HW / "gen"))
    top = f"tercel_{bus}_harness"
    sources = [HW / "rtl" / name for name in (HW / "rtl/files.f").read_text().split()]
    runner = get_runner("verilator")
    runner.build(
        sources=[*sources, HERE / f"{top}.sv"],
        hdl_toplevel=top,
        build_dir=build,
        build_args=["--assert", "--output-split", "0", "--timescale", "1ns/1ps", *parameters],
        log_file=Path(build) / "build.log",
    )
    tests, failures = get_results(runner.test(test_module=f"test_{bus}", hdl_toplevel=top))
    print(f"{Path(build).name}: {tests} tests, {failures} failed")
    return int(tests == 0 or failures > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
