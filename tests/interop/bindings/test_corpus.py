"""One verdict on each file of corpus.py, from every reader."""

import base64
import os
import subprocess
from pathlib import Path

import pytest
from corpus import CASES, SK
from support import ROOT, Refused


def disagreements(read, cases=CASES):
    """`read` gives the public key's DER, or raises Refused."""
    found = []
    for case in cases:
        try:
            key, message = read(case), "it was read"
        except Refused as refusal:
            key, message = None, str(refusal)
            assert SK[99:107].hex() not in message
            assert base64.b64encode(SK).decode()[99:111] not in message
        if key != case.key:
            found.append(f"{case.half}, {case.name}: {message}")
    return "\n".join(found)


def through(package):
    def read(case):
        if case.half == "public":
            return package.ask("read-public", case.file)[0]
        passphrase = [] if case.passphrase is None else [case.passphrase]
        return package.ask("read-private", case.file, *passphrase)[2]

    return read


def test_the_packages(package):
    assert not (found := disagreements(through(package))), found


@pytest.mark.parametrize("package", ["go-plain"], indirect=True)
def test_go_without_cgo(package):
    cases = [case for case in CASES if case.half == "public"]
    assert not (found := disagreements(through(package), cases)), found


def test_the_crate_through_python():
    import tercel

    def read(case):
        try:
            if case.half == "public":
                return tercel.load_public_key(case.file).public_bytes("der")
            key = tercel.load_private_key(case.file, case.passphrase)
            return key.public_key().public_bytes("der")
        except (ValueError, TypeError) as error:
            raise Refused(error) from error

    assert not (found := disagreements(read)), found


def test_the_provider(folder):
    modules = {**os.environ, "OPENSSL_MODULES": str(ROOT / "build/openssl/system")}

    def read(case):
        Path("key").write_bytes(case.file)
        command = "openssl pkey -provider default -provider tercel -in key -pubout -outform DER"
        more = ["-pubin"] if case.half == "public" else ["-passin", f"pass:{case.passphrase}"]
        done = subprocess.run([*command.split(), *more], env=modules, capture_output=True)
        if done.returncode != 0:
            raise Refused(done.stderr.decode())
        return done.stdout

    assert not (found := disagreements(read, [it for it in CASES if it.for_openssl])), found
