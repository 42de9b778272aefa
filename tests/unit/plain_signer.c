#include "plain_signer.h"

bool reference_is_exact(void) {
    if (!REF_IS_EXACT) {
        skip("this compiler's doubles are wider than binary64");
    }
    return REF_IS_EXACT;
}

bool plain_signer_takes_a_turn(void) {
    return REF_IS_EXACT && tercel_backend_current() == tercel_backend_name(0);
}

ref_scheme describe_scheme(tercel_scheme scheme) {
    const bool fn_dsa = scheme == TERCEL_FN_DSA_PRE1_512 || scheme == TERCEL_FN_DSA_PRE1_1024;
    const ref_revision falcon = is_deterministic(scheme) ? REF_FALCON_DET : REF_FALCON;
    return (ref_scheme){fn_dsa ? REF_FN_DSA : falcon, (unsigned)TERCEL_BY_DEGREE(scheme, 9, 10)};
}

ref_message describe_message(const blob *message, const tercel_options *options) {
    return (ref_message){.form = (ref_form)options->form,
                         .data = message->bytes,
                         .len = message->len,
                         .context = options->context,
                         .context_len = options->context_len,
                         .prehash = (uint8_t)options->input,
                         .is_mu = options->input == TERCEL_INPUT_MU};
}

void sign_plainly(blob *signature, const key_pair *keys, const blob *message,
                  const tercel_options *options, const ref_randomness *randomness) {
    static ref_key key;
    const ref_scheme scheme = describe_scheme(keys->private_key.scheme);
    const ref_message described = describe_message(message, options);
    ref_randomness chosen = *randomness;
    chosen.parallel = (options->flags & TERCEL_FLAG_PARALLEL_GENERATOR) != 0;
    chosen.engine = (options->flags & TERCEL_FLAG_FIXED_POINT) != 0 ? REF_FIXED_POINT
                    : (options->flags & TERCEL_FLAG_ROUNDING) != 0  ? REF_ROUNDING
                                                                    : REF_BINARY64;
    chosen.arithmetic =
        chosen.engine == REF_BINARY64 ? NULL : engine_for(options->flags)->arithmetic;
    CHECK(ref_load_key(&key, scheme, keys->sk.bytes, keys->sk.len));
    CHECK(key.public_key_len == keys->pk.len &&
          memcmp(key.public_key, keys->pk.bytes, keys->pk.len) == 0);
    signature->len = ref_sign(signature->bytes, &key, &described, &chosen);
    CHECK(ref_judge(scheme, key.public_key, key.public_key_len, signature->bytes, signature->len,
                    &described) == REF_VALID);
}
