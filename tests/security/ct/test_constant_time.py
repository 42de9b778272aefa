"""The constant-time checks (docs/internals/checks.md)."""

import re
from functools import partial
from pathlib import Path

from platforms.cores import cores
from platforms.matrix import (
    BUILD,
    CLANG,
    HOOKS,
    LONG,
    NAMED,
    Failure,
    alone_with,
    as_test,
    build,
    is_for_one_backend,
    launcher,
    rows,
    run,
)
from security.ct.operands import operand_table

HERE = Path("tests/security/ct")
MSAN = f"-fsanitize=memory -fno-sanitize-memory-param-retval -include {HERE}/msan.h"
ZIG = "zig -target x86_64-linux-musl"
LEAK_STATUS = 42
NATIVE_FEATURES = Path("/proc/cpuinfo").read_text().split()

# What each method runs, as (schemes, operations). The slower the method, the less.
EVERYTHING = [("all", "all")]
BROAD = [
    ("falcon-512", "all"),
    ("fn-dsa-pre1-512", "keygen,sign,sign-batch,sign-parallel,sign-fixed"),
    ("falcon-det-1024", "sign"),
]
NARROW = [("falcon-512", "keygen,sign-ct,sign-fixed"), ("fn-dsa-pre1-512", "sign-low-memory")]
SINGLE = [("falcon-512", "sign,sign-reference")]
TAINTED = EVERYTHING if LONG else BROAD
EMULATED = BROAD if LONG else NARROW
STEPPED = [*SINGLE, ("fn-dsa-pre1-512", "sign-low-memory,sign-batch")] if LONG else SINGLE
STEPPED_KEYGEN = [("falcon-512", "keygen")]

SIGNING_LEAKS = [("sign", "branch"), ("sign", "index")]
ALL_LEAKS = [*SIGNING_LEAKS, ("keygen", "branch"), ("keygen", "index")]
STEPPED_LEAKS = [("load", "branch"), ("load", "index")]


def program_for(compiler, name, sources, **options):
    paths = [HERE / source for source in ("operations.c", *sources)]
    return build(f"{compiler} {HOOKS}", name, paths, **options)


def check(command, program, backends, selections, leaks, **environment):
    """Requires that the selections are clean, and that each planted leak is found."""
    checked = []
    for selection in selections:
        try:
            output = run([*command, program, backends, *selection], **environment)
        except Failure as failure:
            places = re.findall(r"pc (0x[0-9a-f]+)", str(failure))
            symbolizer = CLANG.replace("clang", "llvm-symbolizer")
            where = run([symbolizer, "-pse", program, *places]) if places else ""
            raise Failure(f"{failure}\n{where}") from None
        checked += re.findall(r"checking (\S+)", output)
    for leak in leaks:
        run([*command, program, checked[0], "falcon-512", *leak], LEAK_STATUS, **environment)
    names = ", ".join(dict.fromkeys(checked))
    return f"{len(checked)} operations clean on {names}; {len(leaks)} planted leaks caught"


def valgrind(compiler):
    program = program_for(compiler, "taint", ["taint.c"], link="")
    command = ["valgrind", "-q", f"--error-exitcode={LEAK_STATUS}"]
    return check(command, program, "all", TAINTED, ALL_LEAKS)


def msan(compiler):
    program = program_for(f"{compiler} {MSAN}", "taint", ["taint.c"], link="")
    return check([], program, "all", TAINTED, ALL_LEAKS, MSAN_OPTIONS=f"exitcode={LEAK_STATUS}")


def msan_avx512(compiler):
    sources, link = ["taint.c", "msan_runtime.c"], "-static -fno-sanitize=memory"
    program = program_for(f"{compiler} {MSAN}", "taint-bochs", sources, link=link)
    return check(launcher("bochs"), program, "avx512", EMULATED, SIGNING_LEAKS)


def step(compiler, backend, runner=None, selections=STEPPED):
    if runner is None and {"avx512": "avx512vl"}.get(backend, backend) not in NATIVE_FEATURES:
        return "SKIPPED: this CPU lacks it"
    program = program_for(compiler, "stepped", ["replay.c", "stepper.c", "trace.c"])
    table = program.with_suffix(".operands")
    with alone_with(table):
        if not table.exists() or table.stat().st_mtime < program.stat().st_mtime:
            table.write_bytes(operand_table(program))
    command = launcher(runner, [table]) if runner else []
    return check(command, program, backend, selections, STEPPED_LEAKS, TERCEL_OPERANDS=str(table))


def plugin_for(name):
    plugin = BUILD / f"plugin-{name}.so"
    run(["gcc", "-O2", "-shared", "-fPIC", HERE / "qemu_plugin.c", HERE / "trace.c", "-o", plugin])
    return ["-plugin", plugin]


def trace_core(core):
    if core.model == "m55":
        return "SKIPPED: QEMU 7.2's user mode cannot run Armv8.1-M code"
    sources = [HERE / source for source in ("operations.c", "replay.c", "qemu_signal.c")]
    program = core.build(f"{core.signing} {HOOKS}", "traced", sources, traced=True)
    command = [*core.user_mode, *plugin_for(core.name)]
    return check(command, program, "all", EMULATED, SIGNING_LEAKS)


def trace(row):
    program = program_for(row.compiler, "traced", ["replay.c", "qemu_signal.c"])
    command = [*launcher(row.runner), *plugin_for(row.name)]
    backends = row.best if is_for_one_backend(row) else "all"
    return check(command, program, backends, EMULATED, SIGNING_LEAKS)


def timing():
    """On a build with no observer, and so on the code that ships."""
    return run([build("gcc", "timing", [HERE / "timing.c"], link=""), 400000 if LONG else 40000])


def all_jobs():
    jobs = {}
    everything = LONG or NAMED
    for level in ("", "-O3", "-Os") if everything else ("",):
        for name in "gcc", "clang":
            jobs[f"valgrind-{name}{level}"] = partial(valgrind, f"{name} {level}".strip())
        jobs[f"msan{level}"] = partial(msan, f"clang {level}".strip())
    jobs["valgrind-zig"] = partial(valgrind, ZIG)
    # On a CPU with AVX-512, the native jobs cover what the quick form would give Bochs.
    use_bochs = everything or "avx512vl" not in NATIVE_FEATURES
    if use_bochs:
        jobs["msan-avx512"] = partial(msan_avx512, "clang")
    for backend in "avx2", "avx512":
        jobs[f"step-{backend}"] = partial(step, "gcc", backend)
        if everything:
            jobs[f"step-{backend}-clang"] = partial(step, "clang", backend)
            jobs[f"step-{backend}-zig"] = partial(step, ZIG, backend)
    for row in rows("ct"):
        if row.runner.startswith("qemu"):
            jobs[f"trace-{row.name}"] = partial(trace, row)
            continue
        stepped = partial(step, row.compiler, row.best, row.runner)
        if use_bochs:
            jobs[f"trace-{row.name}"] = stepped
        if everything:
            jobs[f"trace-{row.name}-keygen"] = partial(stepped, STEPPED_KEYGEN)
            for level in "-O3", "-Os":
                compiler = f"{row.compiler} {level}"
                jobs[f"trace-{row.name}{level}"] = partial(
                    step, compiler, row.best, row.runner, SINGLE
                )
    for core in cores("ct", NAMED):
        jobs[f"trace-{core.name}"] = partial(trace_core, core)
    if NAMED:  # it needs a quiet machine
        jobs["timing"] = timing
    return jobs


test_constant_time = as_test(all_jobs())
