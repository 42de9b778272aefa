//! Public keys and verification.

use alloc::sync::Arc;
use core::fmt;
use core::hash::{Hash, Hasher};

use crate::{Error, Form, Options, Scheme, SchemeId, ffi};

/// A checked and prepared public key. Clones are cheap.
#[derive(Clone)]
pub struct VerifyingKey<S = Scheme> {
    pub(crate) scheme: S,
    pub(crate) key: Arc<ffi::PublicKey>,
    pub(crate) padded_oid: bool,
}

impl<S: SchemeId> VerifyingKey<S> {
    /// Checks an encoded public key.
    pub fn from_bytes(scheme: S, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            scheme,
            key: Arc::new(ffi::PublicKey::new(scheme.into(), bytes)?),
            padded_oid: false,
        })
    }

    /// The encoded public key.
    pub fn as_bytes(&self) -> &[u8] {
        &self.key.encoded
    }

    /// The scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme.into()
    }

    /// The form that the [`signature`] traits accept: padded for a key that was read under a padded
    /// OID, and otherwise the scheme's [default](Scheme::default_form).
    pub fn default_form(&self) -> Form {
        if self.padded_oid { Form::Padded } else { self.scheme().default_form() }
    }

    /// The same key as another type. It fails if `T` is a different scheme.
    pub fn cast<T: SchemeId>(&self) -> Result<VerifyingKey<T>, Error> {
        Ok(VerifyingKey {
            scheme: T::from_scheme(self.scheme())?,
            key: self.key.clone(),
            padded_oid: self.padded_oid,
        })
    }

    /// Verifies a signature. Only `Ok` means valid.
    pub fn verify_with(
        &self,
        message: &[u8],
        signature: &[u8],
        options: &Options,
    ) -> Result<(), Error> {
        ffi::verify(&self.key, message, signature, options)
    }

    /// Starts to verify a message that comes in pieces.
    pub fn stream(&self, signature: &[u8], options: &Options) -> Result<VerifyStream, Error> {
        ffi::VerifyStream::start(self.key.clone(), signature, options).map(VerifyStream)
    }
}

impl<S: SchemeId> PartialEq for VerifyingKey<S> {
    fn eq(&self, other: &Self) -> bool {
        self.scheme == other.scheme && self.as_bytes() == other.as_bytes()
    }
}

impl<S: SchemeId> Eq for VerifyingKey<S> {}

impl<S: SchemeId> Hash for VerifyingKey<S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.scheme(), self.as_bytes()).hash(state);
    }
}

impl<S: SchemeId> fmt::Debug for VerifyingKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "VerifyingKey({}, {:02x?}..)", self.scheme(), &self.as_bytes()[..8])
    }
}

/// A message being verified.
#[derive(Clone)]
#[must_use = "nothing is verified until `finish`"]
pub struct VerifyStream(ffi::VerifyStream);

impl VerifyStream {
    /// Adds the next piece of the message.
    pub fn update(&mut self, data: &[u8]) -> Result<(), Error> {
        self.0.update(data)
    }

    /// Gives the verdict. Only `Ok` means valid.
    pub fn finish(self) -> Result<(), Error> {
        self.0.finish()
    }
}

impl fmt::Debug for VerifyStream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("VerifyStream").finish_non_exhaustive()
    }
}
