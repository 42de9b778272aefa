"""The `basic` block as an AHB-Lite slave, with cocotbext-ahb's master and its monitor."""

import random
import struct

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, Timer
from cocotbext.ahb import AHBBus, AHBLiteMaster, AHBMonitor, AHBResp, AHBTrans
from host import AREAS, MAP, PERIOD_NS, REGISTERS, STREAM_ROOM, RegisterHost, now, pack, window

MOST_WAIT_STATES = 4  # the manual's promise
RAM_WORDS = MAP.ram_words["basic"]


class Host(RegisterHost):
    def __init__(self, dut):
        super().__init__(dut.hclk, dut.hresetn, RAM_WORDS)
        self.dut = dut
        self.bus = AHBBus.from_entity(dut)
        self.master = AHBLiteMaster(self.bus, dut.hclk, dut.hresetn, timeout=MOST_WAIT_STATES + 1)

    @classmethod
    async def start(cls, dut):
        Clock(dut.hclk, PERIOD_NS, "ns", impl="gpi").start()
        dut.other_slave_waits.value = 0
        dut.other_slave_chosen.value = 0
        await Timer(1, "ns")
        host = cls(dut)
        await host.reset()
        await host.await_zeroized()
        return host

    def monitor(self):
        AHBMonitor(self.bus, self.dut.hclk, self.dut.hresetn)

    async def read(self, register):
        (reply,) = await self.master.read(REGISTERS[register].offset)
        assert reply["resp"] == AHBResp.OKAY
        return int(reply["data"], 16)

    async def write(self, register, expect=AHBResp.OKAY, **fields):
        (reply,) = await self.master.write(REGISTERS[register].offset, pack(register, **fields))
        assert reply["resp"] == expect

    async def put(self, word, numbers):
        raw = struct.pack(f"<{len(numbers)}d", *numbers)
        halves = [half for (half,) in struct.iter_unpack("<I", raw)]
        addresses = [window(word) + 4 * i for i in range(len(halves))]
        replies = await self.master.write(addresses, halves, pip=True)
        assert all(reply["resp"] == AHBResp.OKAY for reply in replies)

    async def get(self, word, count):
        replies = await self.master.read([window(word) + 4 * i for i in range(2 * count)], pip=True)
        assert all(reply["resp"] == AHBResp.OKAY for reply in replies)
        raw = b"".join(struct.pack("<I", int(reply["data"], 16)) for reply in replies)
        return list(struct.unpack(f"<{count}d", raw))

    async def feed(self, words):
        """These bytes draw z = 0, and accept it near the centre."""
        stream = REGISTERS["stream"].offset
        replies = await self.master.write([stream] * words, [0xA4A4A4A4] * words, pip=True)
        assert all(reply["resp"] == AHBResp.OKAY for reply in replies)

    async def assert_working(self):
        await self.put(0, [1.5, -2.0, 0.25, 8.0])
        await self.submit("add", 1, a=0, b=2, d=4)
        await self.await_flag("done")
        assert await self.get(4, 2) == [1.75, 6.0]
        assert await self.read("error") == 0


@cocotb.test()
async def registers_and_ram(dut):
    host = await Host.start(dut)
    host.monitor()
    assert await host.read("identity") == MAP.identity
    for name in "address_ab", "address_cd", "error", "irq_enable":
        assert await host.read(name) == 0
    assert await host.flags("status") == {"has_float"}

    # Reads and writes back to back, in any order, at both ends of the window.
    rng = random.Random(1)
    end = window(RAM_WORDS)
    places = [REGISTERS["address_ab"].offset, window(0), window(0) + 4, end - 8, end - 4]
    addresses = rng.choices(places, k=300)
    writes = rng.choices([0, 1], k=300)
    values = [rng.getrandbits(32) for _ in addresses]
    start = now()
    replies = await host.master.custom(addresses, values, writes, pip=True)
    wait_states = now() - start - len(addresses) - 1

    contents = dict.fromkeys(places, 0)
    ram_reads = 0
    for address, write, value, reply in zip(addresses, writes, values, replies, strict=True):
        assert reply["resp"] == AHBResp.OKAY
        if write:
            contents[address] = value
        else:
            assert int(reply["data"], 16) == contents[address]
            ram_reads += address >= MAP.ram_window
    assert wait_states == ram_reads


