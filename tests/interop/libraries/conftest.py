import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Runs a line in an empty folder, with `tercel` and the peers' programs at hand."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PEERS", str(ROOT / "build/interop"))
    monkeypatch.setenv("PATH", str(ROOT / "target/release"), prepend=":")

    def run(line, status=0):
        done = subprocess.run(
            ["bash", "-eo", "pipefail", "-c", line], capture_output=True, text=True
        )
        assert done.returncode == status, f"{line}\n{done.stdout}{done.stderr}"
        return done.stdout + done.stderr

    return run
