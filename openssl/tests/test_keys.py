"""Key files, raw signatures, and exchanging both with the tercel tool."""

import subprocess
from pathlib import Path

import pytest

OID_ARCS = {"falcon512": 11, "falcon1024": 14, "falconpadded512": 16, "falconpadded1024": 19}
SEED = bytes(range(48))


def der(tag, *parts):
    body = b"".join(parts)
    if len(body) < 128:
        return bytes([tag, len(body)]) + body
    return bytes([tag, 0x82]) + len(body).to_bytes(2, "big") + body


def identifier(arc, parameters=b""):
    return der(0x30, der(0x06, b"\x2b\xce\x0f\x03", bytes([arc])), parameters)


def public_info(arc, body, unused_bits=0, parameters=b""):
    return der(0x30, identifier(arc, parameters), der(0x03, bytes([unused_bits]), body))


def private_info(arc, body, *optional, version=b"\0"):
    return der(0x30, der(0x02, version), identifier(arc), der(0x04, body), *optional)


def version_2(body, pk):
    return private_info(11, body, der(0xA0), der(0x81, b"\0", pk), version=b"\1")


def wrapped(pk):
    return der(0x30, der(0x04, pk[1:]))


def bc(sk, pk, version=b"\0"):
    size = 384 if len(sk) == 1281 else 640
    parts = sk[1 : 1 + size], sk[1 + size : 1 + 2 * size], sk[1 + 2 * size :]
    return der(0x30, der(0x02, version), *(der(0x04, part) for part in parts), pk and wrapped(pk))


def generate(openssl, algorithm, seed=SEED):
    """Writes `key`, and returns the two halves that its text form shows."""
    openssl(f"genpkey -algorithm {algorithm} -pkeyopt hexseed:{seed.hex()} -out key")
    title, rest = openssl("pkey -in key -text -noout").split("priv:")
    assert title == f"{algorithm} private key:\n"
    return [bytes.fromhex(half.replace(":", "")) for half in rest.split("pub:")]


def written(openssl, options=""):
    openssl(f"pkey -in key {options} -outform DER -out out.der")
    return Path("out.der").read_bytes()


def test_keys_are_encoded_as_oqs_provider_does(openssl, algorithm):
    sk, pk = generate(openssl, algorithm)
    assert (len(sk), len(pk)) == ((1281, 897) if "512" in algorithm else (2305, 1793))
    assert written(openssl) == private_info(OID_ARCS[algorithm], der(0x04, sk, pk))
    assert written(openssl, "-pubout") == public_info(OID_ARCS[algorithm], pk)
    assert "Key is valid" in openssl("pkey -in key -check -noout")


@pytest.mark.parametrize("algorithm, arcs", [("falcon512", (6, 1)), ("falcon1024", (9, 4))])
def test_every_generation_and_layout_is_written_and_read(openssl, algorithm, arcs):
    sk, pk = generate(openssl, algorithm)
    for oids, arc, private, private_body, public, public_body in [
        ("older", arcs[0], "oqs-sk", der(0x04, sk), "wrapped", wrapped(pk)),
        ("oldest", arcs[1], "bare", sk, "raw", pk),
        ("current", OID_ARCS[algorithm], "bc", bc(sk, pk), "raw", pk),
    ]:
        openssl.configure(
            f"oids = {oids}\nprivate-key-layout = {private}\npublic-key-layout = {public}"
        )
        assert written(openssl) == private_info(arc, private_body)
        Path("key").write_bytes(private_info(arc, private_body))
        assert written(openssl, "-pubout") == public_info(arc, public_body)
        openssl("req -x509 -key key -subj /CN=self -outform DER -out self.der")
        assert Path("self.der").read_bytes().count(identifier(arc)) == 3
        openssl("x509 -in self.der -out self.crt")
        openssl("verify -check_ss_sig -trusted self.crt self.crt")


