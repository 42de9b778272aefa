import hashlib
import random
import subprocess
from pathlib import Path

import pytest
from corpus import KEY, PUBLIC, der_of
from support import FIXTURES, Refused, fixture, tool


@pytest.mark.parametrize("layout", ["oqs-sk", "bc", "bare", "wrapped"])
@pytest.mark.parametrize("scheme", ["falcon-512", "falcon-1024"])
def test_each_layout(package, folder, scheme, layout):
    name, command = (".pub", "read-public") if layout == "wrapped" else (".key", "read-private")
    options = "" if layout == "wrapped" else "--no-passphrase"
    tool(f"convert key {FIXTURES / scheme}{name} --layout {layout} {options} -o out")
    assert package.ask(command, Path("out").read_bytes())[1] == fixture(scheme + name)


@pytest.mark.parametrize("release", sorted(FIXTURES.parent.glob("*/")), ids=lambda path: path.name)
def test_stored_keys_open(package, release):
    for line in (release / "index.tsv").read_text().splitlines():
        name, kind, _, fingerprint = line.split("\t")
        if kind == "key" and ("encrypted" not in name or "-1024" not in name or "det" in name):
            file = (release / name).read_bytes()
            if not name.endswith(".pub"):
                file = package.ask("read-private", file, "fixture")[2]
            assert package.ask("read-public", file)[3].decode() == fingerprint


@pytest.mark.parametrize("scheme", ["falcon-512", "fn-dsa-pre1-512"])
def test_the_tool_opens_an_encrypted_key(package, folder, monkeypatch, scheme):
    monkeypatch.setenv("TERCEL_PASSPHRASE", "sésame")
    files = package.ask("encrypt", fixture(f"{scheme}.key"), "sésame")
    theirs = fixture(f"{scheme}.encrypted.key")
    assert files[1].splitlines()[0] == theirs.splitlines()[0]
    # Only the salt, the IV and the ciphertext differ.
    ours, theirs, again = files[0], der_of(theirs), der_of(files[1])
    assert (ours[:36], ours[52:75], len(ours)) == (theirs[:36], theirs[52:75], len(theirs))
    assert ours[36:52] != again[36:52] and ours[77:93] != again[77:93]
    Path("key").write_bytes(files[1])
    tool("convert key key --no-passphrase -o clear")
    assert Path("clear").read_bytes() == fixture(f"{scheme}.key")


def test_other_producers(package, vectors):
    rows = [row.split("\t") for row in (vectors / "containers/index.tsv").read_text().splitlines()]
    keys = [row for row in rows if row[1] in ("priv", "pub")]
    assert keys
    for name, kind, _, _, fingerprint, *_ in keys:
        file = (vectors / "containers" / name).read_bytes()
        public = file if kind == "pub" else package.ask("read-private", file)[2]
        raw = package.ask("read-public", public)[2]
        assert hashlib.sha256(raw).hexdigest()[:16] == fingerprint, name


REFUSALS = {
    "empty": (["read-private", b""], "empty"),
    "huge": (["read-private", KEY + bytes(1 << 20)], "1 MiB"),
    "public as private": (["read-private", PUBLIC], "PEM .?PUBLIC KEY"),
    "private as public": (["read-public", KEY], "PEM .?PRIVATE KEY"),
    "two keys": (["read-private", KEY + fixture("falcon-1024.key")], "several"),
    "cut PEM": (["read-private", KEY[:999]], "END line"),
    "commented out": (["read-public", b"# " + PUBLIC], "own line"),
    "UTF-16 without a mark": (["read-public", PUBLIC.decode().encode("utf-16le")], "zero bytes"),
    "bad digit": (["read-private", KEY[:99] + b"!" + KEY[99:]], "damaged"),
    "cut DER": (["read-private", der_of(KEY)[:-1]], "damaged"),
    "encrypted": (["read-private", fixture("falcon-512.encrypted.key")], "encrypted"),
    "wrong passphrase": (["read-private", fixture("falcon-512.encrypted.key"), "x"], "wrong"),
    "empty passphrase": (["encrypt", KEY, ""], "empty passphrase"),
    "other public key": (["read-private", der_of(KEY)[:-2] + b"\0\0"], "does not match"),
    "headerless public key": (["raw-public", "falcon-512", der_of(PUBLIC)[-896:]], "header"),
    "headerless private key": (["raw-private", "falcon-512", der_of(KEY)[25:1305]], "header"),
    "seed as the scheme": (["from-seed", "5e" * 16, "falcon-512" * 4], "unknown scheme(?!.*5e5e)"),
    "new scheme": (
        ["read-public", der_of(fixture("fn-dsa-pre1-512.pub")).replace(b"pre1", b"pre9")],
        "unknown scheme",
    ),
    "raw deterministic": (["export-raw", fixture("falcon-det-1024.key")], "never written raw"),
    "raw empty": (["raw-private", "falcon-512", b""], "malformed"),
    "raw out of range": (["raw-public", "falcon-512", b"\x09" + b"\xff" * 896], "malformed"),
    "misspelt scheme": (["generate", "falcon512"], "unknown scheme"),
    "no seed": (["from-seed", "falcon-512", b""], "seed"),
    "short seed": (["from-seed", "falcon-512", bytes(31)], "seed"),
    "seeded FN-DSA": (["from-seed", "fn-dsa-pre1-512", bytes(32)], "does not offer"),
}


@pytest.mark.parametrize("request_, cause", REFUSALS.values(), ids=REFUSALS)
def test_refusals_name_their_cause(package, request_, cause):
    with pytest.raises(Refused, match=cause):
        package.ask(*request_)


def test_a_key_of_another_algorithm(package):
    pem = subprocess.check_output(["openssl", "genpkey", "-algorithm", "ed25519"])
    with pytest.raises(Refused, match=r"another algorithm, 1\.3\.101\.112"):
        package.ask("read-private", pem)


@pytest.mark.parametrize("name", ["falcon-512.key", "falcon-512.bc.der", "fn-dsa-pre1-512.key"])
def test_a_changed_file_is_refused_or_is_the_same_key(package, name):
    der = fixture(name) if name.endswith(".der") else der_of(fixture(name))
    original = package.ask("export-raw", der)
    choices = random.Random(name)
    for _ in range(300):
        changed = bytearray(der)
        changed[choices.randrange(choices.choice([32, len(der)]))] = choices.randrange(256)
        try:
            assert package.ask("export-raw", changed) == original
        except Refused:
            continue
