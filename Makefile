# The front door over CMake and Cargo. Each area has its rules in mk/; `make help` lists them.
# A target with no `##` text is a step of another. LONG=1 turns a test into its long run.

BUILD := build
CLANG ?= clang-22
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

LIB_SOURCES := $(sort $(shell find lib -name '*.c' -o -name '*.S'))
LIB_HEADERS := $(sort $(shell find lib -name '*.h' -o -name '*.def'))
LIB_FLAGS := $(shell cat lib/flags.txt)

TESTS_PYTEST = PYTHONPATH=tests BUILD=$(BUILD) CLANG=$(CLANG) LONG=$(LONG) ONLY='$(ONLY)' OPENBLAS_NUM_THREADS=1 \
    $(BUILD)/venv/bin/python -B -m pytest -q -p no:cacheprovider
PARALLEL_PYTEST = $(TESTS_PYTEST) --numprocesses=$(JOBS) --dist=worksteal

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all lib packages generate test test-vectors lint bench setup clean help

include mk/*.mk

all: lib ## Build the library and the tool

# Build the C library into build/c.
lib:
	@test -f $(BUILD)/c/CMakeCache.txt || cmake -S . -B $(BUILD)/c --log-level=WARNING
	@MAKEFLAGS=-s cmake --build $(BUILD)/c --parallel $(JOBS) >/dev/null

IN_PARALLEL := --no-print-directory --jobs=$(JOBS) $(filter --output-sync,--$(filter output-sync,$(.FEATURES)))

test: ## Run the tests that need only a C compiler, CMake and Rust (TERCEL_VECTORS=DIR adds outside vectors)
	@mkdir -p $(BUILD) && rm -f $(BUILD)/test.passed
	@{ $(MAKE) $(IN_PARALLEL) $(TEST_TARGETS) $(if $(TERCEL_VECTORS),test-vectors) 2>&1 && \
	    touch $(BUILD)/test.passed; } | tee $(BUILD)/test.log
	@test -f $(BUILD)/test.passed
	@echo "Passed. Skipped: $$(grep -c 'skipped.*TERCEL_VECTORS' $(BUILD)/test.log) tests of known" \
	    "answers, and $$(grep '^skipped' $(BUILD)/test.log | grep -vc TERCEL_VECTORS) others."

lint: ## Run the formatters, linters and type checker
	@$(MAKE) $(IN_PARALLEL) $(LINT_TARGETS)

# One at a time, even under -j: they measure.
bench: ## Measure Tercel beside the other Falcon libraries
	@set -e; for target in $(BENCH_TARGETS); do $(MAKE) --no-print-directory $$target; done

packages: wheel js jar web ## Build the Python, npm and Java packages and the web page (or name one: wheel, js, jar, web)

generate: go-sources binding-tables hw-generate ## Write every generated file again
	$(BUILD)/venv/bin/python -B tools/make_tables.py lib

setup: ## Install what the other targets need (Debian 12; AREAS="cross m4" for a part)
	tools/setup.sh $(AREAS)

clean: ## Remove everything that was built
	rm -rf $(BUILD) target

help: ## List the targets
	@grep -hE '^[a-z0-9-]+:.*## ' $(MAKEFILE_LIST) | sort | \
	    awk -F ':.*## ' '{ printf "%-18s %s\n", $$1, $$2 }'
