"""Outside vectors, through each package's public calls."""

import hashlib
import os
import subprocess

import pytest
from support import MODES


def records(path):
    blocks = path.read_text().split("\n\n")
    found = [
        {name.strip(): value.strip() for name, _, value in (line.partition("=") for line in lines)}
        for lines in (block.splitlines() for block in blocks if "msg =" in block)
    ]
    assert found
    return found if os.environ.get("LONG") else found[:20]


def fields(record, names):
    return [bytes.fromhex(record[name]) for name in names.split()]


def nist_key_seed(seed):
    """The first 48 bytes of NIST's AES-256 counter generator."""

    def keystream(key, counter):
        start = ((int.from_bytes(counter, "big") + 1) % 2**128).to_bytes(16, "big")
        command = ["openssl", "enc", "-aes-256-ctr", "-K", key.hex(), "-iv", start.hex()]
        return subprocess.check_output(command, input=bytes(48))

    state = bytes(a ^ b for a, b in zip(keystream(bytes(32), bytes(16)), seed))
    return keystream(state[:32], state[32:])


@pytest.mark.parametrize("degree", [512, 1024])
def test_falcon_keys_and_verification(package, vectors, degree):
    """The packages take no nonce, so these signatures are verified and not made again."""
    for record in records(vectors / f"falcon/falcon{degree}-KAT.rsp"):
        seed, message, sk, pk, signed = fields(record, "seed msg sk pk sm")
        key, _, public = package.ask("from-seed", f"falcon-{degree}", nist_key_seed(seed))
        assert package.ask("export-raw", key) == [sk]
        assert package.ask("read-public", public)[2] == pk
        header, *body = signed[42 + len(message) :]
        signature = bytes([header + 0x10, *signed[2:42], *body])
        for mode in MODES:
            assert package.verify(public, message, signature, mode=mode, form="compressed")
            assert not package.verify(public, message[1:], signature, mode=mode, form="compressed")


def test_deterministic_falcon(package, vectors):
    for record in records(vectors / "falcon/algorand-det1024.rsp")[:32]:
        message, sk, pk = fields(record, "msg sk pk")
        key, _, public = package.ask("raw-private", "falcon-det-1024", sk)
        assert package.ask("raw-public", "falcon-det-1024", pk)[0] == public
        for form, signature in zip(["compressed", "ct"], fields(record, "sig sig_ct")):
            for mode in MODES:
                assert package.sign(key, message, mode=mode, form=form) == signature
                assert package.verify(public, message, signature, mode=mode, form=form)


def prehash(name, message):
    if name == "none":
        return "", message
    name = name.lower().replace("sha-512-256", "sha-512/256").replace("sha512-256", "sha-512/256")
    if name.startswith("shake"):
        return name, hashlib.new(name, message).digest(int(name[5:]) // 4)
    name = name if "-" in name else name.replace("sha", "sha-")
    algorithm = name.replace("sha-", "sha").replace("-", "_").replace("/", "_")
    return name, hashlib.new(algorithm, message).digest()


@pytest.mark.parametrize("degree", [512, 1024])
@pytest.mark.parametrize("name", ["published", "modes"])
def test_fn_dsa(package, vectors, name, degree):
    for record in records(vectors / f"fn-dsa/{name}-{degree}.rsp"):
        sk, context, message, mu, random, signature = fields(record, "sk ctx msg mu rnd sig")
        key, _, public = package.ask("raw-private", f"fn-dsa-pre1-{degree}", sk)
        kind, data = prehash(record["prehash"], message)
        options = {"input": kind, "context": context, "form": "padded"}
        assert package.sign(key, data, random, **options) == signature
        assert package.sign(key, mu, random, mode="prepared", input="mu") == signature
        assert package.sign(key, data, random, flag="plain", **options) == signature
        assert package.sign(key, data, random, flag="parallel", **options) != signature
        for mode in MODES:
            assert package.verify(public, data, signature, mode=mode, **options)
