# One build of the library, and programs linked with it. matrix.py sets OUT, COMPILE, LINK and, for
# a program, PROGRAM and SOURCES. LIBRARY is the folder of the library's sources,
# and WITHOUT has patterns of those to leave out.

objects = $(patsubst %,$(OUT)/%.o,$(1))
LIBRARY ?= lib
OBJECTS := $(call objects,$(filter-out $(WITHOUT),$(sort $(shell find $(LIBRARY) -name '*.[cS]'))) $(SOURCES))
$(shell mkdir -p $(sort $(dir $(OBJECTS))))

$(PROGRAM): $(OBJECTS)
	$(LINK) $^ $(LIBRARIES) -o $@

$(OUT)/%.o: %
	$(COMPILE) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
