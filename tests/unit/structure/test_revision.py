"""A new revision is one folder and one line."""

import shutil
import subprocess

# Its number has the bits that once meant n = 1024 and a key hash.
LINE = '    X(TERCEL_SCRATCH, 0x1C, "scratch", scratch, 9, 0, 0, 752, 666, 809) \\\n'
END = "    /* end of the list */"


def test_a_scratch_revision_works(core, tmp_path):
    shutil.copytree("tests/unit/structure/scratch", core / "revision/scratch")
    schemes = core / "include/tercel/schemes.def"
    schemes.write_text(schemes.read_text().replace(END, LINE + END))

    program = tmp_path / "use_scratch"
    flags = ["-Og", "-Wall", "-Wextra", "-Werror", "-DTERCEL_CHECKED", "-DTERCEL_NO_VECTOR"]
    sources = ["tests/unit/structure/use_scratch.c", *core.rglob("*.c")]
    subprocess.run(
        ["cc", *flags, f"-I{core}", f"-I{core}/include", *sources, "-o", program], check=True
    )
    subprocess.run([program], check=True)
    subprocess.run(["tools/check_structure.py", core], check=True)
