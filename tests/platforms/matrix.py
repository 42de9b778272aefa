"""What the cross and constant-time suites share: the platforms, builds, and the list of jobs."""

import fcntl
import os
import re
import subprocess
import sys
from collections import namedtuple
from contextlib import contextmanager
from pathlib import Path

import pytest

HERE = Path("tests/platforms")
BUILD = Path(os.environ.get("BUILD", "build")) / "matrix"
CLANG = os.environ.get("CLANG", "clang-22")
LONG = os.environ.get("LONG", "") not in ("", "0")
NAMED = bool(os.environ.get("ONLY"))  # then the long form's jobs can be named too

HOOKS = "-DTERCEL_OBSERVED -gdwarf-4 -g1"
UNIT = sorted([*Path("tests/unit").glob("*.c"), *Path("tests/reference").glob("*.c")])

Row = namedtuple("Row", "name suites best compiler runner")


class Failure(Exception):
    pass


def rows(suite):
    """A suite's rows. Those that are only in its long form count if any job was named."""
    lines = (HERE / "matrix.txt").read_text().splitlines()
    table = [Row(*map(str.strip, text.split("|"))) for text in lines if text and text[0] != "#"]
    wanted = {suite, f"({suite})"} if LONG or NAMED else {suite}
    return [row for row in table if wanted & set(row.suites.split())]


def is_for_one_backend(row):
    return "-DTERCEL_PROBES" in row.compiler


def run(command, status=0, **environment):
    """A command's output, if it exits with that status."""
    command = [str(word) for word in command]
    try:
        done = subprocess.run(
            command,
            env={**os.environ, "MAKEFLAGS": "", **environment},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    except FileNotFoundError:
        raise Failure(f"{command[0]} is not installed: run `make setup`") from None
    if done.returncode != status:
        raise Failure(f"{' '.join(command)}\n{done.stdout}exit {done.returncode}, not {status}")
    return done.stdout


@contextmanager
def alone_with(path):
    """Keeps other jobs from building `path` meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{path}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def build(compiler, name, sources, link="-static", libraries="-lm", without=""):
    """Links a program with the library, both compiled by `compiler`, a command with its flags."""
    tool, _, flags = compiler.partition(" ")
    folder = BUILD / re.sub(r"[^\w.+]+", "-", compiler)
    is_windows, is_wasm = "mingw" in tool, "wasm" in flags
    if tool == "clang":  # LLD cannot link big-endian PowerPC's first 64-bit ABI
        tool, link = CLANG, link + ("" if is_wasm or "powerpc64-" in flags else " -fuse-ld=lld")
    if tool == "zig":  # the compiler of releases; the last folder has Valgrind's header
        tool = f"{sys.executable} -m ziglang cc -fno-sanitize=undefined -idirafter /usr/include"
        link += " -Wl,--image-base=0x200000"  # where stepper.c expects the code
    if is_wasm:
        link += " -Wl,-z,stack-size=1048576"
    program = folder / (name + (".exe" if is_windows else ""))
    settings = {
        "OUT": folder,
        "COMPILE": f"{tool} -O2 {flags} -Wall -Wextra -Werror -Wno-psabi -Ilib -Ilib/include",
        "LINK": f"{tool} {flags} {link}",
        "LIBRARIES": libraries + " -lbcrypt" * is_windows,
        "WITHOUT": without,
        "PROGRAM": program,
        "SOURCES": " ".join(map(str, sources)),
    }
    if "-DTERCEL_SINGLE_FILE" in flags:
        settings["LIBRARY"] = BUILD.parent / "amalgamation"
        with alone_with(settings["LIBRARY"]):
            run(["make", "-s", "amalgamation", f"BUILD={BUILD.parent}"])
    with alone_with(folder):
        run(["make", "-sf", HERE / "build.mk", *(f"{k}={v}" for k, v in settings.items())])
    return program


def launcher(runner, files=()):
    """The command that precedes a program. `files` are those that it will read."""
    tool, *options = runner.split()
    if tool == "bochs":
        return [sys.executable, HERE / "bochs/run.py", *options, *(f"--file={f}" for f in files)]
    if tool == "node":
        return ["node", "--no-warnings", "--experimental-wasi-unstable-preview1", HERE / "wasi.mjs"]
    if tool == "wine":
        return ["env", f"WINEPREFIX={BUILD.resolve()}/wine", "WINEDEBUG=-all", "wine"]
    return [tool, *options]


def as_test(jobs):
    """A test for each named function, which returns its line of summary."""

    @pytest.mark.parametrize("job", jobs.values(), ids=jobs.keys())
    def test(job):
        summary = job()
        if summary.startswith("SKIPPED: "):
            pytest.skip(summary.removeprefix("SKIPPED: "))
        print(summary)

    return test
