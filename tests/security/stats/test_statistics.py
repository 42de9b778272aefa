"""Compares the sampler and whole signatures with their ideal distributions.

Each check returns p-values by name, which must pass on the library and fail on the copies of it
that have a planted bug. All randomness is seeded, so a run repeats exactly.
"""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

Q = 12289
SIGMA = {512: 165.736617183, 1024: 168.388571447}
SIGMA_MIN = {512: 1.2778336969128337, 1024: 1.298280334344292}
SIGMA_MAX = 1.8205
SCHEMES = ["falcon-512", "falcon-1024", "fn-dsa-pre1-512", "fn-dsa-pre1-1024"]
CENTRES = [-4000.3, -1, -0.75, -0.5, -(2.0**-40), 0, 0.1, 0.25, 0.5, 0.9, 91.67]
ENGINES = {"rounding": 0x10, "reference": 0x8, "fixed-point": 0x4}

LONG = bool(os.environ.get("LONG"))
SAMPLES = 300_000 if LONG else 30_000
SIGNATURES = 20_000 if LONG else 2_000
PASS_ABOVE = 1e-5
CAUGHT_BELOW = 1e-12


def output_of(library, name, *arguments, **environment):
    """A bug is planted in the portable back end alone."""
    command = [Path(os.environ["ASSURANCE_BUILD"], library, name), *map(str, arguments)]
    environment |= {} if library == "sound" else {"TERCEL_BACKEND": "portable"}
    return subprocess.check_output(command, env={**os.environ, **environment})


def draw(library, engine, *arguments, dtype):
    return np.frombuffer(
        output_of(library, "draw", *arguments, TERCEL_DRAW_ENGINE=str(ENGINES[engine])), dtype
    )


def degree(scheme):
    return int(scheme.rsplit("-", 1)[1])


def least(p_values):
    """The smallest of several p-values, with Bonferroni's correction."""
    return min(1.0, len(p_values) * np.min(p_values))


def two_sided(statistic, degrees):
    return 2 * np.minimum(stats.chi2.cdf(statistic, degrees), stats.chi2.sf(statistic, degrees))


def pearson(observed, probabilities):
    """The statistic and its degrees of freedom, with the thin bins pooled."""
    expected = probabilities / probabilities.sum() * observed.sum()
    thin = expected < 10
    thin[np.argmin(np.where(thin, np.inf, expected))] = True
    pooled = [np.append(counts[~thin], counts[thin].sum()) for counts in (observed, expected)]
    return stats.chisquare(*pooled).statistic, len(pooled[0]) - 1


def over_grid(cells):
    """A p-value that notices both one bad cell and a small error in all of them."""
    statistics, degrees = np.transpose(cells)
    overall = stats.chi2.sf(statistics.sum(), degrees.sum())
    return least([least(stats.chi2.sf(statistics, degrees)), overall])


def check_sampler(library, engine, scheme, samples):
    sigma_min = SIGMA_MIN[degree(scheme)]
    steps = np.arange(64)
    # A trial succeeds with this probability, whatever the centre and the deviation.
    success = sigma_min * np.sqrt(2 * np.pi) / (2 * np.exp(-(steps**2) / (2 * SIGMA_MAX**2)).sum())
    geometric = np.where(steps > 0, success * (1 - success) ** (steps - 1.0), 0)

    widest = SIGMA[degree(scheme)] ** 2 / Q / sigma_min if engine == "rounding" else SIGMA_MAX
    grid = [(c, s) for c in CENTRES for s in np.linspace(sigma_min + 1e-6, widest - 1e-6, 5)]
    histograms = draw(library, engine, "sampler", scheme, samples, *np.ravel(grid), dtype=np.uint64)
    cells = {"values": [], "trials": []}
    for (centre, sigma), (values, trials) in zip(
        grid, histograms.reshape(len(grid), 2, 64).astype(float)
    ):
        assert values.sum() == samples and trials.sum() == (engine != "rounding") * samples
        offsets = np.floor(centre) + steps - 32 - centre
        cells["values"].append(pearson(values, np.exp(-(offsets**2) / (2 * sigma**2))))
        if trials.any():
            cells["trials"].append(pearson(trials, geometric))
    return {name: over_grid(results) for name, results in cells.items() if results}


