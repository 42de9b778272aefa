//! Keys of the schemes that have no OID. The scheme's name is inside the DER, and so inside the
//! ciphertext of an encrypted key.

use std::format;
use std::vec::Vec;

use der::asn1::{BitStringRef, OctetStringRef, Utf8StringRef};
use der::{Decode, Encode, Sequence};

use super::error::{bad_der, quoted};
use super::{Container, Error, Key, KeyFile, Result, Secret};
use crate::{Scheme, SigningKey, VerifyingKey};

#[derive(Sequence)]
struct Private<'a> {
    scheme: Utf8StringRef<'a>,
    key: &'a OctetStringRef,
}

#[derive(Sequence)]
struct Public<'a> {
    scheme: Utf8StringRef<'a>,
    key: BitStringRef<'a>,
}

pub fn is_labelled(scheme: Scheme) -> bool {
    !matches!(scheme, Scheme::Falcon512 | Scheme::Falcon1024)
}

fn scheme_named(name: &str) -> Result<Scheme> {
    let found = Scheme::ALL.iter().find(|&&scheme| is_labelled(scheme) && scheme.name() == name);
    found
        .copied()
        .ok_or_else(|| Error::Foreign(format!("a key of the unknown scheme {}", quoted(name))))
}

pub fn decode_private(der: &[u8]) -> Result<KeyFile> {
    let Private { scheme, key } = Private::from_der(der).map_err(bad_der)?;
    let key = SigningKey::from_bytes(scheme_named(scheme.as_str())?, key.as_bytes())?;
    Ok(KeyFile::new(Key::Private(key), Some(Container::Labelled)))
}

pub fn decode_public(der: &[u8]) -> Result<KeyFile> {
    let Public { scheme, key } = Public::from_der(der).map_err(bad_der)?;
    let bytes = key.as_bytes().ok_or(crate::Error::KeyMalformed)?;
    let key = VerifyingKey::from_bytes(scheme_named(scheme.as_str())?, bytes)?;
    Ok(KeyFile::new(Key::Public(key), Some(Container::Labelled)))
}

pub fn encode_private(key: &SigningKey) -> der::Result<Secret> {
    let scheme = Utf8StringRef::new(key.scheme().name())?;
    Private { scheme, key: OctetStringRef::new(key.as_bytes())? }.to_der().map(Secret::new)
}

pub fn encode_public(key: &VerifyingKey) -> der::Result<Vec<u8>> {
    let scheme = Utf8StringRef::new(key.scheme().name())?;
    Public { scheme, key: BitStringRef::from_bytes(key.as_bytes())? }.to_der()
}
