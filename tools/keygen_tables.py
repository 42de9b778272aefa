"""The tables of key generation: the solver's sizes and the distributions of f and g."""

import math
import struct
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count, islice

LIMB_BITS = 25
WORD_BITS = 31
TOP_WORDS = 10
STEP_BITS = 25

# The reference implementation's sizes at each depth: words of (f, g), words of unreduced (F, G),
# and the mean and deviation of the bit length of f.
SMALL_WORDS = [1, 1, 2, 2, 4, 7, 14, 27, 53, 106, 209]
LARGE_WORDS = [2, 2, 5, 7, 12, 21, 40, 78, 157, 308, 209]
MEAN_BITS = [4, 11, 24, 50, 102, 202, 401, 794, 1577, 3138, 6308]
DEVIATION_BITS = [0, 1, 1, 1, 1, 2, 4, 5, 8, 13, 25]

# Near the top those words are mostly empty. Limbs for (f, g) and for unreduced (F, G), which
# have about 4 and 20, 11 and 40, and 24 and 78 bits; the top limb holds 32.
TIGHT_LIMBS = {0: (1, 1), 1: (1, 2), 2: (1, 4)}

# Down to this depth, the first rounds of reduction are left out: their quotient is zero.
DEEPEST_LATE_START = 4

# Falcon's base draw, over 2^63: P(0), then P(size > j | size > 0) for j = 1, 2, ...
FALCON_BASE = [
    1283868770400643928, 6416574995475331444, 4078260278032692663, 2353523259288686585,
    1227179971273316331, 575931623374121527, 242543240509105209, 91437049221049666,
    30799446349977173, 9255276791179340, 2478152334826140, 590642893610164, 125206034929641,
    23590435911403, 3948334035941, 586753615614, 77391054539, 9056793210, 940121950, 86539696,
    7062824, 510971, 32764, 1862, 94, 4,
]  # fmt: skip

# FN-DSA, over 2^15: P(size > j) for j = 0, 1, ...
FN_DSA_512 = [
    29543, 23286, 17574, 12669, 8706, 5692, 3535, 2083, 1164, 615, 308, 146, 65, 28, 11, 4, 1,
]  # fmt: skip
FN_DSA_1024 = [28207, 19623, 12472, 7198, 3753, 1761, 742, 280, 94, 28, 8, 2]

Distribution = dict[int, Fraction]


def reference_primes() -> Iterator[int]:
    """The primes below 2^31 that are 1 modulo 2048, largest first."""
    for candidate in count(2**WORD_BITS - 2047, -2048):
        if all(candidate % divisor for divisor in range(3, math.isqrt(candidate) + 1, 2)):
            yield candidate


def residue_limit(primes: Sequence[int], words: int) -> str:
    """Half the product of `words` primes, as a double on the scale of the top ten words."""
    cut = WORD_BITS * max(0, words - TOP_WORDS)
    limit = float(math.prod(primes[:words]) >> (cut + 1))
    return "0x" + struct.pack(">d", limit).hex().upper()


def first_round(depth: int) -> tuple[int, int]:
    """The shift and the words of (F, G) in the first round of reduction that can change them."""
    words = LARGE_WORDS[depth]
    if depth < 2 or depth == len(LARGE_WORDS) - 1:
        return 0, words
    most_bits = MEAN_BITS[depth] + 6 * DEVIATION_BITS[depth]
    shift = WORD_BITS * words - MEAN_BITS[depth] + 6 * DEVIATION_BITS[depth]
    # The quotient is about f(-x) g(-x) times a polynomial with coefficients in [-1/2, 1/2].
    while depth <= DEEPEST_LATE_START and shift > 2 * most_bits + 16:
        if WORD_BITS * words >= shift + most_bits + 41:
            words -= 1
        shift -= STEP_BITS
    return shift, words


def level_rows() -> Iterator[Sequence[str | int]]:
    primes = list(islice(reference_primes(), max(LARGE_WORDS)))
    for depth, (small, large) in enumerate(zip(SMALL_WORDS, LARGE_WORDS, strict=True)):
        roomy = (math.ceil(WORD_BITS * small / LIMB_BITS), math.ceil(WORD_BITS * large / LIMB_BITS))
        shift, words = first_round(depth)
        yield (
            residue_limit(primes, small),
            residue_limit(primes, words),
            *TIGHT_LIMBS.get(depth, roomy),
            small,
            words,
            shift,
            MEAN_BITS[depth] + 6 * DEVIATION_BITS[depth],
        )


def base_distribution() -> Distribution:
    zero = Fraction(FALCON_BASE[0], 2**63)
    tails = [2**63, *FALCON_BASE[1:], 0]
    result = {0: zero}
    for size in range(1, len(tails)):
        each_sign = (1 - zero) * Fraction(tails[size - 1] - tails[size], 2**64)
        result[size] = result[-size] = each_sign
    return result


def sum_of_two(distribution: Distribution) -> Distribution:
    result: Distribution = {}
    for x, p in distribution.items():
        for y, q in distribution.items():
            result[x + y] = result.get(x + y, Fraction(0)) + p * q
    return result


def tail_table(distribution: Distribution) -> list[int]:
    """P(size > j) over 2^63, rounded, for as long as it is not zero."""
    tails = (
        round(2**63 * sum(p for x, p in distribution.items() if abs(x) > size))
        for size in range(max(distribution))
    )
    return [tail for tail in tails if tail]


def falcon_distributions() -> dict[str, list[int]]:
    return {
        "tercel_falcon_512_tails": tail_table(sum_of_two(base_distribution())),
        "tercel_falcon_1024_tails": tail_table(base_distribution()),
        "tercel_falcon_base_draw": FALCON_BASE,
    }


def fn_dsa_distributions() -> dict[str, list[int]]:
    return {
        "tercel_fn_dsa_512_tails": [tail << 48 for tail in FN_DSA_512],
        "tercel_fn_dsa_1024_tails": [tail << 48 for tail in FN_DSA_1024],
    }
