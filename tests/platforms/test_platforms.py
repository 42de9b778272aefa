"""Runs the tests on each platform of matrix.txt."""

import os
import re
from functools import partial
from pathlib import Path

from platforms.cores import check_core, cores
from platforms.matrix import (
    HOOKS,
    LONG,
    NAMED,
    UNIT,
    Failure,
    as_test,
    build,
    is_for_one_backend,
    launcher,
    rows,
    run,
)
from platforms.windows import JOBS, check_clang_cl, check_mingw_moves
from unit.structure.tables import check_tables

SELF_TEST = ["tests/unit/structure/self_test.c"]
HAWK = sorted(Path("bench/hawk").glob("*.c"))
HAWK += [f"tests/unit/{name}.c" for name in ("digests", "fixtures", "vector_file")]


def check_backend(row):
    """One back end, with the sampler traces and the kernel comparisons."""
    unit = build(f"{row.compiler} {HOOKS}", "unit", UNIT)
    launch = [*launcher(row.runner), unit]
    chosen = re.findall(r"back end (\w+)", run([*launch, "kernels/every_subset"]))[0]
    if chosen != row.best:
        raise Failure(f"the library chose {chosen}, not {row.best}")
    quick = ["--quick", "kat", "vectors", "kernels", "sampler", "engines/answers"]
    quick += ["reference/signatures", "batches/every_count", "verdicts", "encodings"]
    commands = [["--quick"], ["kat", "vectors"]] if LONG else [quick]
    outputs = [run([*launch, *arguments], TERCEL_BACKEND=chosen) for arguments in commands]
    guard = build(f"{row.compiler} {HOOKS}", "cpu_state", ["tests/platforms/cpu_state.c"])
    outputs.append(run([*launcher(row.runner), guard]))
    if row.name in ("neon", "rv64-no-zbb") or LONG:
        self_test = build(f"{row.compiler} {HOOKS}", "self_test", SELF_TEST)
        outputs.append(f"{len(check_tables(launcher(row.runner), self_test))} tables guarded")
    if LONG:
        stacks = build(row.compiler, "threads", ["tests/unit/threads/threads.c"])
        outputs.append(run([*launcher(row.runner), stacks]))
    return f"{chosen} " + "; ".join(output.splitlines()[-1] for output in outputs)


def check(row):
    if is_for_one_backend(row):
        return check_backend(row)
    vectors = os.environ.get("TERCEL_VECTORS")
    launch = launcher(row.runner, [vectors] if vectors else [])
    unit = build(row.compiler, "unit", UNIT)

    backends = re.findall(r"back end (\w+)", run([*launch, unit, "kat/self_test"]))
    if row.best not in ("native", backends[0]):
        raise Failure(f"the library chose {backends[0]}, not {row.best}")
    if "avx2" in backends or row.runner.startswith("qemu-x86_64"):
        backends = backends[:1]  # `make test` runs the others on the host

    results = []
    for backend in backends:
        # The whole of the known answers takes minutes with emulated software floats.
        commands = [["--quick", "kat", "vectors", "engines/answers"]]
        if LONG:
            commands = [["--quick"]] + [["kat", "vectors"]] * (backend == backends[0])
        for arguments in commands:
            output = run([*launch, unit, *arguments], TERCEL_BACKEND=backend)
            results.append(f"{backend} {output.splitlines()[-1]}".replace(", 0 failed", ""))

    if row.runner == "qemu-ppc":
        # QEMU 7.2 traps on the mffsl in glibc's fesetenv, and cpu_state.c has no such port.
        return "; ".join([*results, "skipped the float guard and the registers"])
    if not row.name.startswith("x86-64"):
        run([*launch, build(row.compiler, "exactness", ["tests/platforms/exactness.c"]), *backends])
        results.append("floats exact")
    if row.runner.split()[0] not in ("node", "wine"):
        guard = build(row.compiler, "cpu_state", ["tests/platforms/cpu_state.c"])
        results.append(run([*launch, guard]).splitlines()[-1])
    if "softfloat" in backends[1:]:
        run(
            [
                *launch,
                build(row.compiler, "software_floats", ["tests/platforms/software_floats.c"]),
                50000,
            ]
        )
    if row.name in (("aarch64", "riscv64", "s390x") if LONG else ("aarch64",)):
        run([*launch, build(row.compiler, "hawk", HAWK), "--quick"])
        results.append("HAWK passed")
    return "; ".join(results).replace(", 0 skipped", "")


test_platform = as_test(
    {row.name: partial(check, row) for row in rows("cross")}
    | {core.name: partial(check_core, core) for core in cores("cross", NAMED)}
    | {name: partial(check_clang_cl, name) for name in JOBS}
    | {"mingw-moves": check_mingw_moves}
)
