"""Envelopes both ways with securesystemslib, which is given the tool as its signature algorithm."""

import json
from pathlib import Path

import pytest
from securesystemslib.dsse import Envelope
from securesystemslib.exceptions import UnverifiedSignatureError, VerificationError
from securesystemslib.signer import Signature


class ToolKey:
    def __init__(self, shell, name, scheme):
        self.shell, self.name = shell, name
        made = shell(f"tercel keygen --json --no-passphrase --scheme {scheme} -o {name}")
        self.keyid = json.loads(made)["fingerprint"]

    def sign(self, payload):
        Path("signed").write_bytes(payload)
        return Signature(
            self.keyid,
            self.shell(f"tercel sign -k {self.name}.key -o - --encoding hex signed").strip(),
        )

    def verify_signature(self, signature, data):
        Path("signed").write_bytes(data)
        Path("signed.sig").write_text(signature.signature)
        if self.shell(f"tercel verify -p {self.name}.pub signed || true") != "signed: OK\n":
            raise UnverifiedSignatureError


def test_envelopes_pass_both_ways(shell):
    schemes = {"a": "falcon-512", "b": "fn-dsa-pre1-1024", "c": "falcon-det-1024"}
    a, b, c = (ToolKey(shell, name, scheme) for name, scheme in schemes.items())
    shell("mkdir dist; echo one > dist/é; tercel attest -k a.key -o dist/r.json dist")
    shell("tercel attest -k b.key --add dist/r.json")

    envelope = Envelope.from_dict(json.loads(Path("dist/r.json").read_text()))
    assert set(envelope.verify([a, b, c], 2)) == {a.keyid, b.keyid}
    assert [subject["name"] for subject in json.loads(envelope.payload)["subject"]] == ["é"]

    envelope.sign(c)
    Path("dist/r.json").write_text(json.dumps(envelope.to_dict()))
    shell("tercel check -p a.pub -p b.pub -p c.pub --threshold 3 dist/r.json")

    envelope.payload += b" "
    with pytest.raises(VerificationError):
        envelope.verify([a, b, c], 1)
