# The crate and the tool.

# Cargo links the library that CMake built. A plain `cargo build` compiles the C sources itself.
CARGO_ENV := TERCEL_LIB_DIR=$(abspath $(BUILD)/c)
TOOL := target/release/tercel

TEST_TARGETS += test-rust test-docs
LINT_TARGETS += lint-rust lint-binding-c
BENCH_TARGETS += bench-tool

.PHONY: tool demo test-rust test-docs test-interop test-oldest-rust
.PHONY: lint-rust lint-binding-c bench-tool

all: tool

# Build the tool into target/release/tercel.
tool: lib
	@$(CARGO_ENV) cargo build --quiet --release --locked

demo: tool ## Build, then make a key, sign, verify and measure
	@examples/demo.sh

test-rust: tool
	$(CARGO_ENV) cargo test --quiet --release --locked -- --skip outside_

test-docs: tool
	tests/interop/docs/run.sh core

test-interop: test-python test-bindings test-openssl test-oldest-rust test-rust-embedded
test-interop: tool wheel $(BUILD)/interop/ready ## Test every package and the provider, also against other libraries
	$(PYTEST) tests/interop/libraries
	$(CARGO_ENV) cargo test --quiet --locked -p tercel-ecosystem

OLDEST_RUST := $(abspath $(BUILD)/env/rust/bin)

# Check the crate with the oldest Rust that we name (LONG=1: the tool and Python too).
test-oldest-rust: lib
	@test -x $(OLDEST_RUST)/cargo || { echo "run 'make setup AREAS=oldest-rust'" >&2; exit 1; }
	$(CARGO_ENV) RUSTC=$(OLDEST_RUST)/rustc RUSTFLAGS='-C linker=$(CC)' $(OLDEST_RUST)/cargo check \
	    --quiet --locked $(if $(LONG),--workspace,-p tercel) --target-dir $(BUILD)/oldest-rust

.PHONY: test-rust-embedded
# Test the crate for microcontrollers (LONG=1: on a Cortex-M0 too).
test-rust-embedded: tool
	$(CARGO_ENV) cargo test --quiet --release --locked -p tercel-embedded --features sign
	$(if $(LONG),bindings/rust-embedded/firmware/run.sh $(BUILD),@echo "skipped the Cortex-M0: it needs LONG=1")

$(BUILD)/interop/ready:
	@echo "the interop peers are missing: run 'make setup AREAS=interop'" >&2; exit 1

lint-rust: lib
	rustfmt --check --edition 2024 tests/interop/packaging/crate/*/*.rs bindings/rust-embedded/firmware/src/*.rs
	cargo fmt --all --check
	$(CARGO_ENV) cargo clippy --quiet --locked --workspace --all-targets -- -D warnings
	$(CARGO_ENV) cargo clippy --quiet --locked -p tercel --no-default-features --features mu -- -D warnings
	$(CARGO_ENV) cargo clippy --quiet --locked -p tercel-embedded --features sign --all-targets -- -D warnings
	$(CARGO_ENV) RUSTDOCFLAGS='-D warnings' cargo doc --quiet --locked --no-deps -p tercel --all-features

lint-binding-c:
	clang-tidy-22 --quiet bindings/rust/src/ffi/layout.c bindings/python/bench/c_call.c -- $(TIDY_FLAGS)
	@if [ -f $(BUILD)/interop/ready ]; then \
	    clang-tidy-22 --quiet tests/interop/libraries/peers/*.c -- $(TIDY_FLAGS) \
	        -isystem $(BUILD)/interop/liboqs-build/include; \
	else echo "skipped the interop peers: they need make setup AREAS=interop"; fi

bench-tool: tool ## Measure the tool's memory on 4 GiB from a pipe, and on 50,000 files
	cli/bench/stream.sh $(BUILD)/bench/tool.tsv
	cli/bench/attest.sh $(BUILD)/bench/attest.tsv

.PHONY: lint-links
LINT_TARGETS += lint-links
lint-links:
	@python3 tests/interop/docs/links.py
