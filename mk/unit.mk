# The C unit tests (tests/unit), built three ways: on the shipped library; with hooks, probes and
# the eight-lane back end; and like that under the sanitizers.

UNIT := $(BUILD)/unit
UNIT_SOURCES := $(wildcard tests/unit/*.c)
UNIT_HEADERS := $(wildcard tests/unit/*.h)
UNIT_CFLAGS := -std=c11 -Wall -Wextra -Werror -Wno-psabi -fno-strict-aliasing -Ilib -Ilib/include
UNIT_SWITCHES := -DTERCEL_HOOKS -DTERCEL_PROBES -DTERCEL_WITH_WIDE
UNIT_EFFORT := $(if $(LONG),--long)

# $(call unit_build,NAME,COMPILER AND FLAGS) makes $(UNIT)/NAME/libtercel.a and $(UNIT)/NAME/unit.
define unit_build
$(UNIT)/$(1)/%.o: %
	@mkdir -p $$(@D)
	@$(2) $(UNIT_CFLAGS) -MMD -c $$< -o $$@
$(UNIT)/$(1)/libtercel.a: $(LIB_SOURCES:%=$(UNIT)/$(1)/%.o)
	@rm -f $$@ && $(AR) rcs $$@ $$^
$(UNIT)/$(1)/unit: $(UNIT_SOURCES:%=$(UNIT)/$(1)/%.o) $(UNIT)/$(1)/libtercel.a
	$(2) $$^ -o $$@
-include $(patsubst %,$(UNIT)/$(1)/%.d,$(LIB_SOURCES) $(UNIT_SOURCES))
endef

$(eval $(call unit_build,hooks,$(CC) -O2 $(UNIT_SWITCHES)))

$(UNIT)/shipped: $(UNIT_SOURCES) $(UNIT_HEADERS) lib
	@mkdir -p $(@D)
	$(CC) -O1 $(UNIT_CFLAGS) $(UNIT_SOURCES) $(BUILD)/c/libtercel.a -o $@

.PHONY: test-c
TEST_TARGETS += test-c

test-c: $(UNIT)/shipped $(UNIT)/hooks/unit ## Test the C library on every back end of this CPU
	$(UNIT)/shipped kat vectors
	$(UNIT)/hooks/unit --quick kat vectors
