/* A Falcon implementation whose operations are counted. It keeps one key pair and one signature,
 * and ends the program if a call fails. */
#ifndef BENCH_CROSS_SUBJECT_H
#define BENCH_CROSS_SUBJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void subject_start(const char *name);
void subject_keygen(void);
void subject_prepare(void);
void subject_sign(const uint8_t *message, size_t len);
void subject_sign_prepared(const uint8_t *message, size_t len);
void subject_verify(const uint8_t *message, size_t len);

/* Until told otherwise, signs and verifies with the constant-time hash-to-point. */
void subject_hash_in_constant_time(bool wanted);

/* The same bytes on every run. */
void repeatable_random(uint8_t *out, size_t len);

#endif
