# The same bytes on every platform and under any compiler flags (docs/checks.md).
# ONLY='riscv.* s390x' picks jobs by name.

MATRIX := PYTHONPATH=tests BUILD=$(BUILD) CLANG=$(CLANG) JOBS=$(JOBS) LONG=$(LONG) python3
MATRIX_JOBS := $(foreach pattern,$(ONLY),'$(pattern)')

.PHONY: test-cross test-flags test-floats
TEST_TARGETS += test-floats

test-cross: ## Run the known answers on other architectures and CPUs, under emulators
	@$(MATRIX) tests/cross/run.py $(MATRIX_JOBS)

test-flags: ## Check that no compiler flag can change a float
	@$(MATRIX) tests/fpenv/run.py $(MATRIX_JOBS)

$(BUILD)/floats/compare: tests/softfloat/compare.c
$(BUILD)/floats/exactness: tests/fpenv/exactness.c
$(BUILD)/floats/compare $(BUILD)/floats/exactness: lib
	@mkdir -p $(@D)
	$(CC) -std=c11 -O2 -Wall -Wextra -Werror -ffp-contract=off -Ilib -Ilib/include \
	    $(filter %.c,$^) $(BUILD)/c/libtercel.a -lm -o $@

test-floats: $(BUILD)/floats/compare $(BUILD)/floats/exactness ## Test the software floats and the floating-point guard
	$(BUILD)/floats/compare $(if $(LONG),500000000,3000000)
	$(BUILD)/floats/exactness
