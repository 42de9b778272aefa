/* Prints what the back end MANIFEST computes for every byte w in every lane: "L x bits" from
 * byte_logs, and "T z0 w reject_from accept_below" from set_thresholds. */
#include <inttypes.h>
#include <stdio.h>

#include MANIFEST

#include "engine/speculation/trial_window_impl.h"

enum { LANES = 16 };

NEVER_INLINE static void print_from(int32_t first, int32_t base_samples) {
    _Alignas(64) int32_t z0[LANES], w[LANES];
    for (int32_t i = 0; i < LANES; i++) {
        w[i] = (first + 37 * i) % 256;
    }
#ifdef OWN_byte_logs
    vf logs[2][LANES / VF_LANES];
    f64 bits[2][LANES];
    byte_logs(logs[0], logs[1], w);
    memcpy(bits, logs, sizeof bits);
    for (int32_t i = 0; i < LANES; i++) {
        printf("L %d %" PRIu64 "\nL %d %" PRIu64 "\n", w[i], bits[0][i], w[i] + 1, bits[1][i]);
    }
#endif
    for (int32_t base = 0; base < base_samples; base++) {
        trial_window window;
        for (int32_t i = 0; i < LANES; i++) {
            z0[i] = (base + i) % base_samples;
        }
        for (size_t i = 0; i < LANES; i += THRESHOLDS_AT_ONCE) {
            set_thresholds(&window, i, z0, w);
        }
        for (size_t i = 0; i < LANES; i++) {
            printf("T %d %d %" PRIu64 " %" PRIu64 "\n", z0[i], w[i], window.reject_from[i],
                   window.accept_below[i]);
        }
    }
}

BACKEND_END

int main(void) {
    for (int32_t first = 0; first < 256; first++) {
        print_from(first, BASE_SAMPLES);
    }
    return 0;
}
