"""Each engine's centres and widths, against the same walk in 200-bit arithmetic."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import pytest
from mpmath import mp
from test_statistics import LONG, Q, degree, draw

mp.prec = 200
KEYS = 2 if LONG else 1
INVERSE_SIGMA = {
    "falcon-512": "0x1.8b6c2de64c7cap-8",
    "falcon-1024": "0x1.8531ef6311ae3p-8",
    "fn-dsa-pre1-512": "0x1.8b6c2de64c7c9p-8",
    "fn-dsa-pre1-1024": "0x1.8531ef6311ae2p-8",
}
LEAF = np.dtype([("whole", "i8"), ("fraction", "u8"), ("inverse_sigma", "u8")])


def twiddles(slots: int) -> np.ndarray:
    bits = slots.bit_length() - 1
    turns = (4 * int(f"{2 * j:0{bits}b}"[::-1], 2) + 1 for j in range(slots // 2))
    return np.array([mp.expjpi(mp.mpf(turn) / (2 * slots)) for turn in turns])


TWIDDLES = {2**k: twiddles(2**k) for k in range(1, 10)}


def merge(even: np.ndarray, odd: np.ndarray) -> np.ndarray:
    twisted = odd * TWIDDLES[2 * len(odd)]
    return np.ravel([even + twisted, even - twisted], order="F")


def split(v: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return (v[::2] + v[1::2]) / 2, (v[::2] - v[1::2]) / 2 / TWIDDLES[len(v)]


def fft(a: list[int]) -> np.ndarray:
    return np.array([mp.mpc(*a)]) if len(a) == 2 else merge(fft(a[::2]), fft(a[1::2]))


@dataclass
class Replay:
    """The specification's ffSampling, taking the samples that an engine took."""

    records: Iterator[tuple[int, int, int]]
    inverse_sigma: float
    centre_errors: list[float] = field(default_factory=list)
    width_errors: list[float] = field(default_factory=list)

    def sample(self, centre: mp.mpf, leaf: mp.mpf) -> mp.mpf:
        whole, fraction, width = next(self.records)
        sample = centre - whole - mp.ldexp(fraction, -64)
        self.centre_errors.append(float(sample - mp.nint(sample)))
        exact = mp.sqrt(leaf) * self.inverse_sigma
        self.width_errors.append(float(mp.ldexp(width, -64) / exact - 1))
        return mp.nint(sample)

    def one(self, t: np.ndarray, gram: np.ndarray) -> np.ndarray:
        if len(t) == 1:
            parts = [self.sample(part, gram[0].real) for part in (t[0].real, t[0].imag)]
            return np.array([mp.mpc(*parts)])
        even, odd = split(gram)
        return merge(*self.two(*split(t), even, odd, even))

    def two(self, t0: np.ndarray, t1: np.ndarray, *gram: np.ndarray) -> list[np.ndarray]:
        a, b, c = gram
        z1 = self.one(t1, c - b * np.conj(b) / a)
        return [self.one(t0 + (t1 - z1) * np.conj(b) / a, a), z1]


def errors(engine: str, scheme: str) -> np.ndarray:
    """The RMS and the largest error of the centres, and the same, relative, of the widths: log2."""
    n = degree(scheme)
    layout = np.dtype([("polynomials", "i2", (5, n)), ("leaves", LEAF, 2 * n)])
    signatures = draw("sound", engine, "centres", scheme, KEYS, dtype=layout)
    records = iter(signatures["leaves"].ravel().tolist())
    replay = Replay(records, float.fromhex(INVERSE_SIGMA[scheme]))
    for polynomials in signatures["polynomials"].tolist():
        f, g, big_f, big_g, c = map(fft, polynomials)
        rows = [((f, g), (f, g)), ((f, g), (big_f, big_g)), ((big_f, big_g), (big_f, big_g))]
        gram = [u[0] * np.conj(v[0]) + u[1] * np.conj(v[1]) for u, v in rows]
        replay.two(-c * big_f / Q, c * f / Q, *gram)
    sizes = np.abs([replay.centre_errors, replay.width_errors])
    assert sizes.shape == (2, 2 * n * KEYS)
    return np.log2(np.ravel([np.sqrt((sizes**2).mean(axis=1)), sizes.max(axis=1)], order="F"))


@pytest.mark.parametrize("scheme", INVERSE_SIGMA if LONG else ["falcon-512"])
def test_our_own_arithmetics_are_more_precise_than_the_references(scheme: str) -> None:
    reference, rounding, fixed = (
        errors(e, scheme) for e in ("reference", "rounding", "fixed-point")
    )
    print(f"\n{scheme}: reference {reference.round(1)}, rounding {rounding.round(1)},", end=" ")
    print(f"fixed point {fixed.round(1)}")
    assert all(fixed < reference) and all(fixed < -50)
    assert all(rounding < reference) and all(rounding < -44)
