"""Falcon and provisional FN-DSA signatures.

>>> key = PrivateKey.generate()
>>> key.public_key().verify(key.sign(b"message"), b"message")
"""

from ._native import (
    SCHEMES,
    InvalidSignature,
    MuHasher,
    PrivateKey,
    PublicKey,
    Signer,
    Verifier,
    __version__,
    backends,
    convert_signature,
    current_backend,
    from_signed_message,
    load_private_key,
    load_public_key,
    select_backend,
    self_test,
    sign_batch,
    to_signed_message,
    verify_all,
    verify_batch,
)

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
