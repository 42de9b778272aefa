"""Key files that every reader must accept, or must refuse, by the rule of docs/guide/key-files.md.

They are made from the stored keys, with no code of Tercel's.
"""

import base64
import hashlib
import json
import subprocess
from typing import NamedTuple

from support import ROOT, fixture

PASSPHRASE = "sésame ouvre-toi"


class Case(NamedTuple):
    name: str
    half: str  # what the reader is asked for: "private" or "public"
    file: bytes
    key: bytes | None  # the public key's DER as Tercel writes it, or None for a refusal
    passphrase: str | None = None
    for_openssl: bool = False  # OpenSSL itself reads the text, and hands over the DER


def der(tag, *parts):
    body = b"".join(parts)
    length = len(body).to_bytes((len(body).bit_length() + 7) // 8 or 1, "big")
    return bytes([tag]) + (bytes([0x80 + len(length)]) if len(body) > 127 else b"") + length + body


def seq(*parts):
    return der(0x30, *parts)


def octets(*parts):
    return der(0x04, *parts)


def bits(body):
    return der(0x03, b"\0", body)


def integer(value):
    return der(0x02, value.to_bytes(value.bit_length() // 8 + 1, "big", signed=True))


def oid(dotted):
    first, second, *rest = map(int, dotted.split("."))
    digits = [
        arc >> shift & 0x7F | (0x80 if shift else 0)
        for arc in [40 * first + second, *rest]
        for shift in range(max(arc.bit_length() - 1, 0) // 7 * 7, -1, -7)
    ]
    return der(0x06, bytes(digits))


def indefinite(tag, *parts):
    return bytes([tag, 0x80]) + b"".join(parts) + b"\0\0"


def pem(label, body, width=64):
    digits = base64.b64encode(body).decode()
    lines = [digits[at : at + width] for at in range(0, len(digits), width)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()


def der_of(text):
    return base64.b64decode(text.split(b"-----")[2])


NULL = der(0x05)
ALGORITHM = seq(oid("1.3.9999.3.11"))
KEY, PUBLIC = fixture("falcon-512.key"), fixture("falcon-512.pub")
PKCS8, SPKI = der_of(KEY), der_of(PUBLIC)
SK, PK = PKCS8[-2178:-897], SPKI[-897:]
OTHER_PK = PK[:1] + PK[8:15] + PK[1:8] + PK[15:]
OTHER_SPKI = seq(ALGORITHM, bits(OTHER_PK))
NAME = seq(der(0x31, seq(oid("2.5.4.3"), der(0x0C, b"x"))))
PAIR, WRAPPED, VERSION_3 = octets(SK, PK), seq(octets(PK[1:])), der(0xA0, integer(2))
TIME = der(0x17, b"250101000000Z")


def signed(*fields):
    return seq(seq(*fields), ALGORITHM, bits(b"signature"))


def certificate(key, version=VERSION_3, rest=b""):
    return signed(version, integer(1), ALGORITHM, NAME, seq(TIME, TIME), NAME, key, rest)


def cms(*certificates, wrap=der):
    content = seq(oid("1.2.840.113549.1.7.1"))
    inner = wrap(0x30, integer(1), der(0x31), content, wrap(0xA0, *certificates), der(0x31))
    return wrap(0x30, oid("1.2.840.113549.1.7.2"), wrap(0xA0, inner))


CERTIFICATE = pem("CERTIFICATE", certificate(SPKI))
ISSUER = pem("CERTIFICATE", certificate(OTHER_SPKI))


def text_cases(half, clean, label, body):
    """The same for both halves."""
    lines = clean.splitlines(keepends=True)
    other = KEY if half == "public" else PUBLIC
    accepted = {
        "as written": clean,
        "crlf": clean.replace(b"\n", b"\r\n"),
        "cr": clean.replace(b"\n", b"\r"),
        "no last line break": clean.rstrip(),
        "blank lines": clean.replace(b"\n", b"\n\n"),
        "utf-8 mark": b"\xef\xbb\xbf" + clean,
        "mark in the middle": b"Note\n\xef\xbb\xbf" + clean,
        "utf-16le": b"\xff\xfe" + clean.decode().encode("utf-16le"),
        "utf-16be": b"\xfe\xff" + clean.decode().encode("utf-16be"),
        "indented": b"0 key: |\n  " + clean.replace(b"\n", b" \n\t"),
        "no-break spaces": clean.replace(b"\n", "\n\u00a0".encode()),
        "end-of-file mark": clean + b"\x1a",
        "latin-1 around": b"Cl\xe9\n" + clean + b"\xff\n",
        "long lines": pem(label, body, 10**6),
        "short lines": pem(label, body, 7),
        "prose about BEGIN": f"It starts with -----BEGIN {label}----- here:\n".encode() + clean,
        "stray END": lines[-1] + clean,
        "twice": clean + clean,
        "with the other half": other + clean,
        "with a certificate": CERTIFICATE + clean,
        "with a damaged unused block": b"-----BEGIN X-----\n!\n-----END X-----\n" + clean,
        "after a commented-out block": b"# " + pem(label, OTHER_SPKI) + clean,
        "labelled with its scheme": pem(f"FALCON-512 {label}", body),
        "der": body,
        "der and a line break": body + b"\n",
        "der and crlf": body + b"\r\n",
        "hex": body.hex().encode() + b"\n",
        "hex with colons": body.hex(":").upper().encode(),
        "hex as a list": ", ".join(f"0x{byte:02x}" for byte in body).encode(),
        "quoted hex": b'# the key\n"0x' + body.hex().encode() + b'"\n',
        "base64": base64.encodebytes(body),
        "url base64": base64.urlsafe_b64encode(body).rstrip(b"="),
        "base64 of pem": base64.b64encode(clean),
    }
    refused = {
        "empty": b"",
        "blank": b" \n",
        "over 1 MiB": clean + b"\n" * (1 << 20),
        "BEGIN commented out": b"# revoked: " + clean,
        "all commented out": b"".join(b"#" + line for line in lines),
        "on a comment line": b"# " + clean.replace(b"\n", b""),
        "one line": clean.replace(b"\n", b" "),
        "json": json.dumps({"key": clean.decode()}).encode(),
        "utf-16 without a mark": clean.decode().encode("utf-16le"),
        "a zero byte inside": clean[:99] + b"\0" + clean[99:],
        "cut short": b"".join(lines[:5]),
        "cut short, then whole": b"".join(lines[:5]) + clean,
        "whole, then cut short": clean + b"".join(lines[:5]),
        "another END": clean.replace(b"END ", b"END X "),
        "text after BEGIN": clean.replace(b"-----\n", b"----- x\n", 1),
        "a lost line": b"".join(lines[:3] + lines[4:]),
        "a bad digit": clean[:99] + b"!" + clean[100:],
        "a space among the digits": clean[:99] + b" " + clean[99:],
        "headers": b"".join([lines[0], b"Comment: x\n\n", *lines[1:]]),
        "no digits": lines[0] + lines[-1],
        "labelled with another scheme": pem(f"FALCON-DET-1024 {label}", body),
        "labelled with the other size": pem(f"falcon-1024 {label}", body),
        "unknown label": pem("KEY", body),
        "the other half": other,
        "the other half's der": der_of(other),
        "the other half under this label": pem(label, der_of(other)),
        "under the other half's label": pem(other.split(b"-----")[1][6:].decode(), body),
        "der cut short": body[:-1],
        "der and a zero": body + b"\0",
        "der of indefinite length": indefinite(0x30, body[4:]),
        "der with a long length": b"\x30\x83\0" + body[2:],
        "der nested deeply": b"\x30\x80" * 30000,
        "hex of hex": body.hex().encode().hex().encode(),
        "odd hex": body.hex().encode()[:-1],
        "a signature": fixture("falcon-512.padded.sig"),
    }
    openssl = {"as written", "crlf", "der", "der cut short", "cut short", "a lost line"}
    for name, file in (accepted | refused).items():
        yield Case(name, half, file, SPKI if name in accepted else None, None, name in openssl)


def spki(body=PK, algorithm=ALGORITHM, rest=b""):
    return seq(algorithm, bits(body), rest)


def pkcs8(body=PAIR, algorithm=ALGORITHM, rest=b"", version=0):
    return seq(integer(version), algorithm, octets(body), rest)


def bouncy_castle(cuts=(385, 769), rest=WRAPPED, version=0):
    parts = SK[1 : cuts[0]], SK[cuts[0] : cuts[1]], SK[cuts[1] :]
    return pkcs8(seq(integer(version), *map(octets, parts), rest))


def structure_cases():
    table = [line.split("\t") for line in (ROOT / "bindings/oids.tsv").read_text().splitlines()]
    for dotted, scheme, form, _ in (row for row in table if not row[0].startswith("#")):
        own = der_of(fixture(f"{scheme}.padded.pub" if form == "padded" else f"{scheme}.pub"))
        pair = der_of(fixture(f"{scheme}.key"))[24:]
        yield Case(dotted, "public", spki(own[18:], seq(oid(dotted))), own, None, True)
        yield Case(dotted, "private", pkcs8(octets(pair), seq(oid(dotted))), own, None, True)

    for half, make in {"public": spki, "private": pkcs8}.items():
        null = make(algorithm=seq(oid("1.3.9999.3.11"), NULL))
        yield Case("null parameters", half, null, SPKI, None, True)
        for name, algorithm in {
            "other parameters": seq(oid("1.3.9999.3.11"), integer(0)),
            "two parameters": seq(oid("1.3.9999.3.11"), NULL, NULL),
            "the other size's oid": seq(oid("1.3.9999.3.14")),
            "a hybrid's oid": seq(oid("1.3.9999.3.12")),
            "a padded arc": seq(der(0x06, b"\x2b\xce\x0f\x03\x80\x0b")),
            "no oid": seq(),
        }.items():
            yield Case(name, half, make(algorithm=algorithm), None, None, True)
        yield Case("an extra field", half, make(rest=integer(0)), None, None, True)

    stored = der(0x81, b"\0", PK)
    accepted = {
        "wrapped": spki(WRAPPED),
        "oqs-sk": pkcs8(octets(SK)),
        "bare": pkcs8(SK, version=1),
        "bc": bouncy_castle(),
        "bc without h": bouncy_castle(rest=b""),
        "attributes": pkcs8(rest=der(0xA0)),
        "version 2": pkcs8(rest=der(0xA0) + stored, version=1),
        "version 1 with a public key": pkcs8(rest=stored),
        "a stored key without its header": pkcs8(rest=der(0x81, b"\0", PK[1:]), version=1),
    }
    for name, file in accepted.items():
        yield Case(name, "public" if name == "wrapped" else "private", file, SPKI, None, True)
    for name, file in {
        "unused bits": seq(ALGORITHM, der(0x03, b"\1", PK[:-1], b"\0")),
        "a key without its header": spki(PK[1:]),
        "a key out of range": spki(b"\x09" + b"\xff" * 896),
        "an empty key": spki(b""),
        "wrapped with an extra field": spki(seq(octets(PK[1:]), NULL)),
        "wrapped with its header": spki(seq(octets(PK))),
    }.items():
        yield Case(name, "public", file, None, None, True)
    for name, file in {
        "version 3": pkcs8(version=2),
        "another public key": pkcs8(octets(SK, OTHER_PK)),
        "a short public key": pkcs8(octets(SK, PK[1:])),
        "another stored key": pkcs8(rest=der(0x81, b"\0", OTHER_PK), version=1),
        "a stored key with unused bits": pkcs8(rest=der(0x81, b"\1", PK), version=1),
        "an unknown field": pkcs8(rest=der(0x82, b"\0")),
        "a changed basis": pkcs8(octets(SK[:-1], bytes([SK[-1] ^ 1]))),
        "a bare pair": pkcs8(SK + PK),
        "bytes after the body": pkcs8(octets(SK) + b"\0"),
        "an empty body": pkcs8(b""),
        "bc with another h": bouncy_castle(rest=seq(octets(OTHER_PK[1:]))),
        "bc cut elsewhere": bouncy_castle(cuts=(384, 769)),
        "bc with short f and g": bouncy_castle(cuts=(384, 767)),
        "bc version 1": bouncy_castle(version=1),
        "bc with an extra field": bouncy_castle(rest=seq(octets(PK[1:])) + NULL),
    }.items():
        yield Case(name, "private", file, None, None, True)


def labelled_and_raw_cases():
    for scheme in ["fn-dsa-pre1-512", "falcon-det-1024"]:
        own = der_of(fixture(f"{scheme}.pub"))
        for half, name in {"public": f"{scheme}.pub", "private": f"{scheme}.key"}.items():
            body, text = der_of(fixture(name)), scheme.encode()
            yield Case(scheme, half, fixture(name), own)
            yield Case(f"{scheme} under a plain label", half, pem(f"{half.upper()} KEY", body), own)
            yield Case(f"{scheme} in capitals", half, body.replace(text, text.upper()), None)
            yield Case(f"{scheme} misspelt", half, body.replace(text, b"x" + text[1:]), None)
            yield Case(f"{scheme} with an extra field", half, seq(body[4:], NULL), None)
    yield Case("labelled Falcon", "public", seq(der(0x0C, b"falcon-512"), bits(PK)), None)
    yield Case("labelled Falcon", "private", seq(der(0x0C, b"falcon-512"), octets(SK)), None)

    for half, raw, wrong in [("public", PK, SK), ("private", SK, PK)]:
        yield Case("raw", half, raw, SPKI)
        yield Case("raw without its header", half, raw[1:], SPKI)
        yield Case("raw and a line break", half, raw + b"\n", SPKI)
        yield Case("raw in hex", half, raw.hex().encode(), SPKI)
        yield Case("raw and too short", half, raw[:-2], None)
        yield Case("raw with another header", half, b"\x08" + raw[1:], None)
        yield Case("raw, of the other half", half, wrong, None)
    yield Case("a raw pair", "private", SK + PK, SPKI)
    yield Case("a raw pair that does not match", "private", SK + OTHER_PK, None)


def certificate_cases():
    request = signed(integer(0), NAME, SPKI, der(0xA0))
    quoting = certificate(SPKI, rest=der(0xA3, octets(b"\n", pem("PUBLIC KEY", OTHER_SPKI))))
    for name, file in {
        "a certificate": CERTIFICATE,
        "a certificate's der": certificate(SPKI),
        "a version 1 certificate": certificate(SPKI, version=b""),
        "a certificate with trust": pem("TRUSTED CERTIFICATE", certificate(SPKI) + seq()),
        "a certificate that quotes pem": quoting,
        "a chain": CERTIFICATE + ISSUER,
        "a request": pem("CERTIFICATE REQUEST", request),
        "a request without attributes": signed(integer(0), NAME, SPKI),
        "cms": pem("CMS", cms(certificate(SPKI))),
        "cms in ber": cms(certificate(SPKI), wrap=indefinite),
    }.items():
        yield Case(name, "public", file, SPKI)
        yield Case(name, "private", file, None)
    for name, file in {
        "two keys": PUBLIC + pem("PUBLIC KEY", OTHER_SPKI),
        "a key and another's certificate": PUBLIC + ISSUER,
        "a key and a damaged one": PUBLIC + pem("PUBLIC KEY", SPKI[:-1]),
        "a certificate cut short": certificate(SPKI)[:-1],
        "a revocation list": signed(integer(1), ALGORITHM, NAME, TIME),
        "cms with no certificate": cms(),
        "cms with two certificates": cms(certificate(SPKI), certificate(OTHER_SPKI)),
        "an Ed25519 key": pem("PUBLIC KEY", spki(bytes(32), seq(oid("1.3.101.112")))),
    }.items():
        yield Case(name, "public", file, None)
    yield Case("two keys", "private", KEY + fixture("falcon-1024.key"), None)


CIPHERS = {
    "aes-128-cbc": ("2.16.840.1.101.3.4.1.2", 16, 16),
    "aes-192-cbc": ("2.16.840.1.101.3.4.1.22", 24, 16),
    "aes-256-cbc": ("2.16.840.1.101.3.4.1.42", 32, 16),
    "des-ede3-cbc": ("1.2.840.113549.3.7", 24, 8),
}
HASHES = ["sha1", "sha224", "sha256", "sha384", "sha512", "sha512_224", "sha512_256"]
SALT = bytes(range(16))


def encrypted(kdf, derive, cipher="aes-256-cbc", plain=PKCS8):
    dotted, length, block = CIPHERS[cipher]
    command = ["openssl", "enc", f"-{cipher}", "-K", derive(length).hex(), "-iv", "07" * block]
    steps = seq(kdf, seq(oid(dotted), octets(b"\7" * block)))
    text = subprocess.check_output(command, input=plain)
    return seq(seq(oid("1.2.840.113549.1.5.13"), steps), octets(text))


def pbkdf2(name=None, count=3, length=b"", salt=SALT, secret=PASSPHRASE, **rest):
    """A count other than 3 is only declared."""
    prf = seq(oid(f"1.2.840.113549.2.{7 + HASHES.index(name)}"), NULL) if name else b""
    kdf = seq(oid("1.2.840.113549.1.5.12"), seq(octets(salt), integer(count), length, prf))
    arguments = name or "sha1", secret.encode(), salt, 3
    return encrypted(kdf, lambda size: hashlib.pbkdf2_hmac(*arguments, size), **rest)


def scrypt(*counts):
    """Costs other than 16, 2 and 3 are only declared."""
    kdf = seq(oid("1.3.6.1.4.1.11591.4.11"), seq(octets(SALT), *map(integer, counts)))
    key = hashlib.scrypt(PASSPHRASE.encode(), salt=SALT, n=16, r=2, p=3, dklen=32)
    return encrypted(kdf, lambda _: key)


def encrypted_cases():
    clean = scrypt(16, 2, 3)
    accepted = {
        "scrypt": pem("ENCRYPTED PRIVATE KEY", clean),
        "scrypt in der": clean,
        "scrypt with a key length": scrypt(16, 2, 3, 32),
        "pbkdf2 over its default": pbkdf2(),
        "pbkdf2 with a key length": pbkdf2("sha256", length=integer(32)),
        "a long salt": pbkdf2("sha256", salt=bytes(99)),
        "a clear key with a passphrase": KEY,
        **{f"pbkdf2 over {name}": pbkdf2(name) for name in HASHES},
        **{name: pbkdf2("sha256", cipher=name) for name in CIPHERS},
    }
    refused = {
        "scrypt past the limit": scrypt(1 << 21, 8, 1),
        "scrypt far past the limit": scrypt(1 << 62, 1 << 30, 1 << 30),
        "scrypt with an odd N": scrypt(17, 2, 3),
        "scrypt with N of 1": scrypt(1, 2, 3),
        "scrypt with r of 0": scrypt(16, 0, 3),
        "scrypt with a wrong key length": scrypt(16, 2, 3, 16),
        "pbkdf2 past the limit": pbkdf2(count=10_000_001),
        "pbkdf2 with no iteration": pbkdf2(count=0),
        "pbkdf2 with a negative count": pbkdf2(count=-3),
        "pbkdf2 with a wrong key length": pbkdf2(length=integer(16)),
        "gcm": clean.replace(oid("2.16.840.1.101.3.4.1.42"), oid("2.16.840.1.101.3.4.1.46")),
        "pbes1": clean.replace(oid("1.2.840.113549.1.5.13"), oid("1.2.840.113549.1.5.10")),
        "a changed ciphertext": clean[:999] + bytes([clean[999] ^ 1]) + clean[1000:],
        "an encrypted public key": pbkdf2(plain=SPKI),
        "encrypted twice": pbkdf2(plain=clean),
    }
    for name, file in (accepted | refused).items():
        key = SPKI if name in accepted else None
        yield Case(name, "private", file, key, PASSPHRASE, name in ("scrypt", *CIPHERS))
    yield Case("an empty passphrase", "private", pbkdf2(secret=""), SPKI, "")
    yield Case("a wrong passphrase", "private", clean, None, "sesame ouvre-toi")
    yield Case("a decomposed passphrase", "private", clean, None, "se\u0301same ouvre-toi")
    yield Case("no passphrase", "private", clean, None)
    yield Case("an encrypted key", "public", clean, None)


CASES = [
    *text_cases("public", PUBLIC, "PUBLIC KEY", SPKI),
    *text_cases("private", KEY, "PRIVATE KEY", PKCS8),
    *structure_cases(),
    *labelled_and_raw_cases(),
    *certificate_cases(),
    *encrypted_cases(),
]
