import array
import hashlib
import mmap
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import tercel
from tercel import InvalidSignature

FORMS = {
    "falcon": ["compressed", "padded", "ct"],
    "fn-dsa-pre1": ["padded"],
    "falcon-det": ["compressed", "ct"],
}


def test_every_form_signs_and_verifies(key):
    public = key.public_key()
    for form in FORMS[key.scheme.rsplit("-", 1)[0]]:
        signature = key.sign(b"message", form=form)
        assert public.verify(signature, b"message", form=form) is None
        public.verify(signature, b"message", form="any")
        for wrong in [(signature, b"massage"), (signature[:-1], b"message"), (b"", b"")]:
            with pytest.raises(InvalidSignature):
                public.verify(*wrong, form=form)


def test_only_the_default_form_is_accepted_unasked(falcon):
    signature = falcon.sign(b"", form="ct")
    with pytest.raises(InvalidSignature):
        falcon.public_key().verify(signature, b"")
    falcon.public_key().verify(tercel.convert_signature(signature, "compressed"), b"")


def test_any_bytes_like_object_is_its_bytes(falcon):
    data = bytes(range(64))
    signature = falcon.sign(data)
    mapped = mmap.mmap(-1, len(data))
    mapped.write(data)
    strided = memoryview(bytes(byte for byte in data for _ in "ab"))[::2]
    for same in [bytearray(data), memoryview(data), array.array("I", data), mapped, strided]:
        falcon.public_key().verify(bytearray(signature), same)
        falcon.public_key().verify(falcon.sign(same), data)
    for wrong in ["text", 5, [1, 2], None]:
        with pytest.raises(TypeError, match="bytes-like"):
            falcon.sign(wrong)


def test_streams(key):
    signer = key.signer()
    for piece in [b"two ", b"", bytearray(b"pieces")]:
        signer.update(piece)
    signature = signer.finalize()
    key.public_key().verify(signature, b"two pieces")
    with pytest.raises(ValueError, match="already finalized"):
        signer.finalize()

    good, bad = (key.public_key().verifier(signature) for _ in range(2))
    good.update(b"two pieces")
    good.finalize()
    with pytest.raises(InvalidSignature):
        bad.finalize()
    with pytest.raises(ValueError, match="already finalized"):
        bad.update(b"two pieces")


def test_mu_is_the_specified_hash(fn_dsa):
    public = fn_dsa.public_key()
    key_hash = hashlib.shake_256(public.public_bytes_raw()).digest(64)
    digest = hashlib.sha512(b"message").digest()
    oid = bytes.fromhex("0609608648016503040203")
    for data, options, framed in [
        (b"message", {"context": b"abc"}, b"\x00\x03abcmessage"),
        (digest, {"prehashed": "sha-512"}, b"\x01\x00" + oid + digest),
    ]:
        mu = public.compute_mu(data, **options)
        assert mu == hashlib.shake_256(key_hash + framed).digest(64)
        signature = fn_dsa.sign(mu, external_mu=True, parallel_generator=True)
        public.verify(signature, data, **options)
        public.verify(fn_dsa.sign(data, **options), mu, external_mu=True)
        with pytest.raises(InvalidSignature):
            public.verify(signature, data)


def test_mistakes_are_not_verdicts(falcon, fn_dsa):
    for key, options, error in [
        (falcon, {"contxt": b"x"}, TypeError),
        (falcon, {"context": b"x"}, ValueError),
        (falcon, {"form": "short"}, ValueError),
        (fn_dsa, {"form": "ct"}, ValueError),
        (fn_dsa, {"context": bytes(256)}, ValueError),
        (fn_dsa, {"prehashed": "sha-256"}, ValueError),
        (fn_dsa, {"external_mu": True, "context": b"x"}, ValueError),
    ]:
        with pytest.raises(error):
            key.sign(bytes(64), **options)
        with pytest.raises(error):
            key.public_key().verify(key.sign(b""), bytes(64), **options)
    with pytest.raises(ValueError, match="expected one of: falcon-512"):
        tercel.PrivateKey.generate("falcon512")


@pytest.mark.parametrize("threads", [None, 1, 3])
def test_batches_keep_each_item_s_result(falcon, fn_dsa, threads):
    kinds = [(falcon, {}), (fn_dsa, {"context": b"c"}), (falcon, {"form": "ct"})]
    items = [(kinds[i % 3][0], bytes(i), kinds[i % 3][1]) for i in range(150)]
    signatures = tercel.sign_batch(iter(items), threads=threads)
    checks = [(k.public_key(), s, data, own) for (k, data, own), s in zip(items, signatures)]
    for public, signature, data, own in checks:
        public.verify(signature, data, **own)
    checks[7] = (checks[7][0], b"malformed", b"")
    checks[99] = (*checks[99][:2], b"other")
    verdicts = tercel.verify_batch(checks, threads=threads)
    assert verdicts == [index not in (7, 99) for index in range(150)]


