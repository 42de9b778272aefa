/* OpenSSL's PKCS#8 encryption, from standard input to standard output. Unlike `openssl pkcs8`, it
 * needs no provider for the key inside.
 *
 *   openssl_pkcs8 PASSPHRASE decrypt
 *   openssl_pkcs8 PASSPHRASE CIPHER scrypt|hmacWithSHA1|hmacWithSHA256|... SALT_BYTES
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>

static int decrypt(const char *passphrase) {
    X509_SIG *encrypted = PEM_read_PKCS8(stdin, NULL, NULL, NULL);
    PKCS8_PRIV_KEY_INFO *plain = encrypted ? PKCS8_decrypt(encrypted, passphrase, -1) : NULL;
    return plain && PEM_write_PKCS8_PRIV_KEY_INFO(stdout, plain);
}

static int encrypt(const char *passphrase, const EVP_CIPHER *cipher, const char *derivation,
                   int salt) {
    PKCS8_PRIV_KEY_INFO *plain = PEM_read_PKCS8_PRIV_KEY_INFO(stdin, NULL, NULL, NULL);
    X509_ALGOR *scheme =
        strcmp(derivation, "scrypt") == 0
            ? PKCS5_pbe2_set_scrypt(cipher, NULL, salt, NULL, 16384, 8, 1)
            : PKCS5_pbe2_set_iv(cipher, 0, NULL, salt, NULL, OBJ_txt2nid(derivation));
    const int len = (int)strlen(passphrase);
    X509_SIG *encrypted = plain && scheme ? PKCS8_set0_pbe(passphrase, len, plain, scheme) : NULL;
    return encrypted && PEM_write_PKCS8(stdout, encrypted);
}

int main(int argc, char **argv) {
    const int done = (argc == 3 && decrypt(argv[1])) ||
                     (argc == 5 && encrypt(argv[1], EVP_get_cipherbyname(argv[2]), argv[3],
                                           (int)strtol(argv[4], NULL, 10)));
    ERR_print_errors_fp(stderr);
    return !done;
}