def test_optional_public_keys(openssl, tercel):
    sk, pk = generate(openssl, "falcon512")
    for info in [
        private_info(11, bc(sk, b"")),
        private_info(11, sk, version=b"\1"),
        version_2(der(0x04, sk), pk),
        version_2(bc(sk, b""), pk[1:]),
    ]:
        Path("key").write_bytes(info)
        assert written(openssl, "-pubout") == public_info(11, pk)
        assert tercel("pubkey --raw key") == pk


def test_an_unknown_setting_is_an_error(openssl):
    openssl.configure("private-key-layout = pkcs1")
    assert "private-key-layout has an unknown value" in openssl.refuses(
        "genpkey -algorithm falcon512"
    )


def test_encrypted_keys(openssl):
    generate(openssl, "falcon512")
    for command in ["pkey -aes-256-cbc", "pkcs8 -topk8", "pkcs8 -topk8 -outform DER"]:
        openssl(f"{command} -in key -passout pass:right -out locked")
        assert b"BEGIN PRIVATE KEY" not in Path("locked").read_bytes()
        assert openssl("pkey -in locked -passin pass:right") == Path("key").read_text()
    openssl.refuses("pkey -in locked -passin pass:wrong")


def assert_bad_key(openssl, info, options=""):
    Path("bad").write_bytes(info)
    openssl.refuses(f"pkey {options} -in bad")
    status, errors = openssl.run([openssl.modules / "evp_test", "decode_standard_input"], info)
    assert status == 0 and "bad key" in errors


def test_bad_keys_are_reported(openssl):
    _, other_pk = generate(openssl, "falcon512", bytes(32))
    sk, pk = generate(openssl, "falcon512")
    for body in [
        b"",
        der(0x04),
        der(0x04, sk[:-1]),
        der(0x04, sk, other_pk),
        der(0x04, sk, pk, b"\0"),
        der(0x04, sk) + b"\0",
        sk[:-1] + bytes([sk[-1] ^ 1]),
        bc(sk, other_pk),
        bc(sk, pk[:-1]),
        bc(sk, pk, version=b"\1"),
        bc(sk, pk)[:-1],
    ]:
        assert_bad_key(openssl, private_info(11, body))
    for stored in [other_pk, pk[2:], b"\0" + pk]:
        assert_bad_key(openssl, version_2(sk, stored))
    for info in [
        public_info(14, pk),
        public_info(11, b""),
        public_info(11, pk[:1] + b"\xff\xff" + pk[3:]),
        public_info(11, wrapped(pk + b"\0")),
        public_info(11, pk, unused_bits=1),
        public_info(11, pk, parameters=der(0x02, b"\1")),
    ]:
        assert_bad_key(openssl, info, "-pubin")
    assert "bad parameter" in openssl.refuses("genpkey -algorithm falcon512 -pkeyopt hexseed:00")


def test_other_key_types_are_left_to_their_providers(openssl):
    openssl("genpkey -algorithm ed25519 -out key")
    assert "ED25519" in openssl("pkey -in key -text -noout")


def test_randomness_is_openssls(openssl):
    assert openssl("genpkey -algorithm falcon512") != openssl("genpkey -algorithm falcon512")
    Path("openssl.cnf").write_text("")
    assert "no randomness" in openssl.refuses("genpkey -provider tercel -algorithm falcon512")


def test_the_random_section_is_obeyed(openssl):
    generate(openssl, "falcon512")
    config = Path("openssl.cnf").read_text().replace("[init]", "[init]\nrandom = random")
    Path("openssl.cnf").write_text(config + "[random]\nrandom = HASH-DRBG\ndigest = SHA-512\n")
    draws = [
        "genpkey -algorithm falcon512",
        "pkeyutl -sign -rawin -inkey key -in message",
        "pkey -in key -aes-256-cbc -passout pass:phrase",
    ]
    for command in draws:
        openssl(command)
    Path("openssl.cnf").write_text(config + "[random]\nrandom = ABSENT-DRBG\n")
    for command in draws:
        assert "no randomness" in openssl.refuses(command)


