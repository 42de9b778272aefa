/* liboqs as a peer, on raw keys. test_peers.py describes the commands. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <oqs/oqs.h>

typedef struct {
    uint8_t bytes[8192];
    size_t len;
} contents;

static void require(int condition) {
    if (!condition) {
        (void)fputs("liboqs peer: failed\n", stderr);
        exit(2);
    }
}

static contents load(const char *name) {
    contents file;
    FILE *stream = fopen(name, "rb");
    require(stream != NULL);
    file.len = fread(file.bytes, 1, sizeof file.bytes, stream);
    require(feof(stream) && fclose(stream) == 0);
    return file;
}

static void store(const char *name, const contents *file) {
    FILE *stream = fopen(name, "wb");
    require(stream && fwrite(file->bytes, 1, file->len, stream) == file->len);
    require(fclose(stream) == 0);
}

int main(int argc, char **argv) {
    require(argc == 4);
    char name[32];
    const char *variant = strcmp(argv[3], "padded") == 0 ? "padded-" : "";
    require(snprintf(name, sizeof name, "Falcon-%s%s", variant, argv[2]) > 0);
    OQS_SIG *scheme = OQS_SIG_new(name);
    require(scheme != NULL);

    if (strcmp(argv[1], "keygen") == 0) {
        contents public_key = {.len = scheme->length_public_key};
        contents private_key = {.len = scheme->length_secret_key};
        require(OQS_SIG_keypair(scheme, public_key.bytes, private_key.bytes) == OQS_SUCCESS);
        store("peer.pub", &public_key);
        store("peer.key", &private_key);
    } else if (strcmp(argv[1], "sign") == 0) {
        const contents key = load("peer.key");
        const contents message = load("message");
        contents signature = {.len = 0};
        require(key.len == scheme->length_secret_key);
        require(OQS_SIG_sign(scheme, signature.bytes, &signature.len, message.bytes, message.len,
                             key.bytes) == OQS_SUCCESS);
        store("message.sig", &signature);
    } else {
        const contents key = load("peer.pub");
        const contents message = load("message");
        const contents signature = load("message.sig");
        require(key.len == scheme->length_public_key);
        const OQS_STATUS status = OQS_SIG_verify(scheme, message.bytes, message.len,
                                                 signature.bytes, signature.len, key.bytes);
        puts(status == OQS_SUCCESS ? "valid" : "invalid");
    }
    OQS_SIG_free(scheme);
    return 0;
}
