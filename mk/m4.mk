# Cortex-M4: the runner, the firmware, and their tests. See docs/guide/microcontrollers.md.

M4_BUILD := $(BUILD)/m4
M4_CC := arm-none-eabi-gcc
M4_WARNINGS := -Wall -Wextra -Werror
M4_CFLAGS := -std=c11 -O2 -mcpu=cortex-m4 -mthumb -ffunction-sections -fdata-sections \
	$(M4_WARNINGS) -Ilib -Ilib/include -Ifirmware
M4_LDFLAGS := -nostartfiles -Tfirmware/board/board.ld -Wl,--gc-sections
M4_BOARD := firmware/board/board.c firmware/board/board.h firmware/board/board.ld
M4_HEADERS := $(LIB_HEADERS) $(wildcard lib/arch/m4/*.inc)
M4_LINK = mkdir -p $(@D) && $(M4_CC) $(M4_CFLAGS) $(filter %.c %.S %.o %.a,$^) $(M4_LDFLAGS) -o $@

# ---- The runner. A program that attaches a device links $(M4_RUNNER) $(M4_UNICORN). ----

# Any Unicorn 2 will do. The newer one of `make setup` runs twice as fast as Debian's.
M4_UNICORN := -lunicorn $(addprefix -Xlinker -rpath=,\
	$(abspath $(wildcard $(BUILD)/venv/lib/python*/site-packages/unicorn/lib)))
