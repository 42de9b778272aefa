# The npm, Go and Java packages. They need `make setup AREAS=bindings`.

NODE_BIN := $(abspath node_modules/.bin)
JS_BUILT := bindings/js/dist/scheme.d.ts
JS_SOURCES := $(wildcard bindings/js/src/* bindings/js/wasm/*) bindings/js/build.js package-lock.json
GO_PACKAGES := . ./bindings/go/...
GO_EXAMPLE := bindings/go/examples/algorand
JDK := JAVA_HOME=$$(tools/find_jdk.sh)
MAVEN := $(JDK) MAVEN_OPTS=-XX:TieredStopAtLevel=1 mvn --batch-mode --quiet --offline \
	--file bindings/java -Dtercel.archive=$(abspath $(BUILD)/c/libtercel.a)
JAR_BUILT := $(BUILD)/java/built
BINDINGS_READY := $(BUILD)/java/ready

LINT_TARGETS += lint-binding-tables lint-js lint-go lint-java
BENCH_TARGETS += bench-bindings

.PHONY: binding-tables lint-binding-tables
.PHONY: js web jar go-sources test-bindings test-js test-go test-java lint-js lint-go lint-java bench-bindings

$(BINDINGS_READY):
	@echo 'the npm, Go and Java packages need `make setup AREAS=bindings`' >&2; exit 1

# Build the npm package into bindings/js/dist.
js: $(JS_BUILT)

$(JS_BUILT): $(JS_SOURCES) $(LIB_SOURCES) $(LIB_HEADERS) | $(BINDINGS_READY)
	CLANG=$(CLANG) node bindings/js/build.js

# Build the Java package into bindings/java/target.
jar: $(JAR_BUILT)

$(JAR_BUILT): $(shell find bindings/java/src bindings/java/native -type f) bindings/java/pom.xml $(LIB_SOURCES) \
		$(LIB_HEADERS) | lib $(BINDINGS_READY)
	@rm -rf bindings/java/target
	$(MAVEN) -DskipTests package
	@touch $@

# Write the Go package's list of the C sources and schemes again.
go-sources:
	python3 tools/make_go_sources.py

# Write every language's table of schemes and OIDs again.
binding-tables:
	python3 tools/make_binding_tables.py

lint-binding-tables:
	python3 tools/make_binding_tables.py --check

# Build the web page into build/web, a folder of static files.
web: js
	@rm -rf $(BUILD)/web
	$(NODE_BIN)/esbuild bindings/js/web/page.ts bindings/js/web/worker.ts --bundle --minify \
	    --format=esm --target=es2022 --log-level=warning --outdir=$(BUILD)/web
	cp $(addprefix bindings/js/web/,index.html page.css icon.svg) $(BUILD)/web
	{ cat LICENSE bindings/js/dist/LICENSES.txt && for name in curves post-quantum; do \
	    printf '\n@noble/%s\n\n' $$name && cat node_modules/@noble/$$name/LICENSE; done; } >$(BUILD)/web/LICENSES.txt

test-js: web
	node --test bindings/js/test/*.test.js

test-go: | $(BINDINGS_READY)
	GOEXPERIMENT=cgocheck2 go test -race $(addprefix ./bindings/go/,tercel falcon internal/core)
	GOEXPERIMENT=cgocheck2 go build -race -o $(BUILD)/go/driver ./bindings/go/internal/driver
	CGO_ENABLED=0 go build -o $(BUILD)/go/driver-without-cgo ./bindings/go/internal/driver
	go -C $(GO_EXAMPLE) test .

test-java: jar
	@for jdk in $$(tools/find_jdk.sh --oldest-and-newest); do \
	    $(subst --quiet,,$(MAVEN)) -Djvm=$$jdk/bin/java surefire:test >$(BUILD)/java/tests.log 2>&1 || \
	        { cat $(BUILD)/java/tests.log; exit 1; }; \
	    echo "$$jdk: $$(grep 'Tests run: [1-9]' $(BUILD)/java/tests.log | tail -n 1)" | grep 'Tests run' || exit; \
	done

# Test the npm, Go and Java packages, and every reader of key files.
test-bindings: tool wheel openssl test-js test-go test-java
	$(JDK) LONG=$(LONG) $(PYTHON_ENV) $(PYTEST) tests/interop/bindings
	tests/interop/docs/run.sh bindings

lint-js: js
	cd bindings/js && $(NODE_BIN)/prettier --log-level warn --check . && $(NODE_BIN)/eslint . && \
	    $(NODE_BIN)/tsc -p tsconfig.scripts.json && $(NODE_BIN)/tsc -p web

lint-go: | $(BINDINGS_READY)
	python3 tools/make_go_sources.py --check
	@! gofmt -l *.go bindings/go | grep .
	CGO_ENABLED=0 go vet ./bindings/go/tercel ./bindings/go/falcon
	go vet $(GO_PACKAGES) && $(BUILD)/go/staticcheck $(GO_PACKAGES)
	cd $(GO_EXAMPLE) && go vet . && $(abspath $(BUILD))/go/staticcheck .

# Building the jar fails on any warning of javac's.
lint-java: jar
	$(MAVEN) checkstyle:check
	jdk=$$(tools/find_jdk.sh) && clang-tidy-22 --quiet bindings/java/native/*.c -- $(TIDY_FLAGS) \
	    -Wno-unused-parameter -isystem $$jdk/include -isystem $$jdk/include/linux

bench-bindings: js jar ## Measure the npm and Java packages beside their peers, and Go beside C
	@mkdir -p $(BUILD)/bench
	node bindings/js/bench.js >$(BUILD)/bench/js.tsv
	go run ./bindings/go/internal/bench >$(BUILD)/bench/go.tsv
	$(JDK) tests/interop/bindings/java.sh tercel.Bench >$(BUILD)/bench/java.tsv
	@cat $(addprefix $(BUILD)/bench/,js.tsv go.tsv java.tsv)
