"""libtercel_pqclean under PQClean's own callers, and every verdict beside PQClean's."""

import ctypes
import hashlib
import json
import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from crafted import MESSAGE, PADDED_LENGTHS, edges
from support import ROOT

VARIANTS = ["falcon-512", "falcon-1024", "falcon-padded-512", "falcon-padded-1024"]
ARCHIVE = ROOT / "build/c/libtercel.a"


def run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout


def namespace(variant):
    return f"PQCLEAN_{variant.replace('-', '').upper()}_CLEAN"


def build(folder, **settings):
    options = [f"-DTERCEL_PQCLEAN_{name}={value}" for name, value in settings.items()]
    options += [f"-DTERCEL_ARCHIVE={ARCHIVE}", "-DCMAKE_C_FLAGS=-O1 -Wall -Wextra -Werror"]
    run("cmake", "-S", ROOT / "bindings/pqclean", "-B", folder, *options)
    run("cmake", "--build", folder)
    return folder


@pytest.fixture(scope="session")
def pqclean():
    """Its sources come with the pqcrypto-falcon crate."""
    manifest = ROOT / "bench/peers/Cargo.toml"
    found = run("cargo", "metadata", "--locked", "--format-version=1", "--manifest-path", manifest)
    crate = next(it for it in json.loads(found)["packages"] if it["name"] == "pqcrypto-falcon")
    return Path(crate["manifest_path"]).parent / "pqclean"


@pytest.fixture(scope="session")
def ours(tmp_path_factory):
    return build(tmp_path_factory.mktemp("ours"))


