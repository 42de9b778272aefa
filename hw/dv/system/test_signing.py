"""The library's signing calls, in firmware on the emulated Cortex-M4, with the RTL on its bus."""

import ctypes
import hashlib
import os
import re
import struct

import pytest
from cosim import CONFIGURATIONS, MAP, SIGNERS, Block, Driven, System
from harness import api
from harness.api import Host, LibraryError, Options, Size, Tercel
from test_schemes import FIRST_RECORD, NistRandom, records

LONG = bool(os.environ.get("LONG"))
KEY_INVALID, FAULT = 4, 19


@pytest.fixture(params=SIGNERS)
def system(request):
    with System(request.param) as system:
        yield system


def assert_zeroized(block):
    block.settle()
    assert not any(map(block.peek, range(MAP.ram_words[block.configuration])))
    assert block.configuration == "basic" or not any(block.get_sponge())


def nist_signed_message(system, scheme, source, private, message):
    nonce, seed = source.request(40), source.request(48)
    library = Tercel(system, scheme)
    signature = library.sign(
        library.key(private), message, seed, Options(api.COMPRESSED), Size.SIGN_WORK, nonce
    )
    body = bytes([signature[0] - 0x10]) + signature[41:]
    return len(body).to_bytes(2, "big") + nonce + message + body


@pytest.mark.parametrize("scheme", FIRST_RECORD)
def test_falcon_first_record(system, scheme):
    outer = NistRandom(bytes(range(48)))
    seed, message = outer.request(48), outer.request(33)
    source = NistRandom(seed)
    private, public = Tercel(Host(), scheme).keygen_from_seed(source.request(48))
    signed = nist_signed_message(system, scheme, source, private, message)

    seed, message, public, private, sm = (
        field.hex().upper() for field in (seed, message, public, private, signed)
    )
    text = (
        f"count = 0\nseed = {seed}\nmlen = 33\nmsg = {message}\n"
        f"pk = {public}\nsk = {private}\nsmlen = {len(signed)}\nsm = {sm}\n"
    )
    assert hashlib.sha256(text.encode()).hexdigest() == FIRST_RECORD[scheme]


@pytest.mark.skipif(not LONG, reason="the other 99 records are for the long run")
@pytest.mark.parametrize("n", [512, 1024])
def test_falcon_later_records(system, n):
    for record in list(records(f"falcon/falcon{n}-KAT.rsp"))[1:]:
        system.free_all()
        seed, message, private, signed = (
            bytes.fromhex(record[name]) for name in ("seed", "msg", "sk", "sm")
        )
        source = NistRandom(seed)
        source.request(48)
        assert nist_signed_message(system, f"falcon-{n}", source, private, message) == signed


@pytest.mark.parametrize("n", [512, 1024])
def test_fn_dsa_published_records(system, n):
    library = Tercel(system, f"fn-dsa-pre1-{n}")
    chosen = list(records(f"fn-dsa/published-{n}.rsp"))
    chosen += [record for record in records(f"fn-dsa/modes-{n}.rsp") if record["attempts"] != "1"]
    for record in chosen if LONG else chosen[:1]:
        system.free_all()
        private, mu, rnd, expected = (
            bytes.fromhex(record[name]) for name in ("sk", "mu", "rnd", "sig")
        )
        options = Options(input=api.INPUT_MU)
        assert library.sign(library.key(private), mu, rnd, options, Size.SIGN_WORK) == expected


QUICK_MODES = [("falcon-512", "prepared"), ("fn-dsa-pre1-512", "low memory")]
ALL_MODES = [(scheme, mode) for scheme in api.SCHEMES for mode in ("prepared", "low memory")]


@pytest.mark.parametrize(("scheme", "mode"), ALL_MODES if LONG else QUICK_MODES)
def test_other_modes_give_the_hosts_signature(system, rng, scheme, mode):
    reference, library = Tercel(Host(), scheme, api.REFERENCE), Tercel(system, scheme)
    private, _ = reference.keygen(rng.randbytes(64))
    job = rng.randbytes(100), rng.randbytes(64), Options(api.CT if "det" in scheme else api.PADDED)
    key, work = library.key(private), Size.SIGN_LOW_MEMORY_WORK
    if mode == "prepared":
        key, work = library.prepare(key), Size.SIGN_PREPARED_WORK
    assert library.sign(key, *job, work) == reference.sign(reference.key(private), *job)
    assert_zeroized(system.block)