def rotations(poly):
    """The matrix whose row i is x^i poly, modulo x^n + 1."""
    n = len(poly)
    return np.array([np.concatenate([-poly[n - i :], poly[: n - i]]) for i in range(n)], float)


def gram_schmidt(f, g, big_f, big_g):
    """The unit directions as columns, and their lengths, in the order of Falcon's tree."""
    bits = len(f).bit_length() - 1
    order = [int(f"{i:0{bits}b}"[::-1], 2) for i in range(len(f))]
    basis = np.block(
        [[rotations(a)[order], rotations(-b)[order]] for a, b in [(g, f), (big_g, big_f)]]
    )
    directions, triangle = np.linalg.qr(basis.T)
    return directions, np.abs(np.diag(triangle))


def divide_mod_q(numerator, denominator):
    """The centred quotient, through values at the roots of x^n + 1."""
    n = len(denominator)
    powers = np.array([pow(7, 1024 // n * k, Q) for k in range(2 * n)])
    exponents = np.outer(2 * np.arange(n) + 1, np.arange(n))
    top, bottom = (
        powers[exponents % (2 * n)] @ a.astype(int) % Q for a in (numerator, denominator)
    )
    values = top * [pow(int(value) * n, -1, Q) for value in bottom] % Q
    return centred(values @ powers[-exponents % (2 * n)])


def centred(values):
    return (values + Q // 2) % Q - Q // 2


def check_signatures(library, engine, scheme, count):
    n = degree(scheme)
    data = draw(library, engine, "signatures", scheme, count, dtype=np.int16)
    f, g, big_f = data[: 3 * n].reshape(3, n).astype(int)
    directions, lengths = gram_schmidt(f, g, big_f, divide_mod_q(big_f @ rotations(g), f))
    deviations = SIGMA[n] / lengths
    assert SIGMA_MIN[n] < deviations.min() and deviations.max() < SIGMA_MAX

    # Ideally, a signature's coordinates along these directions are independent and normal.
    times_h = rotations(divide_mod_q(g, f))
    sums, squares, norms = np.zeros(2 * n), np.zeros(2 * n), []
    for block in np.array_split(data[3 * n :].reshape(count, 2, n), 20):
        point, s2 = block[:, 0], block[:, 1]
        coordinates = np.hstack([centred(point - s2 @ times_h), s2]) @ directions / SIGMA[n]
        sums += coordinates.sum(axis=0)
        squares += (coordinates**2).sum(axis=0)
        norms.extend((coordinates**2).sum(axis=1))

    by_length = np.array_split(np.argsort(lengths), 8)
    return {
        "mean norm": two_sided(squares.sum(), 2 * n * count),
        "spread of norms": stats.kstest(norms, stats.chi2(2 * n).cdf).pvalue,
        "mean by direction": two_sided((sums**2).sum() / count, 2 * n),
        "variance by direction": least(two_sided(squares, count)),
        "variance by length": least(
            [two_sided(squares[group].sum(), len(group) * count) for group in by_length]
        ),
    }


def report(p_values):
    print(" " + ", ".join(f"{name} {p:.2g}" for name, p in p_values.items()))
    return p_values


QUICK = {"rounding": SCHEMES[:3], "reference": SCHEMES[::3], "fixed-point": SCHEMES[:3:2]}
CASES = [(engine, scheme) for engine in ENGINES for scheme in (SCHEMES if LONG else QUICK[engine])]


@pytest.mark.parametrize(("engine", "scheme"), CASES)
def test_sampler(engine, scheme):
    assert min(report(check_sampler("sound", engine, scheme, SAMPLES)).values()) > PASS_ABOVE


@pytest.mark.parametrize(("engine", "scheme"), CASES)
def test_signatures(engine, scheme):
    assert min(report(check_signatures("sound", engine, scheme, SIGNATURES)).values()) > PASS_ABOVE


@pytest.mark.parametrize(
    ("bug", "engine"),
    [
        ("wrong-table", "reference"),
        ("wrong-table", "fixed-point"),
        ("scaled-exponent", "reference"),
        ("no-shape", "rounding"),
    ],
)
def test_a_planted_bug_is_caught(bug, engine):
    assert max(report(check_sampler(bug, engine, "falcon-512", 30_000)).values()) < CAUGHT_BELOW
    signatures = report(check_signatures(bug, engine, "falcon-512", 2_000))
    assert max(signatures["mean norm"], signatures["variance by length"]) < CAUGHT_BELOW
