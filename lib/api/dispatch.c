#include "api/dispatch.h"

#include "arch/offload.h"
#include "base/secret.h"
#include "tercel/tercel.h"

#define FEATURES_KNOWN 0x80000000U

/* MSVC and many small cores lack C's atomics, and all read and write an aligned word whole. */
#if defined(TERCEL_MICROCONTROLLER) || defined(_MSC_VER) || defined(__STDC_NO_ATOMICS__) || \
    (defined(__GCC_ATOMIC_POINTER_LOCK_FREE) && __GCC_ATOMIC_POINTER_LOCK_FREE < 2)
#define SHARED volatile
#define READ_SHARED(variable) (variable)
#define WRITE_SHARED(variable, value) ((variable) = (value))
#else
#include <stdatomic.h>
#define SHARED _Atomic
#define READ_SHARED(variable) atomic_load_explicit(&(variable), memory_order_relaxed)
#define WRITE_SHARED(variable, value) \
    atomic_store_explicit(&(variable), value, memory_order_relaxed)
#endif

/* The library's only mutable globals. Any value of each is safe at any time, since a call reads
 * the back end once, and arithmetics that differ share no nonce. */
static SHARED uint32_t cached_features;
static const tercel_backend *SHARED forced_backend;

static uint32_t cpu_features(void) {
    uint32_t features = READ_SHARED(cached_features);
    if (features == 0) {
        features = tercel_cpu_detect() | FEATURES_KNOWN;
        WRITE_SHARED(cached_features, features);
    }
    return features;
}

static bool same_text(const char *a, const char *b) {
    for (; *a == *b; a++, b++) {
        if (*a == '\0') {
            return true;
        }
    }
    return false;
}

static const tercel_backend *usable_backend(size_t index) {
    const uint32_t features = cpu_features();
    const char *offered = "";
    for (const tercel_backend *const *backend = tercel_backends; *backend != NULL; backend++) {
        if (((*backend)->needs & ~features) == 0 && !same_text((*backend)->name, offered)) {
            if (index-- == 0) {
                return *backend;
            }
            offered = (*backend)->name;
        }
    }
    return NULL;
}

const tercel_backend *tercel_backend_in_use(void) {
    const tercel_backend *forced = READ_SHARED(forced_backend);
    return forced != NULL ? forced : usable_backend(0);
}

const char *tercel_backend_name(size_t index) {
    const tercel_backend *backend = usable_backend(index);
    return backend != NULL ? backend->name : NULL;
}

const char *tercel_backend_current(void) { return tercel_backend_in_use()->name; }

tercel_result tercel_backend_select(const char *name) {
    const tercel_backend *backend = NULL;
    for (size_t i = 0; name != NULL && (backend == NULL || !same_text(backend->name, name)); i++) {
        backend = usable_backend(i);
        if (backend == NULL) {
            return TERCEL_ERR_BACKEND;
        }
    }
    WRITE_SHARED(forced_backend, backend);
    return TERCEL_OK;
}

void tercel_mask_cpu_features(uint32_t mask) {
    WRITE_SHARED(forced_backend, NULL);
    WRITE_SHARED(cached_features, (tercel_cpu_detect() & mask) | FEATURES_KNOWN);
}

void tercel_guard_enter(tercel_cpu_state *state) { tercel_cpu_enter(state, cpu_features()); }

NEVER_INLINE static void wipe_stack(void) {
    uint64_t below[TERCEL_STACK_WIPE_BYTES / 8];
    wipe(below, sizeof below);
}

void tercel_guard_leave(const tercel_cpu_state *state) {
    (void)OFFLOAD(forget());
    tercel_cpu_leave(state, cpu_features());
    wipe_stack();
}
