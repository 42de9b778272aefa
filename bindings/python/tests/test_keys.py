import copy
import hashlib
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import tercel

ROOT = Path(__file__).resolve().parents[3]


def test_keys_read_back(key):
    public = key.public_key()
    for encoding in ["pem", "der"]:
        loaded = tercel.load_private_key(key.private_bytes(encoding, password=None))
        assert loaded.private_bytes(password=None) == key.private_bytes(password=None)
        assert tercel.load_public_key(public.public_bytes(encoding)) == public
    assert tercel.load_public_key(public.public_bytes_raw().hex(), scheme=key.scheme) == public
    assert public.fingerprint() == hashlib.sha256(public.public_bytes_raw()).digest()


def test_only_a_deterministic_key_is_never_raw(key):
    if "-det-" in key.scheme:
        with pytest.raises(ValueError, match="raw"):
            key.private_bytes_raw()
    else:
        raw = tercel.PrivateKey.from_private_bytes(key.private_bytes_raw(), key.scheme)
        assert raw.public_key() == key.public_key()


def test_passwords(falcon):
    pem = falcon.private_bytes(password="sésame", layout="bc")
    assert tercel.load_private_key(pem, "sésame".encode()).public_key() == falcon.public_key()
    with pytest.raises(ValueError, match="wrong passphrase"):
        tercel.load_private_key(pem, b"sesame")
    with pytest.raises(TypeError, match="needs a passphrase"):
        tercel.load_private_key(pem)
    with pytest.raises(TypeError, match="password"):
        falcon.private_bytes()
    with pytest.raises(ValueError, match="this is a private key"):
        tercel.load_public_key(pem)


def test_the_tool_s_files_open():
    folder = ROOT / "tests/fixtures/0.1.0"
    key = tercel.load_private_key((folder / "falcon-det-1024.encrypted.key").read_text(), "fixture")
    signature = (folder / "falcon-det-1024.compressed.sig").read_bytes()
    assert key.sign((folder / "message").read_bytes()) == signature


def test_only_public_keys_pickle(key):
    public = key.public_key()
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        again = pickle.loads(pickle.dumps(public, protocol))
        assert (again.scheme, hash(again), again) == (key.scheme, hash(public), public)
        with pytest.raises(TypeError):
            pickle.dumps(key, protocol)
    assert copy.deepcopy(key) is key
    assert repr(key) == f"<tercel.PrivateKey {key.scheme}>"


def test_a_padded_oid_sets_the_form_and_is_kept(falcon):
    pem = falcon.private_bytes(password=None, padded=True)
    key = tercel.load_private_key(pem)
    public = pickle.loads(pickle.dumps(key.public_key()))
    assert key.private_bytes(password=None) == pem
    assert public.public_bytes() == falcon.public_key().public_bytes(padded=True)
    assert public.public_bytes(padded=False) == falcon.public_key().public_bytes()
    assert public.public_bytes("raw") == public.public_bytes_raw()

    signatures = [key.sign(b""), key.signer().finalize(), *tercel.sign_batch([(key, b"")])]
    tercel.verify_all((public, signature, b"") for signature in signatures)
    assert {len(signature) for signature in signatures} == {666}
    while len(compressed := falcon.sign(b"")) == 666:
        pass
    with pytest.raises(tercel.InvalidSignature):
        public.verify(compressed, b"")
    public.verify(compressed, b"", form="compressed")


def test_a_key_in_the_wrong_argument_is_not_repeated(falcon):
    pem = falcon.private_bytes(password=None).decode()
    with pytest.raises(ValueError, match="^unknown scheme; expected"):
        tercel.PrivateKey.generate(pem)


def test_equal_bytes_of_another_scheme_are_another_key():
    public = tercel.PrivateKey.from_seed(bytes(32), "falcon-1024").public_key()
    assert (
        tercel.PublicKey.from_public_bytes(public.public_bytes_raw(), "falcon-det-1024") != public
    )


def test_the_dask_example_finds_the_forged_records():
    command = [sys.executable, ROOT / "examples/verify_with_dask.py", "--records", "21000"]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    assert printed == "21000 records, invalid: [7, 10007, 20007]\n"