PORTABLE_JOBS = [(scheme, 0) for scheme in (api.SCHEMES if LONG else ["falcon-det-1024"])]
PORTABLE_JOBS.append(("fn-dsa-pre1-512", api.PARALLEL_GENERATOR))


@pytest.mark.parametrize(("scheme", "flags"), PORTABLE_JOBS)
@pytest.mark.parametrize("configuration", CONFIGURATIONS)
def test_the_portable_driver(rng, configuration, scheme, flags):
    """With `verifier`, the library is built to sample in software."""
    block, randomness = Block(configuration), rng.randbytes(64)
    engine = 0 if configuration == "verifier" else api.REFERENCE
    reference, library = Tercel(Host(), scheme, engine), Tercel(Driven(), scheme)
    private, public = reference.keygen(randomness)
    assert library.keygen(randomness) == (private, public)
    assert_zeroized(block)
    assert library.derive_public_key(library.key(private)) == public
    assert_zeroized(block)

    options = Options(api.COMPRESSED if "det" in scheme else api.PADDED, flags=flags)
    job = rng.randbytes(100), rng.randbytes(64), options
    assert library.sign(library.key(private), *job) == reference.sign(reference.key(private), *job)
    assert_zeroized(block)


def completion_is_refused(f, g, big_f, norm_bound):
    machine = Driven()
    invalid, ring = machine.place(bytes(4)), machine.place(bytes(6 * 512))
    small = machine.place(
        b"".join(struct.pack("512b", *a, *[0] * (512 - len(a))) for a in (f, g, big_f, []))
    )
    assert (
        machine.call("tercel_offload_complete_basis", invalid, small, ring, 512, norm_bound) & 0xFF
    )
    return any(machine.read(invalid, 4))


def test_each_check_of_a_basis_at_its_limit():
    """49 is a root of x^512 + 1, and G = g F / f."""
    Block("full")
    assert not completion_is_refused([1], [1], [127], 2)
    assert completion_is_refused([1], [1], [127], 1)
    assert completion_is_refused([1], [2], [-64], 5)
    assert not completion_is_refused([-48, 1], [], [], 9999)
    assert completion_is_refused([-49, 1], [], [], 9999)


def test_an_invalid_key_is_refused(system, rng):
    """With F = 0, G is 0 too: the key passes every test mod q, and only the block can refuse it."""
    private, _ = Tercel(Host(), "falcon-512").keygen(rng.randbytes(64))
    library = Tercel(system, "falcon-512")
    with pytest.raises(LibraryError, match=f"^{KEY_INVALID}$"):
        library.sign(library.key(private[:-512] + bytes(512)), b"", rng.randbytes(64), Options())
    assert system.block.configuration == "full" or system.block.errors() == {"bad_key"}
    assert_zeroized(system.block)


def test_a_missing_block_is_a_fault(system, rng):
    private, _ = Tercel(Host(), "falcon-512").keygen(rng.randbytes(64))
    library = Tercel(system, "falcon-512")
    system.block.unplug()
    with pytest.raises(LibraryError, match=f"^{FAULT}$"):
        library.sign(library.key(private), b"", rng.randbytes(64), Options())


def test_the_host_leaves_to_the_block_what_it_can_do(system, rng, capfd):
    private, _ = Tercel(Host(), "falcon-512").keygen(rng.randbytes(64))
    library = Tercel(system, "falcon-512")
    library.sign(library.key(private), b"", rng.randbytes(64), Options(), Size.SIGN_WORK)
    system.print_profile(1000)
    ctypes.CDLL(None).fflush(None)
    executed = capfd.readouterr().out
    assert "compress_vartime" in executed
    assert system.block.configuration == "basic" or not re.search(
        "m4_chacha|m4_keccak|ntt", executed
    )
    assert not re.search("f64|__aeabi_d", executed)
