//! Falcon private keys in PKCS#8, in the four layouts.

use der::asn1::{AnyRef, OctetStringRef};
use der::{Decode, Encode, Sequence, Tag, TagNumber, Tagged};
use pkcs8::PrivateKeyInfoRef;
use spki::AlgorithmIdentifierRef;

use super::algorithm::Algorithm;
use super::error::bad_der;
use super::public::Wrapped;
use super::{Container, Error, Key, KeyFile, Layout, Result, Secret, raw};
use crate::{Scheme, SigningKey};

/// The three packed parts of the private key, and the public key, all without header bytes.
#[derive(Sequence)]
struct BouncyCastle<'a> {
    version: u8,
    f: &'a OctetStringRef,
    g: &'a OctetStringRef,
    big_f: &'a OctetStringRef,
    public: Option<Wrapped<'a>>,
}

/// The length of f, and of g: n fields of 6 or 5 bits.
fn small_polynomial_len(scheme: Scheme) -> usize {
    if scheme == Scheme::Falcon512 { 512 * 6 / 8 } else { 1024 * 5 / 8 }
}

/// Takes the fields one by one, since `pkcs8` refuses version 1 without a public key, which one
/// producer writes.
pub fn decode(fields: &[AnyRef]) -> Result<KeyFile> {
    let [version, algorithm, body, optional @ ..] = fields else {
        return Err(Error::damaged("PKCS#8 has too few fields"));
    };
    let algorithm: AlgorithmIdentifierRef = algorithm.decode_as().map_err(bad_der)?;
    let algorithm = Algorithm::identify(&algorithm)?;
    if !matches!(version.decode_as::<u8>(), Ok(0 | 1)) {
        return Err(Error::damaged("unknown PKCS#8 version"));
    }
    let body: &OctetStringRef = body.decode_as().map_err(bad_der)?;
    let (key, layout) = decode_body(algorithm.scheme, body.as_bytes())?;
    for field in optional {
        match (field.tag(), field.value()) {
            (Tag::ContextSpecific { number: TagNumber(0), .. }, _) => {} // attributes
            (Tag::ContextSpecific { number: TagNumber(1), .. }, [0, public @ ..]) => {
                raw::check_pair(&key, public)?;
            }
            _ => return Err(Error::damaged("PKCS#8 has an unknown field")),
        }
    }
    Ok(algorithm.file(Key::Private(key), Container::Pkcs8, layout))
}

fn decode_body(scheme: Scheme, body: &[u8]) -> Result<(SigningKey, Layout)> {
    match body.first() {
        Some(0x04) => {
            let bytes = <&OctetStringRef>::from_der(body).map_err(bad_der)?.as_bytes();
            if bytes.len() == scheme.private_key_len() + scheme.public_key_len() {
                Ok((raw::decode_pair(scheme, bytes)?, Layout::OqsSkPk))
            } else {
                Ok((SigningKey::from_bytes(scheme, bytes)?, Layout::OqsSk))
            }
        }
        Some(0x30) => {
            let parts = BouncyCastle::from_der(body).map_err(bad_der)?;
            let [f, g, big_f] = [parts.f, parts.g, parts.big_f].map(OctetStringRef::as_bytes);
            if parts.version != 0 || [f.len(), g.len()] != [small_polynomial_len(scheme); 2] {
                return Err(crate::Error::KeyMalformed.into());
            }
            let bytes = Secret::new([&[raw::private_header(scheme)], f, g, big_f].concat());
            let key = SigningKey::from_bytes(scheme, &bytes)?;
            if let Some(Wrapped { h }) = parts.public {
                raw::check_pair(&key, h.as_bytes())?;
            }
            Ok((key, Layout::BouncyCastle))
        }
        _ => Ok((SigningKey::from_bytes(scheme, body)?, Layout::Bare)),
    }
}

pub fn encode(key: &SigningKey, algorithm: Algorithm, layout: Layout) -> Result<Secret> {
    let public = key.verifying_key();
    let (sk, pk) = (key.as_bytes(), public.as_bytes());
    let body = match layout {
        Layout::OqsSkPk => octet_string(&Secret::new([sk, pk].concat())),
        Layout::OqsSk => octet_string(sk),
        Layout::BouncyCastle => bouncy_castle(key.scheme(), sk, pk),
        Layout::Bare => Ok(Secret::new(sk.to_vec())),
        _ => {
            return Err(Error::Unwritable(
                "a private key's layouts are oqs-sk-pk, oqs-sk, bc and bare",
            ));
        }
    };
    let wrap = |body: Secret| {
        PrivateKeyInfoRef::new(algorithm.identifier(), OctetStringRef::new(&body)?).to_der()
    };
    body.and_then(wrap).map(Secret::new).map_err(bad_der)
}

fn octet_string(bytes: &[u8]) -> der::Result<Secret> {
    OctetStringRef::new(bytes)?.to_der().map(Secret::new)
}

fn bouncy_castle(scheme: Scheme, sk: &[u8], pk: &[u8]) -> der::Result<Secret> {
    let (f, rest) = sk[1..].split_at(small_polynomial_len(scheme));
    let (g, big_f) = rest.split_at(f.len());
    let [f, g, big_f, h] = [f, g, big_f, &pk[1..]].map(OctetStringRef::new);
    let public = Some(Wrapped { h: h? });
    BouncyCastle { version: 0, f: f?, g: g?, big_f: big_f?, public }.to_der().map(Secret::new)
}
