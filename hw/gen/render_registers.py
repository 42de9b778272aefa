"""The register map as a SystemVerilog package, a C header and Markdown tables."""

from register_map import RegisterMap

NOTICE = "Generated from hw/registers.toml by `make hw-generate`. Do not edit."

# By the letter in registers.toml: the name in the RTL, and the size in the manual.
OPERANDS = {
    "-": ("OperandUnused", ""),
    "p": ("OperandPolynomial", "n"),
    "h": ("OperandInt16", "n/4"),
    "b": ("OperandInt8", "n/8"),
    "w": ("OperandWord", "1"),
    "s": ("OperandSample", "index"),
}


def camel(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def package(regs: RegisterMap) -> str:
    lines = [
        f"// {NOTICE}",
        "package tercel_regs_pkg;",
        "  // The package describes the whole map, whether or not the RTL needs each part by name.",
        "  // verilator lint_off UNUSEDPARAM",
        "",
        f"  localparam logic [31:0] Identity = 32'h{regs.identity:08X};",
        f"  localparam int QueueDepth = {regs.queue_depth};",
        f"  localparam int VerifierQueueDepth = {regs.verifier_queue_depth};",
        f"  localparam int BusAddressBits = {regs.bus_address_bits};",
        f"  localparam int RamWindow = 'h{regs.ram_window:X};",
        f"  localparam int SpongeWindow = 'h{regs.sponge_window:X};",
        f"  localparam int SpongeWords = {regs.sponge_words};",
        f"  localparam int StreamWords = {regs.stream_words};",
        f"  localparam int RamWords = {regs.ram_words['full']};",
        f"  localparam int VerifierRamWords = {regs.verifier_ram_words};",
    ]
    for area in regs.areas:
        name = camel(area.name)
        lines.append(f"  localparam int {name}Base = {area.base}, {name}Words = {area.words};")
    lines += ["", "  typedef logic [BusAddressBits-1:0] offset_t;"]

    for register in regs.registers:
        name = camel(register.name)
        lines += [
            "",
            f"  localparam offset_t {name}Offset = 'h{register.offset:02X};",
            f"  localparam logic [31:0] {name}Mask = 32'h{(1 << register.bits) - 1:X};",
            "  typedef struct packed {",
        ]
        if register.bits < 32:
            lines.append(f"    logic [{31 - register.bits}:0] reserved;")
        for field in reversed(register.fields):
            width = f" [{field.bits - 1}:0]" if field.bits > 1 else ""
            lines.append(f"    logic{width} {field.name};")
        lines.append(f"  }} {register.name}_reg_t;")

    for access, adjective in ("r", "readable"), ("w", "writable"):
        offsets = [f"      {camel(r.name)}Offset" for r in regs.registers if access in r.access]
        lines += [
            "",
            f"  function automatic logic is_{adjective}(offset_t offset);",
            "    return offset inside {",
            ",\n".join(offsets),
            "    };",
            "  endfunction",
        ]

    count = len(regs.functions)
    lines += [
        "",
        f"  localparam int FunctionCount = {count};",
        f"  typedef enum logic [{(count - 1).bit_length() - 1}:0] {{",
        ",\n".join(f"    Function{camel(f.name)} = {f.code}" for f in regs.functions),
        "  } function_e;",
        "",
        "  typedef enum logic [2:0] {",
        ",\n".join(f"    {name}" for name, _ in OPERANDS.values()),
        "  } operand_e;",
        "",
        "  typedef struct packed {",
        "    logic integer_unit;",
        "    logic [3:0] least_logn;",
        "    logic [2:0] apart;  // c, b, a",
        "    operand_e [3:0] operand;  // d, c, b, a",
        "  } signature_t;",
        "",
        "  function automatic signature_t signature_of(function_e code);",
        "    case (code)",
    ]
    for function in regs.functions:
        apart = "".join(str(int(operand in function.apart)) for operand in "cba")
        kinds = ", ".join(OPERANDS[kind][0] for kind in reversed(function.operands))
        lines += [
            f"      Function{camel(function.name)}:",
            f"        return '{{{int(function.integer)}, {function.least_logn}, 3'b{apart},",
            f"                 {{{kinds}}}}};",
        ]
    lines += ["      default: return '0;", "    endcase", "  endfunction", "", "endpackage", ""]
    return "\n".join(lines)


def header(regs: RegisterMap) -> str:
    def define(name: str, value: str) -> str:
        return f"#define TERCEL_HW_{name.upper()} {value}"

    lines = [
        f"/* {NOTICE} */",
        "#ifndef TERCEL_HW_REGISTERS_H",
        "#define TERCEL_HW_REGISTERS_H",
        "",
        define("identity_expected", f"0x{regs.identity:08X}U"),
        define("queue_depth", f"{regs.queue_depth}U"),
        define("bus_bytes", f"0x{1 << regs.bus_address_bits:X}U"),
        "",
        "/* The RAM's byte offset on the bus, and its areas in 64-bit words. */",
        define("ram_window", f"0x{regs.ram_window:X}U"),
        define("ram_words", f"{regs.ram_words['full']}U"),
        define("verifier_ram_words", f"{regs.ram_words['verifier']}U"),
    ]
    for area in regs.areas:
        lines.append(define(f"{area.name}_base", f"{area.base}U"))
        lines.append(define(f"{area.name}_words", f"{area.words}U"))
    lines += [
        "",
        "/* The Keccak state's byte offset on the bus, and its length in 32-bit words. */",
        define("sponge_window", f"0x{regs.sponge_window:X}U"),
        define("sponge_words", f"{regs.sponge_words}U"),
    ]
    lines += ["", "/* Each register's byte offset, then its fields' masks and positions. */"]
    for register in regs.registers:
        lines.append(define(register.name, f"0x{register.offset:02X}U"))
        for field in register.fields:
            lines.append(define(f"{register.name}_{field.name}", f"0x{field.mask:X}U"))
            lines.append(define(f"{register.name}_{field.name}_shift", str(field.shift)))
        lines.append("")
    lines += ["typedef enum {"]
    lines += [f"    TERCEL_HW_{f.name.upper()} = {f.code}," for f in regs.functions]
    lines += [
        f"    TERCEL_HW_FUNCTION_COUNT = {len(regs.functions)}",
        "} tercel_hw_function;",
        "",
        "#endif",
        "",
    ]
    return "\n".join(lines)


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(row) + " |" for row in [heading, *rows]]
    lines.insert(1, "|" + "---|" * len(heading))
    return "\n".join(lines) + "\n"


def manual_tables(regs: RegisterMap) -> dict[str, str]:
    registers = []
    for register in regs.registers:
        lead = [f"0x{register.offset:02X}", register.name.upper(), register.access]
        for field in register.fields:
            top = field.shift + field.bits - 1
            bits = f"{top}:{field.shift}" if field.bits > 1 else str(top)
            registers.append([*lead, bits, field.name.upper(), field.doc])
            lead = ["", "", ""]

    areas = [[a.name, str(a.base), str(a.words), a.doc] for a in regs.areas]
    functions = [
        [
            str(f.code),
            f.name.upper(),
            *(OPERANDS[kind][1] for kind in f.operands),
            str(f.least_logn),
            f.doc + (f"; {' and '.join(f.apart)} outside d" if f.apart else ""),
        ]
        for f in regs.functions
    ]
    return {
        "registers": table(["offset", "register", "access", "bits", "field", "meaning"], registers),
        "areas": table(["area", "first word", "words", "contents"], areas),
        "functions": table(["code", "function", *"abcd", "least logn", "effect"], functions),
    }
