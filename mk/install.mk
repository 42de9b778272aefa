# Installing, and the archives of a release.

PREFIX ?= /usr/local
INSTALLED := $(DESTDIR)$(PREFIX)
DIST := $(BUILD)/dist
VERSION := $(shell sed -n 's/^.define TERCEL_VERSION "\(.*\)"/\1/p' lib/include/tercel/tercel.h)

.PHONY: install install-provider dist test-packaging

# $(call install_output,ARGUMENTS,FILE) saves what the tool prints.
install_output = install -d "$(INSTALLED)/share/$(dir $2)" && $(TOOL) $1 > "$(INSTALLED)/share/$2"

install: tool ## Install the library, tool, manual page, completions and provider (PREFIX, DESTDIR)
	DESTDIR="$(DESTDIR)" cmake --install $(BUILD)/c --prefix "$(PREFIX)"
	install -d "$(INSTALLED)/bin" && install -m 755 $(TOOL) "$(INSTALLED)/bin"
	$(call install_output,man,man/man1/tercel.1)
	$(call install_output,completions bash,bash-completion/completions/tercel)
	$(call install_output,completions fish,fish/vendor_completions.d/tercel.fish)
	$(call install_output,completions zsh,zsh/site-functions/_tercel)
	@if [ -n "$(OPENSSL_PREFIX)" ] || pkg-config --atleast-version=3 libcrypto; then \
	    $(MAKE) --no-print-directory install-provider; \
	else echo "skipped the provider: it needs the headers of OpenSSL 3 or later"; fi

OPENSSL_MODULES_DIR ?= $(PREFIX)/lib/ossl-modules
install-provider: openssl
	install -d "$(DESTDIR)$(OPENSSL_MODULES_DIR)"
	install -m 755 $(OPENSSL_BUILD)/system/tercel.so "$(DESTDIR)$(OPENSSL_MODULES_DIR)"

dist: js tool ## Build a whole release into build/dist (PLATFORMS="linux-x86_64 ..." for a part; KEY=FILE signs it)
	JOBS=$(JOBS) python3 tools/make_dist.py $(VERSION) $(if $(PLATFORMS),--platforms $(PLATFORMS))
	$(if $(KEY),$(TOOL) attest -k "$(KEY)" -o $(DIST)/tercel-$(VERSION).dsse.json $(DIST),@echo "not signed: there is no KEY")

test-packaging: js tool ## Install every package outside the checkout, then sign and verify (LONG=1: a whole release)
	JOBS=$(JOBS) python3 tools/make_dist.py $(VERSION) $(if $(LONG),,--quick --platforms linux-x86_64)
	LONG=$(LONG) tests/interop/packaging/run.sh $(DIST)$(if $(LONG),,-quick) $(VERSION)

# Zig's Clang is older than the one that the tests use, and turns every unnamed CPU feature off.
.PHONY: lint-dist
LINT_TARGETS += lint-dist
lint-dist:
	@$(BUILD)/venv/bin/python -m ziglang cc -target x86_64-linux-gnu.2.17 $(LIB_FLAGS) -O1 -Wall -Werror \
	    -Ilib -Ilib/include -c lib/backends/avx512_verify.c -o $(BUILD)/zig-check.o
