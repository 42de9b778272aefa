"""Keys and signatures, both ways, with the tool and with other libraries."""

import subprocess
from pathlib import Path

import pytest
from support import FIXTURES, MODES, ROOT, SCHEMES, Refused, fixture, tool

MESSAGE = bytes(range(256))


def load(name):
    return Path(name).read_bytes()


def test_the_schemes_are_the_cores(package):
    assert {name.decode() for name in package.ask("schemes", "-")} == set(SCHEMES)


@pytest.mark.parametrize("maker", ["tool", "package"])
@pytest.mark.parametrize("scheme", [*SCHEMES, "falcon-512 padded", "falcon-1024 padded"])
def test_with_the_tool(package, folder, scheme, maker):
    scheme, _, oid = scheme.partition(" ")
    if maker == "tool":
        tool(f"keygen --scheme {scheme} --no-passphrase -o made")
    else:
        Path("made.key").write_bytes(package.ask("generate", scheme)[1])
    for name, options in {"key": "--no-passphrase", "pub": "--public"}.items():
        options += " --oid padded" if oid else ""
        tool(f"convert key made.key {options} -o pem.{name}")
        tool(f"convert key made.key {options} --encoding der -o der.{name}")

    Path("message").write_bytes(MESSAGE)
    for kind in ("pem", "der"):
        key, public = load(f"{kind}.key"), load(f"{kind}.pub")
        assert package.ask("read-private", key) == [*map(load, ["der.key", "pem.key", "der.pub"])]
        assert package.ask("read-public", public)[:2] == [load("der.pub"), load("pem.pub")]

    form = "padded" if oid or scheme.startswith("fn-dsa") else "compressed"
    for mode in MODES:
        Path("message.sig").write_bytes(package.sign(key, MESSAGE, mode=mode))
        tool(f"verify -p pem.pub --format {form} message")
        assert not oid or len(load("message.sig")) in (666, 1280)
        tool("sign -k pem.key message")
        assert package.verify(public, MESSAGE, load("message.sig"), mode=mode)
        assert not package.verify(public, b"", load("message.sig"), mode=mode)


def test_a_padded_oid_accepts_only_padded_signatures(package):
    arguments = fixture("falcon-512.padded.pub"), fixture("message")
    assert package.verify(*arguments, fixture("falcon-512.padded.sig"))
    assert not package.verify(*arguments, fixture("falcon-512.compressed.sig"))
    assert package.verify(*arguments, fixture("falcon-512.compressed.sig"), form="any")


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("falcon*.sig")), ids=lambda path: path.name)
def test_stored_signatures_in_each_form(package, path):
    scheme, form, _ = path.name.split(".")
    arguments = fixture(f"{scheme}.pub"), fixture("message"), path.read_bytes()
    assert package.verify(*arguments, form=form) and package.verify(*arguments, form="any")
    assert package.verify(*arguments, form="ct") == (form == "ct")


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("package", ["js", "go", "go-plain", "java"], indirect=True)
def test_compressed_or_padded(package, mode):
    for form in ["compressed", "padded", "ct"]:
        signed = fixture("falcon-512.pub"), fixture("message"), fixture(f"falcon-512.{form}.sig")
        assert package.verify(*signed, mode=mode, form="compressed-or-padded") == (form != "ct")
    with pytest.raises(Refused, match="form|cgo"):
        package.sign(fixture("falcon-512.key"), b"", mode=mode, form="compressed-or-padded")


@pytest.mark.parametrize("scheme", ["falcon-512", "falcon-1024", "falcon-det-1024"])
def test_conversions_are_the_tool_s(package, folder, scheme):
    forms = ["compressed", "ct"] if "det" in scheme else ["compressed", "padded", "ct"]
    for old in forms:
        for new in forms:
            source = FIXTURES / f"{scheme}.{old}.sig"
            tool(f"convert signature {source} --scheme {scheme} --format {new} -f -o out")
            answer = package.ask("convert", scheme, source.read_bytes(), new)
            assert answer == [load("out"), old.encode()]
    with pytest.raises(Refused, match="malformed"):
        package.ask("convert", scheme, load("out")[:-1], "compressed")


@pytest.mark.parametrize("mode", MODES)
def test_verification_refuses_an_option_of_signing(package, mode):
    signed = fixture("falcon-512.pub"), fixture("message"), fixture("falcon-512.compressed.sig")
    with pytest.raises(Refused, match="option|flag"):
        package.verify(*signed, mode=mode, flag="plain")


# Java's peer, Bouncy Castle, is in its ProviderTest.
@pytest.mark.parametrize("package", ["js"], indirect=True)
@pytest.mark.parametrize("maker", ["noble", "package"])
@pytest.mark.parametrize("form", ["compressed", "padded"])
@pytest.mark.parametrize("degree", ["512", "1024"])
def test_with_noble(package, folder, degree, form, maker):
    def noble(command):
        program = ROOT / "tests/interop/libraries/peers/noble.mjs"
        return subprocess.check_output(["node", program, command, degree, form], text=True)

    if maker == "noble":
        noble("keygen")
        key, _, public = package.ask("raw-private", f"falcon-{degree}", load("peer.key"))
        assert package.ask("raw-public", f"falcon-{degree}", load("peer.pub"))[0] == public
    else:
        key, _, public = package.ask("generate", f"falcon-{degree}")
        Path("peer.key").write_bytes(package.ask("export-raw", key)[0])
        Path("peer.pub").write_bytes(package.ask("read-public", public)[2])
    Path("message").write_bytes(MESSAGE)
    noble("sign")
    assert package.verify(public, MESSAGE, load("message.sig"), form=form)
    Path("message.sig").write_bytes(package.sign(key, MESSAGE, form=form))
    assert noble("verify") == "valid\n"


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "scheme, options, cause",
    [
        ("falcon-512", {"context": b"c"}, "does not offer"),
        ("falcon-512", {"input": "sha-256"}, "does not offer"),
        ("falcon-det-1024", {"form": "padded"}, "form"),
        ("fn-dsa-pre1-512", {"context": bytes(256)}, "255 bytes"),
        ("fn-dsa-pre1-512", {"input": "sha-512"}, "digest"),
    ],
)
def test_bad_options_are_errors(package, mode, scheme, options, cause):
    key = fixture(f"{scheme}.key")
    with pytest.raises(Refused, match=cause):
        package.sign(key, MESSAGE, mode=mode, **options)
    with pytest.raises(Refused, match=cause):
        signature = package.sign(key, MESSAGE)
        package.verify(fixture(f"{scheme}.pub"), MESSAGE, signature, mode=mode, **options)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("package", ["js", "go", "go-plain", "java"], indirect=True)
def test_malformed_signatures_are_invalid(package, mode):
    public, good = fixture("falcon-512.pub"), fixture("falcon-512.compressed.sig")
    for signature in (b"", good[:-1], good + b"\1", good * 99):
        assert not package.verify(public, fixture("message"), signature, mode=mode, form="any")
