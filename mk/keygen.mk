# Tests of key generation. See docs/internals/key-generation.md.

KEYGEN_BUILD := $(BUILD)/keygen
KEYGEN_CFLAGS := -std=c11 -O2 -Wall -Wextra -Werror -Ilib -Ilib/include
KEYGEN_FRESH_KEYS := $(if $(LONG),10000,100)
KEYGEN_SEEDS_9 := $(if $(LONG),80000,100)
KEYGEN_SEEDS_10 := $(if $(LONG),20000,40)

# The programs call internal functions, which only the static library offers.
$(KEYGEN_BUILD)/list_keys: tests/unit/keygen/with_tercel.c
$(KEYGEN_BUILD)/fresh_keys $(KEYGEN_BUILD)/fn_dsa_keys: tests/unit/keygen/specification.c
$(KEYGEN_BUILD)/fresh_keys: tests/unit/keygen/unfiltered.c
KEYGEN_PROGRAMS := $(addprefix $(KEYGEN_BUILD)/,arithmetic seeded_keys fresh_keys fn_dsa_keys list_keys)
$(KEYGEN_PROGRAMS): $(KEYGEN_BUILD)/%: tests/unit/keygen/%.c $(wildcard tests/unit/keygen/*.h) \
	$(LIB_SOURCES) $(LIB_HEADERS) | lib
	@mkdir -p $(@D)
	@$(CC) $(KEYGEN_CFLAGS) $(filter tests/%.c,$^) $(BUILD)/c/libtercel.a -lm -o $@

# PQClean's sources come with the pqcrypto-falcon crate. Its variants give the same keys.
KEYGEN_PQCLEAN_AVX2 := $(shell grep -sqw avx2 /proc/cpuinfo && echo yes)
KEYGEN_PQCLEAN_VARIANT := $(if $(KEYGEN_PQCLEAN_AVX2),avx2,clean)
KEYGEN_PQCLEAN_CFLAGS := -O2 -ffp-contract=off $(if $(KEYGEN_PQCLEAN_AVX2),-mavx2) \
	-DPQCLEAN_KEYGEN=PQCLEAN_FALCON1024_$(if $(KEYGEN_PQCLEAN_AVX2),AVX2,CLEAN)_keygen

$(KEYGEN_BUILD)/list_pqclean_keys: tests/unit/keygen/list_keys.c tests/unit/keygen/with_pqclean.c
	@mkdir -p $(@D)
	@cargo metadata --quiet --locked --format-version 1 --manifest-path bench/peers/Cargo.toml > $@.json
	@root="$$(grep -o '[^"]*/pqcrypto-falcon-[0-9.]*/' $@.json | head -n 1)pqclean"; \
	falcon="$$root/crypto_sign/falcon-1024/$(KEYGEN_PQCLEAN_VARIANT)"; \
	$(CC) $(KEYGEN_PQCLEAN_CFLAGS) -I"$$falcon" -I"$$root/common" $^ "$$root/common/fips202.c" \
	    $(patsubst %,"$$falcon/%.c",keygen fft fpr vrfy codec common) -o $@

.PHONY: test-keygen test-keygen-pqclean test-keygen-pqclean-9 test-keygen-pqclean-10 lint-keygen
test-keygen: $(KEYGEN_PROGRAMS) test-keygen-pqclean ## Test key generation (LONG=1: 10,000 fresh keys a scheme)
	@$(KEYGEN_BUILD)/arithmetic
	@$(KEYGEN_BUILD)/seeded_keys
	@$(KEYGEN_BUILD)/fresh_keys $(KEYGEN_FRESH_KEYS)

# Compare seeded keys with PQClean's (LONG=1: 100,000).
test-keygen-pqclean: test-keygen-pqclean-9 test-keygen-pqclean-10

test-keygen-pqclean-9 test-keygen-pqclean-10: test-keygen-pqclean-%: $(KEYGEN_BUILD)/list_keys \
	$(KEYGEN_BUILD)/list_pqclean_keys
	@$(KEYGEN_BUILD)/list_keys $* $(KEYGEN_SEEDS_$*) > $(KEYGEN_BUILD)/ours-$*.txt
	@$(KEYGEN_BUILD)/list_pqclean_keys $* $(KEYGEN_SEEDS_$*) > $(KEYGEN_BUILD)/pqclean-$*.txt
	@diff $(KEYGEN_BUILD)/ours-$*.txt $(KEYGEN_BUILD)/pqclean-$*.txt
	@echo "keygen: $(KEYGEN_SEEDS_$*) seeds give PQClean's keys for n = $$((1 << $*))"

# with_pqclean.c compiles only beside PQClean's headers.
lint-keygen:
	clang-tidy-22 --quiet $(filter-out %/with_pqclean.c,$(wildcard tests/unit/keygen/*.c)) -- $(TIDY_FLAGS)

TEST_TARGETS += test-keygen
LINT_TARGETS += lint-keygen
