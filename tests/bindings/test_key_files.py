import base64
import hashlib
import json
import random
import subprocess
from pathlib import Path

import pytest
from support import FIXTURES, Refused, fixture, tool

KEY, PUBLIC = fixture("falcon-512.key"), fixture("falcon-512.pub")
CERTIFICATE = b"-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"

AS_SAVED = {
    "crlf": lambda pem: pem.replace(b"\n", b"\r\n"),
    "cr": lambda pem: pem.replace(b"\n", b"\r"),
    "byte-order mark": lambda pem: b"\xef\xbb\xbf" + pem,
    "utf-16": lambda pem: pem.decode().encode("utf-16"),
    "indented": lambda pem: b"0 key: |\n  " + pem.replace(b"\n", b" \n\t"),
    "one line": lambda pem: pem.replace(b"\n", b""),
    "json": lambda pem: json.dumps({"key": pem.decode()}).encode(),
    "with certificates": lambda pem: CERTIFICATE + pem + CERTIFICATE,
}


def der_of(pem):
    return base64.b64decode(pem.split(b"-----")[2])


def tagged(tag, *parts):
    body = b"".join(parts)
    return bytes([tag, 0x82]) + len(body).to_bytes(2, "big") + body


@pytest.mark.parametrize("save", AS_SAVED.values(), ids=AS_SAVED)
def test_pem_as_users_save_it(package, save):
    assert package.ask("read-private", save(KEY))[1] == KEY
    assert package.ask("read-public", save(PUBLIC))[1] == PUBLIC


@pytest.mark.parametrize("layout", ["oqs-sk", "bc", "bare", "wrapped"])
@pytest.mark.parametrize("scheme", ["falcon-512", "falcon-1024"])
def test_each_layout(package, folder, scheme, layout):
    name, command = (".pub", "read-public") if layout == "wrapped" else (".key", "read-private")
    options = "" if layout == "wrapped" else "--no-passphrase"
    tool(f"convert key {FIXTURES / scheme}{name} --layout {layout} {options} -o out")
    assert package.ask(command, Path("out").read_bytes())[1] == fixture(scheme + name)


def test_stored_keys_open(package):
    for line in (FIXTURES / "index.tsv").read_text().splitlines():
        name, kind, _, fingerprint = line.split("\t")
        if kind == "key" and "encrypted" not in name:
            file = fixture(name)
            public = file if name.endswith(".pub") else package.ask("read-private", file)[2]
            raw = package.ask("read-public", public)[2]
            assert f"sha256:{hashlib.sha256(raw).hexdigest()}" == fingerprint


def test_other_producers(package, vectors):
    rows = [row.split("\t") for row in (vectors / "containers/index.tsv").read_text().splitlines()]
    keys = [row for row in rows if row[1] in ("priv", "pub")]
    assert keys
    for name, kind, _, _, fingerprint, *_ in keys:
        file = (vectors / "containers" / name).read_bytes()
        public = file if kind == "pub" else package.ask("read-private", file)[2]
        raw = package.ask("read-public", public)[2]
        assert hashlib.sha256(raw).hexdigest()[:16] == fingerprint, name


def test_pkcs8_version_2(package):
    start = b"\x02\x01\x01" + der_of(KEY)[7:] + b"\xa0\x00"
    raw = der_of(PUBLIC)[-897:]
    assert package.ask("read-private", tagged(0x30, start, tagged(0x81, b"\0", raw)))[1] == KEY
    with pytest.raises(Refused, match="does not match"):
        package.ask("read-private", tagged(0x30, start, tagged(0x81, b"\0", raw[::-1])))


REFUSALS = {
    "empty": (["read-private", b""], "neither DER nor"),
    "huge": (["read-private", KEY + bytes(1 << 20)], "1 MiB"),
    "public as private": (["read-private", PUBLIC], "PEM PUBLIC KEY"),
    "private as public": (["read-public", KEY], "PEM PRIVATE KEY"),
    "certificate": (["read-public", CERTIFICATE], "PEM CERTIFICATE"),
    "two keys": (["read-private", KEY + KEY], "several"),
    "cut PEM": (["read-private", KEY[:999]], "PEM"),
    "bad digit": (["read-private", KEY[:99] + b"!" + KEY[99:]], "damaged"),
    "cut DER": (["read-private", der_of(KEY)[:-1]], "damaged"),
    "long DER": (["read-public", der_of(PUBLIC) + b"\0"], "damaged"),
    "nested": (["read-public", tagged(0x30, b"\x30\x80" * 30000)], "damaged"),
    "encrypted": (["read-private", fixture("falcon-512.encrypted.key")], "encrypted"),
    "labelled, encrypted": (
        ["read-private", fixture("falcon-det-1024.encrypted.key")],
        "encrypted",
    ),
    "other public key": (["read-private", der_of(KEY)[:-2] + b"\0\0"], "does not match"),
    "other in bc": (["read-private", fixture("falcon-512.bc.der")[:-2] + b"\0\0"], "not match"),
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
