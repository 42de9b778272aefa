# Linters for C and Python. They need `make setup AREAS=lint`. Code that takes special flags or
# packages has its own rule beside its other targets.

VENV_BIN := $(BUILD)/venv/bin
tracked = $(wildcard $(shell git ls-files --cached --others --exclude-standard $(1)))

# Checks that follow paths are left out for the back ends, whose kernels unroll into too many. Only
# the lists of back ends declare their tables.
TIDY_SOURCES = $(filter %.c,$(LIB_SOURCES)) \
	$(call tracked,':(glob)tests/unit/*.c' 'tests/unit/threads/*.c' 'tests/reference/*.c' \
	    'bench/kernels/*.c' 'examples/*.c')
TIDY_FLAGS := -std=c11 -Wall -Wextra -Wno-psabi -Ilib -Ilib/include \
	-DTERCEL_CHECKED -DTERCEL_OBSERVED -DTERCEL_PROBES -DTERCEL_WITH_WIDE

.PHONY: lint-format lint-c lint-scripts lint-tables lint-structure lint-workflows format
LINT_TARGETS += lint-structure lint-format lint-c lint-scripts lint-tables lint-workflows

lint-structure:
	@tools/check_structure.py lib

lint-format:
	@clang-format-22 --dry-run --Werror $(call tracked,'*.c' '*.h' '*.cpp')

lint-c:
	@printf '%s\n' $(TIDY_SOURCES) | xargs -P $(JOBS) -I @ sh -c \
	    'case @ in lib/backends/*) only="--checks=-clang-analyzer-*,-misc-use-internal-linkage";; esac; \
	    clang-tidy-22 --quiet $$only @ -- $(TIDY_FLAGS)'
	@for compiler in $(CC) $(CLANG); do \
	    $$compiler -fsyntax-only -O2 -Werror -Wpedantic -Wshadow -Wvla $(filter-out -D%,$(TIDY_FLAGS)) \
	    $(filter %.c,$(LIB_SOURCES)) || exit; done

lint-scripts:
	$(VENV_BIN)/ruff check --quiet .
	$(VENV_BIN)/ruff format --quiet --check $(call tracked,'*.py' '*.pyi')
	$(VENV_BIN)/mypy --strict --no-error-summary --ignore-missing-imports $(call tracked,'tools/*.py')

lint-tables:
	@rm -rf $(BUILD)/tables && mkdir -p $(BUILD)/tables
	$(VENV_BIN)/python -B tools/make_tables.py $(BUILD)/tables
	@for table in $$(cd $(BUILD)/tables && find . -type f); do diff $(BUILD)/tables/$$table lib/$$table || exit; done

lint-workflows:
	$(BUILD)/env/actionlint/bin/actionlint .github/workflows/*.yml

format: ## Format the C, Python and Rust sources
	@clang-format-22 -i $(call tracked,'*.c' '*.h' '*.cpp')
	@$(VENV_BIN)/ruff format --quiet $(call tracked,'*.py' '*.pyi')
	@cargo fmt --all
