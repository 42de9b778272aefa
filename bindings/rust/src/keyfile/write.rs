//! From a key to the bytes of its file.

use std::format;
use std::string::String;
use std::vec::Vec;

use zeroize::Zeroizing;

use super::algorithm::Algorithm;
use super::error::bad_der;
use super::{
    Encoding, Error, Layout, Result, Secret, encryption, labelled, pem, private, public, text,
};
use crate::{Scheme, SchemeId, SigningKey, VerifyingKey};

/// How to write a key. An option that the key or the encoding lacks is an error.
#[derive(Clone, Copy)]
#[must_use]
pub struct WriteOptions<'a> {
    encoding: Encoding,
    layout: Option<Layout>,
    /// `None` keeps the kind of OID that the key was read under.
    padded: Option<bool>,
    passphrase: Option<&'a [u8]>,
}

impl<'a> WriteOptions<'a> {
    /// Unencrypted, and for Falcon in oqs-provider's layout under the current OID: the padded one
    /// if the key was read under that.
    pub const fn new(encoding: Encoding) -> Self {
        Self { encoding, layout: None, padded: None, passphrase: None }
    }

    /// Falcon: another layout.
    pub const fn layout(self, layout: Layout) -> Self {
        Self { layout: Some(layout), ..self }
    }

    /// Falcon: the OID that announces padded signatures.
    pub const fn padded(self) -> Self {
        Self { padded: Some(true), ..self }
    }

    /// Falcon: the usual OID, even for a key that was read under a padded one.
    pub const fn compressed(self) -> Self {
        Self { padded: Some(false), ..self }
    }

    /// Encrypts a private key with scrypt and AES-256-CBC.
    pub const fn encrypt(self, passphrase: &'a [u8]) -> Self {
        Self { passphrase: Some(passphrase), ..self }
    }

    fn has_container(&self) -> bool {
        matches!(self.encoding, Encoding::Pem | Encoding::Der)
    }

    /// `None` for a key that is written without an OID.
    fn algorithm(&self, scheme: Scheme, was_padded: bool) -> Result<Option<Algorithm>> {
        let algorithm = Algorithm::for_writing(scheme, self.padded.unwrap_or(was_padded))
            .filter(|_| self.has_container());
        if algorithm.is_none() && (self.layout.is_some() || self.padded == Some(true)) {
            return Err(Error::Unwritable(
                "only Falcon keys in PEM or DER have a layout or an OID",
            ));
        }
        Ok(algorithm)
    }

    fn spell(&self, label: &str, bytes: &[u8]) -> Secret {
        match self.encoding {
            Encoding::Pem => pem::encode(label, bytes),
            Encoding::Der | Encoding::Raw => Secret::new(bytes.to_vec()),
            Encoding::Hex => text::to_hex_line(bytes),
            Encoding::Base64 => text::to_base64_line(bytes),
        }
    }
}

fn pem_label(scheme: Scheme, kind: &str) -> String {
    if labelled::is_labelled(scheme) {
        format!("{} {kind}", scheme.name().to_ascii_uppercase())
    } else {
        kind.into()
    }
}

/// The contents of a private key's file.
pub fn write_private<S: SchemeId>(
    key: &SigningKey<S>,
    options: &WriteOptions,
) -> Result<Zeroizing<Vec<u8>>> {
    let key: SigningKey = key.cast()?;
    let scheme = key.scheme();
    let plain = match options.algorithm(scheme, key.padded_oid)? {
        Some(algorithm) => {
            private::encode(&key, algorithm, options.layout.unwrap_or(Layout::OqsSkPk))?
        }
        None if options.has_container() => labelled::encode_private(&key).map_err(bad_der)?,
        None if options.passphrase.is_some() => {
            return Err(Error::Unwritable("only PEM and DER can be encrypted"));
        }
        None if labelled::is_labelled(scheme) && !scheme.is_fn_dsa() => {
            return Err(Error::Unwritable(
                "a private key of this scheme keeps its label: raw, it would pass for Falcon's",
            ));
        }
        None => Secret::new(key.as_bytes().to_vec()),
    };
    Ok(match options.passphrase {
        Some(passphrase) => options.spell(
            &pem_label(scheme, "ENCRYPTED PRIVATE KEY"),
            &encryption::encrypt(&plain, passphrase)?,
        ),
        None => options.spell(&pem_label(scheme, "PRIVATE KEY"), &plain),
    })
}

/// The contents of a public key's file.
pub fn write_public<S: SchemeId>(key: &VerifyingKey<S>, options: &WriteOptions) -> Result<Vec<u8>> {
    if options.passphrase.is_some() {
        return Err(Error::Unwritable("a public key is never encrypted"));
    }
    let key: VerifyingKey = key.cast()?;
    let bytes = match options.algorithm(key.scheme(), key.padded_oid)? {
        Some(algorithm) => public::encode(&key, algorithm, options.layout.unwrap_or(Layout::Raw))?,
        None if options.has_container() => labelled::encode_public(&key).map_err(bad_der)?,
        None => key.as_bytes().to_vec(),
    };
    Ok(options.spell(&pem_label(key.scheme(), "PUBLIC KEY"), &bytes).to_vec())
}
