"""Builds the library with CMake and clang-cl, and runs its self-test under Wine.

Microsoft's headers and C library are not here, so the tests are compiled and linked with MinGW's.
"""

import re
import tempfile
from pathlib import Path

from platforms.matrix import CLANG, Failure, launcher, run

STRING_H = """#include <stddef.h>
void *memcpy(void *, const void *, size_t);
void *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
"""
RUNTIME = 'int _fltused;\n__asm__(".globl __chkstk\\n__chkstk: jmp ___chkstk_ms");\n'

# Without __clang__ the sources take the plain C that MSVC gets.
JOBS = {"clang-cl": ("", "sse2"), "clang-cl-as-msvc": ("/U__clang__", "softfloat")}


def check_mingw_moves():
    """MinGW's GCC misaligns the stack, so no aligned vector move may reach the object file."""
    moves = ["vmovaps", "vmovapd", "vmovdqa", "vmovdqa32", "vmovdqa64"]
    lines = [f'__asm__("{move} %ymm0, 32(%rsp)");' for move in moves]
    with tempfile.TemporaryDirectory() as folder:
        source, binary = Path(folder, "moves.c"), Path(folder, "moves.o")
        source.write_text("\n".join(['#include "arch/target.h"', *lines, ""]))
        run(["x86_64-w64-mingw32-gcc", "-O1", "-Ilib", "-Ilib/include", "-c", source, "-o", binary])
        found = set(moves) & set(run(["x86_64-w64-mingw32-objdump", "-d", binary]).split())
    if found:
        raise Failure(f"the object has {sorted(found)}")
    return "no aligned vector move"


def check_clang_cl(name):
    # clang-cl would take a path such as /Users/a.c for one of its options.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        return check_in(Path(folder), *JOBS[name])


def check_in(folder, flags, wanted):
    (folder / "source").symlink_to(Path.cwd())
    (folder / "string.h").write_text(STRING_H)
    (folder / "runtime.c").write_text(RUNTIME)
    settings = {
        "SYSTEM_NAME": "Windows",
        "BUILD_TYPE": "Release",
        "C_COMPILER": CLANG.replace("clang", "clang-cl"),
        "AR": run([CLANG, "-print-prog-name=llvm-lib"]).strip(),
        "C_FLAGS": f"/WX /GS- /Zl /D__MM_MALLOC_H /imsvc {folder} {flags}",
        "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
    }
    options = [f"-DCMAKE_{key}={value}" for key, value in settings.items()]
    run(["cmake", f"-S{folder}/source", f"-B{folder}", *options])
    run(["cmake", "--build", folder, "--target", "tercel"])
    program = folder / "check.exe"
    libgcc = Path(run(["x86_64-w64-mingw32-gcc", "-print-libgcc-file-name"]).strip()).parent
    mingw = ["--target=x86_64-w64-mingw32", "--sysroot=/usr", "-fuse-ld=lld", f"-L{libgcc}"]
    inputs = [
        Path("tests/platforms/self_tests.c"),
        folder / "runtime.c",
        folder / "tercel_static.lib",
    ]
    run([CLANG, *mingw, "-Ilib/include", *inputs, "-lbcrypt", "-o", program])
    passed = re.findall(r"passed on (\w+)", run([*launcher("wine"), program]))
    if wanted not in passed:
        raise Failure(f"it has {passed}, and not {wanted}")
    return "the self-test and a fresh key on " + ", ".join(passed)
