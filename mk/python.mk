# The Python package. Its wheel is unpacked into $(PYTHON_SITE), apart from the tools in the venv.

PYTHON_BIN := $(abspath $(BUILD)/venv/bin)
PYTHON_SITE := $(abspath $(BUILD)/python/site)
PYTHON_ENV := PATH="$(PYTHON_BIN):$$PATH" PYTHONPATH=$(PYTHON_SITE)
PYTEST := $(PYTHON_BIN)/pytest -q -p no:cacheprovider

LINT_TARGETS += lint-python-package
BENCH_TARGETS += bench-python

.PHONY: wheel test-python lint-python-package bench-python

$(PYTHON_BIN)/maturin:
	@echo "$@ is missing: run 'make setup AREAS=python'" >&2; exit 1

# Build the Python wheel into build/python/wheel.
wheel: lib $(PYTHON_BIN)/maturin
	@rm -rf $(BUILD)/python/wheel $(PYTHON_SITE)
	$(CARGO_ENV) $(PYTHON_ENV) maturin build --quiet --release --locked --out $(BUILD)/python/wheel
	@$(PYTHON_ENV) pip install --quiet --no-index --target $(PYTHON_SITE) $(BUILD)/python/wheel/*.whl

# Test the Python package, its stubs and its examples.
test-python: wheel tool
	$(PYTHON_ENV) $(PYTEST) bindings/python/tests
	cd $(BUILD)/python && $(PYTHON_ENV) python -m mypy.stubtest tercel
	$(PYTHON_ENV) tests/interop/docs/run.sh python

lint-python-package: $(PYTHON_BIN)/maturin
	MYPYPATH=bindings/python $(PYTHON_BIN)/mypy --strict --untyped-calls-exclude distributed \
	    bindings/python/tercel bindings/python/bench examples

bench-python: wheel ## Measure the Python call beside the C one
	$(CC) -std=c11 -O2 -Wall -Wextra -Werror -shared -fPIC -Ilib/include bindings/python/bench/c_call.c \
	    $(BUILD)/c/libtercel.a -o $(BUILD)/python/c_call.so
	$(PYTHON_ENV) python bindings/python/bench/overhead.py $(BUILD)/python/c_call.so $(BUILD)/bench/python.tsv
