/* Signing and verification: single, batched and streamed. Each call answers its requests. */
#include "requests.h"

#include <stdlib.h>

static span signing_work(tercel_scheme scheme) {
    const size_t len = tercel_size(scheme, TERCEL_SIZE_SIGN_WORK);
    return (span){allocate(len), len};
}

NATIVE(void, sign, jobject object, jobject source) {
    request r;
    java_random random;
    const bool read = read_request(env, &r, object);
    const span work = signing_work(r.private_key.scheme);
    size_t len = 0;
    const tercel_result result =
        !read || work.data == NULL
            ? OUT_OF_MEMORY
            : tercel_sign(r.signature.data, r.signature.len, &len, &r.private_key, r.message.data,
                          r.message.len, &r.options, random_of(&random, env, source), work.data,
                          work.len);
    answer(env, object, result, r.signature.data, len);
    release(work.data);
    release(r.memory);
}

typedef struct {
    _Alignas(TERCEL_ALIGNMENT) uint8_t bytes[TERCEL_VERIFY_WORK_BYTES(TERCEL_FALCON_1024)];
} verify_work;

NATIVE(jint, verify, jobject object) {
    request r;
    verify_work work;
    const tercel_result result =
        !read_request(env, &r, object)
            ? OUT_OF_MEMORY
            : tercel_verify(r.signature.data, r.signature.len, &r.public_key, r.message.data,
                            r.message.len, &r.options, &work, sizeof work);
    release(r.memory);
    return result;
}

/* Every item has a result of its own, so that of the whole batch says nothing more. */
static void run_batch(const request *all, tercel_sign_item *signs, tercel_verify_item *checks,
                      size_t count, bool signing, span work) {
    for (size_t i = 0; i < count; i++) {
        const request *r = &all[i];
        signs[i] = (tercel_sign_item){r->signature.data,
                                      r->signature.len,
                                      &r->private_key,
                                      r->message.data,
                                      r->message.len,
                                      &r->options,
                                      0,
                                      TERCEL_ERR_FAULT};
        checks[i] = (tercel_verify_item){r->signature.data, r->signature.len, &r->public_key,
                                         r->message.data,   r->message.len,   &r->options,
                                         TERCEL_ERR_FAULT};
    }
    const tercel_result first = signing ? tercel_sign_batch(signs, count, NULL, work.data, work.len)
                                        : tercel_verify_batch(checks, count, work.data, work.len);
    (void)first;
}

NATIVE(jint, batch, jobjectArray objects, jboolean signing) {
    const size_t count = (size_t)(*env)->GetArrayLength(env, objects);
    const size_t work_len = signing ? TERCEL_SIGN_BATCH_WORK_BYTES(TERCEL_FALCON_1024)
                                    : TERCEL_VERIFY_BATCH_WORK_BYTES(TERCEL_FALCON_1024);
    const span work = {allocate(work_len), work_len};
    request *all = calloc(count, sizeof *all);
    tercel_sign_item *signs = calloc(count, sizeof *signs);
    tercel_verify_item *checks = calloc(count, sizeof *checks);
    bool read = work.data != NULL && all != NULL && signs != NULL && checks != NULL;
    for (size_t i = 0; read && i < count; i++) {
        jobject object = (*env)->GetObjectArrayElement(env, objects, (jsize)i);
        read = read_request(env, &all[i], object);
        (*env)->DeleteLocalRef(env, object);
    }
    if (read) {
        run_batch(all, signs, checks, count, signing, work);
    }
    for (size_t i = 0; all != NULL && i < count; i++) {
        if (read) {
            jobject object = (*env)->GetObjectArrayElement(env, objects, (jsize)i);
            answer(env, object, signing ? signs[i].result : checks[i].result, signs[i].signature,
                   signs[i].signature_len);
            (*env)->DeleteLocalRef(env, object);
        }
        release(all[i].memory);
    }
    free(checks);
    free(signs);
    free(all);
    release(work.data);
    return read ? TERCEL_OK : OUT_OF_MEMORY;
}

NATIVE(jint, streamSize, jboolean signing) {
    return signing ? sizeof(tercel_sign_stream) : sizeof(tercel_verify_stream);
}

NATIVE(jint, signStart, jlong stream, jobject object, jobject source) {
    request r;
    java_random random;
    const tercel_result result =
        !read_request(env, &r, object)
            ? OUT_OF_MEMORY
            : tercel_sign_start(pointer_of(stream), &r.private_key, &r.options,
                                random_of(&random, env, source));
    release(r.memory);
    return result;
}

NATIVE(void, signFinish, jlong stream, jint scheme, jobject object) {
    uint8_t signature[LARGEST_SIGNATURE];
    const span work = signing_work(scheme);
    size_t len = 0;
    const tercel_result result = work.data == NULL
                                     ? OUT_OF_MEMORY
                                     : tercel_sign_finish(signature, sizeof signature, &len,
                                                          pointer_of(stream), work.data, work.len);
    answer(env, object, result, signature, len);
    release(work.data);
}

/* The stream refers to its key and signature, so it lives in their memory, which Java frees. */
NATIVE(jlong, verifyStart, jobject object) {
    request r;
    const tercel_result result =
        !read_request(env, &r, object)
            ? OUT_OF_MEMORY
            : tercel_verify_start(r.memory, r.signature.data, r.signature.len, &r.public_key,
                                  &r.options);
    answer(env, object, result, NULL, 0);
    return (jlong)(intptr_t)r.memory;
}

NATIVE(jint, verifyFinish, jlong stream) {
    verify_work work;
    return tercel_verify_finish(pointer_of(stream), &work, sizeof work);
}

/* Java has checked the bounds. */
NATIVE(jint, update, jlong stream, jboolean signing, jbyteArray data, jint offset, jint len) {
    uint8_t piece[8192];
    tercel_result result = TERCEL_OK;
    while (len > 0 && result == TERCEL_OK) {
        const jint size = len < (jint)sizeof piece ? len : (jint)sizeof piece;
        (*env)->GetByteArrayRegion(env, data, offset, size, (jbyte *)piece);
        result = signing ? tercel_sign_update(pointer_of(stream), piece, (size_t)size)
                         : tercel_verify_update(pointer_of(stream), piece, (size_t)size);
        offset += size;
        len -= size;
    }
    return result;
}

/* The form's number, or the negated result. */
NATIVE(jint, formOf, jint scheme, jbyteArray signature) {
    const span copy = copy_of(env, signature);
    tercel_form form;
    const tercel_result result = tercel_signature_form(&form, scheme, copy.data, copy.len);
    release(copy.data);
    return result == TERCEL_OK ? form : -result;
}

NATIVE(void, convert, jobject object) {
    request r;
    uint8_t converted[LARGEST_SIGNATURE];
    size_t len = 0;
    const tercel_result result =
        !read_request(env, &r, object)
            ? OUT_OF_MEMORY
            : tercel_convert_signature(converted, sizeof converted, &len, r.public_key.scheme,
                                       r.signature.data, r.signature.len, r.options.form);
    answer(env, object, result, converted, len);
    release(r.memory);
}
