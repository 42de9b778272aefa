/* Keccak-f[1600] (FIPS 202) on 25 values of type KECCAK_WORD, as the function KECCAK_ROUNDS.
 * Included once for each type, which also supplies KECCAK_ROTL. Word (x, y) is at x + 5 y. */

/* `parity` comes and goes as the last row, so that the next round starts without a load. */
#define KECCAK_ROUND(out, in, parity, constant) \
    do { \
        KECCAK_WORD theta[5], row[5]; \
        UNROLL for (size_t i = 0; i < 20; i++) { (parity)[i % 5] ^= (in)[i]; } \
        UNROLL for (size_t x = 0; x < 5; x++) { \
            theta[x] = (parity)[(x + 4) % 5] ^ KECCAK_ROTL((parity)[(x + 1) % 5], 1); \
        } \
        KECCAK_SPILL(in); \
        UNROLL for (size_t y = 0; y < 5; y++) { \
            UNROLL for (size_t x = 0; x < 5; x++) { \
                size_t column = (x + 3 * y) % 5, from = column + 5 * x; /* pi */ \
                row[x] = (in)[from] ^ theta[column]; \
                row[x] = from == 0 ? row[x] : KECCAK_ROTL(row[x], keccak_rho[from]); \
                row[x] ^= KECCAK_FLIP(from) ^ KECCAK_COLUMN_FLIP((column + 4) % 5) ^ \
                          KECCAK_COLUMN_FLIP((column + 1) % 5); \
            } \
            UNROLL for (size_t x = 0; x < 5; x++) { \
                (out)[x + 5 * y] = (parity)[x] = \
                    row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]) ^ KECCAK_FLIP(x + 5 * y); \
            } \
            KECCAK_SPILL(out); \
        } \
        (out)[0] ^= (constant); \
        KECCAK_SPILL(out); \
    } while (0)

FORCE_INLINE void KECCAK_ROUNDS(KECCAK_WORD *state) {
    KECCAK_WORD other[25], parity[5];
    KECCAK_FLIP_ALL(state);
    UNROLL
    for (size_t x = 0; x < 5; x++) {
        parity[x] = state[20 + x];
    }
    for (size_t round = 0; round < 24; round += SMALL_CODE ? 1 : 2) {
        KECCAK_ROUND(other, state, parity, tercel_keccak_round_constants[round]);
#if SMALL_CODE
        for (size_t i = 0; i < 25; i++) {
            state[i] = other[i];
        }
        KECCAK_SPILL(state);
#else
        KECCAK_ROUND(state, other, parity, tercel_keccak_round_constants[round + 1]);
#endif
    }
    KECCAK_FLIP_ALL(state);
}

#undef KECCAK_ROUND
#undef KECCAK_ROUNDS
#undef KECCAK_WORD
#undef KECCAK_ROTL
#undef KECCAK_SPILL
