//! Keys without a container. Their length says which half they are, and whether they have their
//! header byte: the lengths of one scheme all differ.

use super::{Error, Key, KeyFile, Result, Secret};
use crate::{Scheme, Signature, SigningKey, VerifyingKey};

const FALCON: [Scheme; 2] = [Scheme::Falcon512, Scheme::Falcon1024];

pub fn public_header(scheme: Scheme) -> u8 {
    scheme.logn()
}

pub fn private_header(scheme: Scheme) -> u8 {
    0x50 | public_header(scheme)
}

/// Checks a stored public key, with or without its header byte, against the derived one.
pub fn check_pair(key: &SigningKey, stored: &[u8]) -> Result<()> {
    let derived = key.verifying_key();
    let matches = stored == derived.as_bytes() || stored == &derived.as_bytes()[1..];
    if matches { Ok(()) } else { Err(Error::PublicKeyMismatch) }
}

/// The private key, followed by the public one.
pub fn decode_pair(scheme: Scheme, bytes: &[u8]) -> Result<SigningKey> {
    let (private, public) = bytes.split_at(scheme.private_key_len());
    let key = SigningKey::from_bytes(scheme, private)?;
    check_pair(&key, public).map(|()| key)
}

/// `None` if no key of the scheme has this length.
fn decode_as(scheme: Scheme, bytes: &[u8]) -> Option<Result<Key>> {
    let (public_len, private_len) = (scheme.public_key_len(), scheme.private_key_len());
    let public = |bytes: &[u8]| Ok(Key::Public(VerifyingKey::from_bytes(scheme, bytes)?));
    let private = |bytes: &[u8]| Ok(Key::Private(SigningKey::from_bytes(scheme, bytes)?));
    let after = |header: u8| Secret::new([&[header], bytes].concat());
    Some(match bytes.len() {
        len if len == public_len => public(bytes),
        len if len == public_len - 1 => public(&after(public_header(scheme))),
        len if len == private_len => private(bytes),
        len if len == private_len - 1 => private(&after(private_header(scheme))),
        len if len == private_len + public_len => decode_pair(scheme, bytes).map(Key::Private),
        _ => return None,
    })
}

pub fn decode(bytes: &[u8], named: Option<Scheme>) -> Result<KeyFile> {
    let allowed = if named.is_some() { named.as_slice() } else { &FALCON };
    let refusal = match allowed.iter().find_map(|&scheme| decode_as(scheme, bytes)) {
        Some(Ok(key)) => return Ok(KeyFile::new(key, None)),
        Some(Err(error)) => error,
        None => Error::Unrecognised(bytes.len()),
    };
    Err(what_else(bytes, named).unwrap_or(refusal))
}

fn what_else(bytes: &[u8], named: Option<Scheme>) -> Option<Error> {
    let mut schemes = Scheme::ALL.iter().copied();
    if schemes.clone().any(|scheme| Signature::from_bytes(scheme, bytes).is_ok()) {
        return Some(Error::foreign("a signature"));
    }
    let found = schemes.find(|&scheme| matches!(decode_as(scheme, bytes), Some(Ok(_))))?;
    Some(named.map_or(Error::NeedsScheme(found), |named| Error::WrongScheme { found, named }))
}
