# Constant time, statistics, faults, mutants and fuzzing: see docs/internals/checks.md.

ASSURANCE := $(BUILD)/assurance
ASSURANCE_FLAGS := $(LIB_FLAGS) -Wall -Wextra -Werror -Wno-psabi

.PHONY: test-stats test-faults test-ct test-mutants fuzz lint-assurance

# ---- Programs on the unit tests' hooked library, and on copies of it with a planted bug ----

HOOKED_LIBRARY := $(BUILD)/unit/hooks/libtercel.a
HOOKED_CC := $(CC) $(ASSURANCE_FLAGS) -O2 -D_DEFAULT_SOURCE -DTERCEL_OBSERVED -DTERCEL_PROBES
SOUND := $(addprefix $(ASSURANCE)/,sound/draw sound/classes sound/faults)
PLANTED := $(addprefix $(ASSURANCE)/,wrong-table/draw scaled-exponent/draw no-shape/draw \
    visible-ties/classes visible-noise/classes)

REBUILT := backends/portable_private.c sampler/sampler_table.c

$(filter %/draw,$(SOUND) $(PLANTED)): tests/security/stats/draw.c
$(filter %/classes,$(SOUND) $(PLANTED)): tests/security/stats/classes.c
$(ASSURANCE)/sound/faults: tests/security/faults.c

$(SOUND): $(HOOKED_LIBRARY)
	@mkdir -p $(@D)
	@$(HOOKED_CC) -Ilib -Ilib/include $(filter %.c,$^) $(HOOKED_LIBRARY) -lm -o $@

$(PLANTED): $(HOOKED_LIBRARY) tests/security/planted/plant.py
	python3 tests/security/planted/plant.py $(notdir $(@D)) $(@D)/lib
	@$(HOOKED_CC) -O1 -DTERCEL_WITH_WIDE -I$(@D)/lib -Ilib/include $(filter %.c,$^) \
	    $(addprefix $(@D)/lib/,$(REBUILT)) $(HOOKED_LIBRARY) -lm -o $@

test-stats: $(filter-out %/faults,$(SOUND)) $(PLANTED) ## Test the distributions of samples and signatures
	ASSURANCE_BUILD=$(ASSURANCE) $(TESTS_PYTEST) -s tests/security/stats

test-faults: $(ASSURANCE)/sound/faults $(BUILD)/unit/hooks/unit ## Inject faults into signing
	$(BUILD)/unit/hooks/unit $(if $(LONG),--long) faults
	$(ASSURANCE)/sound/faults $(if $(LONG),20,1)

test-ct: ## Check that no branch or address depends on a secret (ONLY=timing measures time)
	@$(PARALLEL_PYTEST) -rsP tests/security/ct

test-mutants: $(BUILD)/unit/hooks/unit ## Check that the unit tests catch a seeded sample of mutants
	@BUILD=$(BUILD) CLANG=$(CLANG) JOBS=$(JOBS) $(BUILD)/venv/bin/python -B tests/security/mutants/run.py $(ONLY)

# ---- Fuzzing ----

FUZZ := $(ASSURANCE)/fuzz
FUZZ_CC := $(CLANG) $(ASSURANCE_FLAGS) -O1 -gline-tables-only -Ilib -Ilib/include \
    -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_OBJECTS := $(patsubst %.c,$(FUZZ)/%.o,$(filter %.c,$(LIB_SOURCES)))
FUZZ_REFERENCE := $(wildcard tests/reference/*.c)
FUZZ_HARNESS := $(wildcard tests/security/fuzz/*.[ch] tests/security/fuzz/*/*.[ch])
FUZZ_WORKSPACE := --locked --quiet --manifest-path tests/security/fuzz/Cargo.toml --target-dir target/fuzz

# For each target. The seven of the long run make 30 minutes.
FUZZ_LIMIT ?= $(if $(LONG),-max_total_time=258,-runs=1000)

