//! Why a key file cannot be read or written.

use core::fmt;
use std::string::{String, ToString};

use super::Encoding;
use super::pbes2::{MAX_PBKDF2_ITERATIONS, MAX_SCRYPT_COST};
use crate::Scheme;

/// Why a key file cannot be read or written. Its text names the cause, and holds no secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The file is empty or blank.
    Empty,
    /// The file is larger than [`MAX_FILE_LEN`](super::MAX_FILE_LEN).
    TooLarge,
    /// The file is something else, such as "an RSA key".
    Foreign(String),
    /// The file is JSON, such as a JSON Web Key.
    Json,
    /// The file is not in the encoding that was named.
    NotSpeltIn(Encoding),
    /// The file is text with zero bytes in it.
    ZeroBytes,
    /// The file is a private key, and a public one was asked for.
    IsPrivate,
    /// The file holds only a public key, and a private one was asked for.
    IsPublic,
    /// The file holds different keys.
    SeveralKeys,
    /// The text or the ASN.1 is broken, in the way described.
    Damaged(String),
    /// The file has no known structure, and no raw key has this length.
    Unrecognised(usize),
    /// The key is of another scheme than the one named.
    WrongScheme {
        /// The key's scheme.
        found: Scheme,
        /// The scheme named by the caller or by the PEM label.
        named: Scheme,
    },
    /// A raw key that is not Falcon's, and whose scheme must therefore be named.
    NeedsScheme(Scheme),
    /// The public key stored beside a private key is not its own.
    PublicKeyMismatch,
    /// The key is encrypted, and no passphrase was given.
    NeedsPassphrase,
    /// The passphrase is wrong, or the ciphertext is damaged.
    WrongPassphrase,
    /// The key derivation would cost more than the limit.
    CostTooHigh,
    /// The cipher or the key derivation is not supported.
    UnsupportedEncryption,
    /// The key cannot be written as asked, for the reason given.
    Unwritable(&'static str),
    /// The library refuses the key itself.
    Key(crate::Error),
}

impl Error {
    pub(super) fn foreign(what: &str) -> Self {
        Self::Foreign(what.to_string())
    }

    pub(super) fn damaged(how: &str) -> Self {
        Self::Damaged(how.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the file is empty"),
            Self::TooLarge => write!(f, "over 1 MiB, which is too large for a key or a signature"),
            Self::Foreign(what) => write!(f, "this is {what}, not a Falcon or FN-DSA key"),
            Self::Json => write!(
                f,
                "this is JSON, such as a JSON Web Key, which is not read; save the key's own PEM, \
                 hex or base64 in a file"
            ),
            Self::NotSpeltIn(encoding) => write!(
                f,
                "the file is not {encoding} alone; put the digits on one line, with no title, \
                 offsets, spaces or punctuation"
            ),
            Self::ZeroBytes => write!(
                f,
                "the text has zero bytes, as UTF-16 without a byte-order mark does; save it as UTF-8"
            ),
            Self::IsPrivate => write!(f, "this is a private key; the public one is needed"),
            Self::IsPublic => write!(f, "this is a public key; the private one is needed"),
            Self::SeveralKeys => write!(f, "the file holds several different keys; keep one"),
            Self::Damaged(how) => write!(f, "the file is damaged: {how}"),
            Self::Unrecognised(len) => {
                write!(f, "not PEM, DER, hex or base64 of a key, and no raw key has {len} bytes")
            }
            Self::WrongScheme { found, named } => write!(f, "this is a {found} key, not {named}"),
            Self::NeedsScheme(scheme) => {
                write!(f, "this looks like a raw {scheme} key, whose scheme must be named")
            }
            Self::PublicKeyMismatch => {
                write!(f, "the public key stored in the file does not match the private key")
            }
            Self::NeedsPassphrase => write!(f, "the key is encrypted and needs a passphrase"),
            Self::WrongPassphrase => write!(f, "wrong passphrase, or a damaged file"),
            Self::CostTooHigh => write!(
                f,
                "the key derivation costs more than the limit of {MAX_PBKDF2_ITERATIONS} PBKDF2 \
                 iterations, or {MAX_SCRYPT_COST} for scrypt's N*r*p"
            ),
            Self::UnsupportedEncryption => write!(
                f,
                "unsupported encryption: PBES2 with PBKDF2 or scrypt, and AES-CBC or triple DES, is read"
            ),
            Self::Unwritable(reason) => f.write_str(reason),
            Self::Key(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for Error {}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Key(error)
    }
}

/// A label or a name from a file, if it is too short to be a piece of a key.
pub(super) fn quoted(name: &str) -> String {
    if name.len() <= 32 { std::format!("{name:?}") } else { "(too long to show)".into() }
}

/// Keeps `der` out of the public interface, as a `From` would not.
pub(super) fn bad_der(error: der::Error) -> Error {
    match error.kind() {
        der::ErrorKind::Incomplete { .. } => Error::damaged("it is cut short"),
        der::ErrorKind::TrailingData { .. } => Error::damaged("other data follows the DER"),
        kind => Error::Damaged(std::format!("bad DER ({kind})")),
    }
}
