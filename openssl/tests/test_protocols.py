"""Certificate chains, revocation, CMS and TLS."""

import re
import subprocess
from pathlib import Path

import pytest

CODE_POINTS = {
    "falcon512": "fed7",
    "falcon1024": "feda",
    "falconpadded512": "fedc",
    "falconpadded1024": "fedf",
}
TIME_STAMPS = """\
[stamping]
extendedKeyUsage = critical, timeStamping
[tsa]
default_tsa = stamps
[stamps]
serial = serial
signer_digest = sha512
default_policy = 1.2.3.4
digests = sha256
"""


def test_a_chain_and_its_revocation_list(openssl, algorithm):
    openssl.new_root("root", algorithm)
    openssl.issue("intermediate", algorithm, "root", "authority")
    openssl.issue("leaf", algorithm, "intermediate")
    assert "verify OK" in openssl("req -in leaf.csr -verify -noout")
    assert f"Signature Algorithm: {algorithm}\n" in openssl("x509 -in leaf.crt -text -noout")
    verify = "verify -check_ss_sig -untrusted intermediate.crt"
    openssl(f"{verify} -trusted root.crt leaf.crt")

    openssl("x509 -in leaf.crt -badsig -out forged.crt")
    assert "signature failure" in openssl.refuses(f"{verify} -trusted root.crt forged.crt")

    Path("index.txt").touch()
    authority = "ca -cert intermediate.crt -keyfile intermediate.key"
    with_list = f"{verify} -trusted root.crt -crl_check -CRLfile list.crl leaf.crt"
    openssl(f"{authority} -gencrl -out list.crl")
    openssl(with_list)
    openssl(f"{authority} -revoke leaf.crt")
    openssl(f"{authority} -gencrl -out list.crl")
    assert "certificate revoked" in openssl.refuses(with_list)
    openssl("crl -in list.crl -badsig -out list.crl")
    assert "CRL signature failure" in openssl.refuses(with_list)


def test_falcon_and_classical_keys_certify_each_other(openssl):
    openssl.new_root("root", "ed25519")
    openssl.issue("intermediate", "falcon512", "root", "authority")
    openssl.issue("leaf", "ed25519", "intermediate")
    openssl("verify -trusted root.crt -untrusted intermediate.crt leaf.crt")


def test_security_levels_need_more_than_3_0(openssl):
    openssl.new_root("root", "falcon512")
    openssl.issue("leaf", "falcon512", "root")
    status, output = openssl.attempt("verify -auth_level 1 -trusted root.crt leaf.crt")
    is_3_0 = openssl("version").startswith("OpenSSL 3.0.")
    assert (status != 0, "too weak" in output) == (is_3_0, is_3_0), output


@pytest.mark.parametrize("algorithm, works", [("falcon512", False), ("rsa", True)])
@pytest.mark.only("system", "current")
def test_pkcs7_and_time_stamps_are_not_offered(openssl, algorithm, works):
    with open("openssl.cnf", "a") as config:
        config.write(TIME_STAMPS)
    openssl.new_root("root", "ed25519")
    openssl.issue("signer", algorithm, "root", "stamping")
    openssl("ts -query -data message -out query")
    for command in ["smime -sign -md sha512 -in message", "ts -reply -queryfile query -text"]:
        status, output = openssl.attempt(f"{command} -signer signer.crt -inkey signer.key")
        assert (status == 0 and "Rejected" not in output) == works, output


def test_pkcs12(openssl):
    openssl.new_root("root", "falcon512")
    openssl("pkcs12 -export -in root.crt -inkey root.key -passout pass:x -out bundle.p12")
    assert Path("root.key").read_text() in openssl("pkcs12 -in bundle.p12 -passin pass:x -noenc")


@pytest.mark.needs_current
def test_cms(openssl, algorithm):
    openssl.new_root("root", algorithm)
    openssl.issue("signer", algorithm, "root")
    sign = "cms -sign -binary -md sha512 -signer signer.crt -inkey signer.key -outform DER"
    verify = "cms -verify -binary -CAfile root.crt -inform DER -in signed -out recovered"
    openssl(f"{sign} -nodetach -in message -out signed")
    openssl(verify)
    assert Path("recovered").read_bytes() == Path("message").read_bytes()

    openssl(f"{sign} -in message -out signed")
    openssl(f"{verify} -content message")
    openssl.refuses(f"{verify} -content root.crt")
    signed = bytearray(Path("signed").read_bytes())
    signed[-300] ^= 1
    Path("signed").write_bytes(signed)
    assert "bad signature" in openssl.refuses(f"{verify} -content message")


def handshake(openssl, client_options):
    """Returns the client's status, and what the client and the server printed."""
    checks = "-tls1_3 -CAfile root.crt -verify_return_error"
    serve = "s_server -accept 127.0.0.1:0 -naccept 1 -www -cert server.crt -key server.key"
    with subprocess.Popen(
        openssl.command(f"{serve} -Verify 2 {checks}"),
        env=openssl.env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as server:
        try:
            address = next(line.split()[1] for line in server.stdout if line.startswith("ACCEPT"))
            status, client_log = openssl.attempt(
                f"s_client -connect {address} -verify_ip 127.0.0.1 -ign_eof -msg {checks} "
                + client_options,
                stdin=b"GET / HTTP/1.0\r\n\r\n",
            )
            server_log = server.communicate(timeout=60)[0]
        finally:
            server.kill()
    assert server.returncode == 0 and "Sanitizer" not in server_log, server_log
    return status, client_log, server_log


@pytest.mark.needs_current
def test_mutually_authenticated_tls(openssl, algorithm):
    openssl.new_root("root", algorithm)
    openssl.issue("server", algorithm, "root")
    openssl.issue("client", algorithm, "root")
    status, client, server = handshake(openssl, "-cert client.crt -key client.key")
    assert status == 0, client
    assert "HTTP/1.0 200 ok" in client and "Verification: OK" in client
    assert f"Peer signature type: {algorithm}" in client
    assert re.search(r"depth=0 CN ?= ?client\nverify return:1", server)
    schemes = re.findall(r"CertificateVerify\n +0f .. .. .. (..) (..)", client)
    assert ["".join(scheme) for scheme in schemes] == [CODE_POINTS[algorithm]] * 2


@pytest.mark.needs_current
def test_tls_refuses_a_forged_client_certificate(openssl):
    openssl.new_root("root", "falcon512")
    openssl.issue("server", "falcon512", "root")
    openssl.issue("client", "falcon512", "root")
    openssl("x509 -in client.crt -badsig -out forged.crt")
    _, client, server = handshake(openssl, "-cert forged.crt -key client.key")
    assert "200 ok" not in client and "certificate signature failure" in server