# Hiding __OPTIMIZE__ turns off forced inlining and unrolling, which are slow to instrument.
$(FUZZ)/%.o: %.c $(LIB_HEADERS)
	@mkdir -p $(@D)
	@$(FUZZ_CC) -Wno-error -U__OPTIMIZE__ -fsanitize=fuzzer-no-link -c $< -o $@

target/fuzz/release/liboracle.a: $(wildcard tests/security/fuzz/Cargo.* tests/security/fuzz/oracle/src/*)
	cargo build $(FUZZ_WORKSPACE) --release --package oracle
	@touch $@

$(FUZZ)/fuzzer: $(FUZZ_HARNESS) $(FUZZ_REFERENCE) $(FUZZ_OBJECTS) target/fuzz/release/liboracle.a
	@$(FUZZ_CC) -fsanitize=fuzzer -D_DEFAULT_SOURCE $(filter-out %.h,$^) -lm -o $@

# Naming the target keeps the coverage flags away from build scripts.
RUST_HOST = $(shell rustc --print host-tuple)
RUST_COVERAGE := -Cpasses=sancov-module -Coverflow-checks -Cdebug-assertions \
    $(addprefix -Cllvm-args=-sanitizer-coverage-,level=3 inline-8bit-counters pc-table trace-compares)

$(FUZZ)/keyfile-fuzzer: $(shell find tests/security/fuzz/keyfile bindings/rust/src -type f) $(LIB_SOURCES) | lib
	@mkdir -p $(@D)
	TERCEL_LIB_DIR=$(abspath $(BUILD)/c) RUSTFLAGS="$(RUST_COVERAGE)" \
	    cargo build $(FUZZ_WORKSPACE) --release --package fuzz-keyfile --target $(RUST_HOST)
	$(CLANG) -fsanitize=fuzzer target/fuzz/$(RUST_HOST)/release/libfuzz_keyfile.a -o $@

fuzz: $(FUZZ)/fuzzer $(if $(LONG),$(FUZZ)/keyfile-fuzzer) ## Fuzz the decoders and verification against other implementations
	@set -e; targets=$$($(FUZZ)/fuzzer); for target in $$targets; do \
	    tests/security/fuzz/run.sh $(FUZZ) $(FUZZ_LIMIT) $$target $(FUZZ)/fuzzer $$target; \
	done
ifneq ($(LONG),)
	@mkdir -p $(FUZZ)/corpus/key-file
	$(if $(TERCEL_VECTORS),@find $(TERCEL_VECTORS)/containers -type f -exec cp -f {} $(FUZZ)/corpus/key-file \;)
	@tests/security/fuzz/run.sh $(FUZZ) $(FUZZ_LIMIT) key-file $(FUZZ)/keyfile-fuzzer
else
	@echo "key-file: skipped; it runs with LONG=1"
endif

LINT_TARGETS += lint-assurance
lint-assurance: lib
	@clang-tidy-22 --quiet --checks=-misc-use-internal-linkage,-bugprone-reserved-identifier \
	    $(wildcard tests/security/ct/*.c) -- $(TIDY_FLAGS)
	@clang-tidy-22 --quiet $(wildcard tests/security/stats/*.c tests/security/faults.c) $(filter %.c,$(FUZZ_HARNESS)) \
	    -- $(TIDY_FLAGS) -D_DEFAULT_SOURCE
	@clang-tidy-22 --quiet --checks=-misc-use-internal-linkage $(wildcard tests/unit/structure/*.c tests/unit/structure/*/*.c) \
	    -- $(TIDY_FLAGS) -DTERCEL_SCRATCH=TERCEL_FALCON_512
	cargo fmt --check --manifest-path tests/security/fuzz/Cargo.toml --package oracle --package fuzz-keyfile
	TERCEL_LIB_DIR=$(abspath $(BUILD)/c) cargo clippy $(FUZZ_WORKSPACE) -- -D warnings