@cocotb.test()
async def transfers_that_are_not_for_the_block(dut):
    host = await Host.start(dut)
    dut.other_slave_chosen.value = 1
    await host.write("address_ab", a=1)
    dut.other_slave_chosen.value = 0

    dut.haddr.value = REGISTERS["address_ab"].offset
    dut.hsize.value = 2
    dut.hwrite.value = 1
    dut.hwdata.value = 2
    for kind, waits in (AHBTrans.IDLE, 0), (AHBTrans.BUSY, 0), (AHBTrans.NONSEQ, 1):
        dut.htrans.value = kind
        dut.other_slave_waits.value = waits
        await ClockCycles(dut.hclk, 3)
    dut.htrans.value = AHBTrans.IDLE
    dut.other_slave_waits.value = 0
    await ClockCycles(dut.hclk, 2)
    assert await host.read("address_ab") == 0

    # A sequential beat is a transfer like any other.
    dut.haddr.value = REGISTERS["address_ab"].offset
    dut.hsize.value = 2
    dut.hwrite.value = 1
    dut.htrans.value = AHBTrans.SEQ
    await ClockCycles(dut.hclk, 1)
    dut.htrans.value = AHBTrans.IDLE
    dut.hwdata.value = 3
    await ClockCycles(dut.hclk, 1)
    assert await host.read("address_ab") == 3


@cocotb.test()
async def bad_transfers(dut):
    host = await Host.start(dut)
    host.monitor()
    unmapped = [4 * len(REGISTERS), MAP.sponge_window, MAP.ram_window - 4, 0x3FFFC]
    unmapped.append(window(RAM_WORDS))
    malformed = [(window(0), 1), (window(0), 2), (window(0) + 2, 4), (9, 1)]
    cases = [(a, 4, write) for a in unmapped for write in (0, 1)]
    cases += [(a, size, write) for a, size in malformed for write in (0, 1)]
    cases += [(r.offset, 4, int(r.access == "r")) for r in MAP.registers if r.access != "rw"]
    for address, size, write in cases:
        (reply,) = await host.master.custom([address], [0xFFFFFFFF], [write], [size], pip=False)
        assert reply["resp"] == AHBResp.ERROR, (address, size, write)
        assert await host.take_errors() == {"bad_transfer"}
    assert await host.get(0, 1) == [0.0]

    replies = await host.master.read([0, unmapped[0], 0], pip=True)
    assert [reply["resp"] for reply in replies] == [AHBResp.OKAY, AHBResp.ERROR, AHBResp.OKAY]
    assert await host.take_errors() == {"bad_transfer"}
    await host.assert_working()


@cocotb.test()
async def bad_commands(dut):
    host = await Host.start(dut)
    work = AREAS["work"].words
    cases = [("bad_function", code, 4, {}) for code in (len(MAP.functions), 255)]
    cases += [("bad_function", f.name, 4, {}) for f in MAP.functions if f.integer]
    for function in (f for f in MAP.functions if not f.integer):
        cases += [("bad_degree", function.name, logn, {}) for logn in (11, 15)]
        if function.least_logn:
            cases.append(("bad_degree", function.name, function.least_logn - 1, {}))
        good = {"a": 0, "b": 64, "c": 128, "d": 192}
        for operand, kind in zip("abcd", function.operands, strict=True):
            wrong = {"-": [], "w": [work], "s": [2048]}.get(kind, [work, good[operand] + 1])
            cases += [("bad_address", function.name, 6, good | {operand: at}) for at in wrong]
        if function.apart:
            cases.append(("bad_address", function.name, 6, good | {function.apart: 192}))

    for error, function, logn, operands in cases:
        await host.submit(function, logn, **operands)
        assert await host.flags("status") == {"has_float", "error"}, (function, logn, operands)
        assert await host.take_errors() == {error}

    await host.master.write(
        REGISTERS["function"].offset, pack("function", code=3, logn=1) | 1 << 31
    )
    await host.submit("add", 1)
    assert await host.flags("status") == {"has_float", "error"}, "nothing is queued behind an error"
    assert await host.take_errors() == {"bad_function"}
    await host.write("stream_start", from_sponge=1)
    assert await host.take_errors() == {"bad_function"}, "there is no generator"
    await host.assert_working()


