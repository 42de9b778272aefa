//! Signatures and their encodings. Nothing here verifies.

use alloc::vec::Vec;
use core::ops::Deref;

use crate::{Error, Form, Scheme, SchemeId, ffi};

/// A well-formed signature of the scheme `S`, in any of its forms. It dereferences to its bytes.
///
/// ```compile_fail
/// use tercel::signature::{Signer, Verifier};
/// use tercel::{Falcon512, FnDsaPre1_512, SigningKey};
///
/// let signature = SigningKey::generate(Falcon512).unwrap().sign(b"");
/// let other = SigningKey::generate(FnDsaPre1_512).unwrap().verifying_key();
/// other.verify(b"", &signature); // a signature of another scheme
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature<S = Scheme> {
    pub(crate) scheme: S,
    pub(crate) bytes: Vec<u8>,
}

impl<S: SchemeId> Signature<S> {
    /// Checks that `bytes` are a canonical encoding in one of the scheme's forms.
    pub fn from_bytes(scheme: S, bytes: &[u8]) -> Result<Self, Error> {
        ffi::signature_form(scheme.into(), bytes)?;
        Ok(Self { scheme, bytes: bytes.to_vec() })
    }

    /// Splits a NIST signed message into the signature and the message. For Falcon only.
    ///
    /// The signature is compressed, or padded if the message is Falcon-padded's: a padded signature
    /// and then the message. No signed message is both, since they start with different bytes.
    pub fn from_signed_message(scheme: S, signed_message: &[u8]) -> Result<(Self, &[u8]), Error> {
        let padded = || {
            let len = scheme.into().max_signature_len(Form::Padded)?;
            let (signature, message) = signed_message.split_at_checked(len)?;
            Some((Self::from_bytes(scheme, signature).ok()?, message))
        };
        match ffi::from_signed_message(scheme.into(), signed_message) {
            Ok((bytes, message)) => Ok((Self { scheme, bytes }, message)),
            Err(error @ Error::SignatureMalformed) => padded().ok_or(error),
            Err(error) => Err(error),
        }
    }

    /// The scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme.into()
    }

    /// The form. A signature that is both compressed and padded counts as padded.
    pub fn form(&self) -> Form {
        ffi::signature_form(self.scheme(), self).expect("a Signature is well formed")
    }

    /// The same signature in another form.
    pub fn to_form(&self, form: Form) -> Result<Self, Error> {
        Ok(Self { scheme: self.scheme, bytes: ffi::convert_signature(self.scheme(), self, form)? })
    }

    /// Joins the signature and its message into a NIST signed message. For Falcon only.
    pub fn to_signed_message(&self, message: &[u8]) -> Result<Vec<u8>, Error> {
        ffi::to_signed_message(self.scheme(), self, message)
    }
}

impl<S> Deref for Signature<S> {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}

impl<S> AsRef<[u8]> for Signature<S> {
    fn as_ref(&self) -> &[u8] {
        self
    }
}

impl<S> From<Signature<S>> for Vec<u8> {
    fn from(signature: Signature<S>) -> Self {
        signature.bytes
    }
}
