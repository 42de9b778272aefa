/* The fixed-point engine's vector arithmetic against its one-lane form, on eight lanes. */
#include "arch/wide/wide.h"

#include "harness.h"

#ifdef TERCEL_HAVE_WIDE
#include "awkward_numbers.h"
#include "engine/fixed/number_lanes_impl.h"

/* Pairs are a cell apart from each other, so that a stray store shows. */
enum { APART = 3, CELLS = LANE_PAIRS * APART };
#define CELL(lane) ((lane) / 2 * APART + (lane) % 2)

/* Whether each lane i of `got` is `wanted`, in which x and y are that lane's operands. */
#define CHECK_LANES(got, wanted) \
    do { \
        fx_cell results[CELLS] = {0}, expected[CELLS] = {0}; \
        vx_store(results, APART, got); \
        for (size_t i = 0; i < VQ_LANES; i++) { \
            MAYBE_UNUSED const fx x = fx_load(&xs[CELL(i)]), y = fx_load(&ys[CELL(i)]); \
            fx_store(&expected[CELL(i)], wanted); \
        } \
        CHECK(memcmp(results, expected, sizeof results) == 0); \
    } while (0)

static fx_cell xs[CELLS], ys[CELLS];

static fx negated_if(fx x, uint64_t mask) { return mask != 0 ? fx_sub(fx_of(0, 0), x) : x; }

static void sums_and_products(void) {
    for (size_t round = 0; round < effort(50, 2000, 1000000); round++) {
        vq counts, x_mask, y_mask;
        for (size_t i = 0; i < VQ_LANES; i++) {
            fx_store(&xs[CELL(i)], awkward_number((unsigned)random_below(30)));
            fx_store(&ys[CELL(i)], awkward_number(0));
            counts[i] = 1 + random_below(31);
            x_mask[i] = 0 - (uint64_t)random_below(2);
            y_mask[i] = 0 - (uint64_t)random_below(2);
        }
        const vx u = vx_load(xs, APART), v = vx_load(ys, APART);
        CHECK_LANES(vx_add(u, v), fx_add(x, y));
        CHECK_LANES(vx_sub(u, v), fx_sub(x, y));
        CHECK_LANES(vx_add_signed(u, x_mask, v, y_mask),
                    fx_add(negated_if(x, x_mask[i]), negated_if(y, y_mask[i])));
        CHECK_LANES(vx_half(u), fx_half(x));
        CHECK_LANES(vx_shift_right(u, counts), fx_shift_right(x, (uint32_t)counts[i]));
        CHECK_LANES(vx_mul_fraction(u, vx_fraction(v)), fx_mul_fraction(x, fx_fraction(y)));
        CHECK_LANES(vx_mul_ratio(u, v), fx_mul(x, y));
    }
}

static void products_and_roots(void) {
    for (size_t round = 0; round < effort(50, 2000, 1000000); round++) {
        for (size_t i = 0; i < VQ_LANES; i++) {
            const size_t leaf = ROOT_FROM + (round * VQ_LANES + i) % (ROOT_BELOW - ROOT_FROM);
            fx_store(&xs[CELL(i)], awkward_number((unsigned)random_below(16)));
            fx_store(&ys[CELL(i)], fx_of((int32_t)leaf, awkward_fraction()));
        }
        const vx u = vx_load(xs, APART), v = vx_load(ys, APART);
        const vq root = vx_inverse_root(v);
        CHECK_LANES(vx_mul(u, v), fx_mul(x, y));
        CHECK_LANES(vx_mul(v, u), fx_mul(y, x));
        CHECK_LANES(vx_carry(root, vq_splat(0)), fx_of(0, fx_inverse_root(y)));
    }
}

static void quotients(void) {
    for (size_t round = 0; round < effort(50, 2000, 1000000); round++) {
        for (size_t i = 0; i < VQ_LANES; i++) {
            const int32_t power = (int32_t)8 << random_below(27);
            const int32_t wholes[] = {power, power - 1,
                                      power + (int32_t)random_below((size_t)power)};
            fx_store(&xs[CELL(i)], awkward_number((unsigned)random_below(30)));
            fx_store(&ys[CELL(i)], fx_of(wholes[round % 3], awkward_fraction()));
        }
        CHECK_LANES(vx_divide(vx_load(xs, APART), vx_invert(vx_load(ys, APART))),
                    fx_divide(x, fx_invert(y)));
    }
}

const test_case number_lanes_tests[] = {TEST(sums_and_products), TEST(products_and_roots),
                                        TEST(quotients), END_OF_TESTS};
#else
const test_case number_lanes_tests[] = {END_OF_TESTS};
#endif
