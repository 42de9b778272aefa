"""Proves the rules in this folder for all time, by induction with yosys-smtbmc. Then plants faults
in a copy of the RTL, and requires a counterexample to each. Usage: prove.py BUILD_FOLDER"""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
RTL = HERE.parents[1] / "rtl"
PACKAGES = ["tercel_regs_pkg.sv", "tercel_pkg.sv"]
HOST_PORT = ["bus/tercel_host_port.sv", "control/tercel_decoder.sv"]
STEPS = 12


@dataclass(frozen=True)
class Proof:
    rules: str
    sources: list[str]
    faults: dict[str, str]  # in the first source: what stands there, and what replaces it
    parameters: str = ""


PROOFS = {
    "ahb": Proof(
        "ahb",
        ["bus/tercel_ahb_slave.sv"],
        {" || error_tail_q": "", "hsel_i && htrans_i": "htrans_i", "hready_i && ": ""},
    ),
    "axi": Proof(
        "axi",
        ["bus/tercel_axi_slave.sv"],
        {
            "write_o ? bready_i : rready_i": "bready_i",
            "awvalid_i && wvalid_i": "awvalid_i",
            " && !(arvalid_i && write_o)": "",
        },
    ),
    "secrecy-basic": Proof("secrecy", HOST_PORT, {}, "-G HasInteger=0"),
    "secrecy-verifier": Proof("secrecy", HOST_PORT, {}, "-G HasFloat=0"),
    "secrecy-full": Proof(
        "secrecy",
        HOST_PORT,
        {
            "untimely = busy_i;": "untimely = wiping_i;",
            "untimely = busy_i || generating_i;": "untimely = busy_i;",
            "reading && in_window && ram_read_q": "ram_read_q",
        },
    ),
}


def elaborate(proof: Proof, first_source: str, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    subject, model, top = (
        folder / "subject.sv",
        folder / "model.smt2",
        f"tercel_{proof.rules}_rules",
    )
    subject.write_text(first_source, encoding="utf-8")
    sources = [*(RTL / name for name in PACKAGES + proof.sources[1:]), subject, HERE / f"{top}.sv"]
    script = (
        f"read_slang --top {top} {proof.parameters} {' '.join(map(str, sources))}; "
        f"prep -top {top}; memory_map; async2sync; dffunmap; write_smt2 -wires {model}"
    )
    subprocess.run(["yosys", "-q", "-p", script], check=True)
    return model


def check(model: Path, mode: str) -> str:
    command = ["yosys-smtbmc", "--noprogress", "-s", "yices", mode, "-t", str(STEPS), str(model)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def main(build: Path) -> None:
    for name, proof in PROOFS.items():
        source = (RTL / proof.sources[0]).read_text(encoding="utf-8")
        model = elaborate(proof, source, build / name)
        for mode in "--presat", "-i":  # from reset, with assumptions that can hold; the step
            if "Status: PASSED" not in (log := check(model, mode)):
                sys.exit(f"{log}{name}: not proved")
        for right, wrong in proof.faults.items():
            model = elaborate(proof, source.replace(right, wrong, 1), build / "planted")
            if "Assert failed" not in check(model, "--presat"):
                sys.exit(f"{name}: the rules miss `{wrong}` for `{right}`")
        print(f"{name}: proved; {len(proof.faults)} planted faults found", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