@pytest.mark.only("system", "current")
def test_the_engine_setting_is_obeyed(openssl):
    generate(openssl, "falcon512")
    Path("fixed.c").write_text(
        "#include <string.h>\n"
        "int RAND_priv_bytes_ex(void *c, void *out, size_t n) { memset(out, 7, n); return 1; }"
    )
    subprocess.run(["cc", "-shared", "-fPIC", "fixed.c", "-o", "fixed.so"], check=True)
    openssl.env["LD_PRELOAD"] = "./fixed.so"

    def signed(setting):
        openssl.configure(setting)
        openssl("pkeyutl -sign -rawin -inkey key -in message -out signature")
        openssl("pkeyutl -verify -rawin -inkey key -in message -sigfile signature")
        return Path("signature").read_bytes()

    made = [signed(f"engine = {name}") for name in ["rounding", "reference", "fixed-point"]]
    assert len(set(made)) == 3 and signed("") == made[0]
    openssl.configure("engine = fast")
    assert "engine has an unknown value" in openssl.refuses(
        "pkeyutl -sign -rawin -inkey key -in message"
    )


@pytest.mark.only("current")
def test_a_module_for_another_major_version_is_refused(openssl):
    openssl.env["OPENSSL_MODULES"] = str(openssl.modules.with_name("system"))
    Path("openssl.cnf").write_text("")
    errors = openssl.refuses("genpkey -provider default -provider tercel -algorithm falcon512")
    assert "this module is built for OpenSSL 3, not 4" in errors


@pytest.mark.only("system")
def test_a_stream_longer_than_openssls_buffers_verifies(openssl):
    generate(openssl, "falcon512")
    with open("large", "wb") as file:
        file.truncate(1600 << 20)
    openssl("dgst -sign key -out large.sig large")
    assert "Verified OK" in openssl("dgst -prverify key -signature large.sig large")


def test_signatures_in_one_call_and_streamed(openssl, algorithm):
    openssl(f"genpkey -algorithm {algorithm} -out key")
    openssl("pkey -in key -pubout -out pub")
    openssl("pkeyutl -sign -rawin -inkey key -in message -out whole.sig")
    openssl("dgst -sign key -out streamed.sig message")
    openssl("dgst -verify pub -signature whole.sig message")
    verify = "pkeyutl -verify -rawin -pubin -inkey pub -sigfile streamed.sig"
    openssl(f"{verify} -in message")
    assert "bad signature" in openssl.refuses(f"{verify} -in pub")
    if "padded" in algorithm:
        assert Path("whole.sig").stat().st_size == (666 if "512" in algorithm else 1280)


def test_the_tool_takes_openssls_keys_and_signatures(openssl, tercel, algorithm):
    openssl(f"genpkey -algorithm {algorithm} -out key")
    openssl("pkey -in key -pubout -out pub")
    openssl("pkeyutl -sign -rawin -inkey key -in message -out openssl.sig")
    form = "padded" if "padded" in algorithm else "compressed"
    tercel(f"verify -p pub --format {form} -s openssl.sig message")
    tercel(f"sign -k key --format {form} -o tool.sig message")
    openssl("pkeyutl -verify -rawin -pubin -inkey pub -sigfile tool.sig -in message")


@pytest.mark.parametrize("degree", [512, 1024])
def test_openssl_takes_the_tools_keys(openssl, tercel, degree):
    Path("seed").write_bytes(SEED)
    tercel(f"keygen --scheme falcon-{degree} --seed-file seed --no-passphrase -o tool")
    openssl("pkeyutl -sign -rawin -inkey tool.key -in message -out message.sig")
    tercel("verify -p tool.pub message")
    assert openssl("pkey -in tool.key -pubout") == openssl("pkey -pubin -in tool.pub")
    assert tercel("pubkey --raw tool.key") == generate(openssl, f"falcon{degree}")[1]


def test_encrypted_keys_pass_both_ways(openssl, tercel, monkeypatch):
    monkeypatch.setenv("TERCEL_PASSPHRASE", "correct horse")
    tercel("keygen -o tool")
    phrase = "'pass:correct horse'"
    openssl(f"pkey -in tool.key -passin {phrase} -aes-256-cbc -passout {phrase} -out again.key")
    assert tercel("pubkey --raw again.key") == tercel("pubkey --raw tool.pub")
