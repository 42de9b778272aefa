"""Every certificate and request that OpenSSL reads gives its key, however odd the rest is."""

from pathlib import Path

import pytest


def der(tag, *parts):
    body = b"".join(parts)
    return (
        bytes([tag])
        + (b"\x82" + len(body).to_bytes(2, "big") if len(body) > 127 else bytes([len(body)]))
        + body
    )


def long_form(tag, *parts):
    body = b"".join(parts)
    return bytes([tag, 0x84]) + len(body).to_bytes(4, "big") + body


def indefinite(tag, *parts):
    return bytes([tag, 0x80]) + b"".join(parts) + b"\0\0"


ALGORITHM = der(0x30, der(0x06, b"\x2b\xce\x0f\x03\x0b"))
UUID = der(0x06, b"\x69" + b"\x83" * 18 + b"\x01")


def name(string_tag=0x0C):
    return der(0x30, der(0x31, der(0x30, der(0x06, b"\x55\x04\x03"), der(string_tag, b"\0\0\0x"))))


def signed(fields, wrap=der):
    return wrap(0x30, wrap(0x30, *fields), ALGORITHM, der(0x03, b"\0signature"))


def certificate(key, version=2, serial=b"\1", start=b"250101000000Z", text=0x0C, wrap=der):
    validity = der(0x30, der(0x17, start), der(0x18, b"99991231235959Z"))
    extensions = der(0xA3, der(0x30, der(0x30, UUID, der(0x04, b"\5\0"))))
    head = der(0xA0, der(0x02, bytes([version]))), der(0x02, serial), ALGORITHM
    return signed([*head, name(text), validity, name(text), key, extensions], wrap)


@pytest.fixture
def key(shell):
    shell("tercel keygen --no-passphrase -o k; echo > m; tercel sign -k k.key m")
    shell("tercel convert key k.pub --encoding der -o k.der")
    return Path("k.der").read_bytes()


def test_odd_certificates(shell, key):
    for oddity in [
        {},
        {"version": 7},
        {"serial": b"\x80" + b"\1" * 40},
        {"start": b"500101000000Z"},
        {"start": b"2501010000+0100"},
        {"text": 0x1C},
        {"wrap": long_form},
        {"wrap": indefinite},
    ]:
        Path("c.der").write_bytes(certificate(key, **oddity))
        shell("openssl x509 -in c.der -trustout -addtrust codeSigning -setalias x -out trusted.pem")
        shell("openssl x509 -in trusted.pem -trustout -outform DER -out trusted.der")
        for file in ["c.der", "trusted.pem", "trusted.der"]:
            assert "certificate was not validated" in shell(f"tercel verify -p {file} m"), oddity
    assert "replace the certificate" in shell("tercel convert key c.der -f -o c.der", 2)


def test_odd_requests(shell, key):
    attributes = der(0xA0, der(0x30, UUID, der(0x31, der(0x05))))
    for version, rest in [(0, [attributes]), (2, [der(0xA0)]), (0, [])]:
        Path("r.der").write_bytes(signed([der(0x02, bytes([version])), name(), key, *rest]))
        shell("openssl req -inform DER -in r.der -newhdr -out r.pem")
        for file in ["r.der", "r.pem"]:
            assert "request was not validated" in shell(f"tercel verify -p {file} m")


def test_a_cms_file_is_named_as_a_signature(shell, key):
    shell("openssl req -x509 -newkey rsa -noenc -keyout r.key -out r.crt -subj /CN=r")
    for options in ["DER", "PEM", "SMIME", "DER -stream -nodetach", "DER -nocerts"]:
        shell(f"openssl cms -sign -in m -signer r.crt -inkey r.key -out s -outform {options}")
        assert "s is a CMS" in shell("tercel verify -p k.pub -s s m", 1)
