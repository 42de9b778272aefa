/* Reads outside test vectors from the folder that TERCEL_VECTORS names. */
#ifndef TESTS_UNIT_VECTOR_FILE_H
#define TESTS_UNIT_VECTOR_FILE_H

#include "fixtures.h"

/* Opens `pattern`, with %d replaced by the scheme's degree. If TERCEL_VECTORS is unset this skips
 * the test, and if the file is missing it fails it; either way it returns false. */
bool open_vectors(const char *pattern, tercel_scheme scheme);

/* Reads the next run of `name = value` lines. False at the end. */
bool next_record(void);

/* A value of the current record, or NULL. */
const char *text_field(const char *name);

/* The same, decoded from hex. False if the record lacks it. */
bool field(blob *out, const char *name);

/* The next line that is not empty, or NULL. */
char *next_line(void);

/* Decodes hex up to the first other character, and returns a pointer to that. */
const char *from_hex(blob *out, const char *text);

#endif
