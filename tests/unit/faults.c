/* Faults that leave a signature valid but skewed, each aimed at the check that must refuse it.
 * tests/security/faults.c flips bits at random. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "engine/rounding/tables.h"
#include "fixtures.h"
#include "sampler/tables.h"
#include "scheme/private_key.h"

#ifdef TERCEL_OBSERVED

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

static key_pair keys;
static blob message, signature, sound;

/* `strike` changes the data of every such event. */
static tercel_event target;
static void (*strike)(void *data, size_t len);
static size_t attempts;

static void aim(tercel_event event, void *data, size_t len) {
    attempts += event == TERCEL_EVENT_HASHED_POINT;
    if (event == target) {
        strike(data, len);
    }
}

static void use_keys(tercel_scheme scheme, uint32_t engine) {
    keys.sk = fixed_keys(scheme, 0)->sk;
    complete_key_pair(&keys, scheme);
    prepare_for(&keys, engine);
}

static tercel_result sign_under(tercel_event event, void (*fault)(void *, size_t),
                                const tercel_private_key *key, uint32_t engine,
                                tercel_size_kind size) {
    tercel_options options = usual_options(key->scheme);
    options.flags = engine;
    bounds_may_break = true;
    target = event;
    strike = fault;
    attempts = 0;
    observer = aim;
    const tercel_result result = sign_with(&signature, key, &message, &options, 0, size);
    observer = NULL;
    CHECK(result == TERCEL_OK || signature.len == 0);
    return result;
}

/* With either kind of key and both sizes; and never retried. */
static void rounding_refuses(tercel_event event, void (*fault)(void *, size_t)) {
    for (size_t i = 0; i < effort(1, 4, 4); i++) {
        const tercel_scheme scheme = all_schemes[i / 2];
        const tercel_private_key *key = i % 2 == 0 ? fixed_key_for(scheme, 0, TERCEL_FLAG_ROUNDING)
                                                   : &fixed_keys(scheme, 0)->private_key;
        CHECK_EQUAL(
            sign_under(event, fault, key, TERCEL_FLAG_ROUNDING, TERCEL_SIZE_SIGN_LOW_MEMORY_WORK),
            TERCEL_ERR_FAULT);
        CHECK_EQUAL(attempts, 1);
    }
}

static bool rounding_is_built(void) {
    if (engine_for(TERCEL_FLAG_ROUNDING) == NULL) {
        skip("this build has no rounding engine");
    }
    return engine_for(TERCEL_FLAG_ROUNDING) != NULL;
}

static void all_zeros(void *data, size_t len) { memset(data, 0, len); }
static void all_ones(void *data, size_t len) { memset(data, 0xFF, len); }
static void nothing(MAYBE_UNUSED void *data, MAYBE_UNUSED size_t len) {}

static void a_stuck_generator(void) {
    if (rounding_is_built()) {
        rounding_refuses(TERCEL_EVENT_SEED, all_zeros);
        rounding_refuses(TERCEL_EVENT_GENERATED, all_zeros);
        rounding_refuses(TERCEL_EVENT_GENERATED, all_ones);
        rounding_refuses(TERCEL_EVENT_COUNTER, all_ones);
    }
    for (uint32_t engine = TERCEL_FLAG_FIXED_POINT; engine <= TERCEL_FLAG_REFERENCE; engine *= 2) {
        const tercel_private_key *key = fixed_key_for(TERCEL_FALCON_512, 0, engine);
        CHECK_EQUAL(sign_under(TERCEL_EVENT_GENERATED, all_zeros, key, 0, TERCEL_SIZE_SIGN_WORK),
                    TERCEL_ERR_FAULT);
    }
}

static uint64_t last_noise;

static void stick_the_seed(tercel_event event, void *data, size_t len) {
    if (event == TERCEL_EVENT_SEED) {
        memset(data, 0x5A, len);
    } else if (event == TERCEL_EVENT_NOISE) {
        memcpy(&last_noise, data, sizeof last_noise);
    }
}

