//! Tells DER structures apart by the tags of their fields, whatever a PEM label says.

use std::vec::Vec;

use der::asn1::AnyRef;
use der::{Decode, Tag, Tagged};

use super::error::bad_der;
use super::{Error, KeyFile, Result, encryption, labelled, private, public};

/// What a reader may do with a private key.
#[derive(Clone, Copy)]
pub enum Access<'a> {
    PublicOnly,
    Private { passphrase: Option<&'a [u8]> },
}

/// Whether `bytes` start as a SEQUENCE of ASN.1 does. A raw key without its header may do so too.
pub fn looks_like_asn1(bytes: &[u8]) -> bool {
    matches!(bytes, [0x30, 0x80..=0x84, ..])
        || matches!(bytes, [0x30, len @ ..0x80, rest @ ..] if usize::from(*len) == rest.len())
}

pub fn decode(der: &[u8], access: Access) -> Result<KeyFile> {
    use Tag::{BitString, Integer, OctetString, Sequence, Utf8String};

    // These two may be BER, and trust settings or more of a chain may follow a certificate.
    if public::is_signed_data(der) {
        return public::from_cms(der);
    }
    if let Some(file) = public::from_signed(der) {
        return file;
    }
    let fields = Vec::<AnyRef>::from_der(der).map_err(bad_der)?;
    let tags: Vec<Tag> = fields.iter().map(Tagged::tag).collect();
    let passphrase = || match access {
        Access::PublicOnly => Err(Error::IsPrivate),
        Access::Private { passphrase } => Ok(passphrase),
    };
    match tags[..] {
        [Sequence, BitString] => public::from_spki(der),
        [Utf8String, BitString] => labelled::decode_public(der),
        [Utf8String, OctetString] => labelled::decode_private(der),
        [Integer, Sequence, OctetString, ..] => private::decode(&fields),
        [Sequence, OctetString] => decode_encrypted(der, passphrase()?),
        [Integer, Integer, Integer, Integer, Integer, Integer] => Err(Error::foreign("a DSA key")),
        [Integer, Integer, ..] => Err(Error::foreign("an RSA key")),
        [Integer, OctetString, ..] => Err(Error::foreign("an elliptic-curve (EC) key")),
        [Integer, Sequence, ..] => Err(Error::foreign("a PKCS#12 archive")),
        _ => Err(Error::foreign("some other ASN.1 structure")),
    }
}

fn decode_encrypted(der: &[u8], passphrase: Option<&[u8]>) -> Result<KeyFile> {
    let plain = encryption::decrypt(der, passphrase)?;
    // One wrong passphrase in 256 gives valid padding, but not DER.
    let fields = Vec::<AnyRef>::from_der(&plain).map_err(|_| Error::WrongPassphrase)?;
    let mut file = match fields.first().map(Tagged::tag) {
        Some(Tag::Utf8String) => labelled::decode_private(&plain),
        _ => private::decode(&fields),
    }?;
    file.format.encrypted = true;
    Ok(file)
}
