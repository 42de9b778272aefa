/* Runs ENTRY(buffer, ARGUMENT) on its standard input, and writes the buffer back. */
#include <stddef.h>
#include <unistd.h>

void ENTRY(void *buffer, unsigned argument);

static _Alignas(64) char buffer[4096];

int main(void) {
    const ssize_t len = read(0, buffer, sizeof buffer);
    if (len <= 0) {
        return 1;
    }
    ENTRY(buffer, ARGUMENT);
    return write(1, buffer, (size_t)len) != len;
}