static void a_stuck_seed_still_gives_each_point_its_own_noise(void) {
    const tercel_options options = usual_options(TERCEL_FALCON_512);
    for (uint64_t round = 0; round < 2 && rounding_is_built(); round++) {
        const uint64_t before = last_noise;
        observer = stick_the_seed;
        CHECK_OK(sign_with(&signature, fixed_key_for(TERCEL_FALCON_512, 0, TERCEL_FLAG_ROUNDING),
                           &message, &options, round, TERCEL_SIZE_SIGN_WORK));
        CHECK(last_noise != before);
    }
}

/* Scales both values of leaves `first` to `end` - 1 as if they had been computed so: the sum
 * agrees. */
static void scale_noise(void *data, size_t len, size_t first, size_t end, double factor,
                        bool constant) {
    const size_t leaves = len / 16;
    uint64_t *words = data;
    for (size_t i = 0; i < 2 * leaves; i++) {
        double x;
        memcpy(&x, &words[i], sizeof x);
        x = i % leaves < first || i % leaves >= end ? x : constant ? factor : x * factor;
        words[2 * leaves] -= words[i];
        memcpy(&words[i], &x, sizeof x);
        words[2 * leaves] += words[i];
    }
}

static void no_noise(void *data, size_t len) { scale_noise(data, len, 0, len, 0, true); }
static void no_shape(void *data, size_t len) { scale_noise(data, len, 0, len, 0.64, false); }
static void half_is_zero(void *data, size_t len) { scale_noise(data, len, 0, len / 32, 0, true); }
static void a_third_is_zero(void *data, size_t len) {
    scale_noise(data, len, 0, len / 48, 0, true);
}
static void last_leaf_is_zero(void *data, size_t len) { scale_noise(data, len, 0, 1, 0, true); }
static void one_leaf_is_tiny(void *data, size_t len) {
    scale_noise(data, len, len / 16 - 1, len, -0x1p-27, true);
}
static void one_leaf_is_small(void *data, size_t len) {
    scale_noise(data, len, 7, 8, 0x1.1p-27, true);
}
static void two_leaves_are_small(void *data, size_t len) {
    scale_noise(data, len, 7, 9, 0x1.Fp-20, true);
}

static void any_leaf_is_tiny(void *data, size_t len) {
    const size_t leaf = random_below(len / 16);
    scale_noise(data, len, leaf, leaf + 1, 0x1p-32, false);
}

static void missing_noise(void) {
    for (size_t round = 0; round < effort(2, 8, 400) && rounding_is_built(); round++) {
        rounding_refuses(TERCEL_EVENT_NOISE, any_leaf_is_tiny);
    }
    void (*const faults[])(void *, size_t) = {
        no_noise,          no_shape,         half_is_zero,        a_third_is_zero,
        last_leaf_is_zero, one_leaf_is_tiny, two_leaves_are_small};
    for (size_t i = 0; i < COUNT_OF(faults) && rounding_is_built(); i++) {
        rounding_refuses(TERCEL_EVENT_NOISE, faults[i]);
    }
    if (rounding_is_built()) { /* chance can bring this */
        CHECK_OK(sign_under(TERCEL_EVENT_NOISE, one_leaf_is_small,
                            fixed_key_for(TERCEL_FALCON_512, 0, TERCEL_FLAG_ROUNDING), 0,
                            TERCEL_SIZE_SIGN_WORK));
    }
}

static void one_value_is_zero(void *data, size_t len) {
    ((uint64_t *)data)[random_below(len / 8)] = 0;
}
static void one_sign_flips(void *data, size_t len) {
    ((uint64_t *)data)[random_below(len / 8)] ^= 1ULL << 63;
}
static void one_bit_flips(void *data, size_t len) {
    ((uint8_t *)data)[random_below(len)] ^= (uint8_t)(1 << random_below(8));
}