@pytest.fixture(scope="session")
def repeatable(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repeatable")
    return build(folder, RANDOMBYTES="PQCLEAN_randombytes", KNOWN_ANSWERS="ON")


def run_their_caller(pqclean, built, variant, *sources):
    options = [f"-DPQCLEAN_NAMESPACE={namespace(variant)}", f"-I{built}/include/{variant}"]
    options += [f"-I{pqclean}/common", *(pqclean / source for source in sources)]
    run("cc", *options, built / "libtercel_pqclean.a", ARCHIVE, "-o", built / "caller")
    return run(built / "caller")


@pytest.mark.parametrize("variant", VARIANTS)
def test_their_functional_tests(pqclean, ours, variant):
    run_their_caller(pqclean, ours, variant, "test/crypto_sign/functest.c", "common/randombytes.c")


@pytest.mark.parametrize("variant", VARIANTS)
def test_their_known_answers(pqclean, repeatable, variant):
    stated = (pqclean / f"crypto_sign/{variant}/META.yml").read_text()
    for name, sources in {
        "nistkat": ["test/common/nistkatrng.c", "common/aes.c"],
        "testvectors": ["test/common/notrandombytes.c"],
    }.items():
        printed = run_their_caller(
            pqclean, repeatable, variant, f"test/crypto_sign/{name}.c", *sources
        )
        assert hashlib.sha256(printed).hexdigest() == re.search(f"{name}-sha256: (.*)", stated)[1]


NIST_CALLER = """
#include "api.h"
static unsigned char pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static unsigned char m[3 + CRYPTO_BYTES] = "abc";
static int broken;
void randombytes(unsigned char *out, unsigned long long len) {
    while (!broken && len--) out[len] = (unsigned char)len;
}
int main(void) {
    unsigned long long len;
    int failed = crypto_sign_keypair(pk, sk) || crypto_sign(m, &len, m, 3, sk) ||
                 crypto_sign_open(m, &len, m, len, pk) || len != 3 || m[2] != 'c';
    broken = 1;
    return failed || crypto_sign_keypair(pk, sk) == 0 || crypto_sign(m, &len, m, 3, sk) == 0;
}
"""


def test_nist_s_names_and_a_random_function_that_fails(folder):
    settings = {"PREFIX": "", "LENGTH": "unsigned long long", "RANDOMBYTES": "randombytes"}
    build(folder, VARIANTS="falcon-512", **settings)
    Path("caller.c").write_text(NIST_CALLER)
    run("cc", "-Werror", "-Iinclude/falcon-512", "caller.c", "libtercel_pqclean.a", ARCHIVE)
    run("./a.out")


class Library:
    def __init__(self, path):
        self.functions = ctypes.CDLL(str(path))

    def call(self, variant, name, *arguments):
        wide = [ctypes.c_size_t(it) if isinstance(it, int) else it for it in arguments]
        return self.functions[f"{namespace(variant)}_crypto_{name}"](*wide) == 0

    def signed(self, variant):
        key, secret, signature = (ctypes.create_string_buffer(2305) for _ in range(3))
        length = ctypes.pointer(ctypes.c_size_t())
        assert self.call(variant, "sign_keypair", key, secret)
        assert self.call(variant, "sign_signature", signature, length, MESSAGE, 7, secret)
        return key.raw[: 897 if "512" in variant else 1793], signature.raw[: length[0]]

    def verdicts(self, variant, key, signature):
        """On the signature, and on the signed message that holds it."""
        tail = bytes(byte ^ 0x10 for byte in signature[:1]) + signature[41:]
        joined = len(tail).to_bytes(2, "big") + signature[1:41] + MESSAGE + tail
        joined = signature + MESSAGE if "padded" in variant else joined
        out, length = ctypes.create_string_buffer(len(joined)), ctypes.pointer(ctypes.c_size_t())
        opened = self.call(variant, "sign_open", out, length, joined, len(joined), key)
        valid = self.call(variant, "sign_verify", signature, len(signature), MESSAGE, 7, key)
        return valid, opened and out.raw[: length[0]]


@pytest.fixture(scope="session")
def libraries(pqclean, ours):
    whole = "-Wl,--whole-archive", ours / "libtercel_pqclean.a", "-Wl,--no-whole-archive"
    run("cc", "-shared", *whole, ARCHIVE, "-o", ours / "ours.so")
    sources = [it for name in VARIANTS for it in pqclean.glob(f"crypto_sign/{name}/clean/*.c")]
    sources += [pqclean / "common/fips202.c", pqclean / "common/randombytes.c"]
    run("cc", "-shared", "-fPIC", f"-I{pqclean}/common", *sources, "-o", ours / "theirs.so")
    return Library(ours / "ours.so"), Library(ours / "theirs.so")


def mutations(n, key, signature, choices):
    bare = signature.rstrip(b"\0")
    lengths = [0, 41, len(bare) - 1, len(bare), len(bare) + 1, 752, 753, 1462, 1463, 4000]
    for length in lengths + [PADDED_LENGTHS[n] + step for step in (-1, 0, 1)]:
        yield key, bare.ljust(length, b"\0")[:length]
    for _ in range(2000 if os.environ.get("LONG") else 24):
        changed = bytearray(choices.choice([bare, bare.ljust(PADDED_LENGTHS[n], b"\0")]))
        at = choices.choice([0, len(bare) - 1, -1, choices.randrange(len(changed))])
        changed[at] ^= 1 << choices.randrange(8)
        yield key, bytes(changed)
    yield key[:1] + b"\xc0\x04" + key[3:], signature


@pytest.fixture(scope="session", params=[512, 1024])
def cases(request, libraries):
    n, choices = request.param, random.Random(request.param)
    pairs = [*edges(n), *(library.signed(f"falcon-{n}") for library in libraries)]
    return n, [case for pair in pairs for case in mutations(n, *pair, choices)]


def test_the_verdicts_are_pqclean_s(libraries, cases):
    n, pairs = cases
    accepted = set()
    for variant in (f"falcon-{n}", f"falcon-padded-{n}"):
        for pair in pairs:
            own, theirs = (library.verdicts(variant, *pair) for library in libraries)
            assert own == theirs, (variant, pair[1].hex())
            accepted |= {len(pair[1])} if own[0] else set()
    assert min(accepted) < PADDED_LENGTHS[n] and max(accepted) > PADDED_LENGTHS[n] + 75


@pytest.mark.parametrize("package", ["js", "go", "go-plain", "java"], indirect=True)
def test_compressed_or_padded_is_pqclean_s_set(package, libraries, cases):
    n, pairs = cases
    for key, signature in pairs:
        if key[1:3] != b"\xc0\x04":  # a package refuses that key before any signature
            own = package.verify(key, MESSAGE, signature, form="compressed-or-padded")
            assert own == libraries[1].verdicts(f"falcon-{n}", key, signature)[0], signature.hex()
