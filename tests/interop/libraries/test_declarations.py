"""The crate's hand-written declarations are what bindgen makes of the C header."""

import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]
FILES = ["ffi/header.rs", "ffi/structs.rs", "error.rs", "options.rs"]
CRATE = "".join((ROOT / "bindings/rust/src" / name).read_text() for name in FILES)

STRUCTURES = {
    "tercel_random": "Random",
    "tercel_private_key": "KeyView",
    "tercel_public_key": "KeyView",
    "tercel_options": "Options",
    "tercel_sign_item": "SignItem",
    "tercel_verify_item": "VerifyItem",
}
STATES = {"tercel_sign_stream": "SignState", "tercel_verify_stream": "VerifyState"}
ENUMERATIONS = {"Size": "SIZE", "Error": "ERR", "Form": "FORM", "PreHash": "INPUT"}


def bindgen(assertions, folder):
    header = folder / "all.h"
    header.write_text("#include <tercel/hazmat.h>\n" + "".join(assertions))
    options = [
        "--no-layout-tests",
        "--no-doc-comments",
        "--size_t-is-usize",
        "--allowlist-function=tercel_.*",
    ]
    command = ["bindgen", *options, header, "--", f"-I{ROOT}/lib/include"]
    return subprocess.run(command, capture_output=True, text=True)


def plain(rust, aliases):
    """One spelling for types that C cannot tell apart, without comments or spacing."""
    rust = re.sub(r"//.*|::std::\w+(::raw)?::|\bpub\b|\bsafe\b", "", rust)
    rust = re.sub(r"\b\w+\b", lambda word: aliases.get(word[0], word[0]), rust)
    rust = re.sub(r"Option<&(\w+)>", r"&\1", rust).replace("&mut ", "*mut ").replace("&", "*const ")
    rust = re.sub(r",(?=[)}>])", "", re.sub(r"\s+", "", rust))
    return re.sub(r"Option<(unsafeextern.*?->c_int)>", r"\1", rust)


def declarations(rust):
    functions = re.findall(r"fn(tercel_\w+)(\(.*?);", rust)
    return {*functions, *re.findall(r"struct([A-Z]\w+)\{(.*?)\}", rust)}


def constants(crate):
    """C's name and the crate's value of each constant."""
    for name, value in re.findall(r"pub const (\w+): \w+ = (\w+);", crate):
        words = re.fullmatch(r"(\w+)_STATE_WORDS", name)
        yield f"sizeof(tercel_{words[1].lower()}_stream) / 8" if words else f"TERCEL_{name}", value
    for rust, prefix in ENUMERATIONS.items():
        body = re.search(rf"pub enum {rust} \{{(.*?)\}}", crate, re.S)[1]
        for name, value, text in re.findall(r'(\w+) = (\w+)(?: => "(.*)")?,', body):
            if name not in ("OutOfMemory", "EmptyBatch"):  # the crate's own errors
                words = re.sub(r"\W", "_", text) or re.sub(r"\B([A-Z])", r"_\1", name)
                yield f"TERCEL_{prefix}_{words.upper()}", value


def differences(crate, folder):
    assertions = [
        f'_Static_assert({name} == {value}, "{name}");\n' for name, value in constants(crate)
    ]
    generated = bindgen(assertions, folder)
    if generated.returncode != 0:
        return generated.stderr
    aliases = dict(re.findall(r"pub type (tercel_\w+) = (\w+);", generated.stdout))
    theirs = declarations(plain(generated.stdout, aliases | STRUCTURES | STATES))
    ours = declarations(plain(crate, {"Size": "i32"}))
    assert len(ours) == crate.count("fn tercel_") + crate.count("#[repr(C)]")
    # Two C structures may share one of ours, so these must match from both sides.
    shared = {item for item in theirs if item[0] in STRUCTURES.values()}
    return "".join(map(str, (ours - theirs) | (shared - ours)))


def test_the_crate_declares_what_the_header_does(tmp_path):
    assert differences(CRATE, tmp_path) == ""


@pytest.mark.parametrize(
    "right, wrong, named",
    [
        ("scheme: i32, form: i32", "form: i32, scheme: i32", "tercel_signature_size"),
        ("work_len: usize) -> i32;", "work_len: u32) -> i32;", "tercel_self_test"),
        ("pub flags: u32", "pub flags: u64", "Options"),
        ("VerifyWork = 12", "VerifyWork = 9", "TERCEL_SIZE_VERIFY_WORK"),
        ("SIGN_STATE_WORDS: usize = ", "SIGN_STATE_WORDS: usize = 1", "tercel_sign_stream"),
    ],
)
def test_a_planted_difference_is_found(tmp_path, right, wrong, named):
    assert named in differences(CRATE.replace(right, wrong, 1), tmp_path)
