/* Work memory, handed out in multiples of 64 bytes. A copy passed by value frees what it takes. */
#ifndef TERCEL_BASE_ARENA_H
#define TERCEL_BASE_ARENA_H

#include "base/check.h"
#include "base/progress.h"

typedef struct {
    uint8_t *next, *end;
} tercel_arena;

#define ARENA_SIZE(len) ROUND_UP(len, 64)

static inline tercel_arena arena_over(void *memory, size_t len) {
    return (tercel_arena){memory, (uint8_t *)memory + len};
}

static inline bool arena_holds(const tercel_arena *arena, size_t len) {
    return ARENA_SIZE(len) <= (uintptr_t)arena->end - (uintptr_t)arena->next;
}

/* Sizes follow from the scheme alone, so running out is a bug, and stops every build. */
static inline void *arena_take(tercel_arena *arena, size_t len) {
    REPORT_PROGRESS(); /* each step of the solver starts here */
    void *block = arena->next;
    if (UNLIKELY(!arena_holds(arena, len))) {
        trap();
    }
    arena->next += ARENA_SIZE(len);
    return block;
}

#endif
