"""Verify a large log of signed records on a Dask cluster.

Without --scheduler this starts a cluster on this machine. Every worker needs tercel installed.
"""

from __future__ import annotations

import argparse
from collections.abc import Sequence

import tercel
from distributed import Client, LocalCluster

Record = tuple[int, bytes, bytes]  # the signer's index, the signature and the message

RECORDS_PER_TASK = 5_000
SIGNERS = 4


def find_invalid(
    keys: Sequence[tercel.PublicKey], first: int, records: Sequence[Record]
) -> list[int]:
    """Run on a worker, with one thread: Dask already has a task on each core."""
    items = ((keys[signer], signature, message) for signer, signature, message in records)
    verdicts = tercel.verify_batch(items, threads=1)
    return [index for index, valid in enumerate(verdicts, first) if not valid]


def verify_log(
    client: Client, keys: Sequence[tercel.PublicKey], log: Sequence[Record]
) -> list[int]:
    """Return the indexes of the invalid records. Public keys pickle, so they go to the workers."""
    starts = range(0, len(log), RECORDS_PER_TASK)
    parts = [log[start : start + RECORDS_PER_TASK] for start in starts]
    [shared_keys] = client.scatter([tuple(keys)], broadcast=True)
    tasks = [
        client.submit(find_invalid, shared_keys, start, part)
        for start, part in zip(starts, client.scatter(parts, hash=False))
    ]
    return [index for invalid in client.gather(tasks) for index in invalid]


def make_log(count: int) -> tuple[list[tercel.PublicKey], list[Record]]:
    """Sign some records, then forge every ten-thousandth."""
    keys = [tercel.PrivateKey.generate() for _ in range(SIGNERS)]
    messages = [f"record {index}".encode() for index in range(count)]
    signatures = tercel.sign_batch((keys[i % SIGNERS], messages[i]) for i in range(count))
    for index in range(7, count, 10_000):
        messages[index] = b"forged"
    log = [(i % SIGNERS, signatures[i], messages[i]) for i in range(count)]
    return [key.public_key() for key in keys], log


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scheduler", help="the address of a running cluster")
    parser.add_argument("--records", type=int, default=100_000)
    args = parser.parse_args()

    keys, log = make_log(args.records)
    cluster = args.scheduler or LocalCluster(host="127.0.0.1", dashboard_address=None)
    with Client(cluster) as client:
        invalid = verify_log(client, keys, log)
        if not args.scheduler:
            client.shutdown()
    print(f"{len(log)} records, invalid: {invalid}")


if __name__ == "__main__":
    main()
