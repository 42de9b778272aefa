"""Files from other implementations, under $TERCEL_VECTORS/containers, against their index."""

import base64
import csv
import hashlib
import os
from pathlib import Path

import pytest

# OpenSSL refuses these chains whatever their signatures, which are then checked on their own.
ISSUER_IS_NO_CA = [
    "oqs-openssl111/*/ee/*",  # the issuer is a version 1 certificate
    "oqs-provider-ietf117/*/ee/*",  # the issuer has no basic constraints
]


def files_of_kind(openssl, *kinds):
    if not os.environ.get("TERCEL_VECTORS"):
        pytest.skip("TERCEL_VECTORS is not set")
    root = Path(os.environ["TERCEL_VECTORS"], "containers")
    with open(root / "index.tsv") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if row["kind"] in kinds]
    if openssl.is_sanitized and not os.environ.get("LONG"):  # slow, so one file of each sort
        rows = list({(r["kind"], r["oid"], r["layout"], r["signature"]): r for r in rows}.values())
    assert rows
    for row in rows:
        row["signer"] = root / (row["file"] if row["signer"] == "self" else row["signer"])
        row["file"] = root / row["file"]
        row["form"] = "PEM" if b"-----BEGIN" in row["file"].read_bytes() else "DER"
    return rows


def key_digest(pem):
    info = base64.b64decode("".join(pem.splitlines()[1:-1]))
    return hashlib.sha256(info[18:]).hexdigest()[:16]


def test_keys(openssl):
    for row in files_of_kind(openssl, "priv", "pub"):
        options = "-pubin" if row["kind"] == "pub" else "-pubout"
        assert key_digest(openssl(f"pkey {options} -in {row['file']}")) == row["key"], row


def verify_by_hand(openssl, row):
    parse = f"asn1parse -inform {row['form']} -in {row['file']}"
    signature_offset = openssl(parse).splitlines()[-1].split(":")[0]
    openssl(f"{parse} -noout -strparse 4 -out signed")
    openssl(f"{parse} -noout -strparse {signature_offset} -out signature")
    openssl("pkeyutl -verify -rawin -certin -inkey signer.pem -in signed -sigfile signature")


def test_certificates(openssl):
    for row in files_of_kind(openssl, "cert", "cert-v1"):
        key = openssl(f"x509 -in {row['file']} -pubkey -noout")
        assert key_digest(key) == row["key"], row
        openssl(f"x509 -in {row['signer']} -out signer.pem")
        status, output = openssl.attempt(
            f"verify -no_check_time -check_ss_sig -partial_chain -trusted signer.pem {row['file']}"
        )
        if row["signature"] == "invalid-padding":
            assert status != 0 and "bad signature" in output, row
        elif any(row["file"].match(pattern) for pattern in ISSUER_IS_NO_CA):
            assert status != 0 and "invalid CA certificate" in output, row
            verify_by_hand(openssl, row)
        else:
            assert status == 0, (row, output)


def test_requests(openssl):
    for row in files_of_kind(openssl, "csr"):
        assert "verify OK" in openssl(f"req -inform {row['form']} -in {row['file']} -verify -noout")


def test_revocation_lists(openssl):
    for row in files_of_kind(openssl, "crl"):
        assert "verify OK" in openssl(f"crl -in {row['file']} -CAfile {row['signer']} -noout")


@pytest.mark.needs_current
def test_cms(openssl):
    for row in files_of_kind(openssl, "cms"):
        openssl(f"cms -verify -noverify -inform {row['form']} -in {row['file']} -out content")
