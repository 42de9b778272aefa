#!/usr/bin/env python3
"""Runs a static x86-64 Linux program under Bochs, which unlike QEMU has AVX-512.

The program gets its arguments, the TERCEL_* environment and the files named with --file. Its
output and exit status become ours.
"""

import argparse
import os
import re
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SECTOR = 512
CYLINDER = 16 * 63 * SECTOR
HEAP_END = 0x37000000
STACK = 0x38000000  # grows down from here; the arguments and files lie above
ROM_FLAGS = (
    "-std=c11 -O2 -Wall -Wextra -Werror -ffreestanding -nostdlib -static -fno-pic -no-pie "
    "-fno-stack-protector -fcf-protection=none -mgeneral-regs-only -Wl,--build-id=none"
)
CONFIGURATION = """
romimage: file=rom
memory: guest=2048, host=2048
cpu: model={cpu}, ips=1000000, reset_on_triple_fault=0
ata0-master: type=disk, path=disk, mode=flat, cylinders={cylinders}, heads=16, spt=63
port_e9_hack: enabled=1
display_library: term
vga: update_freq=1
plugin_ctrl: speaker=0, serial=0, parallel=0, gameport=0
sound: driver=dummy
log: log
panic: action=fatal
"""


def process_start(elf, load_address, arguments, files):
    """The initial stack, then the file list and all data. Returns them and the list's address."""
    environment = [f"{k}={v}" for k, v in os.environ.items() if k.startswith("TERCEL_")]
    table_bytes = 8 * (len(arguments) + len(environment) + 3 * len(files) + 16)
    data = bytearray()

    def place(content):
        address = STACK + table_bytes + len(data)
        data.extend(content + b"\0")
        return address

    (headers,), (count,) = struct.unpack_from("<Q", elf, 32), struct.unpack_from("<H", elf, 56)
    words = [len(arguments)]
    for strings in arguments, environment:
        words += [place(os.fsencode(text)) for text in strings] + [0]
    # The auxiliary vector: AT_PHDR, AT_PHNUM, AT_PAGESZ, AT_RANDOM and AT_NULL.
    words += [3, load_address + headers, 5, count, 6, 4096, 25, place(bytes(16)), 0, 0]
    file_list = STACK + 8 * len(words)
    for path in files:
        words += [place(os.fsencode(path)), place(path.read_bytes()), path.stat().st_size]
    return struct.pack(f"<{len(words)}Q", *words).ljust(table_bytes, b"\0") + data, file_list


def program_image(elf):
    """The loaded segments as one block. Returns its address, its bytes, and where memory ends."""
    (headers,), (count,) = struct.unpack_from("<Q", elf, 32), struct.unpack_from("<H", elf, 56)
    image, start, end = bytearray(), None, 0
    for i in range(count):
        kind, _, offset, address, _, stored, size = struct.unpack_from(
            "<II5Q", elf, headers + 56 * i
        )
        if kind == 1:
            start = address if start is None else start
            image = image.ljust(address - start, b"\0") + elf[offset : offset + stored]
            end = address + size
    return start, image, end


def disk_image(elf, arguments, files, xcr0_mask):
    """A boot_sector (kernel.h) and its chunks."""
    start, image, end = program_image(elf)
    stack, file_list = process_start(elf, start, arguments, files)
    (entry,) = struct.unpack_from("<Q", elf, 24)
    words = [entry, STACK, end + -end % 4096, HEAP_END, xcr0_mask, file_list]
    body = b""
    for address, content in (start, image), (STACK, stack):
        padded = content + bytes(-len(content) % SECTOR)
        words += [address, len(padded) // SECTOR]
        body += padded
    disk = struct.pack(f"<{len(words)}Q", *words).ljust(SECTOR, b"\0") + body
    return disk + bytes(-len(disk) % CYLINDER)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cpu", default="corei7_icelake_u", help="see `bochs --help cpu`")
    parser.add_argument(
        "--xcr0", default="e7", help="the register state that the OS enables, in hex"
    )
    parser.add_argument("--file", type=Path, action="append", default=[], help="a file or folder")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    if not options.command:
        parser.error("name a program")
    elf = Path(options.command[0]).read_bytes()
    if elf[:4] != b"\x7fELF" or struct.unpack_from("<HH", elf, 16) != (2, 62):
        parser.error("the program must be for x86-64 and linked with -static")
    files = [f for path in options.file for f in (path, *path.rglob("*")) if f.is_file()]
    disk = disk_image(elf, options.command, files, int(options.xcr0, 16))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sources = [HERE / source for source in ("boot.S", "machine.c", "linux.c")]
        subprocess.run(
            ["gcc", *ROM_FLAGS.split(), "-T", HERE / "rom.ld", *sources, "-o", folder / "rom"],
            check=True,
        )
        (folder / "disk").write_bytes(disk)
        (folder / "bochsrc").write_text(
            CONFIGURATION.format(cpu=options.cpu, cylinders=len(disk) // CYLINDER)
        )
        bochs = subprocess.run(
            ["bochs", "-q", "-f", "bochsrc"],
            cwd=folder,
            env={**os.environ, "TERM": "dumb"},
            input=b"continue\nquit\n",  # Debian's build starts in its debugger
            capture_output=True,
        )
        result = re.search(rb"\x02(.*)\x03([0-9a-f]{16})", bochs.stdout, re.DOTALL)
        if result is None:
            sys.stderr.buffer.write(bochs.stdout + bochs.stderr)
            sys.exit("Bochs stopped before the program ended")
    sys.stdout.buffer.write(result[1])
    sys.exit(int(result[2], 16))


if __name__ == "__main__":
    main()
