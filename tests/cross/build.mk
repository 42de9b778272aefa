# One build of the library, and programs linked with it. matrix.py sets OUT, COMPILE, LINK and, for
# a program, PROGRAM and SOURCES.

objects = $(patsubst %,$(OUT)/%.o,$(1))
OBJECTS := $(call objects,$(sort $(shell find lib -name '*.c' -o -name '*.S')) $(SOURCES))

$(PROGRAM): $(OBJECTS)
	$(LINK) $^ $(LIBRARIES) -o $@

$(OUT)/%.o: %
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

-include $(OBJECTS:.o=.d)
