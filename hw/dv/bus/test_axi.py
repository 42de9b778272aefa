"""The `full` or `verifier` block as an AXI4-Lite slave, driven by cocotbext-axi's master, which
stalls every channel at random."""

import hashlib
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import Timer
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp
from host import AREAS, MAP, PERIOD_NS, REGISTERS, RegisterHost, pack, window

FULL = bool(cocotb.top.HasFloat.value)
WINDOW_WORDS = MAP.ram_words["full" if FULL else "verifier"]
UNITS = {"has_integer", "has_float"} if FULL else {"has_integer"}
test = cocotb.test(timeout_time=5, timeout_unit="ms")


def stalls(rng):
    while True:
        yield rng.random() < 0.3


class Host(RegisterHost):
    def __init__(self, dut):
        super().__init__(dut.aclk, dut.aresetn, WINDOW_WORDS)
        self.master = AxiLiteMaster(AxiLiteBus.from_entity(dut), dut.aclk, dut.aresetn, False)

    @classmethod
    async def start(cls, dut):
        dut.aresetn.value = 0
        Clock(dut.aclk, PERIOD_NS, "ns", impl="gpi").start()
        await Timer(1, "ns")
        host = cls(dut)
        await host.reset()
        await host.await_zeroized()
        writes, reads, rng = host.master.write_if, host.master.read_if, random.Random(1)
        for channel in writes.aw_channel, writes.w_channel, writes.b_channel:
            channel.set_pause_generator(stalls(rng))
        for channel in reads.ar_channel, reads.r_channel:
            channel.set_pause_generator(stalls(rng))
        return host

    async def get(self, address, length=4, expect=AxiResp.OKAY):
        reply = await self.master.read(address, length)
        assert reply.resp == expect, hex(address)
        return reply.data

    async def put(self, address, data, expect=AxiResp.OKAY):
        assert (await self.master.write(address, data)).resp == expect, hex(address)

    async def read(self, register):
        return int.from_bytes(await self.get(REGISTERS[register].offset), "little")

    async def write(self, register, expect=AxiResp.OKAY, **fields):
        data = pack(register, **fields).to_bytes(4, "little")
        await self.put(REGISTERS[register].offset, data, expect)

    async def assert_shut(self, address, error):
        assert await self.get(address, expect=AxiResp.SLVERR) == bytes(4)
        assert await self.take_errors() == {error}
        await self.put(address, b"1234", AxiResp.SLVERR)
        assert await self.take_errors() == {error}


@test
async def reads_and_writes_at_once(dut):
    host, rng = await Host.start(dut), random.Random(2)
    assert await host.read("identity") == MAP.identity
    assert await host.flags("status") == UNITS
    first, second, last = rng.randbytes(200), rng.randbytes(200), window(WINDOW_WORDS) - 200
    await host.put(last, first)
    writing = cocotb.start_soon(host.put(MAP.sponge_window, second))
    assert await host.get(last, 200) == first
    await writing
    assert await host.get(MAP.sponge_window, 200) == second


@test
async def shake256_with_an_interrupt(dut):
    host = await Host.start(dut)
    await host.put(MAP.sponge_window, b"abc\x1f".ljust(135, b"\0") + b"\x80")
    await host.write("irq_enable", done=1)
    assert dut.irq.value == 0
    await host.submit("permute", 0)
    await dut.irq.rising_edge
    assert await host.get(MAP.sponge_window, 136) == hashlib.shake_256(b"abc").digest(136)


@test
async def bad_transfers(dut):
    host = await Host.start(dut)
    for address in 4 * len(REGISTERS), MAP.sponge_window + 200, window(WINDOW_WORDS):
        await host.assert_shut(address, "bad_transfer")
    for address, length in (window(0), 1), (window(0), 3), (window(0) + 2, 2):
        await host.put(address, b"\xff" * length, AxiResp.SLVERR)
        assert await host.take_errors() == {"bad_transfer"}
    assert await host.get(window(0), 8) == bytes(8)
    for register in [] if FULL else ["stream", "stream_start"]:
        await host.assert_shut(REGISTERS[register].offset, "bad_transfer")


@test
async def bad_commands(dut):
    host = await Host.start(dut)
    reach, good = min(WINDOW_WORDS, AREAS["work"].words), {"a": 0, "b": 16, "d": 32}
    cases = [("bad_function", f.name, 6, {}) for f in MAP.functions if not (f.integer or FULL)]
    for function in (f for f in MAP.functions if f.integer):
        cases.append(("bad_degree", function.name, 11, {}))
        if function.least_logn:
            cases.append(("bad_degree", function.name, function.least_logn - 1, {}))
        for operand, kind in zip("abcd", function.operands, strict=True):
            wrong = {"-": [], "w": [reach], "h": [reach, 8]}[kind]
            cases += [("bad_address", function.name, 6, good | {operand: at}) for at in wrong]
    cases.append(("bad_address", "ring_scale", 6, good | {"b": 47}))
    for error, function, logn, operands in cases:
        await host.submit(function, logn, **operands)
        assert await host.flags("status") == UNITS | {"error"}, (function, logn, operands)
        assert await host.take_errors() == {error}
    await host.submit("ring_scale", 6, **good | {"b": 48})
    assert await host.take_errors() == set()


@test
@cocotb.parametrize(stop=["reset", "zeroize"])
async def the_windows_are_shut_while_busy(dut, stop):
    host = await Host.start(dut)
    for address in window(0), MAP.sponge_window:
        await host.put(address, b"\x01\x02\x03\x04")
    for _ in range(1 + (MAP.queue_depth if FULL else MAP.verifier_queue_depth)):
        await host.submit("ntt", 10)
    assert await host.flags("status") == UNITS | {"busy", "queue_full"}
    for address in window(0), MAP.sponge_window:
        await host.assert_shut(address, "while_busy")
    for register in ["stream_start"] if FULL else []:
        await host.write(register, AxiResp.SLVERR)
        assert await host.take_errors() == {"while_busy"}

    await (host.reset() if stop == "reset" else host.write("control", zeroize=1))
    await host.await_zeroized()
    assert not any(await host.get(window(0), 64) + await host.get(MAP.sponge_window, 200))


@cocotb.skipif(not FULL, reason="only `full` has a generator")
@test
async def the_generator_keeps_its_seed_and_its_stream(dut):
    host = await Host.start(dut)
    await host.put(MAP.sponge_window, bytes(range(56)))
    await host.write("stream_start", from_sponge=1)
    assert await host.flags("status") == UNITS | {"generating"}
    await host.assert_shut(MAP.sponge_window, "while_busy")
    for register in "stream", "stream_start":
        await host.write(register, AxiResp.SLVERR)
        assert await host.take_errors() == {"while_busy"}
    for function in "permute", "hash_to_point":
        await host.submit(function, 4)
        assert await host.take_errors() == {"while_busy"}

    await host.write("control", stop_generator=1)
    assert await host.flags("status") == UNITS
    assert not any(await host.get(MAP.sponge_window, 200))
