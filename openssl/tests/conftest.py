"""Runs stock `openssl` commands with the provider loaded. `make test-openssl` sets the paths."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest

CONFIG = """\
openssl_conf = init
config_diagnostics = 1
[init]
providers = providers
[providers]
default = default_provider
tercel = tercel_provider
[default_provider]
activate = 1
[tercel_provider]
activate = 1
{settings}
[req]
distinguished_name = empty
[empty]
[authority]
basicConstraints = critical, CA:true
keyUsage = critical, keyCertSign, cRLSign
subjectKeyIdentifier = hash
[end_entity]
keyUsage = critical, digitalSignature
subjectAltName = IP:127.0.0.1
[ca]
default_ca = revocations
[revocations]
database = index.txt
default_md = default
default_crl_days = 7
"""
SANITIZER_STATUS = 99


class OpenSSL:
    """One OpenSSL installation and its build of the module, working in the current directory."""

    def __init__(self, variant):
        self.is_current = variant.startswith("current")
        self.is_sanitized = variant.endswith("-asan")
        self.modules = Path(os.environ["OPENSSL_BUILD"], variant)
        prefix = os.environ["OPENSSL_CURRENT" if self.is_current else "OPENSSL_PREFIX"]
        self.program = f"{prefix or '/usr'}/bin/openssl"
        self.env = {"OPENSSL_CONF": "openssl.cnf", "OPENSSL_MODULES": str(self.modules)}
        if self.is_sanitized:
            self.env["LD_PRELOAD"] = os.environ["LIBASAN"]
            self.env["ASAN_OPTIONS"] = f"detect_leaks=1:exitcode={SANITIZER_STATUS}"
        self.configure()

    def configure(self, settings=""):
        Path("openssl.cnf").write_text(CONFIG.format(settings=settings))

    def command(self, arguments):
        return [self.program, *shlex.split(arguments)]

    def run(self, command, stdin=b""):
        done = subprocess.run(command, input=stdin, env=self.env, capture_output=True, timeout=120)
        return done.returncode, (done.stdout + done.stderr).decode(errors="replace")

    def attempt(self, arguments, stdin=b""):
        status, output = self.run(self.command(arguments), stdin)
        assert 0 <= status != SANITIZER_STATUS and "Sanitizer" not in output, output
        return status, output

    def __call__(self, arguments):
        status, output = self.attempt(arguments)
        assert status == 0, output
        return output

    def refuses(self, arguments):
        status, output = self.attempt(arguments)
        assert status != 0, output
        return output

    def new_root(self, name, algorithm):
        self(f"genpkey -algorithm {algorithm} -out {name}.key")
        self(f"req -x509 -key {name}.key -subj /CN={name} -extensions authority -out {name}.crt")

    def issue(self, name, algorithm, issuer, extensions="end_entity"):
        self(f"req -newkey {algorithm} -noenc -keyout {name}.key -subj /CN={name} -out {name}.csr")
        self(
            f"x509 -req -in {name}.csr -CA {issuer}.crt -CAkey {issuer}.key"
            f" -extfile openssl.cnf -extensions {extensions} -out {name}.crt"
        )


@pytest.fixture
def openssl(request, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("message").write_bytes(bytes(range(256)) * 40)
    return OpenSSL(request.param)


@pytest.fixture(params=["falcon512", "falcon1024", "falconpadded512", "falconpadded1024"])
def algorithm(request):
    return request.param


@pytest.fixture
def tercel():
    def run(arguments):
        command = [os.environ["TERCEL_TOOL"], *shlex.split(arguments)]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout

    return run


def pytest_generate_tests(metafunc):
    variants = ["current", "current-asan"]
    if not metafunc.definition.get_closest_marker("needs_current"):
        variants += ["system", "system-asan"]
    if only := metafunc.definition.get_closest_marker("only"):
        variants = only.args
    metafunc.parametrize("openssl", variants, indirect=True)


def pytest_configure(config):
    config.addinivalue_line("markers", "needs_current: OpenSSL 3.0 lacks the feature")
    config.addinivalue_line("markers", "only: the builds that the test runs on")
