/* The signature's body, the message and the context are read only by the functions that WP covers,
 * which get the caller's pointer and the caller's length.
 *
 * Here those bytes are missing or unwritten, so any other read is an alarm. Eva has no relation to
 * say that two lengths are equal, but it has congruences: and two numbers that agree modulo each of
 * some coprime moduli, and lie below their product, are equal. */
#include "caller.h"
#include "scheme/signature.h"

enum { CONTEXT, MESSAGE, SIGNATURE, INPUTS }; /* in the order of their use */

/* The first 4 multiply to over the longest signature, 3 to over a context, and all to over
 * 2^63. A longer signature or context is refused (verify.c). */
static const size_t moduli[] = {5, 7, 9, 11, 13, 16, 17, 19, 23, 29, 31, 37, 41, 43};
static const size_t moduli_for[INPUTS] = {3, COUNT_OF(moduli), 4};
static const size_t longest[INPUTS] = {TERCEL_CONTEXT_MAX_BYTES, LARGEST_OBJECT,
                                       TERCEL_SIGNATURE_MAX_BYTES(SCHEME)};

static const uint8_t *inputs[INPUTS];
static unsigned next_input;
static unsigned followed = INPUTS; /* the input whose length is `residue` mod `modulus` */
static size_t modulus, residue;

static void compare_length(unsigned input, size_t len) {
    if (input == followed) {
        //@ assert same_length: len % modulus == residue && len <= longest[input];
        Frama_C_show_each_followed(input);
    }
}

static void hand_over(unsigned input, size_t len) {
    //@ assert once_and_in_order: input >= next_input;
    next_input = input + 1;
    compare_length(input, len);
    if (input >= followed) {
        exit(0); /* ends this case alone, which has nothing more to show */
    }
}

static void absorb(const tercel_backend *backend, tercel_shake *sponge, const uint8_t *in,
                   size_t len) {
    if (in == inputs[MESSAGE] || in == inputs[CONTEXT]) {
        hand_over(in == inputs[MESSAGE] ? MESSAGE : CONTEXT, len);
        len = 0;
    }
    tercel_shake_absorb(backend, sponge, in, len);
}

static void absorb_one(const tercel_backend *backend, tercel_transfer transfers[], size_t count) {
    //@ assert count == 1 && transfers->out == \null;
    absorb(backend, transfers->sponge, transfers->in, transfers->len);
}

static bool decode(const tercel_backend *backend, const tercel_params *params, int16_t *s2,
                   const tercel_signature *signature) {
    const size_t head = body_offset(params), n = degree_of(params);
    //@ assert signature->bytes == inputs[SIGNATURE] && signature->len > head;
    //@ assert backend == &tercel_backend_portable && 0 < n <= 1024;
    compare_length(SIGNATURE, signature->len);
    scramble(s2, n * sizeof *s2);
    return any_word();
}

static bool is_in_form(const tercel_signature *signature, tercel_form wanted) {
    //@ assert signature->bytes == inputs[SIGNATURE] && signature->len > 0;
    hand_over(SIGNATURE, signature->len);
    return any_word();
}

#define tercel_shake_absorb absorb
#define tercel_shake_transfer absorb_one
#define tercel_decode_signature decode
#define tercel_is_in_form is_in_form
#include "api/verify.c"
#include "arguments.h"
#include "revision/fn_dsa_pre1/fn_dsa_pre1.c"
#include "scheme/public_key.c"
#include "scheme/verifier.c"

static size_t length_of(unsigned input) {
    return input == followed ? residue + modulus * any_size(0, (longest[input] - residue) / modulus)
                             : any_size(0, longest[input]);
}

static void follow(void) {
    //@ loop unroll 2;
    for (size_t prepared = 0; prepared < 2; prepared++) {
        if (any_word()) {
            next_input = 0;
            if (verify(inputs[SIGNATURE], length_of(SIGNATURE), (tercel_form)any_size(1, 4),
                       &keys[prepared], inputs[MESSAGE], length_of(MESSAGE), inputs[CONTEXT],
                       length_of(CONTEXT)) == TERCEL_OK) {
                Frama_C_show_each_accepted(prepared);
            }
        }
    }
}

void main(void) {
    const tercel_params *params = tercel_params_of(SCHEME);
    make_keys_and_work();
    inputs[SIGNATURE] = any_bytes(body_offset(params));
    inputs[MESSAGE] = malloc(1);
    inputs[CONTEXT] = malloc(1);
    follow();
    //@ loop unroll 3;
    for (followed = 0; followed < INPUTS; followed++) {
        //@ loop unroll 14;
        for (size_t i = 0; i < moduli_for[followed]; i++) {
            modulus = moduli[i];
            //@ loop unroll 43;
            for (residue = 0; residue < modulus; residue++) {
                follow();
            }
        }
    }
}
