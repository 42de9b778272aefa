//! Provisional FN-DSA through the fn-dsa crate, version 0.4.0.

use crate::{Form, NONCE_BYTES, Scheme, Signature, solve_for_h};
use fn_dsa_comm::{self as comm, DomainContext, HashIdentifier, codec, mq};
use fn_dsa_sign::{SigningKey, SigningKeyStandard};
use fn_dsa_vrfy::{VerifyingKey, VerifyingKeyStandard};

pub fn public_key(scheme: Scheme, key: &[u8]) -> Option<VerifyingKeyStandard> {
    VerifyingKeyStandard::decode(key).filter(|_| key.len() == scheme.public_key_len())
}

pub fn derive(scheme: Scheme, key: &[u8]) -> Option<Vec<u8>> {
    let key = SigningKeyStandard::decode(key).filter(|key| key.get_logn() == scheme.logn())?;
    let mut public_key = vec![0; scheme.public_key_len()];
    key.to_verifying_key(&mut public_key);
    Some(public_key)
}

pub fn decode(scheme: Scheme, form: Form, signature: &[u8]) -> Option<Signature> {
    let (&nonce, body) = signature.strip_prefix(&[scheme.header(0x30)])?.split_first_chunk()?;
    let mut s2 = [0; 1024];
    let ok = form == Form::PADDED
        && signature.len() == scheme.padded_len()
        && codec::comp_decode(body, &mut s2[..scheme.n()]);
    ok.then_some(Signature { nonce, s2 })
}

/// The crate's name for a `tercel_input`, if the message has its length, which the crate does not
/// check, and the context fits, or it would panic.
fn identifier(input: i32, message: &[u8], context: &[u8]) -> Option<HashIdentifier<'static>> {
    let (identifier, len) = match input {
        0x00 => (comm::HASH_ID_RAW, message.len()),
        0x01 => (comm::HASH_ID_SHA256, 32),
        0x02 => (comm::HASH_ID_SHA384, 48),
        0x03 => (comm::HASH_ID_SHA512, 64),
        0x06 => (comm::HASH_ID_SHA512_256, 32),
        0x08 => (comm::HASH_ID_SHA3_256, 32),
        0x09 => (comm::HASH_ID_SHA3_384, 48),
        0x0A => (comm::HASH_ID_SHA3_512, 64),
        0x0B => (comm::HASH_ID_SHAKE128, 32),
        0x0C => (comm::HASH_ID_SHAKE256, 64),
        0x100 if context.is_empty() => (comm::HASH_ID_EXTMU, 64),
        _ => return None,
    };
    (message.len() == len && context.len() <= 255).then_some(identifier)
}

pub fn verifies(
    scheme: Scheme,
    signature: &[u8],
    key: &[u8],
    message: &[u8],
    input: i32,
    context: &[u8],
) -> bool {
    public_key(scheme, key)
        .zip(identifier(input, message, context))
        .is_some_and(|(key, id)| key.verify(signature, &DomainContext(context), &id, message))
}

pub fn craft(
    scheme: Scheme,
    _: Form,
    s1: &[i16],
    s2: &[i16],
    mu: &[u8],
) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut signature = vec![0; scheme.padded_len()];
    signature[0] = scheme.header(0x30);
    if !codec::comp_encode(s2, &mut signature[1 + NONCE_BYTES..]) {
        return None;
    }
    let mut c = vec![0; scheme.n()];
    comm::hash_to_point(&[0; NONCE_BYTES], mu, &mut c);
    let mut h = solve_for_h(scheme.logn(), c, s1, s2)?;
    mq::mqpoly_int_to_ext(scheme.logn(), &mut h);
    let mut public_key = vec![scheme.header(0x00); scheme.public_key_len()];
    codec::modq_encode(&h, &mut public_key[1..]);
    Some((signature, public_key))
}
