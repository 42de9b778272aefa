"""Sorts real samples by what was declassified around them. No class may have another variance."""

import numpy as np
import pytest
from test_statistics import CAUGHT_BELOW, ENGINES, LONG, PASS_ABOVE, least, output_of, two_sided

TALLY = np.dtype([("name", "u8"), ("samples", "f8"), ("squares", "f8")])
SIGNATURES = 8_000 if LONG else 640
LEAST_CLASS = 30


def p_value(library, scheme, engine, batch):
    output = output_of(library, "classes", scheme, ENGINES[engine], batch, SIGNATURES // batch)
    classes = np.frombuffer(output, TALLY)
    classes = classes[classes["samples"] >= LEAST_CLASS]
    assert classes["samples"].sum() >= 1024 * SIGNATURES
    p_values = two_sided(classes["squares"], classes["samples"])
    worst = classes[np.argmin(p_values)]
    variance = worst["squares"] / worst["samples"]
    print(f" {len(classes)} classes, p {least(p_values):.2g}, oddest variance {variance:.2f}")
    return least(p_values)


@pytest.mark.parametrize("batch", [1, 8])
@pytest.mark.parametrize("scheme", ["falcon-512", "fn-dsa-pre1-512"])
@pytest.mark.parametrize("engine", ENGINES)
def test_every_class_has_the_right_variance(engine, scheme, batch):
    assert p_value("sound", scheme, engine, batch) > PASS_ABOVE


@pytest.mark.parametrize("engine", ["reference", "fixed-point"])
def test_visible_ties_are_caught(engine):
    assert p_value("visible-ties", "falcon-512", engine, 1) < CAUGHT_BELOW


def test_a_declassified_sign_of_the_noise_is_caught():
    assert p_value("visible-noise", "falcon-512", "rounding", 1) < CAUGHT_BELOW
