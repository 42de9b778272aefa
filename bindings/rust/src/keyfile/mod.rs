//! Key files: PEM and DER from every known Falcon producer, certificates, requests and raw keys.
//!
//! The readers tell the kinds apart by content. `scheme` says what a raw key is, which is Falcon
//! without it; a file that names its own scheme must agree with it.
//!
//! ```
//! use tercel::keyfile::{self, Encoding, WriteOptions};
//! use tercel::{Falcon512, SigningKey};
//!
//! let key = SigningKey::generate(Falcon512)?;
//! let pem = keyfile::write_private(&key, &WriteOptions::new(Encoding::Pem).encrypt(b"sesame"))?;
//!
//! let read = keyfile::read_private(&pem, None, Some(b"sesame"))?.key.cast::<Falcon512>()?;
//! assert_eq!(read.verifying_key(), key.verifying_key());
//! # Ok::<(), keyfile::Error>(())
//! ```

mod algorithm;
mod ber;
mod bytes;
mod container;
mod encryption;
mod error;
mod labelled;
mod oids;
mod passphrase;
mod pbes2;
mod pem;
mod private;
mod public;
mod raw;
mod read;
mod text;
mod traits;
mod write;

use std::string::String;

use sha2::{Digest, Sha256};

use crate::names::named_enum;
use crate::{SchemeId, SigningKey, VerifyingKey};

pub use bytes::{foreign_signature, read_bytes, read_encoded, read_text, write_bytes};
pub use error::Error;
#[cfg(feature = "rustls")]
pub(crate) use oids::OIDS;
pub use passphrase::{passphrase_is_cut_short, read_passphrase};
pub use pem::replace_key;
pub use read::{read, read_private, read_public, read_public_keys};
pub use write::{WriteOptions, write_private, write_public};

/// The size of the largest key or signature file that is read: 1 MiB.
pub const MAX_FILE_LEN: usize = 1 << 20;

type Result<T> = core::result::Result<T, Error>;
type Secret = zeroize::Zeroizing<std::vec::Vec<u8>>;

named_enum! {
    /// How a file's bytes are spelt.
    pub enum Encoding {
        Pem => "pem",
        Der => "der",
        /// The key alone, as bytes.
        Raw => "raw",
        /// Written: the key alone. Read: also DER and PEM.
        Hex => "hex",
        /// Written: the key alone. Read: also DER and PEM.
        Base64 => "base64",
    }
}

named_enum! {
    /// The structure around a key.
    pub enum Container {
        Pkcs8 => "pkcs8",
        /// A SubjectPublicKeyInfo.
        Spki => "spki",
        /// Tercel's own, for the schemes that have no OID.
        Labelled => "labelled",
        Certificate => "certificate",
        /// A PKCS#10 certificate request.
        Request => "request",
        /// CMS signed data with one certificate.
        Cms => "cms",
    }
}

named_enum! {
    /// How a Falcon key lies in its container. Producers disagree, under the same OIDs.
    pub enum Layout {
        /// The private key, then the public one: oqs-provider's, and the default.
        OqsSkPk => "oqs-sk-pk",
        /// The private key alone, in an OCTET STRING.
        OqsSk => "oqs-sk",
        /// Bouncy Castle's SEQUENCE of f, g, F and h.
        BouncyCastle => "bc",
        /// The private key, with no ASN.1 around it.
        Bare => "bare",
        /// The usual public key.
        Raw => "raw",
        /// A public key without its header byte, in a SEQUENCE.
        Wrapped => "wrapped",
    }
}

/// How a key was stored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Format {
    /// The spelling of the file.
    pub encoding: Encoding,
    /// `None` for a raw key.
    pub container: Option<Container>,
    /// For a key under an OID.
    pub layout: Option<Layout>,
    /// In dotted form.
    pub oid: Option<String>,
    /// Whether the OID is one of those for padded signatures.
    pub padded: bool,
    /// Whether a passphrase was needed.
    pub encrypted: bool,
}

/// A key, and how it was stored.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeyFile<K = Key> {
    /// The key.
    pub key: K,
    /// How it was stored.
    pub format: Format,
}

/// Either half of a key pair.
#[derive(Clone, Debug)]
pub enum Key {
    /// A private key.
    Private(SigningKey),
    /// A public key.
    Public(VerifyingKey),
}

impl Key {
    /// The public key that this is or implies.
    pub fn verifying_key(&self) -> VerifyingKey {
        match self {
            Self::Private(key) => key.verifying_key(),
            Self::Public(key) => key.clone(),
        }
    }
}

impl KeyFile {
    fn new(key: Key, container: Option<Container>) -> Self {
        let encoding = if container.is_some() { Encoding::Der } else { Encoding::Raw };
        let format = Format {
            encoding,
            container,
            layout: None,
            oid: None,
            padded: false,
            encrypted: false,
        };
        Self { key, format }
    }
}

/// SHA-256 of the encoded public key, which is the same in every container.
pub fn fingerprint<S: SchemeId>(key: &VerifyingKey<S>) -> [u8; 32] {
    Sha256::digest(key.as_bytes()).into()
}
