"""Builds the bus harness and runs test_bus.py on it. Usage: run.py BUILD_FOLDER"""

import sys
from pathlib import Path

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

HERE = Path(__file__).resolve().parent
HW = HERE.parents[1]
TOP = "tercel_bus_harness"


def main(build: str) -> int:
    sys.path.append(str(HW / "gen"))
    sources = [HW / "rtl" / name for name in (HW / "rtl/files.f").read_text().split()]
    runner = get_runner("verilator")
    runner.build(
        sources=[*sources, HERE / f"{TOP}.sv"],
        hdl_toplevel=TOP,
        build_dir=build,
        build_args=["--assert", "--output-split", "0", "--timescale", "1ns/1ps"],
        log_file=Path(build) / "build.log",
    )
    tests, failures = get_results(runner.test(test_module="test_bus", hdl_toplevel=TOP))
    print(f"bus: {tests} tests, {failures} failed")
    return int(tests == 0 or failures > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
