from collections.abc import Iterable
from typing import Literal, TypedDict, final

from typing_extensions import Buffer, Self, TypeAlias, Unpack

__all__ = [
    "SCHEMES",
    "InvalidSignature",
    "MuHasher",
    "PrivateKey",
    "PublicKey",
    "Signer",
    "Verifier",
    "__version__",
    "backends",
    "convert_signature",
    "current_backend",
    "from_signed_message",
    "load_private_key",
    "load_public_key",
    "select_backend",
    "self_test",
    "sign_batch",
    "to_signed_message",
    "verify_all",
    "verify_batch",
]

_Form: TypeAlias = Literal["compressed", "padded", "ct"]
_Encoding: TypeAlias = Literal["pem", "der", "raw", "hex", "base64"]
_PreHash: TypeAlias = Literal[
    "sha-256",
    "sha-384",
    "sha-512",
    "sha-512/256",
    "sha3-256",
    "sha3-384",
    "sha3-512",
    "shake128",
    "shake256",
]

class _MuOptions(TypedDict, total=False):
    context: Buffer
    prehashed: _PreHash | None

class _SignOptions(_MuOptions, total=False):
    form: _Form | None
    external_mu: bool
    parallel_generator: bool
    plain_sampler: bool
    rounding: bool
    reference: bool
    fixed_point: bool

class _VerifyOptions(_MuOptions, total=False):
    form: _Form | Literal["any", "compressed-or-padded"] | None
    external_mu: bool

_VerifyItem: TypeAlias = (
    tuple[PublicKey, Buffer, Buffer] | tuple[PublicKey, Buffer, Buffer, _VerifyOptions]
)

__version__: str
SCHEMES: tuple[str, ...]

class InvalidSignature(Exception): ...

@final
class PrivateKey:
    @classmethod
    def generate(cls, scheme: str = "falcon-512") -> Self: ...
    @classmethod
    def from_seed(cls, seed: Buffer, scheme: str = "falcon-512") -> Self: ...
    @classmethod
    def from_private_bytes(cls, data: Buffer, scheme: str = "falcon-512") -> Self: ...
    @property
    def scheme(self) -> str: ...
    def public_key(self) -> PublicKey: ...
    def private_bytes_raw(self) -> bytes: ...
    def private_bytes(
        self,
        encoding: _Encoding = "pem",
        *,
        password: Buffer | str | None,
        layout: Literal["oqs-sk-pk", "oqs-sk", "bc", "bare"] | None = None,
        padded: bool | None = None,
    ) -> bytes: ...
    def sign(self, data: Buffer, **options: Unpack[_SignOptions]) -> bytes: ...
    def signer(self, **options: Unpack[_SignOptions]) -> Signer: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: object) -> Self: ...

@final
class PublicKey:
    @classmethod
    def from_public_bytes(cls, data: Buffer, scheme: str = "falcon-512") -> Self: ...
    @property
    def scheme(self) -> str: ...
    def fingerprint(self) -> bytes: ...
    def public_bytes_raw(self) -> bytes: ...
    def public_bytes(
        self,
        encoding: _Encoding = "pem",
        *,
        layout: Literal["raw", "wrapped"] | None = None,
        padded: bool | None = None,
    ) -> bytes: ...
    def verify(
        self, signature: Buffer, data: Buffer, **options: Unpack[_VerifyOptions]
    ) -> None: ...
    def verifier(self, signature: Buffer, **options: Unpack[_VerifyOptions]) -> Verifier: ...
    def compute_mu(self, data: Buffer, **options: Unpack[_MuOptions]) -> bytes: ...
    def mu_hasher(self, **options: Unpack[_MuOptions]) -> MuHasher: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Signer:
    def update(self, data: Buffer) -> None: ...
    def finalize(self) -> bytes: ...

@final
class Verifier:
    def update(self, data: Buffer) -> None: ...
    def finalize(self) -> None: ...

@final
class MuHasher:
    def update(self, data: Buffer) -> None: ...
    def finalize(self) -> bytes: ...

def load_private_key(
    data: Buffer | str, password: Buffer | str | None = None, *, scheme: str | None = None
) -> PrivateKey: ...
def load_public_key(data: Buffer | str, *, scheme: str | None = None) -> PublicKey: ...
def sign_batch(
    items: Iterable[tuple[PrivateKey, Buffer] | tuple[PrivateKey, Buffer, _SignOptions]],
    *,
    threads: int | None = None,
    **options: Unpack[_SignOptions],
) -> list[bytes]: ...
def verify_batch(
    items: Iterable[_VerifyItem], *, threads: int | None = None, **options: Unpack[_VerifyOptions]
) -> list[bool]: ...
def verify_all(
    items: Iterable[_VerifyItem], *, threads: int | None = None, **options: Unpack[_VerifyOptions]
) -> None: ...
def convert_signature(signature: Buffer, form: _Form, scheme: str = "falcon-512") -> bytes: ...
def to_signed_message(signature: Buffer, data: Buffer, scheme: str = "falcon-512") -> bytes: ...
def from_signed_message(
    signed_message: Buffer, scheme: str = "falcon-512"
) -> tuple[bytes, bytes]: ...
def backends() -> list[str]: ...
def current_backend() -> str: ...
def select_backend(name: str | None) -> None: ...
def self_test() -> None: ...
