"""The library's verification, with each configuration of the block."""

import os
from functools import cache

import edges
import pytest
from cosim import CONFIGURATIONS, MAP, VERIFIERS, Block, Driven, System
from harness import api
from harness.api import COMPRESSED, CT, OK, PADDED, Host, Options, Size, Tercel

LONG = bool(os.environ.get("LONG"))
SUBJECTS = [(f"falcon-{n}", form) for n in (512, 1024) for form in (COMPRESSED, PADDED, CT)]
SUBJECTS += [(f"fn-dsa-pre1-{n}", PADDED) for n in (512, 1024)]


def options_for(scheme, form):
    return Options(form, api.INPUT_MU if scheme.startswith("fn-dsa") else 0)


def verdict(library, edge, options):
    return library.verify(edge.signature, edge.public_key, edges.MESSAGE, options)


@cache
def judged_edges(scheme, form):
    software, options = Tercel(Host(), scheme), options_for(scheme, form)
    judged = [(edge, verdict(software, edge, options)) for edge in edges.edges(scheme, form)]
    assert [edge.name for edge, result in judged if (result == OK) != edge.valid] == []
    return judged


@pytest.mark.parametrize(("scheme", "form"), SUBJECTS)
@pytest.mark.parametrize("configuration", CONFIGURATIONS)
def test_edge_signatures(configuration, scheme, form):
    block = Block(configuration)
    library, options = Tercel(Driven(), scheme), options_for(scheme, form)
    for edge, expected in judged_edges(scheme, form):
        before = block.working_cycles()
        assert verdict(library, edge, options) == expected, edge.name
        if edge.valid:
            assert (block.working_cycles() - before > 5000) == (configuration in VERIFIERS)


@pytest.mark.parametrize(("scheme", "form"), SUBJECTS if LONG else [SUBJECTS[0], SUBJECTS[-1]])
@pytest.mark.parametrize("configuration", CONFIGURATIONS if LONG else ["verifier"])
def test_edge_signatures_in_firmware(configuration, scheme, form):
    with System(configuration) as system:
        library, options = Tercel(system, scheme), options_for(scheme, form)
        for edge, expected in judged_edges(scheme, form):
            if LONG or not edge.name.startswith("stray"):
                system.free_all()
                assert verdict(library, edge, options) == expected, edge.name


@pytest.mark.parametrize("scheme", api.SCHEMES)
@pytest.mark.parametrize("configuration", VERIFIERS)
def test_real_signatures(rng, configuration, scheme):
    software, options = Tercel(Host(), scheme), Options(COMPRESSED if "det" in scheme else PADDED)
    private, public = software.keygen(rng.randbytes(64))
    message = rng.randbytes(500)
    signature = software.sign(software.key(private), message, rng.randbytes(64), options)

    Block(configuration)
    library = Tercel(Driven(), scheme)
    for key in public, library.prepare_public(library.key(public)):
        assert library.verify(signature, key, message, options) == OK
        assert library.verify(signature, key, message[1:], options) == api.SIGNATURE_INVALID


@pytest.mark.parametrize("configuration", VERIFIERS)
def test_a_secret_message_shows_in_no_timing_and_is_zeroized(rng, configuration):
    software, options = Tercel(Host(), "falcon-512"), Options(CT)
    private, public = software.keygen(rng.randbytes(64))
    signature = software.sign(
        software.key(private), b"", rng.randbytes(64), options, Size.SIGN_WORK
    )
    seen = set()
    for _ in range(3):
        with System(configuration) as system:
            system.set_tracing(True)
            result = Tercel(system, "falcon-512").verify(
                signature, public, rng.randbytes(200), options
            )
            seen.add((result, system.counters().trace, system.block.trace()))
            system.block.settle()
            assert not any(map(system.block.peek, range(MAP.ram_words[configuration])))
            assert not any(system.block.get_sponge())
    assert len(seen) == 1
