//! Falcon through PQClean. It has no entry point for ct or deterministic signatures, so those are
//! framed here, decoded by its codecs, and given to its verifier in the compressed form.

use crate::{Form, NONCE_BYTES, Scheme, Signature, pqclean, solve_for_h};
use fn_dsa_comm::{mq, shake::SHAKE256};

const Q: u16 = 12289;

pub fn reads_public_key(scheme: Scheme, key: &[u8]) -> bool {
    key.strip_prefix(&[scheme.header(0x00)])
        .and_then(|body| pqclean::decode_modq(scheme, body))
        .is_some_and(|(_, used)| 1 + used == key.len())
}

fn public_key(scheme: Scheme, h: &[u16]) -> Option<Vec<u8>> {
    Some([vec![scheme.header(0x00)], pqclean::encode_modq(h)?].concat())
}

pub fn derive(scheme: Scheme, key: &[u8]) -> Option<Vec<u8>> {
    let mut rest = key.strip_prefix(&[scheme.header(0x50)])?;
    let mut next = |bits| {
        let (poly, used) = pqclean::decode_small(scheme, bits, rest)?;
        rest = &rest[used..];
        Some(poly)
    };
    let bits = if scheme.n() == 512 { 6 } else { 5 };
    let (f, g, big_f) = (next(bits)?, next(bits)?, next(8)?);
    if !rest.is_empty() {
        return None;
    }
    public_key(scheme, &pqclean::public_polynomial(&f, &g, &big_f)?)
}

fn signature_header(scheme: Scheme, form: Form) -> u8 {
    let kind = if form == Form::CT { 0x50 } else { 0x30 };
    scheme.header(if scheme.is_deterministic() { kind | 0x80 } else { kind })
}

/// A deterministic signature stores the first byte only.
fn fixed_nonce(scheme: Scheme, version: u8) -> [u8; NONCE_BYTES] {
    let mut nonce = [0; NONCE_BYTES];
    nonce[..2].copy_from_slice(&[version, scheme.logn() as u8]);
    nonce[2..12].copy_from_slice(b"FALCON_DET");
    nonce
}

pub fn decode(scheme: Scheme, form: Form, signature: &[u8]) -> Option<Signature> {
    let rest = signature.strip_prefix(&[signature_header(scheme, form)])?;
    let (nonce, body) = if scheme.is_deterministic() {
        rest.split_first().map(|(&version, body)| (fixed_nonce(scheme, version), body))?
    } else {
        rest.split_first_chunk().map(|(&nonce, body)| (nonce, body))?
    };
    let decode = if form == Form::CT { pqclean::decode_ct } else { pqclean::decode_compressed };
    let (mut s2, used) = decode(scheme, body)?;
    let length_is_right = if form == Form::PADDED {
        !scheme.is_deterministic()
            && signature.len() == scheme.padded_len()
            && body[used..].iter().all(|&byte| byte == 0)
    } else {
        used == body.len()
    };
    s2.resize(1024, 0);
    length_is_right.then_some(Signature { nonce, s2: s2.try_into().ok()? })
}

pub fn verifies(scheme: Scheme, form: Form, signature: &[u8], key: &[u8], message: &[u8]) -> bool {
    let Some(Signature { nonce, s2 }) = decode(scheme, form, signature) else {
        return false;
    };
    if form != Form::CT && !scheme.is_deterministic() {
        return pqclean::verify(scheme, signature, key, message);
    }
    let body = pqclean::encode_compressed(&s2[..scheme.n()]).expect("12 bits always compress");
    let compressed = [&[scheme.header(0x30)][..], &nonce, &body].concat();
    pqclean::verify(scheme, &compressed, key, message)
}

/// PQClean also takes a zero-padded signature here, which the NIST format does not allow.
pub fn opens(scheme: Scheme, signed: &[u8], key: &[u8]) -> bool {
    pqclean::open(scheme, signed, key) && signed.last() != Some(&0)
}

fn hash_to_point(n: usize, nonce: &[u8], message: &[u8]) -> Vec<u16> {
    let mut shake = SHAKE256::new();
    shake.inject(nonce);
    shake.inject(message);
    shake.flip();
    let words = std::iter::repeat_with(|| {
        let mut word = [0; 2];
        shake.extract(&mut word);
        u16::from_be_bytes(word)
    });
    words.filter(|&word| word < 5 * Q).map(|word| word % Q).take(n).collect()
}

pub fn craft(
    scheme: Scheme,
    form: Form,
    s1: &[i16],
    s2: &[i16],
    message: &[u8],
) -> Option<(Vec<u8>, Vec<u8>)> {
    let nonce = fixed_nonce(scheme, 0);
    let stored_nonce = if scheme.is_deterministic() { &nonce[..1] } else { &nonce };
    let encode = if form == Form::CT { pqclean::encode_ct } else { pqclean::encode_compressed };
    let mut signature =
        [&[signature_header(scheme, form)][..], stored_nonce, &encode(s2)?].concat();
    if form == Form::PADDED {
        if signature.len() > scheme.padded_len() {
            return None;
        }
        signature.resize(scheme.padded_len(), 0);
    }
    let mut h = solve_for_h(scheme.logn(), hash_to_point(scheme.n(), &nonce, message), s1, s2)?;
    mq::mqpoly_NTT_to_int(scheme.logn(), &mut h);
    mq::mqpoly_int_to_ext(scheme.logn(), &mut h);
    Some((signature, public_key(scheme, &h)?))
}
