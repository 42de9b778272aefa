"""The structure's lint, and the back ends' contract, each refuse what they say that they refuse."""

import os
import subprocess

import pytest


def lint(core):
    return subprocess.run(["tools/check_structure.py", core], capture_output=True, text=True)


def test_the_core_is_clean(core):
    assert lint(core).returncode == 0


@pytest.mark.parametrize(
    ("path", "line", "complaint"),
    [
        ("base/bytes.h", '#include "arch/cpu/features.h"', "above it"),
        ("ring/ntt.h", "#include <scheme/params.h>", "above it"),
        ("revision/falcon/falcon.c", '#include "scheme/signer.h"', "above it"),
        ("include/tercel/sizes.h", '#include "base/config.h"', "above it"),
        ("arch/m4/m4.h", '#include "driver/engine.h"', "not in the core"),
        ("api/sign.c", '#include "../../hw/driver/device.h"', "not in the core"),
        ("scheme/signer.h", "typedef double leaf;", "knows what a float is"),
        ("arch/contract.h", "#define HOOK_idle 127", "no back end replaces"),
        ("api/sign.c", "\n\n\n\nint x = declassify(y);", "to say why"),
    ],
)
def test_the_lint_objects(core, path, line, complaint):
    with (core / path).open("a") as source:
        source.write(line + "\n")
    done = lint(core)
    assert done.returncode != 0
    assert complaint in done.stderr


@pytest.mark.parametrize("compiler", ["cc", os.environ["CLANG"]])
@pytest.mark.parametrize(
    ("path", "old", "new", "compiles"),
    [
        ("arch/wide/wide.h", "", "", True),
        ("arch/wide/wide.h", "X(keep_rounded)", "X(keep_rounded) X(vs_zap)", False),
        ("arch/wide/wide.h", "X(keep_rounded)", "X(keep_rounded) X(vs_zip)", False),
        (
            "arch/wide/wide.h",
            "X(keep_rounded)",
            "X(keep_rounded) X(vs_reduce) X(vs_round_12)",
            False,
        ),
        (
            "arch/wide/layer.h",
            "ALWAYS_INLINE vf vf_sqrt",
            "ALWAYS_INLINE vf vf_floor(vf a) { return a; }\nALWAYS_INLINE vf vf_sqrt",
            False,
        ),
        ("arch/wide/layer.h", "uint32_t vf_less", "uint64_t vf_less", False),
        ("ring/ntt.h", "REPLACED(ntt)", "REPLACED(nnt)", False),
    ],
    ids=["sound", "misspelt", "missing", "unused", "unlisted", "wrong-type", "misspelt-test"],
)
def test_the_contract_stops_the_build(core, compiler, path, old, new, compiles):
    text = (core / path).read_text()
    assert old in text
    (core / path).write_text(text.replace(old, new, 1))
    flags = ["-Og", "-Werror", "-Wno-psabi", "-DTERCEL_WITH_WIDE", f"-I{core}", f"-I{core}/include"]
    command = [compiler, *flags, "-S", "-o", os.devnull, core / "backends/wide_verify.c"]
    assert (subprocess.run(command, capture_output=True).returncode == 0) == compiles
