# The constant-time checks (docs/checks.md). They use the platforms and the driver of cross.mk.

.PHONY: test-ct test-timing lint-checks
LINT_TARGETS += lint-checks

test-ct: ## Check that no branch or address depends on a secret
	@$(MATRIX) tests/ct/run.py $(MATRIX_JOBS)

$(BUILD)/ct/timing: tests/ct/timing.c lib
	@mkdir -p $(@D)
	$(CC) -std=c11 -O2 -Wall -Wextra -Werror -Ilib -Ilib/include $< $(BUILD)/c/libtercel.a -lm -o $@

test-timing: $(BUILD)/ct/timing ## Measure whether time depends on secrets (for a quiet machine)
	$< $(if $(LONG),400000,40000)

# These files define names that the C library, the sanitizer, QEMU and boot.S ask for.
lint-checks:
	@clang-tidy-22 --quiet --checks=-misc-use-internal-linkage,-bugprone-reserved-identifier,-*.FixedAddressDereference,-*-inconsistent-declaration-parameter-name \
	    $(wildcard tests/cross/bare/*.c) -- $(M4_CLANG_FLAGS)
	@clang-tidy-22 --quiet --checks=-misc-use-internal-linkage,-bugprone-reserved-identifier \
	    $(wildcard tests/ct/*.c tests/cross/*.c tests/cross/bochs/*.c tests/fpenv/*.c tests/softfloat/*.c) -- $(TIDY_FLAGS)
