"""Encrypted keys go both ways with OpenSSL, and its other keys are named."""

import pytest


@pytest.fixture(autouse=True)
def key(shell, monkeypatch):
    monkeypatch.setenv("TERCEL_PASSPHRASE", "sésame ouvre-toi")
    shell("tercel keygen --no-passphrase -o k")


def test_openssl_opens_our_encrypted_key(shell):
    shell("tercel convert key k.key -o e")
    shell('"$PEERS/openssl_pkcs8" "$TERCEL_PASSPHRASE" decrypt < e | cmp - k.key')
    shell('"$PEERS/openssl_pkcs8" wrong decrypt < e', status=1)


@pytest.mark.parametrize("cipher", ["aes-128-cbc", "aes-192-cbc", "aes-256-cbc", "des-ede3-cbc"])
@pytest.mark.parametrize(
    "kdf",
    [
        "scrypt 8",
        "scrypt 64",
        "hmacWithSHA1 8",
        "hmacWithSHA224 16",
        "hmacWithSHA256 300",
        "hmacWithSHA384 33",
        "hmacWithSHA512 64",
        "hmacWithSHA512-224 8",
        "hmacWithSHA512-256 8",
    ],
)
def test_we_open_openssl_s_encrypted_key(shell, cipher, kdf):
    shell(f'"$PEERS/openssl_pkcs8" "$TERCEL_PASSPHRASE" {cipher} {kdf} < k.key > e')
    shell("tercel convert key e --no-passphrase -o - | cmp - k.key")
    assert "wrong passphrase" in shell("TERCEL_PASSPHRASE=wrong tercel pubkey e", status=2)


@pytest.mark.parametrize(
    "algorithm, words",
    [
        ("RSA -pkeyopt rsa_keygen_bits:1024", "this is an RSA key"),
        ("EC -pkeyopt ec_paramgen_curve:P-256", "this is an elliptic-curve (EC) key"),
        ("ED25519", "this is an Ed25519 key"),
    ],
)
def test_other_keys_are_named(shell, algorithm, words):
    shell(f"openssl genpkey -algorithm {algorithm} -out other")
    for export in [
        "pkey -in other",
        "pkey -in other -outform DER",
        "pkey -in other -pubout",
        "pkey -in other -aes256 -passout env:TERCEL_PASSPHRASE",
        "req -key other -new -subj /CN=x",
        "req -key other -new -x509 -subj /CN=x",
    ]:
        assert words in shell(f"openssl {export} | tercel pubkey -", status=2), export


def test_an_unsupported_cipher_is_named(shell):
    shell('"$PEERS/openssl_pkcs8" x camellia-256-cbc hmacWithSHA256 8 < k.key > e')
    assert "unsupported encryption" in shell("tercel pubkey e", status=2)
