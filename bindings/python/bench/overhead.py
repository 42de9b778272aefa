"""Time PrivateKey.sign beside the C call, interleaved in one process: overhead.py LIBRARY REPORT"""

import ctypes
import os
import statistics
import sys
import time
from pathlib import Path

import tercel

ROUNDS = 500
MESSAGES_PER_ROUND = 16
MESSAGE_LEN = 59


def main(library_path: str, report_path: str) -> None:
    library = ctypes.CDLL(library_path)
    library.prepare.argtypes = [ctypes.c_char_p, ctypes.c_size_t]
    library.sign_each.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_size_t]
    key = tercel.PrivateKey.generate("falcon-512")
    encoded = key.private_bytes_raw()
    if library.prepare(encoded, len(encoded)) != 0:
        sys.exit("the C library refused the key")

    in_c, in_python = [], []
    for _ in range(ROUNDS):
        messages = [os.urandom(MESSAGE_LEN) for _ in range(MESSAGES_PER_ROUND)]
        joined = b"".join(messages)
        start = time.perf_counter()
        if library.sign_each(joined, len(messages), MESSAGE_LEN) != 0:
            sys.exit("the C library failed to sign")
        middle = time.perf_counter()
        for message in messages:
            key.sign(message)
        in_python.append(time.perf_counter() - middle)
        in_c.append(middle - start)

    c, python = (statistics.median(times) * 1e6 / MESSAGES_PER_ROUND for times in (in_c, in_python))
    # Neighbours in time share the machine's state, so the ratio is taken within each round.
    ratio = statistics.median(ours / base for base, ours in zip(in_c, in_python))
    backend = tercel.current_backend()
    print(f"falcon-512 signing, {backend}: C {c:.1f} us, Python {python:.1f} us, {ratio:.3f}x")
    report = Path(report_path)
    report.parent.mkdir(parents=True, exist_ok=True)
    report.write_text(f"python.falcon-512.sign-prepared.overhead\t{ratio:.3f}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
