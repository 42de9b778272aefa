# Machine-checked proofs: see docs/internals/proofs.md. They need `make setup AREAS=prove`.

.PHONY: prove lint-proofs
prove: ## Run every proof, and check that each fails on its planted fault (QUICK=1: those that take seconds)
	$(PARALLEL_PYTEST) -c tests/proofs/pytest.ini tests/proofs $(if $(QUICK),-m 'not long')

LINT_TARGETS += lint-proofs
lint-proofs:
	MYPYPATH=tests $(BUILD)/venv/bin/mypy --strict --no-error-summary --ignore-missing-imports --explicit-package-bases \
	    $$(find tests/proofs -name '*.py' ! -name 'test_*' ! -name conftest.py)