M4_RUNNER := $(M4_BUILD)/libm4run.a
M4_RUNNER_SOURCES := $(filter-out %/main.c,$(wildcard firmware/runner/*.c))
M4_RUNNER_OBJECTS := $(M4_RUNNER_SOURCES:firmware/%.c=$(M4_BUILD)/%.o)
M4_HOST_CFLAGS := -std=c11 -O2 -fPIC $(M4_WARNINGS) -Ifirmware

$(M4_BUILD)/runner/%.o: firmware/runner/%.c $(wildcard firmware/runner/*.h)
	@mkdir -p $(@D)
	$(CC) $(M4_HOST_CFLAGS) -c $< -o $@

$(M4_RUNNER): $(M4_RUNNER_OBJECTS)
	$(AR) rcs $@ $^

$(M4_BUILD)/libm4run.so: $(M4_RUNNER_OBJECTS)
	$(CC) -shared $^ $(M4_UNICORN) -o $@

$(M4_BUILD)/m4run: $(M4_BUILD)/runner/main.o $(M4_RUNNER)
	$(CC) $^ $(M4_UNICORN) -o $@

# ---- The whole library, for the chip and for the host that it is compared with ----

M4_LIB_OBJECTS := $(LIB_SOURCES:%=$(M4_BUILD)/%.o)
M4_HARNESS := $(wildcard firmware/harness/*.c)

$(M4_BUILD)/lib/%.o: lib/% $(M4_HEADERS)
	@mkdir -p $(@D)
	@$(M4_CC) $(M4_CFLAGS) -c $< -o $@

$(M4_BUILD)/library.elf: M4_LDFLAGS += -Wl,--gc-keep-exported
$(M4_BUILD)/library.elf: $(M4_LIB_OBJECTS) $(M4_HARNESS) $(M4_BOARD)
	@$(M4_LINK)

$(M4_BUILD)/host.so: $(filter %.c,$(LIB_SOURCES)) $(M4_HARNESS) $(LIB_HEADERS)
	@mkdir -p $(@D)
	@$(CC) $(M4_HOST_CFLAGS) -O1 -DTERCEL_NO_VECTOR -Ilib -Ilib/include -shared $(filter %.c,$^) -o $@

# ---- Subsets, each from the plain list of sources, with only the named functions kept ----

M4_NO_PRIVATE_KEYS := -DTERCEL_NO_KEYGEN -DTERCEL_NO_SIGN
M4_ONE_SCHEME := -DTERCEL_ONLY_SCHEME=TERCEL_FALCON_512
M4_VERIFIER := size verify verify_start verify_update verify_finish
M4_SIGNER := $(M4_VERIFIER) sign prepare_private_key_for
m4_keep = $(1:%=-Wl,--require-defined=tercel_%)

M4_SUBSET_everything := $(call m4_keep,$(M4_SIGNER) keygen)
M4_SUBSET_falcon-512 := $(M4_ONE_SCHEME) $(call m4_keep,$(M4_SIGNER) keygen)
M4_SUBSET_no-keygen := -DTERCEL_NO_KEYGEN -DTERCEL_NO_FIXED_POINT $(call m4_keep,$(M4_SIGNER))
M4_SUBSET_fixed-no-keygen := -DTERCEL_NO_KEYGEN -DTERCEL_NO_BINARY64 $(call m4_keep,$(M4_SIGNER))
M4_SUBSET_no-sign := -DTERCEL_NO_SIGN $(call m4_keep,$(M4_VERIFIER) keygen)
M4_SUBSET_verify-only := $(M4_NO_PRIVATE_KEYS) $(call m4_keep,$(M4_VERIFIER))
M4_SUBSET_verify-falcon-512 := $(M4_ONE_SCHEME) $(M4_SUBSET_verify-only)
M4_SUBSET_self-test := $(M4_NO_PRIVATE_KEYS) $(call m4_keep,self_test)
M4_SUBSETS := self-test fixed-no-keygen falcon-512 no-keygen no-sign verify-only verify-falcon-512

$(M4_BUILD)/subsets/everything.elf: $(M4_LIB_OBJECTS) firmware/harness/random_source.c $(M4_BOARD)
	@$(M4_LINK) $(M4_SUBSET_everything)

$(M4_BUILD)/subsets/%.elf: $(LIB_SOURCES) $(M4_HEADERS) firmware/harness/random_source.c $(M4_BOARD)
	@$(M4_LINK) $(M4_SUBSET_$*) -Wl,--require-defined=harness_fill

# ---- Secure boot, with the library built by CMake ----

M4_BOOT := $(M4_BUILD)/boot
M4_TOOL := target/release/tercel

$(M4_BOOT)/cmake/libtercel.a: $(LIB_SOURCES) $(M4_HEADERS) CMakeLists.txt firmware/cortex-m4.cmake
	cmake -S . -B $(@D) --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE=firmware/cortex-m4.cmake \
	    -DTERCEL_DEFINITIONS="TERCEL_NO_KEYGEN;TERCEL_NO_SIGN;TERCEL_ONLY_SCHEME=TERCEL_FALCON_512"
	@MAKEFLAGS=-s cmake --build $(@D) >/dev/null && touch $@

.PRECIOUS: $(M4_BOOT)/%.key
$(M4_BOOT)/%.key: | tool
	@mkdir -p $(@D)
	$(M4_TOOL) keygen --no-passphrase -o $(basename $@)

$(M4_BOOT)/boot_key.h: $(M4_BOOT)/vendor.key
$(M4_BOOT)/next_key.h: $(M4_BOOT)/next.key
$(M4_BOOT)/boot_key.h $(M4_BOOT)/next_key.h:
	$(M4_TOOL) pubkey --c-array $(basename $(@F)) $^ >$@

M4_BOOTLOADERS := $(addprefix $(M4_BOOT)/,bootloader.elf raw_bootloader.elf naive_bootloader.elf)

$(M4_BOOT)/bootloader.elf: firmware/secure_boot/bootloader.c firmware/secure_boot/mcuboot_image.c
$(M4_BOOT)/raw_bootloader.elf: firmware/secure_boot/bootloader.c firmware/secure_boot/raw_image.c
$(M4_BOOT)/naive_bootloader.elf: firmware/tests/naive_bootloader.c firmware/secure_boot/mcuboot_image.c
$(M4_BOOTLOADERS): firmware/secure_boot/image.h $(M4_BOOT)/boot_key.h $(M4_BOOT)/next_key.h \
		$(M4_BOARD) $(M4_BOOT)/cmake/libtercel.a
	$(M4_LINK) -I$(M4_BOOT) $(M4_BOOT)/cmake/libtercel.a

$(M4_BOOT)/application.elf: M4_LDFLAGS := -Wl,--defsym=board_origin=0x40400 $(M4_LDFLAGS)
$(M4_BOOT)/application.elf: firmware/secure_boot/application.c $(M4_BOARD)
	$(M4_LINK)

$(M4_BOOT)/application.bin: $(M4_BOOT)/application.elf
	arm-none-eabi-objcopy -O binary $< $@

$(M4_BOOT)/application.bin.sig: $(M4_BOOT)/vendor.key
$(M4_BOOT)/stranger.sig: $(M4_BOOT)/stranger.key
$(M4_BOOT)/application.bin.sig $(M4_BOOT)/stranger.sig: $(M4_BOOT)/application.bin | tool
	@rm -f $@
	$(M4_TOOL) sign -k $(filter %.key,$^) --format padded -o $@ $(M4_BOOT)/application.bin

.PHONY: demo-m4 test-m4 bench-m4 profile-m4 lint-m4

demo-m4: $(M4_BUILD)/m4run $(M4_BOOT)/bootloader.elf $(M4_BOOT)/application.bin | tool ## Boot two MCUboot images on an emulated Cortex-M4, and refuse two others
	@PATH="$(abspath $(M4_BUILD)):$(abspath $(dir $(M4_TOOL))):$(abspath $(BUILD)/venv/bin):$$PATH" \
	    firmware/secure_boot/demo.sh $(M4_BOOT)

# ---- Tests ----

M4_PYTHON := M4_BUILD=$(M4_BUILD) PYTHONPATH=firmware PYTHONDONTWRITEBYTECODE=1 $(BUILD)/venv/bin/python
M4_COMPARED := $(addprefix $(M4_BUILD)/,libm4run.so library.elf host.so)

$(M4_BUILD)/device_test: firmware/tests/device_test.c $(M4_RUNNER)
	$(CC) $(M4_HOST_CFLAGS) $^ $(M4_UNICORN) -o $@

$(M4_BUILD)/device_program.elf: firmware/tests/device_program.c $(M4_BOARD)
	$(M4_LINK)

$(M4_BUILD)/timing_probes.elf: firmware/tests/timing_probes.S $(M4_BOARD)
	$(M4_LINK)

$(M4_BUILD)/replay.elf: $(LIB_SOURCES) $(M4_HEADERS) firmware/harness/random_source.c \
		firmware/tests/replay_hook.c $(M4_BOARD)
	@$(M4_LINK) -DTERCEL_OBSERVED -Wl,--gc-keep-exported

$(M4_BUILD)/hooked.elf: $(LIB_SOURCES) $(M4_HEADERS) firmware/harness/random_source.c \
		firmware/tests/platform_hooks.c $(M4_BOARD)
	@$(M4_LINK) -DTERCEL_PLATFORM_KECCAK -DTERCEL_PLATFORM_PROGRESS -Wl,--gc-keep-exported

M4_CLANG_FLAGS = --target=thumbv7em-none-eabi -mcpu=cortex-m4 -mfloat-abi=soft -fshort-enums \
	-std=c11 -Ilib -Ilib/include -Ifirmware \
	-isystem $(dir $(shell $(M4_CC) -print-file-name=libc.a))../include

$(M4_BUILD)/clang.o: $(LIB_SOURCES) $(M4_HEADERS)
	@mkdir -p $(@D)
	@$(CLANG) $(M4_CLANG_FLAGS) -Os $(M4_WARNINGS) -nostdlib -fuse-ld=lld -r $(LIB_SOURCES) -o $@

$(M4_BUILD)/clang.elf: $(M4_BUILD)/clang.o firmware/harness/random_source.c $(M4_BOARD)
	@$(M4_LINK) -Wl,--gc-keep-exported,-z,noexecstack

# The chip's arrays hold one Keccak state, not eight. Only a host can check their bounds.
$(M4_BUILD)/one_way_unit: $(filter %.c,$(LIB_SOURCES)) $(wildcard tests/unit/*.[ch] tests/reference/*) $(LIB_HEADERS)
	@mkdir -p $(@D)
	@$(CC) -std=c11 -Og -fsanitize=address -fno-strict-aliasing -DMAX_WAYS=1 -DTERCEL_NO_VECTOR \
	    -Ilib -Ilib/include $(filter %.c,$^) -lm -o $@

M4_TESTED := amalgamation $(M4_COMPARED) $(M4_SUBSETS:%=$(M4_BUILD)/subsets/%.elf) \
	$(addprefix $(M4_BUILD)/,m4run device_test device_program.elf timing_probes.elf) \
	$(addprefix $(M4_BUILD)/,replay.elf hooked.elf clang.elf one_way_unit) \
	$(M4_BOOTLOADERS) $(addprefix $(M4_BOOT)/,application.bin.sig stranger.sig)

test-m4: $(M4_TESTED) ## Test the library and the bootloader on an emulated Cortex-M4
	TERCEL_BACKEND=portable $(M4_BUILD)/one_way_unit --quick signing batches
	LONG=$(LONG) TERCEL=$(M4_TOOL) $(M4_PYTHON) -m pytest -q -rs -p no:cacheprovider firmware/tests $(PYTEST_FLAGS)
	PATH="$(abspath $(BUILD)/venv/bin):$$PATH" tests/interop/docs/run.sh m4 docs/guide/microcontrollers.md docs/guide/secure-boot.md

# ---- Benchmarks ----

# PQClean's sources come from the crate that ships them, and are built as pqm4 builds them.
$(M4_BUILD)/pqclean.elf: firmware/bench/pqclean_support.c $(M4_BOARD)
	@mkdir -p $(@D) && cd / && cargo info --quiet pqcrypto-falcon@0.4.1 >/dev/null
	set -- "$${CARGO_HOME:-$$HOME/.cargo}"/registry/src/*/pqcrypto-falcon-0.4.1/pqclean && \
	$(M4_CC) -std=gnu99 -O3 -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16 \
	    -ffunction-sections -fdata-sections -Ifirmware -I"$$1"/common $(filter %.c,$^) \
	    "$$1"/common/fips202.c "$$1"/crypto_sign/falcon-512/clean/*.c $(M4_LDFLAGS) \
	    -Wl,--require-defined=PQCLEAN_FALCON512_CLEAN_crypto_sign -o $@

bench-m4: $(M4_COMPARED) $(M4_BOOT)/bootloader.elf $(M4_BUILD)/pqclean.elf $(patsubst %,$(M4_BUILD)/subsets/%.elf,everything $(M4_SUBSETS)) ## Model cycles, RAM and flash on a Cortex-M4
	@mkdir -p $(BUILD)/bench
	@$(M4_PYTHON) firmware/bench/model_costs.py --output $(BUILD)/bench/m4.tsv
	@$(MAKE) --no-print-directory test-cross ONLY='m0-gcc-Os rv32-gcc-Os'
	@cat $(BUILD)/matrix/m0-gcc-Os.tsv $(BUILD)/matrix/rv32-gcc-Os.tsv >$(BUILD)/bench/cores.tsv

profile-m4: $(M4_COMPARED)
	@$(M4_PYTHON) firmware/bench/model_costs.py --profile $(or $(PROFILE),falcon-512 sign)

# ---- Lint ----

# Unicorn's macros cast flags to an enumeration. Firmware has fixed addresses, and functions that
# only the linker or the runner names.
M4_TIDY := clang-tidy-22 --quiet \
	--checks=-*.EnumCastOutOfRange,-*.FixedAddressDereference,-misc-use-internal-linkage
M4_HOST_C := $(wildcard firmware/runner/*.c) firmware/tests/device_test.c

LINT_TARGETS += lint-m4
lint-m4:
	@mkdir -p $(M4_BUILD)/lint
	@for key in boot_key next_key; do echo "extern const uint8_t $${key}[897];" >$(M4_BUILD)/lint/$$key.h; done
	@$(M4_TIDY) $(M4_HOST_C) -- -std=c11 -Ifirmware
	@$(M4_TIDY) $(filter-out $(M4_HOST_C),$(wildcard firmware/*/*.c)) \
	    -- $(M4_CLANG_FLAGS) -DTERCEL_OBSERVED -I$(M4_BUILD)/lint
	@$(M4_TIDY),-clang-analyzer-* $(wildcard lib/backends/m4_*.c) -- $(M4_CLANG_FLAGS)
	$(BUILD)/venv/bin/mypy --strict --no-error-summary --cache-dir $(M4_BUILD)/lint \
	    $(filter-out firmware/tests/%,$(wildcard firmware/*/*.py))
