import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
FIXTURES = ROOT / "tests/fixtures/0.1.0"
SCHEMES = re.findall(r'X\(.*"(.+)"', (ROOT / "lib/include/tercel/schemes.def").read_text())
MODES = ["encoded", "prepared", "batch", "stream"]


class Refused(Exception):
    pass


class Package:
    def __init__(self, driver):
        self.driver = driver

    def ask(self, command, *arguments):
        words = [(item.encode() if isinstance(item, str) else item).hex() for item in arguments]
        print(command, *words, file=self.driver.stdin, flush=True)
        status, _, rest = self.driver.stdout.readline().rstrip("\n").partition(" ")
        if status == "error":
            raise Refused(rest)
        assert status == "ok", "the driver ended"
        return [bytes.fromhex(word) for word in rest.split(" ")]

    def _call(self, command, key, message, more, mode="encoded", **options):
        rest = [options.pop(name, "") for name in ("form", "input", "context", "flag")]
        assert not options
        return self.ask(command, mode, key, message, more, *rest)[0]

    def sign(self, key, message, random=b"", **options):
        return self._call("sign", key, message, random, **options)

    def verify(self, key, message, signature, **options):
        return self._call("verify", key, message, signature, **options) == b"valid"


def tool(line, status=0):
    done = subprocess.run([ROOT / "target/release/tercel", *line.split()], capture_output=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def fixture(name):
    return (FIXTURES / name).read_bytes()
