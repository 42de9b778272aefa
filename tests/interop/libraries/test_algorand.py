"""Mnemonics from Algorand's SDK give the accounts that go-algorand's tests name."""

import base64
import hashlib
import random
from pathlib import Path

from algosdk import mnemonic


def digest(data):
    return hashlib.new("sha512_256", data).digest()


def public_key(shell, seed_format, text, degree=1024):
    Path("seed").write_text(text)
    options = f"--scheme falcon-det-{degree} --seed-format {seed_format} --seed-file seed"
    shell(f"tercel keygen {options} --no-passphrase -f -o k; tercel pubkey --raw k.pub > raw")
    return Path("raw").read_bytes()


def words(entropy):
    return mnemonic.from_master_derivation_key(base64.b64encode(entropy))


def address(key, salt, tag=b"f1"):
    account = digest(b"PQA" + tag + bytes([salt]) + key)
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


def test_known_addresses_of_falcon_512(shell):
    for first, salt, expected in [
        (3, 0, "L3E466XEV24FAQ3GYW4NDWNVVQG5SKNW4P7FO7JB72AL35WU4BYIUBWFLQ"),
        (1, 1, "NQHOCVCR45XKZ5LMJSBDWGPZ6QZQIDKQU26KNQ3O4A3EGIRR7BPIX4CW3A"),
        (0, 255, "6SNBFGF6MKPQZMP5QFTXJQVMNB2VYT4DCKVTGH3UN3KDSF3BXSNX75ZTJE"),
        (1, 0, "AFNGS72MUDN72N5MQREE57URNHIH3MSDZZS42WGNPAXKTC3JZSC22S7CBA"),
    ]:
        key = public_key(shell, "hex", f"{first:02x}" + "00" * 31, 512)
        assert address(key, salt, b"f5") == expected


def test_random_mnemonics(shell):
    generator = random.Random(1)
    for entropy in [b"\xff" * 32, *(generator.randbytes(32) for _ in range(8))]:
        for degree, prefix in {1024: b"PQKf1", 512: b"PQKf5"}.items():
            expected = public_key(shell, "hex", digest(prefix + entropy).hex(), degree)
            assert public_key(shell, "algorand-words", words(entropy), degree) == expected
