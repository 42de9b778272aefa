"""Each bug of plant.py, in a copy of the library, must fail the test that is meant to catch it."""

import os
import platform
import subprocess
from pathlib import Path

import pytest
from security.planted import plant

HOOKED = Path(os.environ["BUILD"], "unit/hooks")
SHIPPED = Path(os.environ["BUILD"], "c/libtercel.a")
SWITCHES = ["-DTERCEL_CHECKED", "-DTERCEL_OBSERVED", "-DTERCEL_PROBES", "-DTERCEL_WITH_WIDE"]
UNIT = [*HOOKED.glob("tests/*/*.o"), HOOKED / "libtercel.a", *SWITCHES]
STACKS = ["tests/unit/threads/threads.c", SHIPPED, "-pthread", "-Wl,-z,now"]
REGISTERS = ["tests/platforms/cpu_state.c", SHIPPED]
FAULTS = ["tests/security/faults.c", HOOKED / "libtercel.a", "-D_DEFAULT_SOURCE", *SWITCHES]

# The bug, the back end whose engines hold it, the program, and its arguments.
CASES = [
    ("no-band", "portable", UNIT, "sampler/edges_of_the_bounds"),
    ("no-lag", "portable", UNIT, "sampler/common_ties"),
    ("biased-bernoulli", "portable", UNIT, "sampler/bounded_trials"),
    ("no-leaf-range", "portable", UNIT, "engines/leaves_out_of_range"),
    ("plain-flag-ignored", None, UNIT, "engines/the_plain_flag"),
    ("no-finish-wipe", None, UNIT, "signing/streams_equal"),
    ("short-checksum", None, UNIT, "engines/a_damaged_prepared_key"),
    ("no-mirror-test", "portable", UNIT, "faults/a_wrong_leaf"),
    ("no-fixed-mirror-test", "portable", UNIT, "faults/a_wrong_leaf"),
    ("no-least-slot", "portable", UNIT, "engines/a_tiny_slot"),
    ("no-length-check", None, UNIT, "faults/a_damaged_tree"),
    ("no-least-norm", None, UNIT, "faults/missing_noise"),
    ("no-noise-check", "portable", UNIT, "faults/missing_noise"),
    ("no-noise-sum", "portable", UNIT, "faults/noise_that_changes"),
    ("no-table-check", None, UNIT, "faults/a_damaged_table"),
    ("twins-share-memory", None, UNIT, "faults/a_stuck_bit"),
    ("no-key-norm", None, UNIT, "keys/a_long_f_and_g"),
    ("retry-after-fault", None, UNIT, "signing/a_fault_is_not_retried"),
    ("no-seal", None, UNIT, "signing/a_damaged_stream"),
    ("no-key-binding", None, UNIT, "signing/a_stream_is_bound"),
    ("no-scheme-in-key", None, UNIT, "keys/fresh_keys_are_separated"),
    ("no-ct-verify-wipe", None, UNIT, "signing/a_secret_message"),
    ("no-ct-verify-wipe", None, STACKS, ""),
    ("no-update-wipe", None, STACKS, ""),
    ("no-ct-update-wipe", None, STACKS, ""),
    ("no-register-wipe", None, REGISTERS, ""),
    ("no-arithmetic-id", None, UNIT, "engines/the_engines_share_no_nonce"),
    ("fixed-rounds-down", "portable", UNIT, "engines/answers_are_those"),
    ("lanes-round-down", "wide", UNIT, "engines/answers_are_those"),
    ("no-release-check", None, FAULTS, "1"),
    ("no-twin-check", None, FAULTS, "1"),
]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    programs = {}

    def build(bug, backend, program):
        key = (bug, str(program))
        if key not in programs:
            folder = tmp_path_factory.mktemp(bug)
            plant.main(bug, folder)
            planted = plant.BUGS[bug][0]
            source = folder / (f"backends/{backend}_private.c" if backend else planted)
            command = ["cc", "-std=c11", "-O1", "-w", f"-I{folder}", "-Ilib/include", source]
            subprocess.run([*command, *program, "-lm", "-o", folder / "program"], check=True)
            programs[key] = folder / "program"
        return programs[key]

    return build


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the bugs are planted in x86-64 code")
@pytest.mark.parametrize(("bug", "backend", "program", "argument"), CASES)
def test_the_bug_is_caught(built, bug, backend, program, argument):
    command = [built(bug, backend, program), *argument.split()]
    environment = {**os.environ, "TERCEL_BACKEND": backend or "sse2"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=600)
    assert done.returncode != 0
    assert "FAIL" in done.stdout
