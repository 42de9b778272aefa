"""Each flag that loosens floating point must either stop the build or change no float."""

from functools import partial

from platforms.matrix import CLANG, LONG, UNIT, Failure, as_test, build, launcher, run

REFUSED = [
    "gcc -ffast-math",
    "gcc -Ofast",
    "gcc -ffast-math -fno-finite-math-only",
    "gcc -funsafe-math-optimizations",
    "gcc -freciprocal-math",
    "gcc -fassociative-math -fno-signed-zeros -fno-trapping-math",
    "gcc -fsingle-precision-constant",
    f"{CLANG} -ffast-math",
    f"{CLANG} -ffp-model=aggressive",
]
FUSING = "-mfma -ffp-contract=fast"
HARMLESS = {
    "gcc": f"gcc -O3 {FUSING} -ffinite-math-only -fno-signed-zeros -fno-trapping-math",
    "clang": f"clang -O3 {FUSING} -ffast-math -fno-finite-math-only -Wno-overriding-option",
    "softfloat": "gcc -ffast-math -DTERCEL_SOFTFLOAT",
}
HARMLESS_LONG = {
    "lto": f"gcc -O3 {FUSING} -flto",
    "x87": "gcc -mfpmath=387",
}


def refused():
    for command in REFUSED:
        for layer in "portable", "avx2":
            source = f"lib/backends/{layer}_private.c"
            output = run([*command.split(), "-fsyntax-only", "-Ilib", "-Ilib/include", source], 1)
            if "needs exact floating point" not in output:
                raise Failure(f"{command} failed for another reason:\n{output}")
    return f"{len(REFUSED)} sets of flags stop the build"


def exactness(compiler, *backends, runner=None, status=0):
    program = build(f"{compiler} -DTERCEL_OBSERVED", "exactness", ["tests/platforms/exactness.c"])
    output = run([*(launcher(runner) if runner else []), program, *backends], status).strip()
    if " 0 sampler inputs" in output:
        raise Failure("the sampler's inputs were not seen")
    if status == 0 and not runner:
        run([build(f"{compiler} -DTERCEL_OBSERVED", "unit", UNIT), "engines/answers"])
    return output


def planted_fusing():
    compiler = f"gcc {FUSING} -DTERCEL_NO_VECTOR -include tests/platforms/no_barrier.h"
    output = exactness(compiler, status=1)
    if "differs from the software floats" not in output:
        raise Failure(output)
    return "caught"


def jobs():
    found = {"flags-refused": refused, "flags-planted-fusing": planted_fusing}
    for name, compiler in {**HARMLESS, **(HARMLESS_LONG if LONG else {})}.items():
        found[f"flags-{name}"] = partial(exactness, compiler)
    for name in ("gcc", "clang") if LONG else ():
        found[f"flags-{name}-avx512"] = partial(exactness, HARMLESS[name], "avx512", runner="bochs")
    return found


test_flags = as_test(jobs())
