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
        ("ring/ntt_impl.h", "#include <scheme/params.h>", "above it"),
        ("revision/falcon/falcon.c", '#include "scheme/sign.h"', "above it"),
        ("include/tercel/sizes.h", '#include "base/config.h"', "above it"),
        ("arch/m4/m4.h", '#include "driver/engine.h"', "not in the core"),
        ("api/signing.c", '#include "../../hw/driver/device.h"', "not in the core"),
        ("scheme/sign.h", "typedef double leaf;", "knows what a float is"),
        ("arch/wide/wide.h", "#define OWN_vs_zap", "not in arch/contract.h"),
        ("ring/ntt_impl.h", "#ifdef OWN_nnt", "not in arch/contract.h"),
        ("ring/ntt_impl.h", "#ifdef OWN_vf_add", "no back end defines"),
        ("arch/wide/wide.h", "#define OWN_vf_add", "no code gives way"),
        ("api/signing.c", "static int wipe_stack;", "define wipe_stack"),
        ("ring/fields.h", '#include "arch/contract.h"', "must end in _impl.h"),
        ("api/signing.c", "\n\n\n\nint x = declassify(y);", "to say why"),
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
        ("arch/wide/wide.h", "OWN_keep_rounded", "OWN_keep_rounded\n#define OWN_vs_zip", False),
        (
            "arch/wide/wide.h",
            "OWN_keep_rounded",
            "OWN_keep_rounded\n#define OWN_vs_reduce\n#define OWN_vs_round_12",
            False,
        ),
        (
            "arch/wide/layer_impl.h",
            "FORCE_INLINE vf vf_sqrt",
            "FORCE_INLINE vf vf_floor(vf a) { return a; }\nFORCE_INLINE vf vf_sqrt",
            False,
        ),
        ("arch/wide/layer_impl.h", "uint32_t vf_less", "uint64_t vf_less", False),
    ],
    ids=["sound", "missing", "unused", "unlisted", "wrong-type"],
)
def test_the_contract_stops_the_build(core, compiler, path, old, new, compiles):
    text = (core / path).read_text()
    assert old in text
    (core / path).write_text(text.replace(old, new, 1))
    flags = ["-Og", "-Werror", "-Wno-psabi", "-DTERCEL_WITH_WIDE", f"-I{core}", f"-I{core}/include"]
    command = [compiler, *flags, "-S", "-o", os.devnull, core / "backends/wide_verify.c"]
    assert (subprocess.run(command, capture_output=True).returncode == 0) == compiles
