/* Verification of arbitrary keys, signatures, messages and options. */
#include <string.h>

#include "../../../reference/reference.h"
#include "../harness.h"

#define BATCH_ITEMS 5 /* the fewest that are decoded inside Keccak */

static ref_verdict plain_verdict(tercel_scheme scheme, bytes signature, bytes key, bytes message,
                                 const tercel_options *options) {
    const char *name = tercel_scheme_name(scheme);
    const ref_scheme plain = {strstr(name, "fn-dsa") ? REF_FN_DSA
                              : strstr(name, "det")  ? REF_FALCON_DET
                                                     : REF_FALCON,
                              (unsigned)TERCEL_BY_DEGREE(scheme, 9, 10)};
    ref_verdict verdict = REF_SIGNATURE_MALFORMED;
    for (int form = REF_COMPRESSED; form <= REF_CT && verdict == REF_SIGNATURE_MALFORMED; form++) {
        const ref_message described = {.form = (ref_form)form,
                                       .data = message.data,
                                       .len = message.len,
                                       .context = options->context,
                                       .context_len = options->context_len};
        if (options->form == form || options->form == TERCEL_FORM_ANY) {
            verdict =
                ref_judge(plain, key.data, key.len, signature.data, signature.len, &described);
        }
    }
    return verdict;
}

/* The other results are about the options, which the plain verifier takes on trust. */
static void compare_with_plain(tercel_result result, tercel_scheme scheme, bytes signature,
                               bytes key, bytes message, const tercel_options *options) {
#define PLAIN plain_verdict(scheme, signature, key, message, options)
    tercel_form form;
    switch (result) {
    case TERCEL_OK: REQUIRE(PLAIN == REF_VALID); break;
    case TERCEL_ERR_SIGNATURE_INVALID: REQUIRE(PLAIN == REF_INVALID); break;
    case TERCEL_ERR_KEY_MALFORMED: REQUIRE(PLAIN == REF_KEY_MALFORMED); break;
    case TERCEL_ERR_SIGNATURE_FORM: REQUIRE(PLAIN == REF_SIGNATURE_MALFORMED); break;
    case TERCEL_ERR_SIGNATURE_MALFORMED:
        /* If the key is malformed too, a signature's header is read before the key's values. */
        REQUIRE(PLAIN == REF_SIGNATURE_MALFORMED ||
                (PLAIN == REF_KEY_MALFORMED &&
                 tercel_signature_form(&form, scheme, signature.data, signature.len) != TERCEL_OK));
        break;
    default: break;
    }
}

static tercel_result verify_streamed(bytes signature, const tercel_public_key *key, bytes message,
                                     const tercel_options *options, void *work, size_t work_len) {
    tercel_verify_stream stream;
    const size_t split = message.len / 3;
    tercel_result result =
        tercel_verify_start(&stream, signature.data, signature.len, key, options);
    if (result == TERCEL_OK) {
        result = tercel_verify_update(&stream, message.data, split);
    }
    if (result == TERCEL_OK) {
        result = tercel_verify_update(&stream, message.data + split, message.len - split);
    }
    return result == TERCEL_OK ? tercel_verify_finish(&stream, work, work_len) : result;
}

tercel_result verify_every_way(tercel_scheme scheme, bytes signature, bytes key, bytes message,
                               const tercel_options *options) {
    const tercel_public_key encoded = {scheme, key.data, key.len, false};
    const size_t work_len = TERCEL_VERIFY_WORK_BYTES(scheme);
    void *work = exact_memory(work_len);
    const tercel_result result = tercel_verify(signature.data, signature.len, &encoded,
                                               message.data, message.len, options, work, work_len);

    /* Of two faults in one input, a stream may meet the other first. */
    const tercel_result streamed =
        verify_streamed(signature, &encoded, message, options, work, work_len);
    REQUIRE((streamed == TERCEL_OK) == (result == TERCEL_OK));

    const size_t prepared_len = TERCEL_PREPARED_PUBLIC_KEY_BYTES(scheme);
    tercel_public_key prepared;
    if (tercel_prepare_public_key(&prepared, exact_memory(prepared_len), prepared_len, &encoded) !=
        TERCEL_OK) {
        REQUIRE(result != TERCEL_OK);
        prepared = encoded;
    }
    tercel_verify_item items[BATCH_ITEMS];
    for (size_t i = 0; i < BATCH_ITEMS; i++) {
        items[i] = (tercel_verify_item){signature.data,
                                        signature.len,
                                        i % 2 ? &prepared : &encoded,
                                        message.data,
                                        message.len,
                                        options,
                                        -1};
    }
    const size_t batch_len = TERCEL_VERIFY_BATCH_WORK_BYTES(scheme);
    REQUIRE(tercel_verify_batch(items, BATCH_ITEMS, exact_memory(batch_len), batch_len) == result);
    for (size_t i = 0; i < BATCH_ITEMS; i++) {
        REQUIRE(items[i].result == result);
    }
    if (options->input == TERCEL_INPUT_MESSAGE) {
        compare_with_plain(result, scheme, signature, key, message, options);
    }
    return result;
}

bool peer_accepts(tercel_scheme scheme, bytes signature, bytes key, bytes message,
                  const tercel_options *options) {
    for (tercel_form form = TERCEL_FORM_COMPRESSED; form < TERCEL_FORM_ANY; form++) {
        if ((options->form == form || options->form == TERCEL_FORM_ANY) &&
            peer_verifies(scheme, form, signature, key, message, options->input,
                          (bytes){options->context, options->context_len})) {
            return true;
        }
    }
    return false;
}

static bool run_verify(fuzz_input *input) {
    const bytes key = take_field(input);
    const bytes signature = take_field(input);
    const bytes message = take_field(input);
    const bytes context = take_field(input);
    const uint8_t kind = take_byte(input);
    const tercel_options options = {.form = input->form,
                                    .input = kind == 0xFF ? TERCEL_INPUT_MU : kind,
                                    .context = context.data,
                                    .context_len = context.len};
    const bool valid =
        verify_every_way(input->scheme, signature, key, message, &options) == TERCEL_OK;
    REQUIRE(valid == peer_accepts(input->scheme, signature, key, message, &options));
    return valid;
}

static void seed_verify(const example *valid) {
    add_seed(valid, (bytes[]){valid->public_key, valid->signature, valid->message}, 3);
    const bytes long_context = {valid->signature.data, 256};
    add_seed(valid, (bytes[]){valid->public_key, valid->signature, valid->message, long_context},
             4);
}

const fuzz_target verify_target = {"verify", run_verify, seed_verify};
