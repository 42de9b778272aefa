"""The whole calls that Eva follows, and the sources that each needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Harness:
    sources: list[str]  # the first is the harness, which includes some of lib/ itself
    checks: list[str]  # Eva keeps their paths apart, and then their success from their failure
    by_contract: list[str]  # those that lib/ gives a contract with no tag
    defines: tuple[str, ...] = ()


COMMON = [
    "cpu.c",
    "api/dispatch.c",
    "backends/list_verify.c",
    "backends/portable_verify.c",
    "hash/shake.c",
    "revision/falcon/falcon.c",
    "revision/falcon_det/falcon_det.c",
    "ring/equation.c",
    "ring/hash_to_point.c",
    "scheme/message.c",
    "scheme/params.c",
    "scheme/signature.c",
]
FN_DSA = "revision/fn_dsa_pre1/fn_dsa_pre1.c"
VERIFIER = [*COMMON, FN_DSA, "scheme/verifier.c"]

VERIFY_CHECKS = [
    "check_aligned",
    "check_input",
    "check_work",
    "open_equation",
    "open_item",
    "open_options",
    "open_public_key",
    "open_verifier",
    "tercel_check_equations",
    "tercel_check_options",
    "tercel_check_public_key",
    "tercel_parse_signature",
    "tercel_verify",
]
KEY_CHECKS = [
    "check_aligned",
    "check_work",
    "open_encoded",
    "open_private_key",
    "tercel_check_private_key",
    "tercel_derive_public_key",
]
KERNELS = ["inverse_ntt", "keccak", "ntt", "tercel_shake_absorb"]

VERIFY = Harness(["verify.c", *VERIFIER], VERIFY_CHECKS, KERNELS)
REFUSALS = Harness(["refusals.c", *VERIFIER], VERIFY_CHECKS, KERNELS)
HANDOVER = Harness(["handover.c", *COMMON], VERIFY_CHECKS, KERNELS)
PRIVATE_KEY = Harness(
    [
        "private_key.c",
        *COMMON,
        FN_DSA,
        "ring/basis.c",
        "backends/list_private.c",
        "backends/portable_private.c",
    ],
    KEY_CHECKS,
    [*KERNELS, "check_basis"],
    ("TERCEL_NO_SIGN",),  # the engines are not called, and Frama-C cannot parse them
)
