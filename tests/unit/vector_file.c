#include "vector_file.h"

static char contents[1 << 21], *cursor;
static char *record[16];
static size_t record_len;

bool open_vectors(const char *pattern, tercel_scheme scheme) {
    const char *folder = getenv("TERCEL_VECTORS");
    if (folder == NULL || *folder == '\0') {
        skip("TERCEL_VECTORS is unset");
        return false;
    }
    char name[64], path[1024];
    (void)snprintf(name, sizeof name, pattern, 1 << (scheme & 15));
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        check_failed(path, 0, "cannot be opened");
        return false;
    }
    contents[fread(contents, 1, sizeof contents - 1, file)] = '\0';
    (void)fclose(file);
    cursor = contents;
    return true;
}

char *next_line(void) {
    char *line = cursor + strspn(cursor, "\n");
    cursor = line + strcspn(line, "\n");
    if (*cursor != '\0') {
        *cursor++ = '\0';
    }
    return *line != '\0' ? line : NULL;
}

bool next_record(void) {
    record_len = 0;
    while (record_len < COUNT_OF(record) && (record_len == 0 || *cursor != '\n') &&
           (record[record_len] = next_line()) != NULL) {
        record_len++;
    }
    return record_len > 0;
}

const char *text_field(const char *name) {
    const size_t len = strlen(name);
    for (size_t i = 0; i < record_len; i++) {
        if (strncmp(record[i], name, len) == 0 && strncmp(record[i] + len, " =", 2) == 0) {
            return record[i] + len + strspn(record[i] + len, " =");
        }
    }
    return NULL;
}

const char *from_hex(blob *out, const char *text) {
    out->len = strspn(text, "0123456789ABCDEFabcdef") / 2;
    for (size_t i = 0; i < 2 * out->len; i++) {
        int digit = (text[i] & 15) + (text[i] > '9' ? 9 : 0);
        out->bytes[i / 2] = (uint8_t)(out->bytes[i / 2] << 4 | digit);
    }
    return text + 2 * out->len;
}

bool field(blob *out, const char *name) {
    const char *text = text_field(name);
    out->len = 0;
    if (text != NULL) {
        from_hex(out, text);
    }
    return text != NULL;
}
