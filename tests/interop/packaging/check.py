"""Run in a clean environment that holds only tercel."""

import sys
from pathlib import Path

import tercel

package = Path(tercel.__file__).parent
assert package.is_relative_to(sys.argv[1] if sys.argv[1:] else sys.prefix), package
assert (package / "py.typed").exists() and (package / "_native.pyi").exists()

key = tercel.PrivateKey.generate()
public = tercel.load_public_key(key.public_key().public_bytes())
signature = key.sign(b"message")
checks = [(public, signature, b"message"), (public, signature, b"massage")]
assert tercel.verify_batch(checks) == [True, False]
