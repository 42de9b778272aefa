"""Known answers for key generation, signing and verification on the emulated chip."""

import hashlib
import os
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from harness import api
from harness.api import Options, Size, Tercel, like_a_chip

LONG = bool(os.environ.get("LONG"))

FN_DSA_ORTHOGONAL_LIMIT = 0x3F1D2477AE4A7EB6

# SHA-256 of record 0 of the NIST known-answer file, as PQClean and liboqs publish it.
FIRST_RECORD = {
    "falcon-512": "da27fe8a462de7307ddf1f9b00072a457d9c5b14e838c148fbe2662094b9a2ca",
    "falcon-1024": "e699d88eb214fef30597385f40814baeb84ac505d5f05f5c257b0726fc4530b8",
}


class NistRandom:
    """AES-256 CTR_DRBG without a derivation function."""

    def __init__(self, seed):
        self.state = bytes(48)
        self.update(seed)

    def stream(self, length):
        counter = (int.from_bytes(self.state[32:], "big") + 1).to_bytes(16, "big")
        cipher = Cipher(algorithms.AES(self.state[:32]), modes.CTR(counter))
        return cipher.encryptor().update(bytes(length))

    def update(self, data):
        self.state = bytes(a ^ b for a, b in zip(self.stream(48), data))

    def request(self, length):
        output = self.stream(-(-length // 16) * 16 + 48)
        self.state = output[-48:]
        return output[:length]


def records(name):
    if "TERCEL_VECTORS" not in os.environ:
        pytest.skip(f"{name} needs TERCEL_VECTORS")
    for paragraph in Path(os.environ["TERCEL_VECTORS"], name).read_text().split("\n\n"):
        fields = [line.partition("=") for line in paragraph.splitlines() if "=" in line]
        if fields:
            yield {key.strip(): value.strip() for key, _, value in fields}


def nist_record(library, count, seed, message):
    """Generates a key, signs and verifies as NIST's procedure does, and returns the record."""
    source, options = NistRandom(seed), Options(api.COMPRESSED)
    private, public = library.keygen_from_seed(source.request(48))
    nonce, signing_seed = source.request(40), source.request(48)
    signature = library.sign(library.key(private), message, signing_seed, options, nonce=nonce)
    assert library.verify(signature, public, message, options) == api.OK

    body = bytes([signature[0] - 0x10]) + signature[41:]
    signed = len(body).to_bytes(2, "big") + nonce + message + body
    fields = {"count": count, "seed": seed, "mlen": len(message), "msg": message, "pk": public}
    fields |= {"sk": private, "smlen": len(signed), "sm": signed}
    return {k: v.hex().upper() if isinstance(v, bytes) else str(v) for k, v in fields.items()}


@pytest.mark.parametrize(
    ("chip", "scheme"),
    [("library.elf", "falcon-512"), ("library.elf", "falcon-1024"), ("clang.elf", "falcon-512")],
    indirect=["chip"],
)
def test_falcon_first_record(chip, scheme):
    source = NistRandom(bytes(range(48)))
    record = nist_record(Tercel(chip, scheme), 0, source.request(48), source.request(33))
    text = "".join(f"{key} = {value}\n" for key, value in record.items())
    assert hashlib.sha256(text.encode()).hexdigest() == FIRST_RECORD[scheme]


@pytest.mark.parametrize("n", [512, 1024])
def test_falcon_later_records(chip, n):
    """Every key is checked in the long run only. Signing needs none to be generated."""
    library, options = Tercel(chip, f"falcon-{n}"), Options(api.COMPRESSED)
    for record in list(records(f"falcon/falcon{n}-KAT.rsp"))[1 : 100 if LONG else 4]:
        chip.free_all()
        seed, message, private = (bytes.fromhex(record[name]) for name in ("seed", "msg", "sk"))
        if LONG:
            assert nist_record(library, int(record["count"]), seed, message) == record
        source = NistRandom(seed)
        _, nonce, signing_seed = (source.request(length) for length in (48, 40, 48))
        signature = library.sign(library.key(private), message, signing_seed, options, nonce=nonce)
        assert signature[41:] == bytes.fromhex(record["sm"])[43 + len(message) :]


@pytest.mark.parametrize("n", [512, 1024])
def test_fn_dsa_signatures(chip, n):
    library = Tercel(chip, f"fn-dsa-pre1-{n}")
    published = list(records(f"fn-dsa/published-{n}.rsp"))
    retried = [r for r in records(f"fn-dsa/modes-{n}.rsp") if r["attempts"] != "1"]
    for record in published + retried if LONG else published[:2] + retried[:1]:
        chip.free_all()
        private, public, mu, rnd, expected = (
            bytes.fromhex(record[name]) for name in ("sk", "pk", "mu", "rnd", "sig")
        )
        message, options = mu, Options(input=api.INPUT_MU)
        if record["prehash"] == "none":
            message, options = (
                bytes.fromhex(record["msg"]),
                Options(context=bytes.fromhex(record["ctx"])),
            )
        assert library.sign(library.key(private), message, rnd, options) == expected
        assert library.verify(expected, public, message, options) == api.OK


def signed_fields(data, width):
    packed, count, half = int.from_bytes(data, "little"), 8 * len(data) // width, 1 << (width - 1)
    return bytes(((packed >> width * i) + half) % (2 * half) - half & 0xFF for i in range(count))


@pytest.mark.parametrize(("n", "width"), [(512, 6), (1024, 5)])
def test_fn_dsa_keys(chip, n, width):
    """From the published f and g, key generation must find the published F and public key."""
    library = Tercel(chip, f"fn-dsa-pre1-{n}")
    for record in list(records(f"fn-dsa/published-{n}.rsp"))[: 10 if LONG else 1]:
        chip.free_all()
        private, end = bytes.fromhex(record["sk"]), 1 + 2 * n * width // 8
        pair = signed_fields(private[1:end], width)
        work = chip.place(pair.ljust(library.size(Size.KEYGEN_WORK), b"\0"))
        backend = chip.symbol("tercel_backend_m4")
        high, low = divmod(FN_DSA_ORTHOGONAL_LIMIT, 2**32)
        logn = n.bit_length() - 1
        assert chip.call("tercel_passes_tests", backend, logn, low, high, work) & 0xFF
        assert chip.call("tercel_ntru_solve", backend, logn, work) & 0xFF
        assert chip.read(work + 2 * n, n) == private[end : end + n]
        assert library.derive_public_key(library.key(private)) == bytes.fromhex(record["pk"])


@pytest.mark.parametrize("scheme", ["falcon-512", "fn-dsa-pre1-512", "fn-dsa-pre1-1024"])
def test_fresh_keys_equal_the_hosts(chip, host, rng, scheme):
    """The map from fresh randomness to a key is Tercel's own, so the host has the answer."""
    randomness = rng.randbytes(64)
    assert Tercel(chip, scheme).keygen(randomness) == Tercel(host, scheme).keygen(randomness)


@pytest.mark.parametrize("scheme", api.SCHEMES)
def test_every_memory_mode_gives_the_hosts_signature(chip, host, rng, scheme):
    reference, library = like_a_chip(host, scheme), Tercel(chip, scheme)
    private, public = reference.keygen(rng.randbytes(64))
    message, randomness = rng.randbytes(300), rng.randbytes(64)
    options = Options(api.CT if scheme == "falcon-det-1024" else api.PADDED)
    expected = reference.sign(reference.key(private), message, randomness, options)

    key = library.key(private)
    assert library.sign(key, message, randomness, options) == expected
    assert library.sign(key, message, randomness, options, Size.SIGN_WORK) == expected
    prepared = library.prepare(key)
    assert library.sign(prepared, message, randomness, options, Size.SIGN_PREPARED_WORK) == expected

    assert library.verify(expected, public, message, options) == api.OK
    assert library.verify(expected, public, message[1:], options) == api.SIGNATURE_INVALID
    assert library.verify(expected[:-1], public, message, options) == api.SIGNATURE_MALFORMED


@pytest.mark.parametrize("scheme", [name for name in api.SCHEMES if "det" not in name])
def test_the_smallest_walk_gives_the_hosts_signature(chip, host, rng, scheme):
    reference, library = Tercel(host, scheme), Tercel(chip, scheme)
    private, _ = reference.keygen(rng.randbytes(64))
    request = rng.randbytes(300), rng.randbytes(64)
    fixed = Options(flags=api.FIXED_POINT)
    expected = reference.sign(reference.key(private), *request, fixed, Size.SIGN_WORK)
    options = Options() if scheme.startswith("falcon") else fixed
    assert (
        library.sign(library.key(private), *request, options, Size.SIGN_SMALLEST_WORK) == expected
    )


def test_one_flag_gives_the_references_bytes(chip, host, rng):
    libraries = [Tercel(machine, "falcon-512", api.REFERENCE) for machine in (chip, host)]
    private, _ = libraries[1].keygen(rng.randbytes(64))
    got, expected = (each.sign(each.key(private), b"", bytes(48), Options()) for each in libraries)
    assert got == expected


@pytest.mark.parametrize(("scheme", "width"), [("falcon-512", 6), ("fn-dsa-pre1-1024", 5)])
def test_the_most_negative_field_is_malformed(chip, host, scheme, width):
    private, _ = Tercel(host, scheme).keygen(bytes(64))
    library, mask = Tercel(chip, scheme), (1 << width) - 1
    shift = 8 - width if scheme.startswith("falcon") else 0
    first = private[1] & ~(mask << shift) | 1 << (width - 1 + shift)
    with pytest.raises(api.LibraryError, match=f"^{api.KEY_MALFORMED}$"):
        library.derive_public_key(library.key(private[:1] + bytes([first]) + private[2:]))


def test_parallel_generator(chip, host):
    private, _ = Tercel(host, "fn-dsa-pre1-512").keygen(bytes(64))
    libraries = [Tercel(machine, "fn-dsa-pre1-512") for machine in (chip, host)]
    options = Options(flags=api.PARALLEL_GENERATOR)
    got, expected = (each.sign(each.key(private), b"", bytes(40), options) for each in libraries)
    assert got == expected


def test_a_failing_random_source_is_an_error(chip):
    with pytest.raises(api.LibraryError, match=f"^{api.RANDOM_ERROR}$"):
        Tercel(chip, "falcon-512").keygen(b"")


def test_self_test(chip):
    work = bytes(65536)
    assert chip.call("tercel_self_test", chip.place(work), len(work)) & 0xFFFFFFFF == api.OK
