"""What a host does with the registers, whatever the bus."""

import register_map
from cocotb.simtime import get_sim_time
from cocotb.triggers import ClockCycles, Timer

MAP = register_map.load()
REGISTERS = {register.name: register for register in MAP.registers}
AREAS = {area.name: area for area in MAP.areas}
STREAM_ROOM = 2 * MAP.stream_words
CODES = {function.name: function.code for function in MAP.functions}
PERIOD_NS = 10


def pack(register, **fields):
    shifts = {field.name: field.shift for field in REGISTERS[register].fields}
    return sum(value << shifts[name] for name, value in fields.items())


def window(word):
    return MAP.ram_window + 8 * word


def now():
    return round(get_sim_time("ns")) // PERIOD_NS


class RegisterHost:
    """A bus adds `read(register)` and `write(register, **fields)`."""

    def __init__(self, clock, reset_n, ram_words):
        self.clock, self.reset_n, self.ram_words = clock, reset_n, ram_words

    async def reset(self):
        self.reset_n.value = 0
        await ClockCycles(self.clock, 2)
        self.reset_n.value = 1
        await ClockCycles(self.clock, 1)

    async def pause(self, cycles):
        await Timer(cycles * PERIOD_NS + 1, "ns")
        await ClockCycles(self.clock, 1)

    async def await_zeroized(self):
        assert "busy" in await self.flags("status")
        await self.pause(self.ram_words)
        assert "busy" not in await self.flags("status")

    async def flags(self, register):
        value = await self.read(register)
        return {field.name for field in REGISTERS[register].fields if value & field.mask}

    async def take_errors(self):
        errors = await self.flags("error")
        await self.write("error", **dict.fromkeys(errors, 1))
        assert await self.read("error") == 0
        return errors

    async def submit(self, function, logn, a=0, b=0, c=0, d=0):
        await self.write("address_ab", a=a, b=b)
        await self.write("address_cd", c=c, d=d)
        await self.write("function", code=CODES.get(function, function), logn=logn)

    async def await_flag(self, flag):
        for _ in range(400):
            if flag in await self.flags("status"):
                return
            await self.pause(100)
        raise AssertionError(f"STATUS never showed {flag}")
