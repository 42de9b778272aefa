"""`plant.py BUG FOLDER` copies lib/ to FOLDER with one bug in it, to show that a test can fail."""

import shutil
import sys
from pathlib import Path

# The first two are the bugs of the August 2019 Falcon code (Pornin, "New Efficient, Constant-Time
# Implementations of Falcon", section 6). With either, every signature still verifies.
BUGS = {
    # The base sampler returns 1 too rarely: here, 0.20 of the time in place of 0.31. The
    # table's checksum would stop that, so it goes too.
    "wrong-table": (
        "sampler/sampler_table.c",
        [
            ("0x0000028F}", "0x00000220}"),
            (
                "const uint32_t tercel_rcdt_72[",
                "bool tercel_sampler_tables_are_whole(void) { return true; }"
                "const uint32_t tercel_rcdt_72[",
            ),
        ],
    ),
    # A trial is accepted with probability exp(-kappa x), not kappa exp(-x).
    "scaled-exponent": (
        "engine/binary64/berexp_impl.h",
        [
            (
                "int32_t k =",
                "x = vf_mul(x, vf_scale(vf_from_int((int32_t)(kappa >> 33)), -31));int32_t k =",
            ),
            ("(y), kappa)", "(y), UINT64_MAX)"),
            ("exact_only = generator->plain", "exact_only = true", "sampler/samplerz_impl.h"),
        ],
    ),
    "no-release-check": (
        "scheme/sign_check.c",
        [("whole && verdicts[i] == TERCEL_OK ?", "whole ?")],
    ),
    # The rounding engine's noise is a plain normal, so a sample's variance is 1/12 too large.
    "no-shape": (
        "engine/rounding/noise_impl.h",
        [("vf_mul_add(H, lambda, sigma)", "((void)H, (void)lambda, sigma)")],
    ),
    # The leak of the reference, whose trials compare a byte at a time.
    "visible-ties": (
        "sampler/window_impl.h",
        [("window->exposed = false;", "window->exposed = generator->plain = true;")],
    ),
    "visible-noise": (
        "engine/rounding/block_impl.h",
        [
            (
                "    const vz whole =",
                "    declassify(vz_part(noise, 0) << 1 >> 63);\n    const vz whole =",
            )
        ],
    ),
    "no-band": ("sampler/chance_impl.h", [("(power + (1U << (65 - BAND_BITS)))", "power")]),
    "no-lag": ("sampler/window_impl.h", [("window->lag + window->drift / 8;", "window->lag;")]),
    "plain-flag-ignored": ("scheme/signer.c", [("& TERCEL_FLAG_PLAIN_SAMPLER", "& 0")]),
    "no-finish-wipe": ("api/sign_stream.c", [("wipe(work, ", "wipe(work, 0 * ")]),
    "short-checksum": (
        "scheme/prepare_private_key.c",
        [("prepared->rows - 1", "prepared->rows - 9")],
    ),
    "no-least-slot": ("engine/fixed/tree_impl.h", [("LEAST_SLOT 16", "LEAST_SLOT 0")]),
    "no-fixed-mirror-test": (
        "engine/fixed/engine_impl.h",
        [("invalid | mirror_errors(", "invalid | 0 * mirror_errors(")],
    ),
    "no-mirror-test": ("engine/binary64/gram_impl.h", [("(1U << 24)) >> 25", "(1U << 24)) & 0")]),
    "no-length-check": ("scheme/sign_check.c", [(" | far |", " |")]),
    "no-least-norm": ("scheme/sign_check.c", [("17000000U : 41000000U", "0 : 0")]),
    "no-noise-check": ("engine/rounding/draw_impl.h", [("any_lane(too_close >> 63) | ", "")]),
    "no-noise-sum": ("engine/rounding/draw_impl.h", [(" | (written ^ sum_of_words(sum))", "")]),
    "no-table-check": ("scheme/sign_check.c", [("= engine_is_whole(jobs[0]->engine)", "= true")]),
    "twins-share-memory": (
        "scheme/sign_twice.c",
        [
            ("arena_take(&shifted, TWIN_SHIFT_BYTES)", "shifted.end -= TWIN_SHIFT_BYTES"),
            ("!holds || ", ""),
        ],
    ),
    "no-register-wipe": ("arch/cpu/x86.c", [("pxor %xmm", "por %xmm")]),
    "no-leaf-range": (
        "engine/binary64/ffldl_impl.h",
        [
            (
                "return vf_less(vf_mul(lambda, vf_splat(rules",
                "return ALL_LANES | vf_less(vf_mul(lambda, vf_splat(rules",
            )
        ],
    ),
    "no-key-norm": ("ring/basis.c", [("FG_NORM_BOUND 16822", "FG_NORM_BOUND 99999")]),
    "retry-after-fault": (
        "scheme/sign.c",
        [(": ATTEMPT_FAULTY;", ": ATTEMPT_TOO_LONG;")],
    ),
    "no-update-wipe": (
        "api/sign_stream.c",
        [("secret = has_twin(&stream->signer) ||", "secret =")],
    ),
    "no-ct-update-wipe": ("api/sign_stream.c", [("|| stream->signer.form == TERCEL_FORM_CT", "")]),
    "no-ct-verify-wipe": ("api/verify.c", [("form == TERCEL_FORM_CT", "form == 0")]),
    "no-seal": (
        "api/sign_stream.c",
        [("stream->seal, seal_with(stream, signer)", "stream->seal, stream->seal")],
    ),
    "no-key-binding": ("api/sign_stream.c", [(": TERCEL_ERR_KEY_CHANGED", ": TERCEL_OK")]),
    "no-twin-check": (
        "scheme/sign_twice.c",
        [("(signature_checksum(jobs[i]), twin_sums[i])", "(twin_sums[i], twin_sums[i])")],
    ),
    "no-scheme-in-key": ("scheme/ntru_gen.c", [("domain[11] = params->scheme;", "")]),
    "no-arithmetic-id": ("scheme/signer.c", [("ARITHMETIC_NAME_BYTES", "0")]),
    "lanes-round-down": ("engine/fixed/number_lanes_impl.h", [("y, 1U << 31)", "y, 0)")]),
    "fixed-rounds-down": ("engine/fixed/number_64_impl.h", [(" + (lower.low >> 63)", "")]),
    "biased-bernoulli": (
        "sampler/samplerz_impl.h",
        [("declassify(is_below(t.uniform, p))", "declassify(is_below(t.uniform, p | 1ULL << 56))")],
    ),
}


def main(bug: str, folder: str) -> None:
    name, edits = BUGS[bug]
    shutil.copytree("lib", folder, dirs_exist_ok=True)
    for old, new, *other_file in edits:
        path = Path(folder, *(other_file or [name]))
        text = path.read_text()
        if text.count(old) != 1:
            sys.exit(f"plant.py: {path} no longer has exactly one {old!r}")
        path.write_text(text.replace(old, new))


if __name__ == "__main__":
    main(*sys.argv[1:])
