/* Memory outside Java's heap, and the calls that make and prepare keys. */
#include "requests.h"

#define LARGEST_PUBLIC_KEY TERCEL_PUBLIC_KEY_BYTES(TERCEL_FALCON_1024)

NATIVE(jstring, resultText, jint result) {
    return (*env)->NewStringUTF(env, tercel_result_text(result));
}

NATIVE(jint, size, jint scheme, jint kind) { return (jint)tercel_size(scheme, kind); }

NATIVE(jlong, allocate, jint len) { return (jlong)(intptr_t)allocate((size_t)len); }

NATIVE(void, wipeAndFree, jlong address, jint len) {
    tercel_wipe(pointer_of(address), (size_t)len);
    release(pointer_of(address));
}

NATIVE(void, read, jlong address, jbyteArray to) {
    (*env)->SetByteArrayRegion(env, to, 0, (*env)->GetArrayLength(env, to), pointer_of(address));
}

NATIVE(void, write, jlong address, jbyteArray from) {
    (*env)->GetByteArrayRegion(env, from, 0, (*env)->GetArrayLength(env, from),
                               pointer_of(address));
}

static span work_for(tercel_scheme scheme, tercel_size_kind kind) {
    const size_t len = tercel_size(scheme, kind);
    return (span){allocate(len), len};
}

static tercel_result hand_over(JNIEnv *env, tercel_result result, jbyteArray to, const void *from,
                               size_t len) {
    if (result == TERCEL_OK) {
        (*env)->SetByteArrayRegion(env, to, 0, (jsize)len, from);
    }
    return result;
}

NATIVE(jint, keygen, jlong secret, jbyteArray public_key, jint scheme, jbyteArray seed,
       jobject source) {
    const size_t secret_len = tercel_size(scheme, TERCEL_SIZE_PRIVATE_KEY);
    const span work = work_for(scheme, TERCEL_SIZE_KEYGEN_WORK), copy = copy_of(env, seed);
    uint8_t made[LARGEST_PUBLIC_KEY];
    java_random random;
    tercel_result result = OUT_OF_MEMORY;
    if (work.data != NULL && copy.data != NULL) {
        result = seed == NULL
                     ? tercel_keygen(pointer_of(secret), secret_len, made, sizeof made, scheme,
                                     random_of(&random, env, source), work.data, work.len)
                     : tercel_keygen_from_seed(pointer_of(secret), secret_len, made, sizeof made,
                                               scheme, copy.data, copy.len, work.data, work.len);
    }
    tercel_wipe(copy.data, copy.data == NULL ? 0 : copy.len);
    release(copy.data);
    release(work.data);
    return hand_over(env, result, public_key, made, tercel_size(scheme, TERCEL_SIZE_PUBLIC_KEY));
}

NATIVE(jint, derivePublicKey, jbyteArray public_key, jint scheme, jlong secret, jint len) {
    const tercel_private_key key = {scheme, pointer_of(secret), (size_t)len, false};
    const span work = work_for(scheme, TERCEL_SIZE_KEY_WORK);
    uint8_t made[LARGEST_PUBLIC_KEY];
    const tercel_result result =
        work.data == NULL ? OUT_OF_MEMORY
                          : tercel_derive_public_key(made, sizeof made, &key, work.data, work.len);
    release(work.data);
    return hand_over(env, result, public_key, made, tercel_size(scheme, TERCEL_SIZE_PUBLIC_KEY));
}

NATIVE(jint, preparePrivateKey, jlong memory, jint memory_len, jint scheme, jlong secret, jint len,
       jint engine_flag) {
    const tercel_private_key key = {scheme, pointer_of(secret), (size_t)len, false};
    const span work = work_for(scheme, TERCEL_SIZE_KEY_WORK);
    tercel_private_key prepared;
    const tercel_result result =
        work.data == NULL
            ? OUT_OF_MEMORY
            : tercel_prepare_private_key_for(&prepared, pointer_of(memory), (size_t)memory_len,
                                             &key, (uint32_t)engine_flag, work.data, work.len);
    release(work.data);
    return result;
}

NATIVE(jint, preparePublicKey, jbyteArray out, jint scheme, jbyteArray encoded) {
    _Alignas(TERCEL_ALIGNMENT) uint8_t memory[TERCEL_PREPARED_PUBLIC_KEY_BYTES(TERCEL_FALCON_1024)];
    const span copy = copy_of(env, encoded);
    const tercel_public_key key = {scheme, copy.data, copy.len, false};
    tercel_public_key prepared;
    const tercel_result result =
        copy.data == NULL ? OUT_OF_MEMORY
                          : tercel_prepare_public_key(&prepared, memory, sizeof memory, &key);
    release(copy.data);
    return hand_over(env, result, out, memory,
                     tercel_size(scheme, TERCEL_SIZE_PREPARED_PUBLIC_KEY));
}
