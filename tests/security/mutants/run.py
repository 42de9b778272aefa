"""Builds each mutant of a seeded sample into the C tests, which must catch 90% of them.

A mutant that does not compile, or compiles to the same code, is not counted. survivors.txt must say
why each of the others changes nothing that a test can see. Arguments name single mutants to run.
"""

import os
import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from sample import all_mutants, code_lines

COUNT, LEAST_RATE = 200, 0.9
OUT = Path(os.environ["BUILD"], "mutants").resolve()
HOOKED = Path(os.environ["BUILD"], "unit/hooks").resolve()
SWITCHES = ["-DTERCEL_CHECKED", "-DTERCEL_OBSERVED", "-DTERCEL_PROBES", "-DTERCEL_WITH_WIDE"]

# Hiding __OPTIMIZE__ turns off forced inlining, which takes most of the time of a build.
COMPILE = [os.environ["CLANG"], *Path("lib/flags.txt").read_text().split(), "-O1", "-w", *SWITCHES]
COMPILE += ["-U__OPTIMIZE__", "-D_DEFAULT_SOURCE", "-I.", "-Iinclude", "-c"]
COMPILE += ["-fsanitize=array-bounds", "-fsanitize-trap=array-bounds"]  # as in test-internals
BACKENDS = ["avx2" if "avx2" in Path("/proc/cpuinfo").read_text() else "wide", "portable"]

# The quickest first. The other programs need inlined kernels, so they serve only shared code.
SUITES = "engines/answers signing arguments engines keys batches faults sampler/ reference kat"
SUITES += " encodings verdicts number kernels"
LONGER = "signing arguments engines batches faults sampler/ encodings verdicts keys"
PROGRAMS = {"threads": "tests/unit/threads/threads.c", "guard": "tests/platforms/cpu_state.c"}


@cache
def users_of(file):
    """The sources that include a file, by the unit tests' own build."""
    rules = (
        path
        for path in (HOOKED / "lib").rglob("*.c.d")
        if f"lib/{file}" in path.read_text().split()
    )
    return sorted(str(path.relative_to(HOOKED / "lib").with_suffix("")) for path in rules)


def compiled(core, source, name):
    target = core.parent / name
    done = subprocess.run([*COMPILE, source, "-o", target], cwd=core, stderr=subprocess.DEVNULL)
    return target if done.returncode == 0 else None


@cache
def sound_code(source):
    return subprocess.check_output([*COMPILE, source, "-o", "-"], cwd="lib")


@cache
def program_objects(name):
    if name == "unit":
        return sorted(HOOKED.glob("tests/**/*.o"))
    return [PROGRAMS[name], "tests/security/mutants/unobserved.c", "-Ilib", "-Ilib/include", "-O1"]


def fails(command, backend):
    """Stops at the first failure. A hang is one too."""
    environment = {**os.environ, "TERCEL_BACKEND": backend}
    limited = ["prlimit", "--cpu=40", "--core=0", *command]
    with subprocess.Popen(
        limited, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as run:
        if any(line.startswith(b"FAILED") for line in run.stdout):
            run.kill()
    return run.returncode != 0


def is_caught(folder, objects, backend, everywhere):
    def linked(name):
        command = [
            "cc",
            *objects,
            *program_objects(name),
            HOOKED / "libtercel.a",
            "-pthread",
            "-lm",
        ]
        subprocess.run([*command, "-Wl,-z,now", "-o", folder / name], check=True)
        return folder / name

    unit = linked("unit")
    commands = [[unit, "--quick", suite] for suite in SUITES.split()]
    return (
        any(fails(command, backend) for command in commands)
        or (everywhere and any(fails([linked(name)], backend) for name in PROGRAMS))
        or (backend == BACKENDS[0] and fails([unit, *LONGER.split()], backend))
    )


def judge(mutant):
    """Whether it is caught, or None if it is not counted."""
    folder = OUT / str(threading.get_ident())
    core = shutil.copytree("lib", folder / "lib", dirs_exist_ok=True)
    lines = code_lines(core / mutant.file)
    lines[mutant.line - 1] = mutant.new
    (core / mutant.file).write_text("".join(lines))
    shared = [source for source in users_of(mutant.file) if not source.startswith("backends/")]
    verdict = None
    for backend in BACKENDS:
        own = [
            source
            for source in users_of(mutant.file)
            if source.startswith((f"backends/{backend}_", "backends/list_"))
        ]
        sources = shared + own
        objects = [compiled(core, source, f"{i}.o") for i, source in enumerate(sources)]
        if None in objects:
            return verdict
        if any(path.read_bytes() != sound_code(source) for path, source in zip(objects, sources)):
            verdict = is_caught(folder, objects, backend, not own and backend == BACKENDS[0])
        if verdict:
            break
    return verdict


def require_a_sound_library_to_pass():
    folder = OUT / "sound"
    core = shutil.copytree("lib", folder / "lib")
    for backend in BACKENDS:
        engines = compiled(core, f"backends/{backend}_private.c", "engines.o")
        if is_caught(folder, [engines], backend, backend != BACKENDS[0]):
            sys.exit(f"the tests fail on {backend} with no mutant")


def main(names):
    shutil.rmtree(OUT, ignore_errors=True)
    reasons = Path(__file__).with_name("survivors.txt").read_text().splitlines()
    explained = {line.split()[0] for line in reasons if line[:1].isalnum()}
    waiting = [mutant for mutant in all_mutants() if not names or mutant.name in names]
    verdicts = {}
    with ThreadPoolExecutor(int(os.environ["JOBS"])) as pool:
        while waiting and len(verdicts) < COUNT:
            batch, waiting = waiting[: COUNT - len(verdicts)], waiting[COUNT - len(verdicts) :]
            for mutant, caught in zip(batch, pool.map(judge, batch)):
                if caught is not None:
                    verdicts[mutant] = caught
                    print(f"caught {mutant.name}" if caught else f"SURVIVED {mutant}", flush=True)
    if not names:
        require_a_sound_library_to_pass()
    survivors = {mutant.name for mutant, caught in verdicts.items() if not caught}
    print(f"{len(verdicts) - len(survivors)} of {len(verdicts)} mutants were caught")
    if survivors - explained:
        sys.exit(f"these need a test or a reason: {' '.join(sorted(survivors - explained))}")
    if not names and (len(verdicts) < COUNT or len(survivors) > (1 - LEAST_RATE) * COUNT + 1e-9):
        sys.exit("too few were caught")


if __name__ == "__main__":
    main(sys.argv[1:])
