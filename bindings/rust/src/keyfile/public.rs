//! Falcon public keys in a SubjectPublicKeyInfo, and in the structures that hold one.
//! Only the key of those is decoded, and no signature is checked.

use std::vec::Vec;

use der::asn1::{AnyRef, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::{Decode, Encode, Sequence, Tag};
use spki::SubjectPublicKeyInfoRef;

use super::algorithm::Algorithm;
use super::ber::{self, BIT_STRING, INTEGER, SEQUENCE, Value, ZEROTH};
use super::error::bad_der;
use super::{Container, Error, Key, KeyFile, Layout, Result, raw};
use crate::VerifyingKey;

const SIGNED_DATA: ObjectIdentifier = ObjectIdentifier::new_unwrap("1.2.840.113549.1.7.2");

/// h is the public key without its header byte.
#[derive(Sequence)]
pub struct Wrapped<'a> {
    pub h: &'a OctetStringRef,
}

pub fn from_spki(der: &[u8]) -> Result<KeyFile> {
    decode(SubjectPublicKeyInfoRef::from_der(der).map_err(bad_der)?, Container::Spki)
}

/// A certificate, a request or a revocation list, which look alike from outside. `None` if `ber`
/// starts with none of them.
pub fn from_signed(ber: &[u8]) -> Option<Result<KeyFile>> {
    let outer = ber::first(ber)?.fields()?;
    if tags(&outer) != [SEQUENCE, SEQUENCE, BIT_STRING] {
        return None;
    }
    let mut fields = outer[0].fields()?;
    if fields.first()?.tag == ZEROTH {
        fields.remove(0); // the version, whichever it is
    }
    let (info, container) = match tags(&fields)[..] {
        [INTEGER, SEQUENCE, SEQUENCE, SEQUENCE, SEQUENCE, SEQUENCE, ..] => {
            (fields[5], Container::Certificate)
        }
        [INTEGER, SEQUENCE, SEQUENCE] | [INTEGER, SEQUENCE, SEQUENCE, ZEROTH] => {
            (fields[2], Container::Request)
        }
        [INTEGER, SEQUENCE, SEQUENCE, 0x17 | 0x18, ..] | [SEQUENCE, SEQUENCE, 0x17 | 0x18, ..] => {
            return Some(Err(Error::foreign("a certificate revocation list"))); // that is a time
        }
        _ => return None,
    };
    let [algorithm, key] = info.fields()?[..] else { return None };
    let bits = key.contents.split_first().filter(|_| key.tag == BIT_STRING)?;
    let info = SubjectPublicKeyInfoRef {
        algorithm: AnyRef::new(Tag::Sequence, algorithm.contents).ok()?.decode_as().ok()?,
        subject_public_key: BitStringRef::new(*bits.0, bits.1).ok()?,
    };
    Some(decode(info, container))
}

fn tags(values: &[Value]) -> Vec<u8> {
    values.iter().map(|value| value.tag).collect()
}

/// Whether `ber` starts as CMS signed data, even if it is cut short.
pub fn is_signed_data(ber: &[u8]) -> bool {
    let kind = ber::header(ber).filter(|it| it.0 == SEQUENCE).and_then(|it| ber::first(it.2));
    kind.is_some_and(|kind| kind.contents == SIGNED_DATA.as_bytes())
}

/// ContentInfo { signedData, [0] { SignedData { ..., [0] certificates, ... } } }
pub fn from_cms(ber: &[u8]) -> Result<KeyFile> {
    let damaged = || Error::damaged("the CMS message is cut short, or is not BER");
    let zeroth = |parent: Value<'_>| {
        let found = parent.fields().ok_or_else(damaged)?.into_iter().find(|it| it.tag == ZEROTH);
        let found = found.ok_or(Error::foreign("a CMS message without a certificate"))?;
        match found.fields().ok_or_else(damaged)?[..] {
            [only] => Ok(only.whole.to_vec()),
            _ => Err(Error::SeveralKeys),
        }
    };
    let signed_data = zeroth(ber::first(ber).ok_or_else(damaged)?)?;
    let certificate = zeroth(ber::first(&signed_data).ok_or_else(damaged)?)?;
    let mut file = from_signed(&certificate).ok_or_else(damaged)??;
    file.format.container = Some(Container::Cms);
    Ok(file)
}

fn decode(info: SubjectPublicKeyInfoRef, container: Container) -> Result<KeyFile> {
    let algorithm = Algorithm::identify(&info.algorithm)?;
    let scheme = algorithm.scheme;
    let bits = info.subject_public_key.as_bytes().ok_or(crate::Error::KeyMalformed)?;
    let (key, layout) = match Wrapped::from_der(bits) {
        Ok(Wrapped { h }) => {
            let bytes = [&[raw::public_header(scheme)], h.as_bytes()].concat();
            (VerifyingKey::from_bytes(scheme, &bytes)?, Layout::Wrapped)
        }
        Err(_) => (VerifyingKey::from_bytes(scheme, bits)?, Layout::Raw),
    };
    Ok(algorithm.file(Key::Public(key), container, layout))
}

pub fn encode(key: &VerifyingKey, algorithm: Algorithm, layout: Layout) -> Result<Vec<u8>> {
    let bits = match layout {
        Layout::Raw => key.as_bytes().to_vec(),
        Layout::Wrapped => OctetStringRef::new(&key.as_bytes()[1..])
            .and_then(|h| Wrapped { h }.to_der())
            .map_err(bad_der)?,
        _ => return Err(Error::Unwritable("a public key's layouts are raw and wrapped")),
    };
    let subject_public_key = BitStringRef::from_bytes(&bits).map_err(bad_der)?;
    let info = SubjectPublicKeyInfoRef { algorithm: algorithm.identifier(), subject_public_key };
    info.to_der().map_err(bad_der)
}
