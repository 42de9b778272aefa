# Benchmarks and tests that run Tercel beside other libraries. See docs/internals/performance.md.

PEERS_MANIFEST := bench/peers/Cargo.toml
PEERS_TARGET := target/peers
PEERS_OPTIONS := --locked --manifest-path $(PEERS_MANIFEST) --target-dir $(PEERS_TARGET)
BENCH_OUT := $(BUILD)/bench
SHARED_SUFFIX := $(if $(filter Darwin,$(shell uname -s)),dylib,so)
BENCH_LIBRARY := $(BUILD)/c/libtercel.$(SHARED_SUFFIX)

# pqcrypto-falcon draws from the repeatable source, and the tercel crate links CMake's build.
REPEATABLE_RANDOM := --cfg getrandom_backend="custom"
PEERS_CARGO = TERCEL_LIB_DIR=$(abspath $(BUILD)/c) RUSTFLAGS='$(REPEATABLE_RANDOM)' cargo

.PHONY: test-peers lint-peers
test-peers: lib
	TERCEL_LIBRARY=$(abspath $(BENCH_LIBRARY)) LONG=$(LONG) \
	    $(PEERS_CARGO) test --quiet $(PEERS_OPTIONS) --tests -p peer-tests -p measure

# Three libraries verify the rounding and fixed-point engines' signatures: with LONG=1, 10,000 of each scheme.
.PHONY: test-engine-peers
test-interop: test-engine-peers
test-engine-peers: lib $(BUILD)/interop/ready
	@rm -rf $(BUILD)/records && mkdir -p $(BUILD)/records
	TERCEL_LIBRARY=$(abspath $(BENCH_LIBRARY)) TERCEL_RECORDS=$(abspath $(BUILD)/records) LONG=$(LONG) \
	    $(PEERS_CARGO) test --quiet $(PEERS_OPTIONS) --tests -p peer-tests engines -- --nocapture
	java -cp $(BUILD)/interop/bcprov-jdk18on.jar tests/interop/crates/VerifyRecords.java $(BUILD)/records/*

lint-peers: lib
	cargo fmt --all --check --manifest-path $(PEERS_MANIFEST)
	$(PEERS_CARGO) clippy --quiet $(PEERS_OPTIONS) --workspace --all-targets -- -D warnings

TEST_TARGETS += test-peers
LINT_TARGETS += lint-peers

# ---- Other Falcon libraries ----

# The peers get the flags of their best speed. Tercel is loaded at run time, and gets none of them.
installed = $(shell command -v $(1) 2>/dev/null)
PEER_CC ?= $(firstword $(call installed,$(CLANG)) $(call installed,clang) cc)
PEER_CFLAGS ?= -O3 $(shell for flag in -march=native -mcpu=native; do \
	$(PEER_CC) -Werror $$flag -fsyntax-only -xc /dev/null 2>/dev/null && echo $$flag && break; done)
PEER_RUSTFLAGS ?= $(if $(filter riscv%,$(shell uname -m)),,-C target-cpu=native)
BUILD_PEERS = CC='$(PEER_CC)' CFLAGS='$(PEER_CFLAGS)' \
	RUSTFLAGS='$(PEER_RUSTFLAGS) $(REPEATABLE_RANDOM)' \
	cargo build --release $(PEERS_OPTIONS) --features bench-falcon/vector-pqclean

BENCH_FALCON := $(PEERS_TARGET)/release/bench-falcon

.PHONY: bench-falcon-program bench-peers bench-quick bench-scaling bench-threads bench-compilers
bench-falcon-program:
	@$(BUILD_PEERS) --quiet -p bench-falcon

bench-peers: lib bench-falcon-program ## Every operation and back end against the peers (ONLY='avx2 512 sign')
	@$(BENCH_FALCON) --library $(BENCH_LIBRARY) --output $(BENCH_OUT)/peers.tsv $(ONLY)

bench-quick: lib bench-falcon-program ## The same in seconds, for tuning; records nothing
	@$(BENCH_FALCON) --library $(BENCH_LIBRARY) --quick $(ONLY)

SCALING_ITEMS ?= 1000000
bench-scaling: lib bench-falcon-program ## Batch time and memory, from 2 to 1,000,000 items (needs 1 GB)
	@$(BENCH_FALCON) --library $(BENCH_LIBRARY) --output $(BENCH_OUT)/scaling.tsv \
	    --scaling $(SCALING_ITEMS)

bench-threads: lib ## Batch verification through the Rust crate, on one thread and on more
	@$(PEERS_CARGO) run --quiet --release $(PEERS_OPTIONS) -p bench-threads -- $(BENCH_OUT)/threads.tsv

BENCH_COMPILERS = $(call installed,gcc) $(firstword $(call installed,$(CLANG)) $(call installed,clang))
compiler_folder = $(BENCH_OUT)/$(notdir $(word $(1),$(BENCH_COMPILERS)))
bench-compilers: bench-falcon-program ## A GCC build against a Clang build, in one process
ifeq ($(words $(BENCH_COMPILERS)),2)
	@for compiler in $(BENCH_COMPILERS); do folder=$(BENCH_OUT)/$${compiler##*/}; \
	    cmake -S . -B $$folder -DCMAKE_C_COMPILER=$$compiler >/dev/null && \
	    MAKEFLAGS=-s cmake --build $$folder --parallel $(JOBS) >/dev/null || exit; done
	@$(BENCH_FALCON) --library $(call compiler_folder,1)/libtercel.$(SHARED_SUFFIX) \
	    --against $(call compiler_folder,2)/libtercel.$(SHARED_SUFFIX) \
	    --quick --output $(BENCH_OUT)/compilers.tsv $(ONLY)
