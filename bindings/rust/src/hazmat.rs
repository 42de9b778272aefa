//! Calls that take an explicit nonce or a short seed, for known-answer tests and for recovering
//! old keys. Two different signatures on one nonce and message can reveal the private key.

use crate::ffi::{self, Seed};
use crate::{Error, Options, SchemeId, Signature, SigningKey};

/// [`SigningKey::from_seed`] without the minimum length.
pub fn key_from_seed<S: SchemeId>(scheme: S, seed: &[u8]) -> Result<SigningKey<S>, Error> {
    SigningKey::derive(scheme, Seed::GivenOfAnyLength(seed))
}

/// Signs as the Falcon reference does: each attempt keys its generator from SHAKE256(`seed`).
/// For `falcon-512` and `falcon-1024` only, and only with the reference's engine.
pub fn sign<S: SchemeId>(
    key: &SigningKey<S>,
    message: &[u8],
    options: &Options,
    nonce: &[u8; 40],
    seed: &[u8],
) -> Result<Signature<S>, Error> {
    let options = if options.engine.is_some() { *options } else { options.reference() };
    let bytes = ffi::sign_with_nonce(&key.key, message, &options, nonce, seed)?;
    Ok(Signature { scheme: key.scheme, bytes })
}
