"""Lists, for each instruction of an x86-64 program, the registers that must not hold secrets.

They are those that form an address, the mask of a masked memory access, and the operands of an
integer division. The output is an array of stepper.c's `operands`.
"""

import re
import struct
import subprocess

# In the order of Linux's signal context.
REGISTERS = [rf"r{n}[dwb]?" for n in range(8, 16)]
REGISTERS += [rf"[re]?{name}l?" for name in ("di", "si", "bp")]
REGISTERS += [rf"[re]?{name}[xlh]" for name in "bdac"]
REGISTER = re.compile("%(?:" + "|".join(f"({pattern})" for pattern in REGISTERS) + r")\b")
VECTOR = re.compile(r"%([xyz])mm(\d+)")


def entry(pc, instruction):
    memory = " ".join(re.findall(r"\(.*?\)", instruction))
    if re.search(r"\b(lea|nop)", instruction):
        return b""
    public = instruction + " %rax %rdx" if re.match(r"i?div[bwlq]? ", instruction) else memory
    registers = sum({1 << match.lastindex - 1 for match in REGISTER.finditer(public)})
    mask = memory and re.search(r"\{%k(\d)\}", instruction)
    vector = VECTOR.search(instruction.split("),")[-1] if "maskmov" in instruction else memory)
    if "maskmov" in instruction and instruction.endswith(")"):
        vector = VECTOR.search(instruction.split(",", 1)[1])
    packed = int(vector[2]) | 32 << "xyz".index(vector[1]) if vector else 0
    if not (registers or mask or vector):
        return b""
    return struct.pack("<IHBB", pc, registers, int(mask[1]) if mask else 0, packed)


def operand_table(program):
    listing = subprocess.check_output(["objdump", "-d", "--no-show-raw-insn", program], text=True)
    lines = re.findall(r"^ *([0-9a-f]+):\t([^#<\n]*)", listing, re.MULTILINE)
    return b"".join(entry(int(pc, 16), instruction.strip()) for pc, instruction in lines)
