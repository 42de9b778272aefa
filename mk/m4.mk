# Cortex-M4: the runner, the firmware, and their tests. See docs/microcontrollers.md.

M4_BUILD := $(BUILD)/m4
M4_CC := arm-none-eabi-gcc
M4_WARNINGS := -Wall -Wextra -Werror
M4_CFLAGS := -std=c11 -O2 -mcpu=cortex-m4 -mthumb -ffunction-sections -fdata-sections \
	$(M4_WARNINGS) -Ilib -Ilib/include -Ifirmware
M4_LDFLAGS := -nostartfiles --specs=nano.specs -Tfirmware/board/board.ld -Wl,--gc-sections
M4_BOARD := firmware/board/board.c firmware/board/board.h firmware/board/board.ld

# ---- The runner. A program that attaches a device links $(M4_RUNNER) -lunicorn. ----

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
	$(CC) -shared $^ -lunicorn -o $@

$(M4_BUILD)/m4run: $(M4_BUILD)/runner/main.o $(M4_RUNNER)
	$(CC) $^ -lunicorn -o $@

# ---- Tests ----

$(M4_BUILD)/device_test: firmware/tests/device_test.c $(M4_RUNNER)
	$(CC) $(M4_HOST_CFLAGS) $^ -lunicorn -o $@

$(M4_BUILD)/device_program.elf: firmware/tests/device_program.c $(M4_BOARD)
	@mkdir -p $(@D)
	$(M4_CC) $(M4_CFLAGS) $(filter %.c,$^) $(M4_LDFLAGS) -o $@

.PHONY: test-m4
test-m4: $(M4_BUILD)/device_test $(M4_BUILD)/device_program.elf $(M4_BUILD)/m4run ## Test on an emulated Cortex-M4
	$(M4_BUILD)/device_test $(M4_BUILD)/device_program.elf
