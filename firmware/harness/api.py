"""The library's C interface, called on the emulated chip or on the host."""

import ctypes
import struct
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Protocol

from runner.chip import ALIGNMENT, BUILD, Chip

SCHEMES = {
    "falcon-512": 0x09,
    "falcon-1024": 0x0A,
    "fn-dsa-pre1-512": 0x19,
    "fn-dsa-pre1-1024": 0x1A,
    "falcon-det-1024": 0x2A,
}
OK, SIGNATURE_INVALID, SIGNATURE_MALFORMED, SCHEME_ERROR, RANDOM_ERROR = 0, 1, 2, 6, 15
KEY_MALFORMED, WORK_SIZE_ERROR, FAULT = 3, 13, 19
VERIFIER_SELF_TEST_WORK_BYTES = 2496
COMPRESSED, PADDED, CT = 1, 2, 3
INPUT_MU, PARALLEL_GENERATOR, FIXED_POINT, REFERENCE = 0x100, 1, 4, 8


class Size(IntEnum):
    """tercel_size_kind."""

    PUBLIC_KEY = 1
    PRIVATE_KEY = 2
    SIGNATURE_MAX = 3
    PREPARED_PUBLIC_KEY = 4
    PREPARED_PRIVATE_KEY = 5
    KEYGEN_WORK = 6
    KEY_WORK = 7
    SIGN_WORK = 8
    SIGN_LOW_MEMORY_WORK = 9
    SIGN_PREPARED_WORK = 10
    SIGN_FIXED_POINT_WORK = 14
    SIGN_SMALLEST_WORK = 15
    VERIFY_WORK = 12


class LibraryError(Exception):
    """A call returned the tercel_result in `args[0]`."""


class Machine(Protocol):
    def place(self, data: bytes) -> int: ...
    def read(self, address: int, length: int) -> bytes: ...
    def symbol(self, name: str) -> int: ...
    def call(self, function: str, *arguments: int) -> int: ...


class Host:
    """The host's build of the same program, behind the chip's interface."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL(str(BUILD / "host.so"))
        self._buffers: list[ctypes.Array[ctypes.c_char]] = []

    def place(self, data: bytes) -> int:
        self._buffers.append(ctypes.create_string_buffer(len(data) + ALIGNMENT))
        address = -(-ctypes.addressof(self._buffers[-1]) // ALIGNMENT) * ALIGNMENT
        ctypes.memmove(address, data, len(data))
        return address

    def read(self, address: int, length: int) -> bytes:
        return ctypes.string_at(address, length)

    def symbol(self, name: str) -> int:
        return ctypes.cast(self._library[name], ctypes.c_void_p).value or 0

    def call(self, function: str, *arguments: int) -> int:
        return int(self._library[function](*map(ctypes.c_size_t, arguments)))


@dataclass(frozen=True)
class Options:
    form: int = PADDED
    input: int = 0
    context: bytes = b""
    flags: int = 0


class Tercel:
    """One scheme on one machine. A key is the address of a tercel_private_key. It signs with the
    machine's default engine, unless the options or `engine` name another."""

    def __init__(self, machine: Machine, scheme: str, engine: int = 0) -> None:
        self.engine = engine
        self.machine = machine
        self.scheme = SCHEMES[scheme]
        self._word = "I" if isinstance(machine, Chip) else "Q"
        self._sizes = {kind: self._call("tercel_size", self.scheme, kind) for kind in Size}

    def size(self, kind: Size) -> int:
        return self._sizes[kind]

    def _call(self, function: str, *arguments: int) -> int:
        return self.machine.call(function, *arguments) & 0xFFFFFFFF

    def _require(self, function: str, *arguments: int) -> None:
        if (result := self._call(function, *arguments)) != OK:
            raise LibraryError(result)

    def _struct(self, layout: str, *fields: int) -> int:
        """In `layout`, W is a pointer or a size."""
        return self.machine.place(struct.pack(layout.replace("W", self._word), *fields))

    def _input(self, data: bytes) -> tuple[int, int]:
        return self.machine.place(data), len(data)

    def _memory(self, kind: Size) -> tuple[int, int]:
        return self._input(bytes(self.size(kind)))

    def _options(self, options: Options) -> int:
        context = self._input(options.context)
        return self._struct("iiWWI", options.form, options.input, *context, options.flags)

    def _random(self, data: bytes) -> int:
        recording = self._struct("WW", *self._input(data))
        return self._struct("WW", self.machine.symbol("harness_fill"), recording)

    def _keygen(self, function: str, *source: int) -> tuple[bytes, bytes]:
        private, public = self._memory(Size.PRIVATE_KEY), self._memory(Size.PUBLIC_KEY)
        work = self._memory(Size.KEYGEN_WORK)
        self._require(function, *private, *public, self.scheme, *source, *work)
        return self.machine.read(*private), self.machine.read(*public)

    def keygen(self, randomness: bytes) -> tuple[bytes, bytes]:
        return self._keygen("tercel_keygen", self._random(randomness))

    def keygen_from_seed(self, seed: bytes) -> tuple[bytes, bytes]:
        return self._keygen("tercel_keygen_from_seed", *self._input(seed))

    def key(self, encoded: bytes) -> int:
        return self._struct("iWW?", self.scheme, *self._input(encoded), False)

    def derive_public_key(self, key: int) -> bytes:
        public = self._memory(Size.PUBLIC_KEY)
        self._require("tercel_derive_public_key", *public, key, *self._memory(Size.KEY_WORK))
        return self.machine.read(*public)

    def prepare(self, key: int, engine: int = 0) -> int:
        prepared, memory = self.key(b""), self._memory(Size.PREPARED_PRIVATE_KEY)
        work = self._memory(Size.KEY_WORK)
        flag = engine or self.engine
        self._require("tercel_prepare_private_key_for", prepared, *memory, key, flag, *work)
        return prepared

    def prepare_public(self, key: int) -> int:
        prepared, memory = self.key(b""), self._memory(Size.PREPARED_PUBLIC_KEY)
        self._require("tercel_prepare_public_key", prepared, *memory, key)
        return prepared

    def sign(
        self,
        key: int,
        message: bytes,
        randomness: bytes,
        options: Options,
        work: Size = Size.SIGN_LOW_MEMORY_WORK,
        nonce: bytes | None = None,
    ) -> bytes:
        """With a nonce, this is the hazmat call, and `randomness` is its seed."""
        if not options.flags & (FIXED_POINT | REFERENCE):
            options = replace(options, flags=options.flags | self.engine)
        signature, length = self._memory(Size.SIGNATURE_MAX), self._struct("W", 0)
        start = (*signature, length, key, *self._input(message), self._options(options))
        if nonce is None:
            self._require("tercel_sign", *start, self._random(randomness), *self._memory(work))
        else:
            source = (*self._input(nonce), *self._input(randomness))
            self._require("tercel_hazmat_sign", *start, *source, *self._memory(work))
        (written,) = struct.unpack("I", self.machine.read(length, 4))
        return self.machine.read(signature[0], written)

    def verify(self, signature: bytes, key: bytes | int, message: bytes, options: Options) -> int:
        return self._call(
            "tercel_verify",
            *self._input(signature),
            self.key(key) if isinstance(key, bytes) else key,
            *self._input(message),
            self._options(options),
            *self._memory(Size.VERIFY_WORK),
        )


def like_a_chip(host: Host, scheme: str) -> Tercel:
    """The host, asked for the engine that a microcontroller must choose unasked."""
    falcon = scheme in ("falcon-512", "falcon-1024")
    return Tercel(host, scheme, FIXED_POINT if falcon else REFERENCE)
