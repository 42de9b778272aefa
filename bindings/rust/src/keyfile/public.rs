//! Falcon public keys in a SubjectPublicKeyInfo, and in the structures that hold one.
//! No signature on those is checked.

use std::vec::Vec;

use der::asn1::{Any, BitStringRef, ObjectIdentifier, OctetStringRef};
use der::referenced::OwnedToRef;
use der::{Decode, Encode, Reader, Sequence, SliceReader, Tag, TagNumber, Tagged};
use spki::SubjectPublicKeyInfoRef;
use x509_cert::certificate::{CertificateInner, Raw};
use x509_cert::crl::CertificateList;
use x509_cert::request::CertReq;

use super::algorithm::Algorithm;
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

/// A certificate, a request or a revocation list, which look alike from outside.
pub fn from_signed(der: &[u8]) -> Result<KeyFile> {
    if let Ok(request) = CertReq::from_der(der) {
        decode(request.info.public_key.owned_to_ref(), Container::Request)
    } else if CertificateList::<Raw>::from_der(der).is_ok() {
        Err(Error::foreign("a certificate revocation list"))
    } else {
        from_certificate(der, Container::Certificate)
    }
}

fn from_certificate(der: &[u8], container: Container) -> Result<KeyFile> {
    let certificate = CertificateInner::<Raw>::from_der(der).map_err(bad_der)?;
    decode(certificate.tbs_certificate().subject_public_key_info().owned_to_ref(), container)
}

/// ContentInfo { signedData, [0] { SignedData { ..., [0] certificates, ... } } }
pub fn from_cms(ber: &[u8]) -> Result<KeyFile> {
    let zeroth = |fields: Vec<Any>| {
        let tag = Tag::ContextSpecific { constructed: true, number: TagNumber(0) };
        let found = fields.into_iter().find(|field| field.tag() == tag);
        ber_fields(&found.ok_or(Error::foreign("a CMS message without a certificate"))?)
    };
    let content_info = ber_fields(&Any::from_ber(ber).map_err(bad_der)?)?;
    if content_info.first().and_then(|kind| kind.decode_as().ok()) != Some(SIGNED_DATA) {
        return Err(Error::foreign("some other ASN.1 structure"));
    }
    let [signed_data] = &zeroth(content_info)?[..] else {
        return Err(Error::damaged("the CMS content is not one SignedData"));
    };
    match &zeroth(ber_fields(signed_data)?)?[..] {
        [only] => from_certificate(&only.to_der().map_err(bad_der)?, Container::Cms),
        _ => Err(Error::SeveralKeys),
    }
}

fn ber_fields(parent: &Any) -> Result<Vec<Any>> {
    let rules = der::EncodingRules::Ber;
    let mut reader =
        SliceReader::new_with_encoding_rules(parent.value(), rules).map_err(bad_der)?;
    std::iter::from_fn(|| (!reader.is_finished()).then(|| reader.decode().map_err(bad_der)))
        .collect()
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
