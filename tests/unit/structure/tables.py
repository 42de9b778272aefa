"""Flips a bit of each constant table in the file of self_test.c's program, and runs that."""

import random
import re
import shutil
import subprocess

FAULT = 19
NOT_TABLES = (
    r"tercel_(backend|key_kernels|keygen_kernels|ntru_kernels|fresh_kernels|seeded_kernels|engines)"
    r"|_(revision|signing|keygen)$"
)


def tables_of(program):
    """The name, place in the file and length of every constant that the library's objects share."""
    listing = subprocess.check_output(["readelf", "-SsW", program], text=True)
    sections = re.findall(r"\[ *(\d+)\] \S+ +PROGBITS +(\w+) (\w+)", listing)
    shifts = {index: int(offset, 16) - int(address, 16) for index, address, offset in sections}
    symbols = re.findall(r": (\w+) +(\d+) OBJECT .* (\d+) (tercel_\w+)$", listing, re.M)
    return {
        name: (int(address, 16) + shifts[index], int(size))
        for address, size, index, name in symbols
        if not re.search(NOT_TABLES, name)
    }


def check_tables(launch, program):
    """Returns the tables' names."""
    assert subprocess.run([*launch, program]).returncode == 0
    tables, sound = tables_of(program), program.read_bytes()
    damaged = shutil.copy(program, program.with_suffix(".damaged"))
    for name, (offset, size) in tables.items():
        choice = random.Random(name)
        data = bytearray(sound)
        data[offset + choice.randrange(size) // 16 * 16] ^= 1 << choice.randrange(8)
        damaged.write_bytes(data)
        assert subprocess.run([*launch, damaged]).returncode == FAULT, f"{name} went unseen"
    return list(tables)
