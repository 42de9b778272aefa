# The library as three files, in a folder that is also a Zephyr module and an ESP-IDF component.

AMALGAMATION := $(BUILD)/amalgamation

.PHONY: amalgamation
amalgamation: $(AMALGAMATION)/tercel.c ## Join the library into one .c, .h and .S in build/amalgamation

$(AMALGAMATION)/tercel.c: tools/amalgamate.py $(shell find lib firmware/module -type f)
	@python3 tools/amalgamate.py $(@D) $(LIB_SOURCES)
	@cp -R firmware/module/. lib/LICENSE $(@D)
