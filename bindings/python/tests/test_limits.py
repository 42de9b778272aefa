"""Too little memory, and Ctrl-C. Each runs in an interpreter of its own, which must survive."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's RLIMIT_AS")

PRELUDE = """
import itertools, resource, signal, tercel

key = tercel.PrivateKey.generate()
item = (key.public_key(), key.sign(b""), b"")

def leave(kib):
    with open("/proc/self/statm") as sizes:
        used = int(sizes.read().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + (kib << 10), resource.RLIM_INFINITY))
"""


def outcome(setup, call):
    program = f"{PRELUDE}\n{setup}\ntry:\n {call}\nexcept BaseException as e:\n print(type(e))"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_scrypt_raises_memory_error(falcon):
    setup = f"pem = {falcon.private_bytes(password='x')}; leave(8000)"
    assert "MemoryError" in outcome(setup, "key.private_bytes(password='x')")
    assert "MemoryError" in outcome(setup, "tercel.load_private_key(pem, 'x')")


def test_a_batch_does_not_copy_all_its_buffers_at_once():
    setup = "items = [(*item[:2], bytearray(4 << 20))] * 50; leave(80_000)"
    assert outcome(setup, "print(any(tercel.verify_batch(items)))") == "False\n"


@pytest.mark.parametrize(
    "call", ["sign_batch(itertools.repeat((key, b'')))", "verify_all(itertools.repeat(item))"]
)
def test_a_signal_ends_a_batch(call):
    setup = (
        "leave(1 << 20); signal.signal(signal.SIGALRM, signal.default_int_handler);"
        "signal.setitimer(signal.ITIMER_REAL, 0.05)"
    )
    assert "KeyboardInterrupt" in outcome(setup, f"tercel.{call}")
