# Cortex-M4: the runner, the firmware, and their tests. See docs/microcontrollers.md.

M4_BUILD := $(BUILD)/m4
M4_CC := arm-none-eabi-gcc
M4_WARNINGS := -Wall -Wextra -Werror
M4_CFLAGS := -std=c11 -O2 -mcpu=cortex-m4 -mthumb -ffunction-sections -fdata-sections \
	$(M4_WARNINGS) -Ilib -Ilib/include -Ifirmware
M4_LDFLAGS := -nostartfiles --specs=nano.specs -Tfirmware/board/board.ld -Wl,--gc-sections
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

# ---- Tests ----

M4_PYTHON := M4_BUILD=$(M4_BUILD) PYTHONPATH=firmware PYTHONDONTWRITEBYTECODE=1 $(BUILD)/venv/bin/python

$(M4_BUILD)/device_test: firmware/tests/device_test.c $(M4_RUNNER)
	$(CC) $(M4_HOST_CFLAGS) $^ $(M4_UNICORN) -o $@

$(M4_BUILD)/device_program.elf: firmware/tests/device_program.c $(M4_BOARD)
	$(M4_LINK)

$(M4_BUILD)/timing_probes.elf: firmware/tests/timing_probes.S $(M4_BOARD)
	$(M4_LINK)

M4_TEST_PROGRAMS := libm4run.so m4run device_test device_program.elf timing_probes.elf library.elf \
	host.so

.PHONY: test-m4
test-m4: $(M4_TEST_PROGRAMS:%=$(M4_BUILD)/%) ## Test on an emulated Cortex-M4
	$(M4_PYTHON) -m pytest -q -rs -p no:cacheprovider firmware/tests $(PYTEST_FLAGS)
