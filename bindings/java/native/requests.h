/* Copies between Java's objects and the C library's arguments. Nothing is pinned, so the collector
 * runs during a call, and another thread cannot change what the library reads. */
#ifndef TERCEL_JNI_REQUESTS_H
#define TERCEL_JNI_REQUESTS_H

#include <jni.h>
#include <tercel/tercel.h>

/* A method of tercel.Native. */
#define NATIVE(type, name, ...) \
    JNIEXPORT type JNICALL Java_tercel_Native_##name(JNIEnv *env, jclass class, __VA_ARGS__)

/* Not one of the library's results. Java throws OutOfMemoryError for it. */
#define OUT_OF_MEMORY (-1)

#define LARGEST_SIGNATURE TERCEL_SIGNATURE_MAX_BYTES(TERCEL_FALCON_1024)

/* Aligned as the library wants it, or NULL. */
void *allocate(size_t len);
void release(void *memory);

static inline void *pointer_of(jlong address) {
    return (void *)(intptr_t)address; /* NOLINT(performance-no-int-to-ptr) */
}

typedef struct {
    uint8_t *data;
    size_t len;
} span;

/* A copy of the array, to be released. A null array counts as empty. */
span copy_of(JNIEnv *env, jbyteArray array);

/* A tercel.Request. The spans are parts of `memory`, which starts with a verify stream's room. */
typedef struct {
    void *memory;
    tercel_private_key private_key;
    tercel_public_key public_key;
    tercel_options options;
    span message, signature; /* one that is to be made has room for the largest */
} request;

/* False if there is no memory. The caller releases `memory` either way. */
bool read_request(JNIEnv *env, request *out, jobject object);

/* Sets the request's result, and its signature if `len` is not 0. */
void answer(JNIEnv *env, jobject object, tercel_result result, const uint8_t *signature,
            size_t len);

typedef struct {
    tercel_random random;
    JNIEnv *env;
    jobject source;
} java_random;

/* The library's view of a tercel.Randomness, or for null, the operating system's source. */
const tercel_random *random_of(java_random *storage, JNIEnv *env, jobject source);

#endif