def test_batch_mistakes_name_the_item(falcon, fn_dsa):
    assert tercel.sign_batch([]) == tercel.verify_batch([]) == []
    with pytest.raises(ValueError, match="item 1"):
        tercel.sign_batch([(fn_dsa, b""), (falcon, b"")], context=b"c")
    for item in [(falcon,), (falcon.public_key(), b""), falcon]:
        with pytest.raises(TypeError):
            tercel.sign_batch([item])


def test_no_batch_passes_without_valid_items(falcon):
    good = (falcon.public_key(), falcon.sign(b""), b"")
    items = iter([good])
    tercel.verify_all(items)
    with pytest.raises(tercel.InvalidSignature, match="no signature"):
        tercel.verify_all(items)
    with pytest.raises(tercel.InvalidSignature, match="another form"):
        tercel.verify_all([good], form="ct")
    for batch in ([], [good], [(*good[:2], b"forged")]):
        with pytest.raises(TypeError, match="verify_all"):
            bool(tercel.verify_batch(batch))


def test_compressed_or_padded(falcon):
    items = [
        (falcon.public_key(), falcon.sign(b"", form=it), b"")
        for it in ("compressed", "padded", "ct")
    ]
    assert tercel.verify_batch(items, form="compressed-or-padded") == [True, True, False]
    with pytest.raises(ValueError, match="unknown form"):
        falcon.sign(b"", form="compressed-or-padded")


def test_verify_all_raises_for_the_first_bad_item(falcon):
    good = (falcon.public_key(), falcon.sign(b""), b"")
    bad = (*good[:2], b"other")
    assert tercel.verify_all([good] * 5000) is None
    with pytest.raises(InvalidSignature, match="^item 4999: "):
        tercel.verify_all([good] * 4999 + [bad, bad])
    assert tercel.verify_batch([good, bad] * 5000) == [True, False] * 5000


def test_signed_messages(falcon):
    signature = falcon.sign(b"message")
    signed = tercel.to_signed_message(signature, b"message")
    assert tercel.from_signed_message(signed) == (signature, b"message")
    padded = falcon.sign(b"message", form="padded")
    assert tercel.from_signed_message(padded + b"message") == (padded, b"message")
    with pytest.raises(InvalidSignature):
        tercel.from_signed_message(signature[:600])


def test_the_plain_sampler_gives_the_same_bytes():
    key = tercel.PrivateKey.from_seed(bytes(32), "falcon-det-1024")
    signature = key.sign(b"", plain_sampler=True)
    assert [signature, key.sign(b"")] == tercel.sign_batch([(key, b"")] * 2, plain_sampler=True)
    with pytest.raises(TypeError, match="plain_sampler"):
        key.public_key().verify(signature, b"", plain_sampler=True)


@pytest.mark.parametrize("engine", ["rounding", "reference", "fixed_point"])
def test_engines(engine):
    key, option = tercel.PrivateKey.from_seed(bytes(32)), {engine: True}
    for signature in [*tercel.sign_batch([(key, b"")] * 2, **option), key.sign(b"", **option)]:
        key.public_key().verify(signature, b"")
    with pytest.raises(TypeError, match=engine):
        key.public_key().verify(signature, b"", **option)

    deterministic = tercel.PrivateKey.from_seed(bytes(32), "falcon-det-512")
    if engine == "reference":
        assert deterministic.sign(b"", **option) == deterministic.sign(b"")
    else:
        with pytest.raises(ValueError, match="flag"):
            deterministic.sign(b"", **option)
        with pytest.raises(ValueError, match="one engine"):
            key.sign(b"", reference=True, **option)


def test_back_ends_agree():
    def sign_on(name):
        tercel.select_backend(name)
        assert tercel.current_backend() == (name or tercel.backends()[0])
        tercel.self_test()
        return tercel.PrivateKey.from_seed(bytes(32), "falcon-det-1024").sign(b"")

    assert len({sign_on(name) for name in [*tercel.backends(), None]}) == 1


@pytest.mark.parametrize("call", ["sign", "verify", "update", "batch", "generate"])
def test_the_gil_is_released(falcon, call):
    """With forced switches off, the other thread can only run inside a call that lets it."""
    data = bytes(1 << 20)
    signature = falcon.sign(data)
    work = {
        "sign": lambda: falcon.sign(data),
        "verify": lambda: falcon.public_key().verify(signature, data),
        "update": lambda: falcon.signer().update(data),
        "batch": lambda: tercel.sign_batch([(falcon, data)]),
        "generate": tercel.PrivateKey.generate,
    }[call]
    gate = threading.Lock()
    gate.acquire()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        with ThreadPoolExecutor(1) as pool:
            other = pool.submit(gate.acquire)
            gate.release()
            for _ in range(2000):
                work()
                if ran_meanwhile := other.done():
                    break
    finally:
        sys.setswitchinterval(interval)
    assert ran_meanwhile