else
	@echo 'bench-compilers: skipped, since it needs both GCC and Clang'
endif

BENCH_TARGETS += bench-peers bench-scaling bench-threads bench-compilers

# ---- Other signature schemes ----

LIBOQS := $(BENCH_OUT)/liboqs/lib/liboqs.$(SHARED_SUFFIX)
LIBOQS_ALGORITHMS := SIG_falcon_512 SIG_falcon_1024 $(addprefix SIG_ml_dsa_,44 65 87) \
	$(foreach set,128s 128f 192s 192f 256s 256f,SIG_sphincs_shake_$(set)_simple) \
	SIG_STFL_xmss_sha256_h10

$(LIBOQS):
	crate=$$(cargo metadata --locked --manifest-path $(PEERS_MANIFEST) --format-version 1 | \
	    grep -o '[^"]*/oqs-sys-[^"/]*/Cargo.toml') && \
	cmake -S "$$(dirname "$$crate")/liboqs" -B $(BENCH_OUT)/liboqs --log-level=WARNING \
	    -DCMAKE_C_COMPILER='$(PEER_CC)' -DCMAKE_BUILD_TYPE=Release -DBUILD_SHARED_LIBS=ON \
	    -DOQS_BUILD_ONLY_LIB=ON -DOQS_DIST_BUILD=OFF -DOQS_PERMIT_UNSUPPORTED_ARCHITECTURE=ON \
	    -DOQS_ENABLE_SIG_STFL_XMSS=ON -DOQS_HAZARDOUS_EXPERIMENTAL_ENABLE_SIG_STFL_KEY_SIG_GEN=ON \
	    -DOQS_MINIMAL_BUILD="$$(echo $(LIBOQS_ALGORITHMS) | tr ' ' ';')"
	@MAKEFLAGS=-s cmake --build $(BENCH_OUT)/liboqs --parallel $(JOBS) >/dev/null

HAWK_SOURCES := $(filter-out %/test.c,$(wildcard bench/hawk/*.c))
HAWK_TEST_SOURCES := $(HAWK_SOURCES) bench/hawk/test.c \
	$(addprefix tests/unit/,digests.c fixtures.c vector_file.c)
HAWK_CFLAGS := $(LIB_FLAGS) -Wall -Wextra -Werror -Ilib -Ilib/include
LIBHAWK := $(BENCH_OUT)/libhawk.$(SHARED_SUFFIX)

.PHONY: test-hawk lint-hawk bench-schemes-program bench-schemes bench-publish
test-hawk: lib
	@mkdir -p $(BENCH_OUT)
	@$(CC) -O1 $(HAWK_CFLAGS) $(HAWK_TEST_SOURCES) $(BUILD)/c/libtercel.a -o $(BENCH_OUT)/hawk-test
	$(BENCH_OUT)/hawk-test $(if $(LONG),--long)

lint-hawk:
	@clang-tidy-22 --quiet $(wildcard bench/hawk/*.c) -- $(HAWK_CFLAGS)

LINT_TARGETS += lint-hawk

$(LIBHAWK): lib
	@mkdir -p $(@D)
	@$(PEER_CC) $(PEER_CFLAGS) $(HAWK_CFLAGS) -shared -fPIC $(HAWK_SOURCES) $(BUILD)/c/libtercel.a -o $@

BENCH_SCHEMES := $(PEERS_TARGET)/release/bench-schemes $(BENCH_OUT)
bench-schemes-program:
	@$(BUILD_PEERS) --quiet -p bench-schemes

bench-schemes: lib $(LIBHAWK) $(LIBOQS) bench-schemes-program ## Falcon beside ML-DSA, SPHINCS+ and others, with charts
	@$(BENCH_SCHEMES) $(BENCH_LIBRARY) $(LIBHAWK) $(LIBOQS)

bench-publish: bench-schemes-program ## Write the last run's charts and tables into the performance page
	@$(BENCH_SCHEMES) >/dev/null
	cp $(BENCH_OUT)/schemes.svg $(BENCH_OUT)/libraries.svg docs/internals/
	python3 tools/publish_figures.py $(BENCH_OUT) docs/internals/performance.md
