# The same bytes on every platform and under any compiler flags. ONLY='riscv.* s390x' picks jobs by name.

.PHONY: test-cross lint-platforms
test-cross: ## Run the known answers on other architectures and CPUs, and under other compiler flags
	@$(PARALLEL_PYTEST) -rsP tests/platforms

# These files define names that the C library and boot.S ask for.
LINT_TARGETS += lint-platforms
lint-platforms:
	@clang-tidy-22 --quiet --checks=-misc-use-internal-linkage,-bugprone-reserved-identifier,-*.FixedAddressDereference,-*-inconsistent-declaration-parameter-name \
	    $(wildcard tests/platforms/bare/*.c) -- $(M4_CLANG_FLAGS)
	@clang-tidy-22 --quiet --checks=-misc-use-internal-linkage,-bugprone-reserved-identifier \
	    $(filter-out %/cpu_state.c,$(wildcard tests/platforms/*.c tests/platforms/bochs/*.c)) -- $(TIDY_FLAGS)
