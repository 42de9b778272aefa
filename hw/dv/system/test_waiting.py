"""The driver's two ways to wait, and its time-outs."""

import struct

import pytest
from cosim import CONFIGURATIONS, SIGNERS, VERIFIERS, Block, Driven, System
from harness.api import OK, REFERENCE, Host, LibraryError, Options, Tercel

FAULT = 19
SCHEME = "falcon-512"


@pytest.fixture(scope="module")
def signed():
    software = Tercel(Host(), SCHEME, REFERENCE)
    private, public = software.keygen(bytes(64))
    return private, public, sign(software, private)


def sign(library, private):
    return library.sign(library.key(private), b"message", bytes(64), Options())


def verify(library, signed):
    return library.verify(signed[2], signed[1], b"message", Options())


def test_the_host_sleeps_until_the_interrupt(signed):
    with System("full") as system:
        system.call("driven_sleep_on_interrupts")
        library = Tercel(system, SCHEME)
        assert sign(library, signed[0]) == signed[2]
        assert system.counters().sleep_cycles > system.counters().cycles / 2
        system.block.settle()
        assert verify(library, signed) == OK
        assert system.counters().sleep_cycles > 0


@pytest.mark.parametrize("stuck", [["busy"], ["busy", "queue_full"]])
@pytest.mark.parametrize("configuration", CONFIGURATIONS)
def test_a_block_that_hangs_is_a_fault(signed, configuration, stuck):
    block, machine = Block(configuration), Driven()
    library = Tercel(machine, SCHEME)
    machine.call("tercel_hw_set_waiting", machine.place(struct.pack("QQI", 0, 0, 20000)))
    block.stick_status(*stuck)
    try:
        if configuration in SIGNERS:
            with pytest.raises(LibraryError, match=f"^{FAULT}$"):
                sign(library, signed[0])
        assert verify(library, signed) == (FAULT if configuration in VERIFIERS else OK)
    finally:
        machine.call("tercel_hw_set_waiting", 0)

    block.stick_status()
    assert sign(library, signed[0]) == signed[2] and verify(library, signed) == OK


def test_a_sleep_that_times_out_is_a_fault(signed):
    with System("full") as system:
        system.call("driven_give_up_at_once")
        with pytest.raises(LibraryError, match=f"^{FAULT}$"):
            sign(Tercel(system, SCHEME), signed[0])
        system.block.settle()
        assert not any(map(system.block.peek, range(1024)))
