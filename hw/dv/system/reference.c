/* The block's functions, made of the library's own kernels and in its layout. On this machine they
 * are the portable back end, for comparing results; on the chip the m4 one, for comparing cycles.
 */
#include "sampling.h"

#include "driver/registers.h"
#include "engine/binary64/ffsampling_rebuilt_impl.h"

static void negate(f64 *a, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vf_store(a + i, vf_neg(vf_load(a + i)));
    }
}

/* The library needs no rounding to nearest. Adding 1.5 * 2^52 does it for |a| < 2^51. */
static f64 nearest(vf a) {
    const f64 shifter = 0x4338000000000000U;
    return vf_first(vf_add(a, vf_splat(shifter))) - shifter;
}

#define EACH(count, statement) \
    for (size_t i = 0; i < (count); i++) { \
        statement; \
    } \
    break
#define WORD(array) vf_load((array) + i)
#define SLOT(array) vc_get(slots_at(array, n / 2), i, true)
#define EACH_WORD(value) EACH(n, vf_store(d + i, value))
#define EACH_SLOT(value) EACH(n / 2, vc_put(slots_at(d, n / 2), i, value, true))

/* A split polynomial is its even half and then its odd half, as in a child's frame. The four
 * operands are n floats apart. */
void reference_function(uint32_t function, unsigned logn, tercel_scheme scheme, f64 *operands) {
    const size_t n = (size_t)1 << logn, count = n / 2, half = n / 4;
    f64 *a = operands, *b = a + n, *c = b + n, *d = c + n;
    switch (function) {
    case TERCEL_HW_SMALL_TO_FLOAT: EACH_WORD(vf_load_i8((const int8_t *)a + i));
    case TERCEL_HW_SHORT_TO_FLOAT: EACH_WORD(vf_load_i16((const int16_t *)a + i));
    case TERCEL_HW_INT_TO_FLOAT: EACH_WORD(vf_from_int((int32_t)a[i]));
    case TERCEL_HW_ROUND_TO_INT: EACH(n, d[i] = nearest(WORD(a)));
    case TERCEL_HW_ADD: EACH_WORD(vf_add(WORD(a), WORD(b)));
    case TERCEL_HW_SUB: EACH_WORD(vf_sub(WORD(a), WORD(b)));
    case TERCEL_HW_MUL_CONSTANT: EACH_WORD(vf_mul(WORD(a), vf_load(b)));
    case TERCEL_HW_MUL: EACH_SLOT(vc_mul(SLOT(a), SLOT(b)));
    case TERCEL_HW_MUL_ADJOINT: EACH_SLOT(vc_mul_conj(SLOT(a), SLOT(b)));
    case TERCEL_HW_MUL_SELF_ADJOINT: EACH_SLOT(((vc){vc_norm(SLOT(a)), vf_splat(0)}));
    case TERCEL_HW_UPDATE:
        EACH(count, {
            vc_put(slots_at(d, count), i, corrected(SLOT(d), SLOT(a), SLOT(c), vc_conj(SLOT(b))),
                   true);
            vc_put(slots_at(a, count), i, SLOT(c), true);
        });
    case TERCEL_HW_LDL:
    case TERCEL_HW_LDL_REAL:
        memset(d, 0, n * sizeof *d);
        ldl(slots_at(b, count), slots_at(d, count), slots_at(a, count), slots_at(c, count), count,
            function == TERCEL_HW_LDL_REAL);
        negate(b + count, count);
        break;
    case TERCEL_HW_FFT:
    case TERCEL_HW_FFT_NEGATED:
        memcpy(d, a, n * sizeof *d);
        fft(d, logn);
        negate(d, function == TERCEL_HW_FFT_NEGATED ? n : 0);
        break;
    case TERCEL_HW_IFFT:
        memcpy(d, a, n * sizeof *d);
        inverse_fft(d, logn);
        break;
    case TERCEL_HW_SPLIT:
    case TERCEL_HW_SPLIT_REAL:
        memset(d + half, 0, half * sizeof *d);
        split_diagonal(slots_at(d, half), slots_at(d + count, half), slots_at(a, count), count,
                       count, function == TERCEL_HW_SPLIT_REAL);
        break;
    case TERCEL_HW_MERGE: ascend(d, a, count, true); break;
    case TERCEL_HW_LDL_LEAVES: {
        const tercel_sampling_rules *rules = rules_of(tercel_params_of(scheme));
        f64 diagonal[2] = {0};
        ldl(slots_at(b, 1), slots_at(diagonal, 1), slots_at(a, 1), slots_at(c, 1), 1,
            rules->real_diagonal);
        negate(b + 1, 1);
        make_leaves(d, a, rules, true);
        make_leaves(d + 1, diagonal, rules, true);
        break;
    }
    default: break;
    }
}

/* Writes f, g, F and G. */
tercel_result reference_basis(int8_t *small, tercel_scheme scheme, const uint8_t *private_key,
                              int16_t *scratch) {
    const tercel_params *params = tercel_params_of(scheme);
    const tercel_private_key key = {scheme, private_key, TERCEL_PRIVATE_KEY_BYTES(scheme), false};
    return tercel_load_private_key(TABLE, params, small, scratch, &key,
                                   scratch + 3 * degree_of(params));
}

/* Writes b01, b11, B, the diagonal, t0 and t1: 6n floats, with n more as scratch. */
bool reference_gram_and_targets(f64 *out, unsigned logn, const int8_t *small, const int16_t *c) {
    const size_t n = (size_t)1 << logn;
    const tercel_basis basis = basis_in(small, n);
    const bool valid = gram_matrix(out, out + n, out + 2 * n, out + 3 * n, &basis, logn);
    make_targets(out + 4 * n, out + 6 * n, c, out, out + n, logn);
    return valid;
}

/* Replaces the centre of each (centre, lambda) with its sample. */
void reference_sampler(f64 *pairs, size_t count, tercel_scheme scheme, const uint8_t *seed) {
    sampling_job job;
    sampler s;
    start_job(&job, scheme, seed);
    start_sampler(&s, &job.generator, job.rules->wide_draw, ber_exp);
    for (; count > 0; count--, pairs += 2) {
        const int32_t floor = vf_floor32(vf_load(pairs));
        sampler_leaf leaf;
        describe_width(&leaf, vf_load(pairs + 1), job.rules->sigma_min);
        describe_fraction(&leaf, 1, vf_sub(vf_load(pairs), vf_from_int(floor)));
        finish_leaf_exactly(&s, &leaf, 1); /* only the second of a leaf's centres */
        vf_store(pairs, vf_from_int(floor + leaf.z[1]));
    }
}

bool reference_lattice(int16_t *z, tercel_scheme scheme, const uint8_t *seed, const int8_t *small,
                       const int16_t *c, f64 *scratch) {
    sampling_job job;
    start_job(&job, scheme, seed);
    const tercel_basis basis = basis_in(small, (size_t)1 << job.rules->logn);
    tercel_sampling item = {.point = c, .generator = &job.generator, .vector = z};
    return sample_rebuilding(&item, &basis, job.rules, scratch);
}

#ifdef TERCEL_OBSERVED
static tercel_sample_record *next_record;

/* The next reference_lattice writes its 2n calls of SamplerZ here. NULL stops that. */
void reference_record_samples(tercel_sample_record *records) { next_record = records; }

void tercel_observe(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_SAMPLE && next_record != NULL) {
        memcpy(next_record++, data, len);
    }
}
#endif
