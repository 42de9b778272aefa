/* The smallest walk, in 24n bytes with its samples. It gives the bits of the other walks, and all
 * is secret but the verdict on a key.
 *
 * The diagonal and the root's L are never held whole. Each of four *passes* transforms a again, a
 * quarter of its slots at a time, and does at once what the top node of the tree needs of them. The
 * samples replace the target's rests, and the target's floors join them afterwards. */
#ifndef TERCEL_ENGINE_FIXED_SMALLEST_IMPL_H
#define TERCEL_ENGINE_FIXED_SMALLEST_IMPL_H

#include "engine/fixed/walk_impl.h"

/* The scratch. Until the second walk, z0's half of the vector holds the low 16 bits of b. */
enum {
    SMALLEST_CORRECTION = 0,
    SMALLEST_CHILD = 12, /* the diagonal of the top node's child that is walked next */
    SMALLEST_SPARE = 15, /* that walk's; in a pass, the slots of a and of b */
    SMALLEST_B_HIGH = 18,
    SMALLEST_A = 19, /* the n/2 coefficients that determine it, each within 16822 */
    SMALLEST_END = 20,
    SMALLEST_FIRST_RESTS = GRAM_END /* while gram_terms has the scratch */
};
_Static_assert(SMALLEST_END << 9 == SMALLEST_SCRATCH_BYTES(9) &&
                   SMALLEST_FIRST_RESTS + 2 <= SMALLEST_B_HIGH &&
                   (SMALLEST_A - SMALLEST_SPARE) << 9 == RESTS_SCRATCH_BYTES(9),
               "engine.h");

/* b, or without high bytes a. */
typedef struct {
    const int16_t *low;
    const int8_t *high;
    size_t slots; /* n/2 */
} packed_term;

/* Coefficients i and i + n/2. In a, which is self-adjoint, the second is minus coefficient n/2 - i.
 */
FORCE_INLINE void load_coefficients(int32_t pair[2], const packed_term *term, size_t i) {
    const size_t slots = term->slots;
    if (term->high == NULL) {
        pair[0] = term->low[i];
        pair[1] = i == 0 ? 0 : -term->low[slots - i];
    } else {
        pair[0] = term->high[i] * 0x10000 + (uint16_t)term->low[i];
        pair[1] = term->high[i + slots] * 0x10000 + (uint16_t)term->low[i + slots];
    }
}

/* The first twiddle's cosine and sine, 1 / sqrt(2), are 1 + HIGH / 2^32 + LOW / 2^64. */
#define FIRST_TWIDDLE_HIGH (-0x4AFB0CCC)
#define FIRST_TWIDDLE_LOW (-0x06219B7C)

/* whole + x / sqrt(2). A product with an integer needs no rounding. */
FORCE_INLINE void store_first_stage(fx_cell *out, int32_t whole, int32_t x) {
    const int64_t low = (int64_t)x * FIRST_TWIDDLE_LOW,
                  high = (int64_t)x * FIRST_TWIDDLE_HIGH + (low >> 32);
    fx_store(out, fx_of(whole + x + (int32_t)(high >> 32), (uint64_t)high << 32 | (uint32_t)low));
}

NEVER_INLINE static void slot_of_half(fx_slot *out, const packed_term *term, size_t half,
                                      size_t i) {
    int32_t even[2], odd[2];
    load_coefficients(even, term, i);
    load_coefficients(odd, term, i + term->slots / 2);
    const int32_t sign = 1 - 2 * (int32_t)half;
    store_first_stage(&out->re, even[0], sign * (odd[0] - odd[1]));
    store_first_stage(&out->im, even[1], sign * (odd[0] + odd[1]));
}

/* Slot i of a block, where two or more stages of the FFT have cut the slots into 2^stages blocks.
 */
NEVER_INLINE static void slot_of_block(fx_slot *out, const packed_term *term, unsigned stages,
                                       size_t block, size_t i) {
    const size_t other = i + (term->slots >> stages);
    fx_slot unwanted, *even = block % 2 == 0 ? out : &unwanted,
                      *odd = block % 2 == 0 ? &unwanted : out;
    if (stages == 2) {
        slot_of_half(even, term, block / 2, i);
        slot_of_half(odd, term, block / 2, other);
    } else {
        slot_of_block(even, term, stages - 1, block / 2, i);
        slot_of_block(odd, term, stages - 1, block / 2, other);
    }
    twist(&odd->re, &odd->im, (size_t)1 << (stages - 1), block / 2);
    join_slots(even, odd);
}

/* One of 2^stages equal blocks of the FFT's slots. */
OUT_OF_LINE void transform_block(fx_slot *out, const packed_term *term, unsigned stages,
                                 size_t block) {
    const size_t slots = term->slots >> stages;
    REPORT_PROGRESS();
    for (size_t i = 0; i < slots; i++) {
        slot_of_block(out + i, term, stages, block, i);
    }
    for (size_t count = 1, stride = slots / 2; stride > 0; count *= 2, stride /= 2) {
        fft_stage(out, stride, count << stages, block * count, count);
    }
}

/* Comes before the walk of the mirrored tree's odd half, of its even half, and so on. */
typedef enum { START_Z1, TURN_Z1, START_Z0, TURN_Z0 } top_pass;

/* Ends the first walk at one pair of slots, and multiplies its remainder there by the root's L. */
NEVER_INLINE static void leave_top_node(fx_slot *t, const fx_cell *rho, fx_slot *b,
                                        const fx_cell *a) {
    correct(t, t + 1, rho, false);
    join_slots(t, t + 1);
    divide_by_diagonal(b, a, 4);
    multiply_by_root(t, b, 2);
}

