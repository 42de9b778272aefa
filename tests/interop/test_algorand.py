"""Mnemonics from Algorand's SDK give the accounts that go-algorand's tests name."""

import base64
import hashlib
import random
from pathlib import Path

from algosdk import mnemonic


def digest(data):
    return hashlib.new("sha512_256", data).digest()


def public_key(shell, seed_format, text):
    Path("seed").write_text(text)
    options = f"--scheme falcon-det-1024 --seed-format {seed_format} --seed-file seed"
    shell(f"tercel keygen {options} --no-passphrase -f -o k; tercel pubkey --raw k.pub > raw")
    return Path("raw").read_bytes()


def words(entropy):
    return mnemonic.from_master_derivation_key(base64.b64encode(entropy))


def address(key, salt):
    account = digest(b"PQAf1" + bytes([salt]) + key)
    return base64.b32encode(account + digest(account)[-4:]).decode().rstrip("=")


def test_known_addresses(shell):
    for first, salt, expected in [
        (3, 0, "KJGJA2DTCQH6LT2I2OH2YO5GIIBFC6JHX5O6UPA5ZZ5ZURFT3LHKMTRCEM"),
        (1, 0, "FLX4VRWXQ65HD5G5BI2EPHJWMERHA2EBBQ7XMTZLATXH4XEOWPQSIYVIF4"),
        (1, 1, "GYBWVYVQIQF6CO7BUMG4UQ66DQYHASFOCA2P7PBYOIPKGWUZIBX4KA3TP4"),
        (0, 255, "YJFADDEP6Z3WAWY6ZMLN6MF4T4NK3BXKCVLPCYB6C4SQHE76LLQSZ5JG7Q"),
        (2, 2, "II4DO6IIP3EAEQMWJEOLOUU3VBRVCH3WF4MX6UCRUD36DOQJ3YSHA2DV5A"),
        (255, 255, "3JXWI6BYYEO6WO6M7TC4SOZAZUWAD4RQO5GJ2ED6MYIEVVLOVJOETMGG4A"),
    ]:
        assert address(public_key(shell, "hex", f"{first:02x}" + "00" * 31), salt) == expected
    key = public_key(shell, "algorand-words", words(bytes(range(1, 33))))
    expected = "ZEJ4BLG3XWAUUZQGCEDJLYIC6D2NCWHRSX5DJMDPE54PXXR7G3PCQTARXU"
    assert expected in [address(key, salt) for salt in range(256)]


def test_random_mnemonics(shell):
    generator = random.Random(1)
    for entropy in [b"\xff" * 32, *(generator.randbytes(32) for _ in range(8))]:
        expected = public_key(shell, "hex", digest(b"PQKf1" + entropy).hex())
        assert public_key(shell, "algorand-words", words(entropy)) == expected
