"""The microcontrollers of cores.txt: their builds, and the check of answers, stack and flash."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

from platforms.matrix import BUILD, CLANG, HERE, LONG, Failure, build, run

BARE = HERE / "bare"
FAMILIES = {  # GCC, Clang's target, QEMU's user mode
    "arm": ("arm-none-eabi-gcc -mthumb", "arm-none-eabi -fshort-enums", "qemu-arm"),
    "riscv": ("riscv64-unknown-elf-gcc", "riscv32-unknown-elf", "qemu-riscv32"),
    "riscv64": ("riscv64-unknown-elf-gcc", "riscv64-unknown-elf", "qemu-riscv64"),
    "powerpc": ("powerpc-linux-gnu-gcc", "powerpc-none-eabi", "qemu-ppc"),
}
COMMON = "-std=c11 -ffunction-sections -fdata-sections -isystem /usr/include/newlib"
LEAKY_MULTIPLIERS = ("m0", "m3", "ppc32")
VERIFIER = "-DTERCEL_NO_KEYGEN -DTERCEL_NO_SIGN -DTERCEL_ONLY_SCHEME=TERCEL_FALCON_512"
VERIFIER_CALLS = ("size", "verify", "verify_start", "verify_update", "verify_finish")
# These are empty here. To save time, only the verifier's build compiles them.
EMPTY_SOURCES = " ".join(
    f"lib/backends/{name}%" for name in ("avx", "neon", "rv64", "rvv", "simd128", "sse2", "wide")
)
MOST_STACK_BYTES = 3500


@dataclass(frozen=True)
class Core:
    model: str
    best: str
    family: str
    flags: str
    board: str
    tool: str
    level: str

    @property
    def name(self) -> str:
        return f"{self.model}-{self.tool}{self.level}"

    @property
    def compiler(self) -> str:
        gcc, target, _ = FAMILIES[self.family]
        tool = gcc if self.tool == "gcc" else f"clang --target={target}"
        return f"{tool} {self.flags} {self.level} {COMMON}"

    @property
    def signing(self) -> str:
        return "-DTERCEL_ALLOW_VARIABLE_TIME_MULTIPLY" * (self.model in LEAKY_MULTIPLIERS)

    @property
    def user_mode(self) -> list[str]:
        cpu = ["-cpu", "max"] * (self.family == "arm")
        return [FAMILIES[self.family][2], *cpu]

    def build(
        self, switches: str, name: str, sources: list[Path], link: str = "", traced: bool = False
    ) -> Path:
        """A program for the core's board. One that is traced is for user mode."""
        link += " -static -nostdlib -Wl,--gc-sections,-z,noexecstack"
        start = "start_user.c"
        if self.board and not traced:
            _, flash, ram = self.board.split()
            link += f" -Wl,--defsym=flash_origin={flash},--defsym=ram_origin={ram}"
            link += f" -T{BARE}/board.ld"
            start = "start_board.c"
        gcc = f"{FAMILIES[self.family][0]} {self.flags}".split()
        helpers = run([*gcc, "-print-libgcc-file-name"]).strip()
        sources = [*sources, BARE / start, BARE / "libc.c"]
        without = "" if switches == VERIFIER else EMPTY_SOURCES
        return build(f"{self.compiler} {switches}", name, sources, link, helpers, without)

    def run(self, program: Path) -> str:
        if not self.board:
            return run([*self.user_mode, program])
        board = self.board.split()[0]
        memory = ["-global", "nrf51-soc.sram-size=262144"] * (board == "microbit")
        qemu = ["qemu-system-arm", "-M", board, *memory, "-nographic", "-semihosting"]
        return run(["timeout", "600", *qemu, "-kernel", program])


def cores(suite: str, named: bool) -> list[Core]:
    """A suite's builds. Those that are only in its long form count if any job was named."""
    lines = (HERE / "cores.txt").read_text().splitlines()
    table = [map(str.strip, line.split("|")) for line in lines if line and line[0] != "#"]
    return [
        Core(model, best, family, flags, board, tool, level)
        for model, best, quick, family, flags, board in table
        for tool, level in product(("gcc", "clang"), ("-O2", "-Os"))
        if LONG or named or f"{suite}:{tool}{level}" in quick.split()
    ]


def answers_in(output: str) -> list[str]:
    return re.findall(r"^answer .*\d", output, re.MULTILINE)


@cache
def host_answers() -> list[str]:
    """From the build that the x86-64 rows compare with the published answers."""
    return answers_in(run([build("gcc", "answers", [BARE / "answers.c"])]))


def flash_bytes(program: Path) -> int:
    code, data = run(["size", program]).splitlines()[1].split()[:2]
    return int(code) + int(data)


def check_multiplier_guard(core: Core) -> None:
    command = [*core.compiler.split(), "-fsyntax-only", "-Ilib", "-xc", "lib/base/config.h"]
    command[0] = CLANG if core.tool == "clang" else command[0]
    if core.signing and "TERCEL_ALLOW_VARIABLE_TIME_MULTIPLY" not in run(command, 1):
        raise Failure("a signing build was refused for another reason than the multiplier")


def check_core(core: Core) -> str:
    """Also writes the figures to a file named after the build."""
    check_multiplier_guard(core)
    output = core.run(core.build(core.signing, "answers", [BARE / "answers.c"]))
    if f"back end {core.best}" not in output:
        raise Failure(f"the library did not choose {core.best}\n{output}")
    if not host_answers() or answers_in(output) != host_answers():
        raise Failure(f"the answers are not the host's\n{output}")
    stacks = {name: int(depth) for name, depth in re.findall(r"stack (\S+) (\d+)", output)}
    if max(stacks.values()) > MOST_STACK_BYTES:
        raise Failure(f"more than {MOST_STACK_BYTES} bytes of stack\n{output}")

    core.run(core.build(VERIFIER, "verifier", [BARE / "verifier.c"]))
    figures = {f"{name}.stack-bytes": depth for name, depth in stacks.items()}
    for name, switches, calls in (
        ("verify-falcon-512", VERIFIER, VERIFIER_CALLS),
        ("everything", core.signing, (*VERIFIER_CALLS, "sign", "prepare_private_key", "keygen")),
    ):
        kept = " ".join(f"-Wl,-u,tercel_{call}" for call in calls)
        program = core.build(switches, "sized", [BARE / "empty.c"], kept)
        figures[f"{name}.flash-bytes"] = flash_bytes(program)
    lines = [f"{core.model}.{name}\t{value}\n" for name, value in figures.items()]
    (BUILD / f"{core.name}.tsv").write_text("".join(lines))
    return (
        f"{core.best} {len(host_answers())} answers; stack {max(stacks.values())};"
        f" flash {figures['verify-falcon-512.flash-bytes']} to {figures['everything.flash-bytes']}"
    )