/* False if a slot is too small for a valid key. */
NEVER_INLINE static bool pass_over_top_node(walk_state *w, top_pass pass, void *scratch) {
    const size_t n = 2 * w->slots;
    const packed_term a = {PART(scratch, SMALLEST_A), NULL, n / 2};
    const packed_term b = {w->z, PART(scratch, SMALLEST_B_HIGH), n / 2};
    const bool takes_left = pass == START_Z1 || pass == TURN_Z0;
    fx_cell *child = PART(scratch, SMALLEST_CHILD), *quarter_of_a = PART(scratch, SMALLEST_SPARE);
    fx_slot *eighth_of_b = (fx_slot *)(quarter_of_a + n / 8);
    for (size_t eighth = 0, j = 0; eighth < 8; eighth++) {
        if (eighth % 2 == 0) {
            transform_block((fx_slot *)quarter_of_a, &a, 2, eighth / 2);
            /* Public: the same for every valid key. */
            if (!declassify_is_zero(keep_real_parts(quarter_of_a, n / 8))) {
                return false;
            }
        }
        if (pass == START_Z0) {
            transform_block(eighth_of_b, &b, 3, eighth);
        }
        for (size_t i = 0; i < n / 16; i += 2, j++) {
            const fx_cell *pair = quarter_of_a + eighth % 2 * n / 16 + i;
            fx_slot *t = w->t + 2 * j;
            fx_cell unwanted, rho;
            decompose(takes_left ? child + j : &unwanted, takes_left ? &unwanted : child + j, &rho,
                      pair, 1);
            if (pass == START_Z0) {
                leave_top_node(t, &rho, eighth_of_b + i, pair);
                split_slots(t, t + 1, n / 4, j);
            } else if (pass != START_Z1) {
                twist(&t[1].re, &t[1].im, n / 4, j);
                correct(t, t + 1, &rho, w->mirrored);
            }
        }
    }
    return true;
}

/* Packs a and b, and puts the first rests in z1's place. Returns nonzero for an invalid key. */
NEVER_INLINE static uint32_t pack_gram_terms(int16_t *vector, const tercel_basis *basis,
                                             unsigned logn, void *scratch) {
    const size_t n = (size_t)1 << logn;
    const uint32_t invalid = gram_terms(scratch, basis, logn);
    const residue *a = PART(scratch, GRAM_A), *b = PART(scratch, GRAM_B);
    int16_t *short_a = PART(scratch, SMALLEST_A);
    int8_t *high = PART(scratch, SMALLEST_B_HIGH);
    for (size_t i = 0; i < n; i++) {
        vector[i] = (int16_t)b[i];
        high[i] = (int8_t)(b[i] >> 16);
        short_a[i / 2] = (int16_t)a[i / 2];
    }
    memcpy(vector + n, PART(scratch, SMALLEST_FIRST_RESTS), n * sizeof *vector);
    return invalid;
}

static bool walk_in_least_memory(tercel_sampling *item, const tercel_basis *basis,
                                 const tercel_rests_source *source,
                                 const tercel_sampling_rules *rules, void *scratch) {
    const unsigned logn = rules->logn;
    const size_t n = (size_t)1 << logn;
    source->write(source->context, PART(scratch, SMALLEST_FIRST_RESTS), 1, scratch);
    /* Public: the same for every valid key. */
    if (!declassify_is_zero(pack_gram_terms(item->vector, basis, logn, scratch))) {
        return false;
    }
    walk_state w;
    start_walks(&w, item->vector, item->vector, PART(scratch, SMALLEST_CORRECTION), rules,
                item->generator);
    for (unsigned pass = START_Z1; pass <= TURN_Z0; pass++) {
        if (pass == START_Z0) {
            move_to_z0(&w);
        }
        if (w.refused || !pass_over_top_node(&w, (top_pass)pass, scratch)) {
            return false;
        }
        if (pass == START_Z0) {
            source->write(source->context, item->vector, 0, PART(scratch, SMALLEST_SPARE));
        }
        walk_rebuilding(&w, pass == START_Z1 || pass == START_Z0 ? w.t + 1 : w.t, logn - 2,
                        PART(scratch, SMALLEST_CHILD), 1, PART(scratch, SMALLEST_SPARE));
    }
    item->length = sampled_length(&w.sampler);
    return !w.refused;
}

/* Each sample was added to its rest, where the other walks add it to its floor. */
static void exchange_rests_for_floors(tercel_sampling *item, const tercel_basis *basis,
                                      unsigned logn, void *scratch) {
    const size_t n = (size_t)1 << logn;
    residue *point = scratch, *product = point + n;
    transform_point(point, item->point, n);
    for (size_t half = 0; half < 2; half++) {
        int16_t *z = item->vector + half * n;
        transform_polynomial(product, half == 0 ? basis->F : basis->f, n);
        for (size_t i = 0; i < n; i += VW_LANES) {
            const vw c = vw_load(point + i);
            vw_store(product + i, prime_mul(half == 0 ? PRIME - c : c, vw_load(product + i)));
        }
        recover_integers(product, logn);
        for (size_t i = 0; i < n; i++) {
            int16_t rest;
            const int32_t floor = divide_by_q(&rest, (int32_t)product[i]);
            divide_by_q(&z[i], z[i] - rest + floor);
        }
    }
}

#endif
