"""A line in schemes.def is all that the crate, the tool, Python and the provider need."""

import shutil
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PARTS = "lib bindings/rust* bindings/python cli openssl Cargo.* pyproject.toml LICENSE"

# Its number's low bits are not its degree.
LINE = '    X(TERCEL_SCRATCH_2, 0x1C, "scratch", scratch, 9, 0, 0, 752, 666, 809) \\\n'
END = "    /* end of the list */"

PROGRAM = """
import tercel
key = tercel.load_private_key(open("k.key").read())
assert key.scheme == tercel.SCHEMES[-1] == "scratch"
headless = key.public_key().public_bytes_raw()[1:]
tercel.load_public_key(headless, scheme="scratch").verify(open("m.sig", "rb").read(), b"m")
"""


def test_a_scratch_scheme_shows_up_everywhere(shell, monkeypatch):
    shell(f"(cd {ROOT} && tar -c {PARTS}) | tar -xm")
    shutil.copytree(ROOT / "tests/unit/structure/scratch", "lib/revision/scratch")
    schemes = Path("lib/include/tercel/schemes.def")
    schemes.write_text(schemes.read_text().replace(END, LINE + END))
    cc = "cc -std=c11 -D_DEFAULT_SOURCE -fPIC -DTERCEL_NO_VECTOR -Ilib -Ilib/include"
    shell(f"{cc} -r $(find lib -name '*.c') -o tercel.o; ar rc libtercel.a tercel.o")

    # The copy spares compiling the dependencies again.
    shell(f"mkdir target; cp -a {ROOT}/target/release target")
    monkeypatch.setenv("TERCEL_LIB_DIR", str(Path.cwd()))
    monkeypatch.setenv("PATH", f"{Path.cwd()}/target/release:{Path(sys.executable).parent}", ":")
    ours = ["tercel", "tercel-cli", "tercel-python"]
    options = " ".join(f"--config profile.release.package.{name}.opt-level=0" for name in ours)
    shell(f"cargo build --quiet --release --locked {options}")
    shell("tercel keygen --scheme scratch --no-passphrase -o k; printf m > m")
    shell("tercel sign -k k.key m; tercel verify -p k.pub m")

    Path("uses.rs").write_text("const _: tercel::Scheme = tercel::Scheme::Scratch2;")
    crate = "--extern tercel=target/release/libtercel.rlib -L target/release/deps"
    shell(f"rustc --edition 2024 --crate-type lib --emit metadata {crate} uses.rs")

    shell(f"maturin build --quiet --release --locked {options} --out .")
    shell(f"python -m zipfile -e *.whl site; PYTHONPATH=site python -c '{PROGRAM}'")

    shell(f"{cc} -shared -fvisibility=hidden openssl/src/*.c libtercel.a -lcrypto -o tercel.so")
    shell(f"{cc} -pthread openssl/tests/evp_test.c libtercel.a -lcrypto -o evp_test")
    shell("OPENSSL_MODULES=$PWD ./evp_test every_scheme_signs")
    listing = shell("openssl list -provider-path $PWD -provider tercel -signature-algorithms")
    assert "scratch @ tercel" in listing