static void noise_that_changes_in_memory(void) {
    for (size_t round = 0; round < effort(1, 4, 400) && rounding_is_built(); round++) {
        rounding_refuses(TERCEL_EVENT_NOISE, one_value_is_zero);
        rounding_refuses(TERCEL_EVENT_NOISE, one_sign_flips);
        rounding_refuses(TERCEL_EVENT_NOISE, one_bit_flips);
        rounding_refuses(TERCEL_EVENT_RADII, one_bit_flips);
    }
}

/* A bit of the expanded key flips after its checksum was tested. */
static uint64_t *damaged_word, damage;
static void damage_the_key(MAYBE_UNUSED void *data, MAYBE_UNUSED size_t len) {
    *damaged_word = damage;
}

static tercel_result sign_with_damage(size_t word, unsigned bit) {
    damaged_word =
        (uint64_t *)(uintptr_t)prepared_expansion(keys.prepared_private_key.data, 512) + word;
    const uint64_t whole = *damaged_word;
    damage = whole ^ 1ULL << bit;
    const tercel_result result = sign_under(TERCEL_EVENT_HASHED_POINT, damage_the_key,
                                            &keys.prepared_private_key, 0, TERCEL_SIZE_SIGN_WORK);
    *damaged_word = whole;
    return result;
}

/* By the norm identity, or for rounding's widths by their own test. A change that the identity
 * cannot see is too small to move a sample. */
static void a_damaged_tree(void) {
    FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
        const size_t words = engine_for(engine)->expanded_bytes[0] / 8,
                     rounds = effort(8, 64, 20000);
        size_t refused = 0;
        use_keys(TERCEL_FALCON_512, engine);
        CHECK_OK(sign_under(TERCEL_EVENT_HASHED_POINT, nothing, &keys.prepared_private_key, 0,
                            TERCEL_SIZE_SIGN_WORK));
        sound = signature;
        for (size_t round = 0; round < rounds; round++) {
            const tercel_result result =
                sign_with_damage(random_below(words), 48 + (unsigned)random_below(16));
            CHECK(result != TERCEL_OK || blobs_equal(&signature, &sound));
            refused += result == TERCEL_ERR_FAULT;
        }
        CHECK(refused > rounds / 2);
        for (size_t round = 0; engine == TERCEL_FLAG_ROUNDING && round < rounds; round++) {
            CHECK_EQUAL(sign_with_damage(random_below(1024),
                                         round % 2 ? 63 : 3 + (unsigned)random_below(60)),
                        TERCEL_ERR_FAULT);
        }
    }
}

static void widen_one_leaf(void *data, size_t len) {
    ((uint64_t *)data)[random_below(len / 8)] ^= 1U << 27;
}

static void a_wrong_leaf_is_not_stored(void) {
    const tercel_private_key *key = &fixed_keys(TERCEL_FALCON_512, 0)->private_key;
    for (size_t round = 0; round < effort(2, 16, 1000); round++) {
        FOR_EACH_ENGINE(engine, TERCEL_FALCON_512) {
            CHECK_EQUAL(
                sign_under(TERCEL_EVENT_LEAVES, widen_one_leaf, key, engine, TERCEL_SIZE_SIGN_WORK),
                TERCEL_ERR_KEY_INVALID);
        }
    }
}

/* Signing, preparing and the self-test all notice the lowest bit of a table's last word. */
static void table_damage_is_refused(MAYBE_UNUSED const void *table, MAYBE_UNUSED size_t len,
                                    MAYBE_UNUSED uint32_t engine) {
#ifdef __linux__
    const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE), address = (uintptr_t)table + len - 8;
    use_keys(TERCEL_FALCON_512, engine);
    /* NOLINTNEXTLINE(clang-analyzer-security.MmapWriteExec): the page may hold code too. */
    CHECK(mprotect((void *)(address & ~(page - 1)), page, PROT_READ | PROT_WRITE | PROT_EXEC) == 0);
    *(volatile uint8_t *)address ^= 1;
    CHECK_EQUAL(sign_under(TERCEL_EVENT_HASHED_POINT, nothing, &keys.prepared_private_key, 0,
                           TERCEL_SIZE_SIGN_WORK),
                TERCEL_ERR_FAULT);
    CHECK_EQUAL(tercel_prepare_private_key_for(&keys.prepared_private_key, keys.private_memory,
                                               sizeof keys.private_memory, &keys.private_key,
                                               engine, work, sizeof work),
                TERCEL_ERR_FAULT);
    CHECK_EQUAL(tercel_self_test(work, sizeof work), TERCEL_ERR_FAULT);
    *(volatile uint8_t *)address ^= 1;
