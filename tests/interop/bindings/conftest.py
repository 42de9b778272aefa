"""One set of tests for the npm, Go and Java packages, each through a small driver of its own.

A request is a line: a command and its arguments in hex. The answer is `ok` and the results in hex,
or `error` and the message of the package's own kind of error. Any other error ends the driver.

    schemes -                                                  the names
    generate SCHEME | from-seed SCHEME SEED                    DER, PEM, public DER
    raw-private SCHEME RAW | read-private FILE [PASSPHRASE]    the same
    raw-public SCHEME RAW | read-public FILE                   DER, PEM, raw, fingerprint
    encrypt FILE PASSPHRASE                                    DER, PEM
    convert SCHEME SIGNATURE FORM                              the new signature, the old form
    export-raw FILE                                            the raw private key
    sign MODE FILE MESSAGE RANDOM FORM INPUT CONTEXT FLAG      the signature
    verify MODE FILE MESSAGE SIGNATURE FORM INPUT CONTEXT FLAG `valid` or `invalid`

MODE is `encoded`, `prepared`, `batch` or `stream`. FLAG is `parallel`, `plain` or an engine.
An empty RANDOM is the system's.
"""

import os
import subprocess
from pathlib import Path

import pytest
from support import ROOT, Package

DRIVERS = {
    "js": ["node", "bindings/js/test/driver.js"],
    "go": ["build/go/driver"],
    "go-plain": ["build/go/driver-without-cgo"],
    "java": ["tests/interop/bindings/java.sh", "-XX:TieredStopAtLevel=1", "tercel.Driver"],
}


@pytest.fixture(scope="session", params=os.environ.get("PACKAGES", "js go java").split())
def package(request):
    pipe = subprocess.PIPE
    command = DRIVERS[request.param]
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe, encoding="utf-8") as driver:
        yield Package(driver)


@pytest.fixture
def vectors():
    if "TERCEL_VECTORS" not in os.environ:
        pytest.skip("TERCEL_VECTORS is not set")
    return Path(os.environ["TERCEL_VECTORS"])


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path
