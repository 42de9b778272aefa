/* m4run: runs a Cortex-M4 program from reset and reports its modelled cost. */
#include "chip.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_TROUBLE = 125, PROFILE_LINES = 25, MAX_LOADS = 16 };

static const char usage[] =
    "usage: m4run [--profile] [--limit CYCLES] [--load ADDRESS=FILE]... PROGRAM.elf\n"
    "Runs the program on an emulated Cortex-M4 and prints its modelled cycles, peak stack and\n"
    "flash size on stderr. The exit status is the program's, or 125 if it could not finish.\n";

static bool complain(const char *subject, const char *problem) {
    (void)fprintf(stderr, "m4run: %s: %s\n", subject, problem);
    return false;
}

/* A number followed by `terminator`; returns what comes after, or NULL. */
static const char *parse_number(const char *text, char terminator, uint64_t *number) {
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 0);
    return *text >= '0' && *text <= '9' && errno == 0 && *end == terminator ? end + 1 : NULL;
}

static bool load(m4_chip *chip, const char *request) {
    static uint8_t contents[M4_FLASH_BYTES + 1];
    uint64_t address = 0;
    const char *path = parse_number(request, '=', &address);
    if (path == NULL || address > UINT32_MAX) {
        return complain(request, "expected ADDRESS=FILE");
    }
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return complain(path, strerror(errno));
    }
    size_t len = fread(contents, 1, sizeof contents, file);
    bool unreadable = ferror(file);
    (void)fclose(file);
    if (unreadable) {
        return complain(path, "cannot be read");
    }
    return m4_write(chip, (uint32_t)address, contents, len) || complain(path, m4_error(chip));
}

static int run(m4_chip *chip, const char *path, bool profile) {
    int32_t status = 0;
    bool exited = m4_run(chip, &status);
    (void)fflush(stdout);
    if (!exited) {
        complain(path, m4_error(chip));
    }
    m4_counters counters = m4_last_counters(chip);
    (void)fprintf(stderr,
                  "%" PRIu64 " cycles (modelled), %" PRIu64 " instructions, %" PRIu32
                  " bytes of stack, %" PRIu32 " bytes of flash\n",
                  counters.cycles, counters.instructions, m4_peak_stack(chip),
                  m4_flash_bytes(chip));
    if (profile) {
        m4_print_profile(chip, stderr, PROFILE_LINES);
    }
    return exited ? status : EXIT_TROUBLE;
}

int main(int argc, char **argv) {
    static const struct option options[] = {{"profile", no_argument, NULL, 'p'},
                                            {"limit", required_argument, NULL, 'c'},
                                            {"load", required_argument, NULL, 'l'},
                                            {"help", no_argument, NULL, 'h'},
                                            {NULL, 0, NULL, 0}};
    const char *loads[MAX_LOADS];
    size_t load_count = 0;
    uint64_t limit = 0;
    bool profile = false, understood = true;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'h') {
            return fputs(usage, stdout) < 0;
        }
        if (option == 'p') {
            profile = true;
        } else if (option == 'l' && load_count < MAX_LOADS) {
            loads[load_count++] = optarg;
        } else if (option != 'c' || parse_number(optarg, 0, &limit) == NULL || limit == 0) {
            understood = false;
        }
    }
    if (!understood || optind != argc - 1) {
        (void)fputs(usage, stderr);
        return EXIT_TROUBLE;
    }
    m4_chip *chip = m4_open(argv[optind]);
    bool ready = chip != NULL;
    for (size_t i = 0; ready && i < load_count; i++) {
        ready = load(chip, loads[i]);
    }
    if (ready && limit > 0) {
        m4_set_cycle_limit(chip, limit);
    }
    int status = ready ? run(chip, argv[optind], profile) : EXIT_TROUBLE;
    m4_close(chip);
    return status;
}
