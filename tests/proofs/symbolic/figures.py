"""The bounds that the documentation states, so that the proofs can be held to them."""

from __future__ import annotations

import re
from fractions import Fraction

from mpmath import iv
from proofs.source import LIB
from proofs.symbolic.provers import ends, interval

PLAIN_DIGITS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹·", "-0123456789.")


def figure(text: str) -> Fraction:
    """A decimal, or a power such as 2⁻⁴⁴·⁶, which is rounded down to 200 bits."""
    if re.fullmatch(r"[0-9.]+", text):
        return Fraction(text)
    exponent = Fraction(text.removeprefix("2").translate(PLAIN_DIGITS))
    return ends(iv.mpf(2) ** interval(exponent)).low


def stated_bounds(page: str, section: str) -> dict[str, list[Fraction]]:
    """By the first cell of each row of the section's table: "x" or "x to y" in the second."""
    text = (LIB.parent / "docs" / page).read_text().split(f"\n## {section}\n")[1].split("\n## ")[0]
    rows = re.findall(r"^\| (.+?) \| (.+?) \|", text, re.MULTILINE)[1:]
    return {name: [figure(x) for x in bounds.split(" to ")] for name, bounds in rows}
