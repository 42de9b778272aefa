/* Usage: PROGRAM SUBJECT KEYS SIGNATURES. Runs each operation of subject.h in a counted region. */
#include "region.h"
#include "subject.h"

/* SplitMix64 */
void repeatable_random(uint8_t *out, size_t len) {
    static uint64_t state;
    uint64_t word = 0;
    for (size_t i = 0; i < len; i++, word >>= 8) {
        if (i % 8 == 0) {
            word = state += 0x9E3779B97F4A7C15U;
            word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9U;
            word = (word ^ word >> 27) * 0x94D049BB133111EBU;
            word ^= word >> 31;
        }
        out[i] = (uint8_t)word;
    }
}

int main(int argc, char **argv) {
    REQUIRE(argc == 4);
    const long keys = strtol(argv[2], NULL, 10), signatures = strtol(argv[3], NULL, 10);
    uint8_t message[59];
    subject_start(argv[1]);
    for (long i = 0; i < keys; i++) {
        REGION(START_COUNTING, 1, "keygen", subject_keygen());
    }
    subject_prepare();
    for (long i = 0; i < signatures; i++) {
        repeatable_random(message, sizeof message);
        REGION(START_COUNTING, 1, "sign", subject_sign(message, sizeof message));
        REGION(START_COUNTING, 1, "verify", subject_verify(message, sizeof message));
        REGION(START_COUNTING, 1, "sign-prepared", subject_sign_prepared(message, sizeof message));
        subject_verify(message, sizeof message);
    }
    subject_hash_in_constant_time(true);
    for (long i = 0; i < signatures; i++) {
        repeatable_random(message, sizeof message);
        subject_sign_prepared(message, sizeof message);
        REGION(START_COUNTING, 1, "verify-ct", subject_verify(message, sizeof message));
    }
    return 0;
}
