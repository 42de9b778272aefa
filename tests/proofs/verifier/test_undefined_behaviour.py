"""Eva raises no alarm on verification or the private-key decoder, and reaches their success."""

import re

import pytest
from proofs.source import LIB, with_fault
from proofs.verifier.eva import Verdict, kernel, whole_call
from proofs.verifier.harnesses import HANDOVER, PRIVATE_KEY, REFUSALS, VERIFY

long = pytest.mark.long

# For each scheme: whether it has contexts, and its longest compressed, padded and ct signature.
SCHEMES = {
    line[0]: (int(line[5]), [int(size) for size in line[7:]])
    for text in re.findall(r"X\((TERCEL_.*)\)", (LIB / "include/tercel/schemes.def").read_text())
    for line in [text.split(",")]
}
FALCON_512, FN_DSA_512 = "TERCEL_FALCON_512", "TERCEL_FN_DSA_PRE1_512"
RETURNED = Verdict([], {("returned",)})


def acceptances(scheme):
    """Each of the scheme's forms and both choices of several, with either kind of key."""
    forms = [form for form, size in enumerate(SCHEMES[scheme][1], 1) if size > 0] + [4, 5]
    return {("accepted", str(form), prepared) for form in forms for prepared in "01"}


@pytest.mark.parametrize(
    "scheme", [pytest.param(each, marks=[] if each == FALCON_512 else long) for each in SCHEMES]
)
def test_verify(tmp_path, scheme):
    assert whole_call(LIB, tmp_path, VERIFY, scheme) == Verdict([], acceptances(scheme))


@long
@pytest.mark.parametrize("scheme", SCHEMES)
def test_wrong_arguments_are_refused(tmp_path, scheme):
    assert whole_call(LIB, tmp_path, REFUSALS, scheme) == RETURNED


@long
@pytest.mark.parametrize("scheme", SCHEMES)
def test_readers_get_the_callers_lengths(tmp_path, scheme):
    followed = {("followed", each) for each in ("012" if SCHEMES[scheme][0] else "12")}
    accepted = {("accepted", prepared) for prepared in "01"}
    assert whole_call(LIB, tmp_path, HANDOVER, scheme) == Verdict([], followed | accepted)


@long
@pytest.mark.parametrize("scheme", SCHEMES)
def test_private_key_decoder(tmp_path, scheme):
    reached = {("accepted", "0"), ("returned",)}
    assert whole_call(LIB, tmp_path, PRIVATE_KEY, scheme) == Verdict([], reached)


def test_keccak_and_word_loads(tmp_path):
    assert kernel(LIB, tmp_path, "hash", []) == RETURNED


@long
@pytest.mark.parametrize("logn", [9, 10])
@pytest.mark.parametrize("transform", ["ntt", "inverse_ntt"])
def test_transform(tmp_path, transform, logn):
    defines = [f"TRANSFORM={transform}", f"LOGN={logn}"]
    assert kernel(LIB, tmp_path, "transform", defines) == RETURNED


def alarm_in(verdict, file, text):
    return any(file in alarm and text in alarm for alarm in verdict.alarms)


def test_reading_past_a_public_key_is_found(tmp_path):
    lib = with_fault(tmp_path, "ring/fields.h", "end - in >= 8", "end - in >= 7")
    assert alarm_in(whole_call(lib, tmp_path, VERIFY, FN_DSA_512), "base/bytes.h", "valid_src")


@long
def test_reading_past_a_signature_is_found(tmp_path):
    lib = with_fault(tmp_path, "scheme/signature.h", "i < len;", "i <= len;")
    verdict = whole_call(lib, tmp_path, VERIFY, FN_DSA_512)
    assert alarm_in(verdict, "scheme/signature.h", "out of bounds read")


@long
def test_a_division_by_zero_in_the_decoder_is_found(tmp_path):
    lib = with_fault(tmp_path, "ring/decompress_impl.h", "used += zeros;", "used += 9 / zeros;")
    verdict = whole_call(lib, tmp_path, VERIFY, FN_DSA_512)
    assert alarm_in(verdict, "ring/decompress_impl.h", "division by zero")


@long
def test_reading_past_a_private_key_is_found(tmp_path):
    lib = with_fault(tmp_path, "scheme/private_key.c", "load_le64(F + i)", "load_le64(F + i + 1)")
    assert alarm_in(whole_call(lib, tmp_path, PRIVATE_KEY, FALCON_512), "base/bytes.h", "valid_src")


@long
def test_a_verifier_that_accepts_nothing_is_found(tmp_path):
    lib = with_fault(tmp_path, "scheme/signature.h", "return padding == 0;", "return false;")
    assert whole_call(lib, tmp_path, VERIFY, FN_DSA_512) == Verdict([], set())


@long
def test_taking_a_short_key_is_found(tmp_path):
    lib = with_fault(tmp_path, "scheme/public_key.c", "key->len == params", "key->len <= params")
    verdict = whole_call(lib, tmp_path, REFUSALS, FALCON_512)
    assert alarm_in(verdict, "scheme/public_key.c", "out of bounds read")


@long
def test_one_wrong_length_is_found(tmp_path):
    lib = with_fault(tmp_path, "scheme/signature.c", "{bytes, len,", "{bytes, len + (len == 600),")
    assert alarm_in(whole_call(lib, tmp_path, HANDOVER, FALCON_512), "handover.c", "same_length")


@long
def test_a_transform_that_overruns_is_found(tmp_path):
    lib = with_fault(tmp_path, "ring/ntt_impl.h", "j < stride;", "j <= stride;")
    verdict = kernel(lib, tmp_path, "transform", ["TRANSFORM=ntt", "LOGN=9"])
    assert alarm_in(verdict, "arch/portable/integer_impl.h", "out of bounds read")
