#include "requests.h"

#include <stdlib.h>

static struct {
    jfieldID scheme, prepared, secret, secret_length, form, input, flags, result;
    jfieldID key, context, message, signature;
} fields;

static jmethodID draw;

/* A lookup that fails leaves an exception pending, after which no other may be tried. */
static bool find(JNIEnv *env, jfieldID *field, jclass class, const char *name, const char *type) {
    *field = (*env)->GetFieldID(env, class, name, type);
    return *field != NULL;
}

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *machine, void *reserved) {
    JNIEnv *env;
    if ((*machine)->GetEnv(machine, (void **)&env, JNI_VERSION_1_8) != JNI_OK) {
        return JNI_ERR;
    }
    jclass source = (*env)->FindClass(env, "tercel/Randomness");
    draw = source == NULL ? NULL : (*env)->GetMethodID(env, source, "draw", "(I)[B");
    jclass class = draw == NULL ? NULL : (*env)->FindClass(env, "tercel/Request");
    const bool found = class != NULL && find(env, &fields.scheme, class, "scheme", "I") &&
                       find(env, &fields.prepared, class, "prepared", "Z") &&
                       find(env, &fields.secret, class, "secret", "J") &&
                       find(env, &fields.secret_length, class, "secretLength", "I") &&
                       find(env, &fields.form, class, "form", "I") &&
                       find(env, &fields.input, class, "input", "I") &&
                       find(env, &fields.flags, class, "flags", "I") &&
                       find(env, &fields.result, class, "result", "I") &&
                       find(env, &fields.key, class, "key", "[B") &&
                       find(env, &fields.context, class, "context", "[B") &&
                       find(env, &fields.message, class, "message", "[B") &&
                       find(env, &fields.signature, class, "signature", "[B");
    return found ? JNI_VERSION_1_8 : JNI_ERR;
}

/* Windows has no aligned_alloc. The byte before the memory is its distance from malloc's. */
void *allocate(size_t len) {
    uint8_t *block = malloc(len + TERCEL_ALIGNMENT);
    if (block == NULL) {
        return NULL;
    }
    const size_t distance = TERCEL_ALIGNMENT - (uintptr_t)block % TERCEL_ALIGNMENT;
    block[distance - 1] = (uint8_t)distance;
    return block + distance;
}

void release(void *memory) {
    uint8_t *start = memory;
    if (start != NULL) {
        free(start - start[-1]);
    }
}

static size_t length_of(JNIEnv *env, jbyteArray array) {
    return array == NULL ? 0 : (size_t)(*env)->GetArrayLength(env, array);
}

static void fill(JNIEnv *env, span to, jbyteArray array) {
    if (array != NULL && to.data != NULL) {
        (*env)->GetByteArrayRegion(env, array, 0, (jsize)to.len, (jbyte *)to.data);
    }
}

span copy_of(JNIEnv *env, jbyteArray array) {
    const size_t len = length_of(env, array);
    const span copy = {allocate(len), len};
    fill(env, copy, array);
    return copy;
}

bool read_request(JNIEnv *env, request *out, jobject object) {
    enum { KEY, CONTEXT, MESSAGE, SIGNATURE, PARTS };
    const jfieldID ids[PARTS] = {fields.key, fields.context, fields.message, fields.signature};
    _Static_assert(sizeof(tercel_verify_stream) % TERCEL_ALIGNMENT == 0, "the key follows it");
    jbyteArray arrays[PARTS];
    span parts[PARTS];
    uint64_t total = sizeof(tercel_verify_stream);
    for (size_t i = 0; i < PARTS; i++) {
        arrays[i] = (*env)->GetObjectField(env, object, ids[i]);
        const bool is_output = i == SIGNATURE && arrays[i] == NULL;
        parts[i].len = is_output ? LARGEST_SIGNATURE : length_of(env, arrays[i]);
        total += parts[i].len;
    }
    uint8_t *memory = total < SIZE_MAX - TERCEL_ALIGNMENT ? allocate((size_t)total) : NULL;
    size_t offset = sizeof(tercel_verify_stream);
    for (size_t i = 0; i < PARTS; offset += parts[i++].len) {
        parts[i].data = memory == NULL ? NULL : memory + offset;
        fill(env, parts[i], arrays[i]);
        (*env)->DeleteLocalRef(env, arrays[i]);
    }
    const tercel_scheme scheme = (*env)->GetIntField(env, object, fields.scheme);
    const bool prepared = (*env)->GetBooleanField(env, object, fields.prepared);
    *out = (request){
        .memory = memory,
        .private_key = {scheme, pointer_of((*env)->GetLongField(env, object, fields.secret)),
                        (size_t)(*env)->GetIntField(env, object, fields.secret_length), prepared},
        .public_key = {scheme, parts[KEY].data, parts[KEY].len, prepared},
        .options = {(*env)->GetIntField(env, object, fields.form),
                    (*env)->GetIntField(env, object, fields.input), parts[CONTEXT].data,
                    parts[CONTEXT].len, (uint32_t)(*env)->GetIntField(env, object, fields.flags)},
        .message = parts[MESSAGE],
        .signature = parts[SIGNATURE],
    };
    return memory != NULL;
}

void answer(JNIEnv *env, jobject object, tercel_result result, const uint8_t *signature,
            size_t len) {
    if (len > 0) {
        jbyteArray array = (*env)->NewByteArray(env, (jsize)len);
        if (array == NULL) {
            (*env)->ExceptionClear(env);
            result = OUT_OF_MEMORY;
        } else {
            (*env)->SetByteArrayRegion(env, array, 0, (jsize)len, (const jbyte *)signature);
            (*env)->SetObjectField(env, object, fields.signature, array);
            (*env)->DeleteLocalRef(env, array);
        }
    }
    (*env)->SetIntField(env, object, fields.result, result);
}

static int fill_from_java(void *state, uint8_t *out, size_t len) {
    const java_random *from = state;
    JNIEnv *env = from->env;
    jbyteArray bytes = (*env)->CallObjectMethod(env, from->source, draw, (jint)len);
    if ((*env)->ExceptionCheck(env) || bytes == NULL) {
        (*env)->ExceptionClear(env);
        return 1;
    }
    fill(env, (span){out, len}, bytes);
    (*env)->DeleteLocalRef(env, bytes);
    return 0;
}

const tercel_random *random_of(java_random *storage, JNIEnv *env, jobject source) {
    *storage = (java_random){{fill_from_java, storage}, env, source};
    return source == NULL ? NULL : &storage->random;
}
