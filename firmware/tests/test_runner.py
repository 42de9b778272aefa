"""The cycle model on sequences whose timing the processor's manual gives, and the command."""

import subprocess

import pytest
from runner.chip import BUILD, Chip, ChipError

RETURN = 3  # bx lr


@pytest.fixture
def probe():
    with Chip("timing_probes.elf") as chip:
        yield chip


@pytest.mark.parametrize(
    ("function", "cycles"),
    [
        ("arithmetic", 3),
        ("two_loads", 3),
        ("three_loads", 4),
        ("load_then_store", 3),
        ("dependent_loads", 4),
        ("address_from_alu", 4),
        ("store_immediate", 1),
        ("load_pair", 3),
        ("load_four", 5),
        ("unaligned_loads", 7),
        ("division", 12),
        ("branch_not_taken", 2),
        ("branch_taken", 3),
        ("folded_condition", 3),
    ],
)
def test_cycles(probe, function, cycles):
    pointer = probe.place(bytes(64))
    probe.write(pointer, pointer.to_bytes(4, "little"))
    for _ in range(2):  # the second visit takes the runner's short way
        probe.call(function, pointer, 4)
        assert probe.counters().cycles == cycles + RETURN


def test_stack(probe):
    probe.call("use_stack")
    assert probe.peak_stack() == 96
    assert probe.peak_stack() == 0


@pytest.mark.parametrize(
    ("index", "result"), [(1, 6), (2, 13), (3, 15), (4, 5), (5, 7), (6, 3), (99, 7)]
)
def test_skipping_one_instruction(probe, index, result):
    probe.skip_instruction(index)
    assert probe.call("set_bits", 0, 0) == result
    assert probe.call("set_bits", 0, 0) == 7


def test_traces_see_addresses_and_divisions(probe):
    probe.set_tracing(True)
    pointer = probe.place(bytes(64))
    for function in ("three_loads", "division"):
        traces = set()
        for secret in (4, 8):
            probe.call(function, pointer, secret)
            traces.add(probe.counters().trace)
        assert len(traces) == 2


@pytest.mark.parametrize(
    ("function", "message"),
    [("clobber", "changed r4"), ("spin", "cycle limit"), ("two_loads", "UNMAPPED")],
)
def test_failures_are_reported(probe, function, message):
    probe.set_cycle_limit(1000)
    with pytest.raises(ChipError, match=message):
        probe.call(function, 0x30000000)
    assert probe.call("set_bits", 0, 0) == 7


def test_a_device_shares_the_clock():
    subprocess.run([BUILD / "device_test", BUILD / "device_program.elf"], check=True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--profile", "timing_probes.elf"], 7, "cycles (modelled)"),
        (["--limit", "5", "timing_probes.elf"], 125, "cycle limit"),
        (["--limit", "-5", "timing_probes.elf"], 125, "usage"),
        (["--load", "0x30000000=m4run", "timing_probes.elf"], 125, "neither flash nor RAM"),
        (["--load", "m4run", "timing_probes.elf"], 125, "ADDRESS=FILE"),
        (["m4run"], 125, "not a 32-bit Arm"),
        (["absent"], 125, "No such file"),
        ([], 125, "usage"),
    ],
)
def test_command(arguments, status, message):
    done = subprocess.run(
        ["./m4run", *arguments], cwd=BUILD, capture_output=True, text=True, check=False
    )
    assert done.returncode == status
    assert message in done.stderr