@cocotb.test()
async def writes_while_busy(dut):
    host = await Host.start(dut)
    await host.put(0, [1.0])
    await host.put(1024, [2.0])
    for _ in range(MAP.queue_depth + 1):
        await host.submit("add", 8, a=0, b=1024, d=0)
    assert await host.flags("status") == {"has_float", "busy", "queue_full"}

    await host.submit("add", 8, a=0, b=1024, d=0)
    assert await host.take_errors() == {"while_busy"}
    await host.write("control", stop_generator=1)
    assert await host.take_errors() == {"while_busy"}
    await host.write("stream_start", expect=AHBResp.ERROR)
    assert await host.take_errors() == {"while_busy"}
    for write in 0, 1:
        (reply,) = await host.master.custom([window(1024) + 4], [0], [write], pip=False)
        assert (reply["resp"], int(reply["data"], 16)) == (AHBResp.ERROR, 0)
        assert await host.take_errors() == {"while_busy"}

    await host.await_flag("done")
    assert await host.get(0, 1) == [1.0 + 2.0 * (MAP.queue_depth + 1)]


@cocotb.test()
async def the_stream_waits_while_a_trial_is_read(dut):
    """The master's timeout fails any transfer that waits longer than the manual says."""
    host = await Host.start(dut)
    host.monitor()
    await host.put(0, [10.25, 0.6])
    await host.submit("sampler_z", 0, a=0, b=1, d=2)
    start = now()
    await host.feed(STREAM_ROOM)
    assert now() - start > STREAM_ROOM + 1, "there were wait states"
    assert await host.read("stream_room") == 11 // 4
    await host.feed(11 // 4)
    await host.write("stream", expect=AHBResp.ERROR)
    assert await host.take_errors() == {"while_busy"}
    await host.write("stream_start")
    assert await host.read("stream_room") == STREAM_ROOM


@cocotb.test()
async def interrupts(dut):
    host = await Host.start(dut)

    async def assert_interrupts_for(cause):
        await host.await_flag(cause)
        for field in REGISTERS["irq_enable"].fields:
            await host.write("irq_enable", **{field.name: 1})
            await FallingEdge(dut.hclk)
            assert dut.irq.value == (field.name == cause), (cause, field.name)

    await host.put(0, [10.25, 0.6])
    await host.submit("sampler_z", 0, a=0, b=1, d=2)
    await assert_interrupts_for("dry")
    await host.feed(32)
    await assert_interrupts_for("done")
    assert await host.get(2, 1) == [10.0]

    await host.write("control", acknowledge=1)
    await host.submit(255, 1)
    await assert_interrupts_for("error")
    await host.take_errors()
    assert dut.irq.value == 0


@cocotb.test()
async def arithmetic_errors_abandon_the_queue(dut):
    host = await Host.start(dut)
    for error, function, value in [
        ("out_of_range", "mul", 1e200),
        ("out_of_range", "ldl", 0.0),
        ("out_of_range", "round_to_int", 1e19),
        ("out_of_range", "ldl_leaves", -1.0),
        ("bad_key", "sampler_z", 1 / 1.2777),
        ("bad_key", "sampler_z", 1 / 1.8206),
    ]:
        await host.put(0, [value, value, 5.0])
        await host.feed(32)
        await host.submit("add", 8, a=256, b=256, d=256)
        await host.submit(function, 1, d=4)
        await host.submit("add", 1, a=2, b=2, d=2)
        await host.await_flag("done")
        assert await host.take_errors() == {error}
        assert await host.get(2, 1) == [5.0]
        await host.assert_working()


@cocotb.test()
@cocotb.parametrize(stop=["reset", "zeroize"], function=["fft", "sampler_z"])
async def stopping_in_mid_operation(dut, stop, function):
    host = await Host.start(dut)
    places = 0, AREAS["work"].words - 2, RAM_WORDS - 2
    for word in places:
        await host.put(word, [0.6, 0.6])
    await host.submit(function, 9)
    await host.submit("add", 9)
    await host.feed(8)
    await host.pause(500)
    assert "busy" in await host.flags("status")

    if stop == "reset":
        # Between clock edges, and in the middle of an ERROR response.
        dut.haddr.value = window(0)
        dut.htrans.value = AHBTrans.NONSEQ
        await ClockCycles(dut.hclk, 1)
        dut.htrans.value = AHBTrans.IDLE
        await FallingEdge(dut.hclk)
        assert dut.hready.value == 0
        dut.hresetn.value = 0
        await Timer(1, "ns")
        assert (dut.hready.value, dut.hresp.value) == (1, 0)
        await host.reset()
    else:
        await host.write("control", zeroize=1)

    await host.submit("add", 1)
    assert await host.take_errors() == {"while_busy"}
    await host.await_zeroized()
    assert await host.flags("status") <= {"has_float", "done"}
    assert await host.read("stream_room") == STREAM_ROOM
    for word in places:
        assert await host.get(word, 2) == [0.0, 0.0]
    await host.assert_working()
