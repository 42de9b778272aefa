# Arm and RISC-V: instruction counts under QEMU (bench/cross), and the tests in tests/simd.

COUNTED := $(BUILD)/counted
COUNTED_CFLAGS := $(LIB_FLAGS) -O2 -Wall -Wextra -Werror \
	-DTERCEL_PROBES -Ilib -Ilib/include
COUNTED_ARM := aarch64-gcc aarch64-clang
COUNTED_BUILDS := $(COUNTED_ARM) rv64gc rv64gc_zbb
COUNTED_CC_aarch64-gcc := aarch64-linux-gnu-gcc
COUNTED_CC_aarch64-clang := $(CLANG) --target=aarch64-linux-gnu
COUNTED_CC_rv64gc := $(CLANG) --target=riscv64-linux-gnu -march=rv64gc
COUNTED_CC_rv64gc_zbb := $(CLANG) --target=riscv64-linux-gnu -march=rv64gc_zbb
counted_link = $(COUNTED_CC_$(1)) -static $(if $(filter %-gcc,$(1)),,-fuse-ld=lld)

define counted_build
$(COUNTED)/$(1)/%.o: %
	@mkdir -p $$(@D)
	@$(COUNTED_CC_$(1)) $(COUNTED_CFLAGS) -MMD -MP -c $$< -o $$@
$(COUNTED)/$(1)/tercel: $(COUNTED)/$(1)/bench/cross/operations.c.o \
	$(COUNTED)/$(1)/bench/cross/with_tercel.c.o
$(COUNTED)/$(1)/kernels: $(COUNTED)/$(1)/bench/cross/kernels.c.o
$(COUNTED)/$(1)/verification: $(COUNTED)/$(1)/bench/cross/verification.c.o
$(addprefix $(COUNTED)/$(1)/,tercel kernels verification): $(LIB_SOURCES:%=$(COUNTED)/$(1)/%.o)
	@$(call counted_link,$(1)) $$^ -o $$@
-include $(patsubst %,$(COUNTED)/$(1)/%.d,$(LIB_SOURCES) $(wildcard bench/cross/*.c))

$(COUNTED)/$(1)/pqclean-falcon-%: bench/cross/operations.c bench/cross/with_pqclean.c \
	$(wildcard bench/cross/*.h) $(COUNTED)/pqclean-path
	@mkdir -p $$(@D)
	@root="$$$$(cat $(COUNTED)/pqclean-path)"; falcon="$$$$root/crypto_sign/falcon-$$*/aarch64"; \
	$(call counted_link,$(1)) -O3 -DPREFIX=PQCLEAN_FALCON$$*_AARCH64 -I"$$$$falcon" -I"$$$$root/common" \
	    $$(filter %.c,$$^) "$$$$falcon"/*.c "$$$$root/common/fips202.c" -lm -o $$@
endef
$(foreach build,$(COUNTED_BUILDS),$(eval $(call counted_build,$(build))))

# PQClean's sources come with the pqcrypto-falcon crate.
$(COUNTED)/pqclean-path: bench/peers/Cargo.lock
	@mkdir -p $(@D)
	@cargo metadata --quiet --locked --format-version 1 --manifest-path bench/peers/Cargo.toml > $@.json
	@grep -o '[^"]*/pqcrypto-falcon-[0-9.]*/' $@.json | sed -n '1s/$$/pqclean/p' > $@

$(COUNTED)/counter.so: bench/cross/counter.c bench/cross/region.h
	@mkdir -p $(@D)
	@$(CC) -O2 -Wall -Wextra -Werror -shared -fPIC $< -o $@

.PHONY: bench-cross test-ntt-bounds lint-cross
bench-cross: $(COUNTED)/counter.so $(COUNTED_BUILDS:%=$(COUNTED)/%/tercel) \
	$(COUNTED_BUILDS:%=$(COUNTED)/%/kernels) $(COUNTED_ARM:%=$(COUNTED)/%/pqclean-falcon-512) \
	$(COUNTED_ARM:%=$(COUNTED)/%/pqclean-falcon-1024) $(COUNTED)/aarch64-clang/verification
bench-cross: ## Count instructions on Arm and RISC-V under QEMU (LONG=1: means of 100)
	@bench/cross/run.py $(COUNTED) --output $(BUILD)/bench/cross.tsv \
	    $(if $(LONG),--keys 100 --signatures 100)

$(BUILD)/simd/ntt_bounds: tests/unit/ntt/ntt_bounds.c lib/arch/barrett_table.c $(LIB_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(COUNTED_CFLAGS) -DTERCEL_WITH_BARRETT_TWIDDLES $(filter %.c,$^) -o $@

TEST_TARGETS += test-ntt-bounds
# Search for the NEON NTT's reduction schedule.
test-ntt-bounds: $(BUILD)/simd/ntt_bounds
	@$<

# The host's lint sees none of this code, since each file guards itself by architecture. Left out:
# checks that object to the markers' descriptors, to a plugin's exports, and to RVV intrinsics' names.
tidy_for = clang-tidy-22 --quiet --checks='$(2)' $(3) -- $(TIDY_FLAGS) --target=$(1)-linux-gnu
TIDY_COUNTED := -clang-analyzer-unix.StdCLibraryFunctions,-misc-use-internal-linkage
TIDY_BACKENDS := -misc-use-internal-linkage,-clang-analyzer-*,-bugprone-reserved-identifier

LINT_TARGETS += lint-cross
lint-cross:
	@$(call tidy_for,aarch64,$(TIDY_COUNTED),lib/arch/cpu/aarch64.c tests/platforms/cpu_state.c \
	    $(filter-out %pqclean.c,$(wildcard bench/cross/*.c)))
	@$(call tidy_for,riscv64,$(TIDY_COUNTED),lib/arch/cpu/riscv.c tests/platforms/cpu_state.c)
	@$(call tidy_for,aarch64,$(TIDY_BACKENDS),$(wildcard lib/backends/neon_*.c))
	@$(call tidy_for,riscv64,$(TIDY_BACKENDS),$(wildcard lib/backends/rv64_*.c lib/backends/rvv_256_*.c))
	@clang-tidy-22 --quiet tests/unit/ntt/ntt_bounds.c -- $(TIDY_FLAGS) -DTERCEL_WITH_BARRETT_TWIDDLES
	$(VENV_BIN)/mypy --strict --no-error-summary bench/cross/run.py
