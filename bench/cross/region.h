/* How a program tells counter.c what to count: by closing descriptors that cannot exist. */
#ifndef BENCH_CROSS_REGION_H
#define BENCH_CROSS_REGION_H

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { START_COUNTING = -1001, START_TRACING = -1002, STOP = -1003 };

/* Prints a region's name, and the number of operations that share its count. */
#define REGION(start, operations, name, statement) \
    do { \
        printf("%s\t%d\n", name, operations); \
        close(start); \
        statement; \
        close(STOP); \
    } while (0)

#define REQUIRE(condition) \
    do { \
        if (!(condition)) { \
            (void)fprintf(stderr, "%s:%d: failed: %s\n", __FILE__, __LINE__, #condition); \
            exit(1); \
        } \
    } while (0)

#endif
