# Machine-checked proofs: see docs/proofs.md. They need `make setup AREAS=prove`.

.PHONY: prove prove-quick lint-proofs
PROVE = PYTHONPATH=tests BUILD=$(BUILD) CLANG=$(CLANG) $(BUILD)/venv/bin/python -B -m pytest -q \
    -p no:cacheprovider --numprocesses=$(JOBS) --dist=worksteal -c tests/proofs/pytest.ini tests/proofs

prove: ## Run every proof, and check that each fails on its planted fault
	$(PROVE)

prove-quick: ## The proofs that take seconds
	$(PROVE) -m 'not long'

LINT_TARGETS += lint-proofs
lint-proofs:
	MYPYPATH=tests $(BUILD)/venv/bin/mypy --strict --no-error-summary --ignore-missing-imports --explicit-package-bases \
	    $$(find tests/proofs -name '*.py' ! -name 'test_*' ! -name conftest.py)
