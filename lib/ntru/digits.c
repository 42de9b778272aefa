#include "ntru/digits.h"

#ifndef TERCEL_NO_KEYGEN

#if DIGIT_BITS == 60

#define PACKED_STEPS 20

/* Twenty steps need only 20 bits of a and b, which leaves each word room for its row of the matrix,
 * negated: at bits 41 and 62 at first, and at bits 21 and 42 once halved twenty times. */
FORCE_INLINE transition packed_steps(udigit *state, udigit a, udigit b) {
    const udigit low = ((udigit)1 << PACKED_STEPS) - 1;
    udigit x = (a & low) - ((udigit)1 << 41), y = (b & low) - ((udigit)1 << 62), s = *state;
    udigit odd = negative_mask(y << 63);
    UNROLL
    for (unsigned step = 0; step < PACKED_STEPS; step++) {
        const udigit positive = negative_mask(s), swap = positive & odd;
        const udigit sum = y + (((x ^ positive) - positive) & odd);
        x ^= (x ^ y) & swap;
        s = (s ^ swap) - 1;
        odd = negative_mask(sum << 62);
        y = (udigit)((digit)sum >> 1);
    }
    *state = s;
    x += (udigit)1 << 20; /* so that a negative field borrows nothing from the next */
    y += (udigit)1 << 20;
    const udigit half = (udigit)1 << 41;
    return (transition){-((digit)(x << 22) >> 43), -((digit)(x + half) >> 42),
                        -((digit)(y << 22) >> 43), -((digit)(y + half) >> 42)};
}

transition tercel_division_steps(udigit *state, udigit a, udigit b) {
    transition all = {1, 0, 0, 1};
    udigit s = *state;
    UNROLL
    for (unsigned done = 0; done < DIGIT_BITS; done += PACKED_STEPS) {
        const transition t = packed_steps(&s, a, b);
        const udigit next_a = ((udigit)t.aa * a + (udigit)t.ab * b) >> PACKED_STEPS;
        b = ((udigit)t.ba * a + (udigit)t.bb * b) >> PACKED_STEPS;
        a = next_a;
        all = (transition){t.aa * all.aa + t.ab * all.ba, t.aa * all.ab + t.ab * all.bb,
                           t.ba * all.aa + t.bb * all.ba, t.ba * all.ab + t.bb * all.bb};
    }
    *state = s;
    return all;
}

#else

transition tercel_division_steps(udigit *state, udigit a, udigit b) {
    udigit aa = 1, ab = 0, ba = 0, bb = 1;
    udigit s = *state;
    for (unsigned step = 0; step < DIGIT_BITS; step++) {
        const udigit positive = negative_mask(s);
        const udigit odd = digit_barrier(0 - (b & 1));
        const udigit swap = positive & odd;
        b += ((a ^ positive) - positive) & odd;
        ba += ((aa ^ positive) - positive) & odd;
        bb += ((ab ^ positive) - positive) & odd;
        a += b & swap;
        aa = (aa + (ba & swap)) << 1;
        ab = (ab + (bb & swap)) << 1;
        b >>= 1;
        s = (s ^ swap) - 1;
    }
    *state = s;
    return (transition){(digit)aa, (digit)ab, (digit)ba, (digit)bb};
}

#endif

#endif
