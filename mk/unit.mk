# The C unit tests (tests/unit), on the shipped library and on builds with hooks, probes and
# sanitizers; and the kernel benchmark, which also needs probes.

UNIT := $(BUILD)/unit
UNIT_SOURCES := $(wildcard tests/unit/*.c tests/reference/*.c)
UNIT_CFLAGS := $(LIB_FLAGS) -Wall -Wextra -Werror -Wno-psabi -Ilib -Ilib/include
UNIT_SWITCHES := -DTERCEL_CHECKED -DTERCEL_OBSERVED -DTERCEL_PROBES -DTERCEL_WITH_WIDE
UNIT_EFFORT := $(if $(LONG),--long)

# $(call unit_build,NAME,COMPILER AND FLAGS) makes $(UNIT)/NAME/libtercel.a and $(UNIT)/NAME/unit.
define unit_build
$(UNIT)/$(1)/%.o: %
	@mkdir -p $$(@D)
	@$(2) $(UNIT_CFLAGS) -MMD -MP -c $$< -o $$@
$(UNIT)/$(1)/libtercel.a: $(LIB_SOURCES:%=$(UNIT)/$(1)/%.o)
	@rm -f $$@ && $(AR) rcs $$@ $$^
$(UNIT)/$(1)/unit: $(UNIT_SOURCES:%=$(UNIT)/$(1)/%.o) $(UNIT)/$(1)/libtercel.a
	@$(2) $$^ -lm -o $$@
-include $(patsubst %,$(UNIT)/$(1)/%.d,$(LIB_SOURCES) $(UNIT_SOURCES))
endef

SANITIZE := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
$(eval $(call unit_build,hooks,$(CC) -O2 $(UNIT_SWITCHES)))
$(eval $(call unit_build,asan,$(CLANG) -O1 $(SANITIZE) -DTERCEL_CHECKED -DTERCEL_OBSERVED -DTERCEL_PROBES))
$(eval $(call unit_build,tsan,$(CLANG) -O1 -fsanitize=thread))

$(UNIT)/shipped: $(UNIT_SOURCES:%=$(UNIT)/plain/%.o) lib
	$(CC) $(filter %.o,$^) $(BUILD)/c/libtercel.a -lm -o $@
$(eval $(call unit_build,plain,$(CC) -O1))

# Lazy binding would save registers on the stack that the test inspects.
$(UNIT)/threads: tests/unit/threads/threads.c lib
	$(CC) -O1 $(UNIT_CFLAGS) $< $(BUILD)/c/libtercel.a -pthread $(BIND_NOW) -o $@
BIND_NOW := $(if $(filter Linux,$(shell uname -s)),-z now)

$(addprefix $(UNIT)/,cpu_state software_floats exactness): $(UNIT)/%: tests/platforms/%.c lib
	@mkdir -p $(@D)
	$(CC) -O2 $(UNIT_CFLAGS) $< $(BUILD)/c/libtercel.a -lm -o $@

$(UNIT)/tsan/threads: tests/unit/threads/threads.c $(UNIT)/tsan/libtercel.a
	$(CLANG) -O1 -fsanitize=thread $(UNIT_CFLAGS) $^ -pthread -o $@

.PHONY: test-c test-internals bench-kernels bench-size
# It is the longest, so it starts first.
TEST_TARGETS := test-c $(TEST_TARGETS)
BENCH_TARGETS += bench-kernels

test-c: $(UNIT)/shipped $(UNIT)/hooks/unit $(UNIT)/threads $(UNIT)/software_floats $(UNIT)/exactness ## Test the C library on every back end of this CPU
	$(UNIT)/shipped kat engines/answers
	$(UNIT)/hooks/unit $(UNIT_EFFORT) kat/same sampler/
	$(UNIT)/hooks/unit $(UNIT_EFFORT) reference kernels encodings keys arguments signing batches
	$(UNIT)/hooks/unit $(UNIT_EFFORT) number engines verdicts
	TERCEL_BACKEND=wide $(UNIT)/hooks/unit --quick kat engines/answers
	$(UNIT)/threads
	$(UNIT)/software_floats $(if $(LONG),500000000,3000000)
	$(UNIT)/exactness
	tests/unit/structure/symbols.sh $(BUILD)/c
ifeq ($(shell uname -sm),Linux x86_64)
	@$(MAKE) --no-print-directory $(UNIT)/cpu_state && $(UNIT)/cpu_state
	@if command -v python3 >/dev/null; then tests/unit/check_instructions.py $(BUILD)/c/libtercel.a; \
	    else echo 'skipped the check of instruction sets: it needs python3'; fi
endif

test-vectors: $(UNIT)/shipped $(UNIT)/hooks/unit $(BUILD)/keygen/fn_dsa_keys tool
	@test -d "$(TERCEL_VECTORS)" || { echo "TERCEL_VECTORS must name the folder: see CONTRIBUTING.md" >&2; exit 1; }
	$(UNIT)/shipped vectors
	$(UNIT)/hooks/unit vectors/traces sampler_vectors
	TERCEL_BACKEND=wide $(UNIT)/hooks/unit --quick vectors
	tests/unit/keygen/fn_dsa_keys.sh $(BUILD)/keygen/fn_dsa_keys
	$(CARGO_ENV) cargo test --quiet --release --locked outside_

test-internals: $(UNIT)/asan/unit $(UNIT)/tsan/threads $(UNIT)/hooks/unit lib test-hawk
test-internals: ## Run the sanitizers, the tests of the core's structure, and the planted bugs
	$(UNIT)/asan/unit $(if $(LONG),,--quick)
	$(UNIT)/tsan/threads share
	$(PARALLEL_PYTEST) tests/unit/structure tests/security/planted

$(eval $(call unit_build,probes,$(CC) -O2 -DTERCEL_PROBES))
$(UNIT)/kernels: $(wildcard bench/kernels/*) $(UNIT)/probes/libtercel.a
	$(CC) -O2 -fno-tree-vectorize -fno-tree-slp-vectorize -DTERCEL_PROBES $(UNIT_CFLAGS) \
	    $(filter-out %.h,$^) -o $@

BENCH_TARGETS += bench-size
bench-size: lib ## What a program that only verifies takes from the static library
	@mkdir -p $(BUILD)/bench
	@BUILD=$(BUILD) python3 -B tests/unit/structure/linking.py | tee $(BUILD)/bench/size.tsv

bench-kernels: $(UNIT)/kernels ## Where the time goes, and the base sampler's speed-up
	@mkdir -p $(BUILD)/bench
	@$< $(BUILD)/bench/kernels.tsv
