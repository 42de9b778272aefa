"""The meaning of the RISC-V vector intrinsics: a model of the manual. Tails are undefined."""

from __future__ import annotations

from typing import Any, Callable

from proofs.symbolic.bits import Bits, choose, const, undefined
from proofs.symbolic.intrinsics import saturated_product
from proofs.symbolic.llvm_syntax import Type
from proofs.symbolic.memory import Memory


def fractional_product(a: Bits, b: Bits, rounding_mode: Bits) -> Bits:
    assert rounding_mode.known == 0  # to nearest, ties up
    return saturated_product(a, b, 0x4000)


def doubled(a: Bits) -> Bits:
    return a.zext(2 * a.width)


# One lane of each, from the operands before the vector length. `_` is the value for the tail.
LANES: dict[str, Callable[..., Bits]] = {
    "vadd": lambda _, a, b: a + b,
    "vsub": lambda _, a, b: a - b,
    "vmul": lambda _, a, b: a * b,
    "vand": lambda _, a, b: a & b,
    "vor": lambda _, a, b: a | b,
    "vxor": lambda _, a, b: a ^ b,
    "vsll": lambda _, a, count: a << count.known % a.width,
    "vsrl": lambda _, a, count: a >> count.known % a.width,
    "vsmul": lambda _, a, b, mode: fractional_product(a, b, mode),
    "vmv.v.x": lambda _, a: a,
    "vmerge": lambda _, a, b, mask: choose(mask, b, a),
    "vadc": lambda _, a, b, carry: a + b + carry.zext(a.width),
    "vwaddu": lambda _, a, b: doubled(a) + doubled(b),
    "vmsne": lambda a, b: ~a.equals(b),
    "vmsbc.borrow.in": lambda a, b, c: doubled(a).below(doubled(b) + c.zext(2 * a.width)),
    "vmsbc": Bits.below,
    "vnmsac": lambda total, a, b: total - a * b,
    "vwmaccu": lambda total, a, b: total + doubled(a) * doubled(b),
}
WITH_POLICY = ("vnmsac", "vwmaccu")


def find(name: str, result: Type, memory: Memory, vscale: int) -> Callable[..., Any]:
    op = name.removeprefix("llvm.riscv.")

    def padded(lanes: list[Bits], kind: Type) -> list[Bits]:
        assert len(lanes) <= len(kind.items)
        return lanes + [undefined(kind.width)] * (len(kind.items) - len(lanes))

    def longest(log_bytes: Bits, log_group: Bits) -> int:
        assert log_group.known < 4
        return 8 * vscale >> log_bytes.known << log_group.known

    def set_length(wanted: Bits, *shape: Bits) -> Bits:
        most = longest(*shape)
        assert not most < wanted.known < 2 * most  # where a CPU has a choice
        return const(64, min(wanted.known, most))

    def gather(at: int, stride: int, vl: Bits, size: int) -> list[Bits]:
        return [memory.load(at + i * stride, size) for i in range(vl.known)]

    def scatter(at: int, stride: int, vl: Bits, lanes: list[Bits]) -> None:
        for i in range(vl.known):
            memory.store(at + i * stride, lanes[i])

    def load_fields(_: Any, at: Bits, *rest: Bits) -> list[list[Bits]]:
        *stride, vl, log_bits = rest
        size, count = 1 << log_bits.known - 3, len(result.items)
        step = stride[0].known if stride else size * count
        return [gather(at.known + j * size, step, vl, size) for j in range(count)]

    def store_fields(fields: list[list[Bits]], at: Bits, vl: Bits, log_bits: Bits) -> None:
        size = 1 << log_bits.known - 3
        for j, field in enumerate(fields):
            scatter(at.known + j * size, size * len(fields), vl, field)

    def lanewise(function: Callable[..., Bits], trailing: int) -> Callable[..., Any]:
        def apply(*operands: Any) -> list[Bits]:
            vl = operands[-trailing].known
            columns = (x[:vl] if isinstance(x, list) else [x] * vl for x in operands[:-trailing])
            return padded(list(map(function, *columns)), result)

        return apply

    size = result.width // 8
    others: dict[str, Callable[..., Any]] = {
        "vsetvli.": set_length,
        "vsetvlimax.": lambda *shape: const(64, longest(*shape)),
        "vle.": lambda _, at, vl: padded(gather(at.known, size, vl, size), result),
        "vlse.": lambda _, at, step, vl: padded(gather(at.known, step.known, vl, size), result),
        "vse.": lambda lanes, at, vl: scatter(at.known, lanes[0].width // 8, vl, lanes),
        "vlseg": load_fields,
        "vlsseg": load_fields,
        "vsseg": store_fields,
        "tuple.extract.": lambda fields, i: padded(fields[i.known], result),
        "tuple.insert.": lambda fields, new, i: [*fields[: i.known], new, *fields[i.known + 1 :]],
        "vzext.": lanewise(lambda _, a: a.zext(result.width), 1),
    }
    for prefix, function in LANES.items():
        others[prefix + "."] = lanewise(function, 2 if prefix in WITH_POLICY else 1)
    for prefix, function in others.items():
        if op.startswith(prefix):
            return function
    raise NotImplementedError(name)
