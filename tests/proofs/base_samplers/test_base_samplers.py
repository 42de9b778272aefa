"""Every base sampler equals the table scan, for every trial in every lane of a batch."""

import random
from functools import cache
from pathlib import Path

import pytest
from proofs.base_samplers.scan import TRIAL_BYTES, cumulative_table, scan
from proofs.source import LIB, with_fault
from proofs.symbolic.bits import Pool, const, variable
from proofs.symbolic.native import compiled_results, modelled_results
from proofs.symbolic.smt import Prover, Refuted
from proofs.symbolic.targets import TARGETS, machine_for

SAMPLERS = Path(__file__).with_name("samplers.c")
TRIALS = 32
INPUT_BYTES = TRIALS * TRIAL_BYTES + 32
OUTPUTS = {"batch": ["z"], "singly": ["z", "z0"], "batch_with_sizes": ["z", "z0", "w"]}
NAMES = [name for name in TARGETS if name != "microcontroller-Os"]  # which differs in its NTT
POOL = Pool()
TRIAL = [POOL.make("var", 8, (), f"byte{i}") for i in range(TRIAL_BYTES)]
long = pytest.mark.long


@cache
def prove_lane(term, output, draw_bits):
    Prover().prove(term.equals(scan(TRIAL, draw_bits)[output]))


def prove_sampler(name, draw_bits, lib=LIB):
    """Each lane's own bytes get the same names, so lanes with one formula share a query. All other
    bytes stay free variables."""
    machine = machine_for(SAMPLERS, name, lib)
    memory = machine.memory
    inputs = [variable(f"other{i}", 8) for i in range(INPUT_BYTES)]
    for entry, outputs in OUTPUTS.items():
        if entry == "batch_with_sizes" and entry not in machine.functions:
            continue  # one lane is never asked for z0
        address = memory.allocate(INPUT_BYTES + 3 * 4 * TRIALS)
        for i, byte in enumerate(inputs):
            memory.store(address + i, byte)
        machine.call(entry, machine.pointer(address), const(32, draw_bits == 79))
        for row, output in enumerate(outputs):
            results = memory.read(address + INPUT_BYTES + 4 * TRIALS * row, TRIALS, 4)
            for lane, result in enumerate(results):
                own = dict(zip(inputs[lane * TRIAL_BYTES :], TRIAL))
                prove_lane(POOL.copy(result, own), output, draw_bits)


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
    (
        "avx2",
        72,
        "engine/base_look_up_impl.h",
        "k &= draw[j] == 0;",
        "k &= (draw[j] & 0x7FFF) == 0;",
    ),
    (
        "avx512",
        79,
        "arch/avx512/look_up_impl.h",
        "cmplt_epu32_mask(draw[0]",
        "cmple_epu32_mask(draw[0]",
    ),
    ("neon", 79, "engine/base_look_up_impl.h", "reach[j] <= 8", "reach[j] <= 11"),
    (
        "rv64",
        72,
        "arch/rv64/base_sampler_impl.h",
        "low[k] < entry[i % 6]",
        "low[k] <= entry[i % 6]",
    ),
    ("rvv-128", 79, "arch/rvv/base_sampler_impl.h", "if (i < 14)", "if (i < 13)"),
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
        (generator.getrandbits(8) << 80 | draw << 1 | generator.getrandbits(1)).to_bytes(
            11, "little"
        )
        for draw in draws
    )
    size = TRIALS * TRIAL_BYTES
    buffers = [trials[at : at + size] + bytes(32 + 12 * TRIALS) for at in (0, size, 2 * size)]
    run = (SAMPLERS, name, "batch", 1, buffers)
    assert modelled_results(*run) == compiled_results(*run)
