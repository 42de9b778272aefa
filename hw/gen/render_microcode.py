"""The scheduled programs as a SystemVerilog ROM."""

from collections.abc import Callable

from dataflow import ZERO, Body, Operation
from programs import PROGRAMS
from render_registers import camel
from schedule import Schedule, schedule_loop, schedule_once

ROM_WORDS = 512

PREAMBLE = """\
// Generated from hw/gen/programs.py by `make hw-generate`. Do not edit.
// The fields of each slot are in the order of tercel_pkg.
module tercel_microcode
  import tercel_pkg::*;
  import tercel_regs_pkg::*;
(
    input  function_e      code_i,
    input  logic           fn_dsa_i,
    output program_t       program_o,
    input  micro_address_t address_i,
    output micro_word_t    word_o
);

  localparam register_t Zero = register_t'(Registers);
"""


def slot(operation: Operation, schedule: Schedule) -> str:
    names = [
        schedule.register[v.source] if isinstance(v.source, Operation) else v.source
        for v in operation.operands
    ]
    a, b = [*names, 0, 0][:2]
    negate_a, negate_b = [*(int(v.negated) for v in operation.operands), 0, 0][:2]
    destination = schedule.register.get(operation, ZERO)
    halve = int(operation.halve)

    fields: list[object] = [operation.name, schedule.cycle[operation] // schedule.interval]
    if place := operation.place:
        register = destination if operation.is_load else a
        fields += [place.mode, f"Ptr{place.pointer}", place.part, register, negate_a]
    elif operation.slot == "alu":
        fields += [destination, a, b, negate_a, negate_b, halve]
    else:
        fields += [destination, a, b, negate_a ^ negate_b, halve, operation.term]
    return f"word_o.op.{operation.slot} = '{{{', '.join(map(str, fields))}}};"


def words(schedule: Schedule) -> list[list[str]]:
    kernel: list[list[str]] = [[] for _ in range(schedule.interval)]
    for operation, at in schedule.cycle.items():
        kernel[at % schedule.interval].append(slot(operation, schedule))
    kernel[(schedule.length - 1) % schedule.interval].append("word_o.finish = 1;")
    kernel[-1].append("word_o.wrap = 1;")
    return kernel


def listing(name: str, schedule: Schedule, entry: int) -> list[str]:
    lines = [
        f"      // {name}: an iteration takes {schedule.length} cycles,"
        f" and one starts every {schedule.interval}."
    ]
    for address, statements in enumerate(words(schedule), entry):
        if len(statements) == 1:
            lines.append(f"      {address}: {statements[0]}")
        elif statements:
            indented = [f"        {statement}" for statement in statements]
            lines += [f"      {address}: begin", *indented, "      end"]
    return lines


def module() -> str:
    entries: dict[Callable[[Body], None], int] = {}
    directory, rom = [], []
    size = 0
    for name, program in PROGRAMS.items():
        for iteration in program.iteration, program.for_fn_dsa:
            if iteration and iteration not in entries:
                body = Body()
                iteration(body)
                schedule = schedule_once(body) if program.extent == "Once" else schedule_loop(body)
                entries[iteration] = size
                rom += listing(name, schedule, size)
                size += schedule.interval
        entry = str(entries[program.iteration])
        if program.for_fn_dsa:
            entry = f"fn_dsa_i ? {entries[program.for_fn_dsa]} : {entry}"
        fields = f"{entry}, {program.extent}, {program.layers}, {int(program.negate)}"
        directory.append(f"      Function{camel(name)}: program_o = '{{{fields}}};")
    if size > ROM_WORDS:
        raise ValueError(f"the microcode needs {size} words")

    return "\n".join(
        [
            PREAMBLE,
            "  always_comb begin",
            "    case (code_i)",
            *directory,
            "      default: program_o = '0;",
            "    endcase",
            "  end",
            "",
            "  always_comb begin",
            "    word_o = '0;",
            "    case (address_i)",
            *rom,
            "      default: ;",
            "    endcase",
            "  end",
            "",
            "endmodule",
            "",
        ]
    )
