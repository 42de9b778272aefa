# The OpenSSL provider. A module links one major version of libcrypto, so each OpenSSL gets its own
# folder: `system`, `current` (from `make setup`), and both again with AddressSanitizer.

OPENSSL_BUILD := $(BUILD)/openssl
OPENSSL_CURRENT ?= $(abspath $(BUILD)/env/openssl)
OPENSSL_SOURCES := $(wildcard openssl/src/*.c)
OPENSSL_LIBRARY := $(BUILD)/c/libtercel.a
OPENSSL_VARIANTS := system current system-asan current-asan

openssl_prefix = $(if $(filter current%,$1),$(OPENSSL_CURRENT),$(OPENSSL_PREFIX))
openssl_paths = $(if $1,-isystem $1/include -L$1/lib -Xlinker -rpath -Xlinker $1/lib)
openssl_cc = $(CC) -std=c11 -D_DEFAULT_SOURCE -O2 -g -Wall -Wextra -Werror -Ilib/include \
	$(call openssl_paths,$(call openssl_prefix,$1)) \
	$(if $(filter %-asan,$1),-fsanitize=address -fno-omit-frame-pointer)

$(OPENSSL_BUILD)/%/tercel.so: $(wildcard openssl/src/*) $(LIB_SOURCES) $(LIB_HEADERS) | lib
	@mkdir -p $(@D)
	$(call openssl_cc,$*) -shared -fPIC -fvisibility=hidden -Wl,--exclude-libs,ALL \
		$(OPENSSL_SOURCES) $(OPENSSL_LIBRARY) -lcrypto -o $@

$(OPENSSL_BUILD)/%/evp_test: openssl/tests/evp_test.c $(LIB_SOURCES) $(LIB_HEADERS) | lib
	@mkdir -p $(@D)
	$(call openssl_cc,$*) -pthread $< $(OPENSSL_LIBRARY) -lcrypto -o $@

# A host that has its own copy of libcrypto, as a statically linked application does.
$(OPENSSL_BUILD)/%/evp_test_static: openssl/tests/evp_test.c $(LIB_SOURCES) $(LIB_HEADERS) | lib
	@mkdir -p $(@D)
	$(call openssl_cc,$*) -pthread $< $(OPENSSL_LIBRARY) -l:libcrypto.a -o $@

$(OPENSSL_BUILD)/%/overhead: openssl/bench/overhead.c $(LIB_SOURCES) $(LIB_HEADERS) | lib
	@mkdir -p $(@D)
	$(call openssl_cc,$*) $< $(OPENSSL_LIBRARY) -lcrypto -o $@

$(OPENSSL_CURRENT)/bin/openssl:
	@echo "$@ is missing: run 'make setup', or set OPENSSL_CURRENT" >&2; exit 1

openssl_files = $(foreach variant,$1,$(addprefix $(OPENSSL_BUILD)/$(variant)/,$2))

.PHONY: openssl test-openssl bench-openssl

openssl: $(OPENSSL_BUILD)/system/tercel.so ## Build the OpenSSL provider (OPENSSL_PREFIX=DIR picks the OpenSSL)

test-openssl: $(OPENSSL_BUILD)/system/evp_test_static
# Test the provider with stock openssl commands.
test-openssl: $(OPENSSL_CURRENT)/bin/openssl tool $(call openssl_files,$(OPENSSL_VARIANTS),tercel.so evp_test)
	OPENSSL_BUILD=$(abspath $(OPENSSL_BUILD)) OPENSSL_CURRENT=$(OPENSSL_CURRENT) \
		OPENSSL_PREFIX=$(OPENSSL_PREFIX) LIBASAN=$$($(CC) -print-file-name=libasan.so) \
		TERCEL_TOOL=$(abspath target/release/tercel) LONG=$(LONG) \
		$(BUILD)/venv/bin/python -B -m pytest -q -rs -p no:cacheprovider openssl/tests
	PATH=$(OPENSSL_CURRENT)/bin:$$PATH OPENSSL_MODULES=$(abspath $(OPENSSL_BUILD)/current) \
		tests/interop/docs/run.sh openssl

bench-openssl: $(OPENSSL_CURRENT)/bin/openssl $(call openssl_files,system current,tercel.so overhead) ## Compare signing through EVP with the direct call
	@mkdir -p $(BUILD)/bench && : > $(BUILD)/bench/openssl.tsv
	@for variant in system current; do \
		OPENSSL_MODULES=$(OPENSSL_BUILD)/$$variant $(OPENSSL_BUILD)/$$variant/overhead \
			$(BUILD)/bench/openssl.tsv || exit 1; \
	done

.PHONY: lint-openssl
LINT_TARGETS += lint-openssl
lint-openssl:
	@clang-tidy-22 --quiet $(wildcard openssl/*/*.c) -- $(TIDY_FLAGS) -D_DEFAULT_SOURCE
