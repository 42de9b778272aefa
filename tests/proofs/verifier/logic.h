/* The terms that the contracts share. They are macros so that Eva and WP's simplifier see in. */
#ifndef PROOFS_VERIFIER_LOGIC_H
#define PROOFS_VERIFIER_LOGIC_H

#include <stddef.h>

/* For a hint to Eva: the last bit of the signature's object from which a wide load may start. */
extern size_t last_window;

/* clang-format off */
#define READABLE(bytes, len) ((len) == 0 || \valid_read((bytes) + (0 .. (len) - 1)))
#define DECODING n <= 1024 && \valid(out + (0 .. n - 1)) && READABLE(in, len)
#define IS_POLYNOMIAL(a, logn) \
    (9 <= (logn) <= 10 && \valid((a) + (0 .. (1 << (logn)) - 1)) && \
     \initialized((a) + (0 .. (1 << (logn)) - 1)))

#define STATE(s) ((uint8_t *)(s)->state)[0 .. 199]
#define IS_SPONGE(s) (\valid(s) && \valid(&STATE(s)) && (s)->position <= SHAKE_RATE)

#define PROGRESS(t) (t)->in, (t)->len, (t)->sponge->position, STATE((t)->sponge)
#define IS_ABSORBING(t) \
    (\valid(t) && IS_SPONGE((t)->sponge) && \base_addr(t) != \base_addr((t)->sponge) && \
     (t)->out == \null && READABLE((t)->in, (t)->len))
/* clang-format on */

#endif