#else
    skip("it needs mprotect");
#endif
}

static void a_damaged_table(void) {
#ifdef TERCEL_HAVE_ROUNDING_ENGINE
    table_damage_is_refused(&tercel_noise_coefficients, sizeof tercel_noise_coefficients,
                            TERCEL_FLAG_ROUNDING);
#endif
#ifdef TERCEL_HAVE_VECTORS
    table_damage_is_refused(&tercel_rcdt_top, sizeof tercel_rcdt_top, TERCEL_FLAG_REFERENCE);
    table_damage_is_refused(tercel_power_coefficients, sizeof tercel_power_coefficients,
                            TERCEL_FLAG_REFERENCE);
#endif
    table_damage_is_refused(tercel_rcdt_72, sizeof tercel_rcdt_72, TERCEL_FLAG_REFERENCE);
    table_damage_is_refused(tercel_rcdt_79, sizeof tercel_rcdt_79, TERCEL_FLAG_FIXED_POINT);
    table_damage_is_refused(tercel_exp_coefficients, sizeof tercel_exp_coefficients,
                            TERCEL_FLAG_FIXED_POINT);
}

/* A bit of the work memory keeps one value. It is forced again at every event, and is one of the
 * generator's bits, whose damage no other check can see. */
static uint8_t *stuck_byte, stuck_bit, stuck_value;

static void choose_a_bit(void *data, size_t len) {
    stuck_byte = (uint8_t *)data + random_below(len);
    stuck_bit = (uint8_t)(1 << random_below(8));
    stuck_value = random_below(2) ? stuck_bit : 0;
}

static void keep_it_stuck(MAYBE_UNUSED tercel_event event, MAYBE_UNUSED void *data,
                          MAYBE_UNUSED size_t len) {
    *stuck_byte = (uint8_t)((*stuck_byte & ~stuck_bit) | stuck_value);
}

static void a_stuck_bit_gives_no_second_signature(void) {
    for (size_t round = 0; round < effort(4, 60, 3000); round++) {
        const tercel_scheme scheme = all_schemes[SCHEME_COUNT - 1 - round % 2];
        const key_pair *pair = fixed_keys(scheme, 0);
        const tercel_private_key *key =
            round % 3 == 0 ? &pair->private_key : &pair->prepared_private_key;
        const tercel_options options = usual_options(scheme);
        random_message(&message, 100);
        CHECK_OK(sign_under(TERCEL_EVENT_GENERATED, choose_a_bit, key, 0, TERCEL_SIZE_SIGN_WORK));
        sound = signature;
        observer = keep_it_stuck;
        const tercel_result result =
            sign_with(&signature, key, &message, &options, 0, TERCEL_SIZE_SIGN_WORK);
        CHECK(result != TERCEL_OK || blobs_equal(&signature, &sound));
    }
    CHECK_EQUAL(sign_under(TERCEL_EVENT_MEMORY_TEST, one_bit_flips,
                           &fixed_keys(TERCEL_FALCON_DET_512, 0)->private_key, 0,
                           TERCEL_SIZE_SIGN_WORK),
                TERCEL_ERR_FAULT);
}

#endif

const test_case faults_tests[] = {
#ifdef TERCEL_OBSERVED
    TEST(a_stuck_generator),
    TEST(a_stuck_seed_still_gives_each_point_its_own_noise),
    TEST(missing_noise),
    TEST(noise_that_changes_in_memory),
    TEST(a_damaged_tree),
    TEST(a_wrong_leaf_is_not_stored),
    TEST(a_damaged_table),
    TEST(a_stuck_bit_gives_no_second_signature),
#endif
    END_OF_TESTS,
};
