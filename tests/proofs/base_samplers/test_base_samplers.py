"""Every base sampler equals the table scan, for every draw in every lane that is not in doubt."""

import random
from functools import cache
from pathlib import Path

import pytest
from proofs.base_samplers.scan import (
    DRAW_BYTES,
    cumulative_table,
    is_in_doubt,
    may_be_in_doubt,
    scan,
)
from proofs.source import LIB, with_fault
from proofs.symbolic.bits import Pool, choose, const, variable
from proofs.symbolic.native import compiled_results, modelled_results
from proofs.symbolic.smt import Prover, Refuted
from proofs.symbolic.targets import TARGETS, machine_for

SAMPLERS = Path(__file__).with_name("samplers.c")
POSITIONS = 64
INPUT_BYTES = POSITIONS + 16
ENTRIES = {"exactly": 1, "in_lanes": POSITIONS}
NAMES = [name for name in TARGETS if name != "microcontroller-Os"]  # which differs in its NTT
POOL = Pool()
TRIAL = [POOL.make("var", 8, (), f"byte{i}") for i in range(DRAW_BYTES)]
long = pytest.mark.long


@cache
def prove_lane(candidate, entry, draw_bits):
    right = candidate.equals(scan(TRIAL, draw_bits))
    if entry == "in_lanes":
        right = choose(may_be_in_doubt(TRIAL, draw_bits), is_in_doubt(candidate), right)
    Prover().prove(right)


def prove_sampler(name, draw_bits, lib=LIB):
    """Each lane's own bytes get the same names, so lanes with one formula share a query. All other
    bytes stay free variables."""
    machine = machine_for(SAMPLERS, name, lib)
    memory = machine.memory
    inputs = [variable(f"other{i}", 8) for i in range(INPUT_BYTES)]
    for entry in ENTRIES.keys() & machine.functions:
        address = memory.allocate(INPUT_BYTES + POSITIONS)
        for i, byte in enumerate(inputs):
            memory.store(address + i, byte)
        machine.call(entry, machine.pointer(address), const(32, draw_bits == 79))
        for lane, result in enumerate(memory.read(address + INPUT_BYTES, ENTRIES[entry], 1)):
            prove_lane(POOL.copy(result, dict(zip(inputs[lane:], TRIAL))), entry, draw_bits)


@pytest.mark.parametrize("draw_bits", [72, 79])
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in ("portable", "avx2") else long) for n in NAMES]
)
def test_the_sampler_equals_the_scan(name, draw_bits):
    prove_sampler(name, draw_bits)


# Most of these change the result for under one draw in 2^60.
FAULTS = [
    ("portable", 72, "sampler/sampler_table.c", "0x2C391802", "0x2C391803"),
    ("sse2", 79, "sampler/base_sampler_impl.h", "wide_draw ? 8 : 6", "wide_draw ? 7 : 6"),
    ("avx2", 72, "sampler/base_sampler_impl.h", "k &= plain == 0;", "k &= (plain & 127) == 0;"),
    ("avx512", 79, "sampler/base_sampler_impl.h", "(equal & CANDIDATE_IN_DOUBT)", "(equal & 0)"),
    ("neon", 79, "sampler/base_sampler_impl.h", "{13, 11, 10, 8, 5, 0}", "{13, 11, 9, 8, 5, 0}"),
    ("rv64", 72, "arch/rv64/base_sampler_impl.h", "low < table[i][0]", "low <= table[i][0]"),
    ("rvv-128", 79, "sampler/base_sampler_impl.h", "i < len; i++", "i + 1 < len; i++"),
    ("m4", 72, "arch/m4/sampler.S", "    saturate r0, r1\n", ""),
]


@pytest.mark.parametrize(
    ("name", "draw_bits", "file", "old", "new"),
    [pytest.param(*row, marks=[] if row[0] == "portable" else long, id=row[0]) for row in FAULTS],
)
def test_a_fault_is_found(tmp_path, name, draw_bits, file, old, new):
    with pytest.raises(Refuted):
        prove_sampler(name, draw_bits, with_fault(tmp_path, file, old, new))


@long
@pytest.mark.parametrize("name", NAMES)
def test_the_model_gives_what_the_compiled_code_gives(name):
    """On the draws at and just below each entry, and on random ones of each size."""
    generator = random.Random(1)
    draws = [entry - less for entry in cumulative_table(79) for less in (0, 1)]
    draws += [generator.getrandbits(bits) for bits in range(20, 80)]
    trials = b"".join(
        (draw << 1 | generator.getrandbits(1)).to_bytes(DRAW_BYTES, "little") for draw in draws
    )
    for entry, step in (("exactly", DRAW_BYTES), ("in_lanes", 6 * DRAW_BYTES)):
        if entry in machine_for(SAMPLERS, name).functions:
            buffers = [
                trials[at:][:INPUT_BYTES].ljust(INPUT_BYTES + POSITIONS)
                for at in range(0, len(trials), step)
            ]
            run = (SAMPLERS, name, entry, 1, buffers[::5] if entry == "exactly" else buffers)
            assert modelled_results(*run) == compiled_results(*run)
