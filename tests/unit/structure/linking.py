"""Links programs that call one part of the static library. Run, it prints a verifier's size."""

import os
import platform
import subprocess
import tempfile
from pathlib import Path

VERIFICATION = [
    "verify",
    "verify_batch",
    "verify_start",
    "verify_update",
    "verify_finish",
    "prepare_public_key",
]


def link(folder, functions, *flags):
    """Without flags no section is dropped: whole objects come, as they do by default."""
    program = Path(folder, "program")
    wanted = [f"-Wl,--require-defined=tercel_{name}" for name in functions]
    library = Path(os.environ["BUILD"], "c/libtercel.a")
    command = ["cc", "-xc", "-", "-xnone", *wanted, *flags, library, "-o", program]
    subprocess.run(command, input="int main(void) { return 0; }", text=True, check=True)
    return program


def code_and_constants(functions):
    with tempfile.TemporaryDirectory() as folder:
        text, data = subprocess.check_output(["size", link(folder, functions)]).split()[6:8]
    return int(text) + int(data)


if __name__ == "__main__":
    name = "x86" if platform.machine() == "x86_64" else platform.machine()
    size = code_and_constants(VERIFICATION) - code_and_constants([])
    print(f"{name}.verify-only.static-bytes\t{size}")
