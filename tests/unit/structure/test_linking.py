"""Verification, signing and key generation link apart; and the self-test sees every table."""

import subprocess

import pytest
from unit.structure.linking import VERIFICATION, link
from unit.structure.tables import check_tables

MARKS = {
    "FFT": "tercel_fft_twiddles",
    "sampler": "tercel_rcdt_72",
    "signer": "tercel_finish_signers",
    "fresh solver": "tercel_solve_fresh",
    "fresh kernels": "fresh_add_product",
    "seeded solver": "tercel_ntru_solve",
    "seeded kernels": "ntru_multiply_add",
    "verifier": "tercel_check_equations",
}


@pytest.mark.parametrize(
    ("functions", "parts"),
    [
        (VERIFICATION, {"verifier"}),
        (
            ["sign", "sign_batch", "sign_finish", "prepare_private_key"],
            {"FFT", "sampler", "signer", "verifier"},
        ),
        (["keygen"], {"FFT", "fresh solver", "fresh kernels"}),
        (["keygen_from_seed"], {"FFT", "seeded solver", "seeded kernels"}),
    ],
)
def test_a_part_links_alone(tmp_path, functions, parts):
    flags = [] if functions == VERIFICATION else ["-Wl,--gc-sections"]
    symbols = subprocess.check_output(["nm", link(tmp_path, functions, *flags)], text=True).split()
    assert {part for part, mark in MARKS.items() if mark in symbols} == parts


def test_the_self_test_sees_a_flipped_bit_in_every_table(tmp_path, library):
    program = tmp_path / "self_test"
    subprocess.run(
        ["cc", "-Ilib/include", "tests/unit/structure/self_test.c", library, "-o", program],
        check=True,
    )
    assert {"tercel_ntt_twiddles", "tercel_ntru_levels", "tercel_falcon_base_draw"} <= set(
        check_tables([], program)
    )
