//! Private keys and signing.

use alloc::sync::Arc;
use core::fmt;

use signature::rand_core::TryCryptoRng;
use zeroize::ZeroizeOnDrop;

use crate::ffi::{self, Fill, Seed};
use crate::{Error, Form, Options, Scheme, SchemeId, Signature, VerifyingKey};

/// A checked and prepared private key, which any number of threads may use at once.
///
/// Clones share one copy of the secret, which is wiped when the last of them is dropped.
#[derive(Clone)]
pub struct SigningKey<S = Scheme> {
    pub(crate) scheme: S,
    pub(crate) key: Arc<ffi::PrivateKey>,
    pub(crate) padded_oid: bool,
}

impl<S: SchemeId> SigningKey<S> {
    /// A new key from the operating system's randomness.
    pub fn generate(scheme: S) -> Result<Self, Error> {
        Self::derive(scheme, Seed::Random(None))
    }

    /// A new key from the caller's randomness.
    pub fn generate_with_random<R>(scheme: S, rng: &mut R) -> Result<Self, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        Self::derive(scheme, Seed::Random(Some(&mut ffi::filler(rng))))
    }

    /// The key that the Falcon reference derives from a seed of 32 bytes or more. Not for FN-DSA.
    /// Use each seed for one scheme and size only.
    pub fn from_seed(scheme: S, seed: &[u8]) -> Result<Self, Error> {
        Self::derive(scheme, Seed::Given(seed))
    }

    pub(crate) fn derive(scheme: S, seed: Seed) -> Result<Self, Error> {
        Ok(Self {
            scheme,
            key: Arc::new(ffi::PrivateKey::generate(scheme.into(), seed)?),
            padded_oid: false,
        })
    }

    /// Checks an encoded private key in full.
    pub fn from_bytes(scheme: S, bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            scheme,
            key: Arc::new(ffi::PrivateKey::new(scheme.into(), bytes)?),
            padded_oid: false,
        })
    }

    /// The encoded private key, which is secret.
    pub fn as_bytes(&self) -> &[u8] {
        &self.key.encoded
    }

    /// The scheme.
    pub fn scheme(&self) -> Scheme {
        self.scheme.into()
    }

    /// The form that the [`signature`] traits sign in: padded for a key that was read under a padded
    /// OID, and otherwise the scheme's [default](Scheme::default_form).
    pub fn default_form(&self) -> Form {
        if self.padded_oid { Form::Padded } else { self.scheme().default_form() }
    }

    /// The same key as another type. It fails if `T` is a different scheme.
    pub fn cast<T: SchemeId>(&self) -> Result<SigningKey<T>, Error> {
        Ok(SigningKey {
            scheme: T::from_scheme(self.scheme())?,
            key: self.key.clone(),
            padded_oid: self.padded_oid,
        })
    }

    /// The public key.
    pub fn verifying_key(&self) -> VerifyingKey<S> {
        VerifyingKey {
            scheme: self.scheme,
            key: self.key.public.clone(),
            padded_oid: self.padded_oid,
        }
    }

    /// Signs with the operating system's randomness. The signature is verified before it is returned.
    pub fn sign_with(&self, message: &[u8], options: &Options) -> Result<Signature<S>, Error> {
        Ok(Signature { scheme: self.scheme, bytes: ffi::sign(&self.key, message, options, None)? })
    }

    /// Signs with the caller's randomness.
    pub fn sign_with_random<R: TryCryptoRng + ?Sized>(
        &self,
        message: &[u8],
        options: &Options,
        rng: &mut R,
    ) -> Result<Signature<S>, Error> {
        let bytes = ffi::sign(&self.key, message, options, Some(&mut ffi::filler(rng)))?;
        Ok(Signature { scheme: self.scheme, bytes })
    }

    /// Starts to sign a message that comes in pieces.
    ///
    /// ```
    /// use tercel::{Falcon512, Form, Options, SigningKey};
    ///
    /// let key = SigningKey::generate(Falcon512)?;
    /// let options = Options::new(Form::Compressed);
    /// let mut stream = key.stream(&options)?;
    /// stream.update(b"two ")?;
    /// stream.update(b"pieces")?;
    /// key.verifying_key().verify_with(b"two pieces", &stream.finish()?, &options)?;
    /// # Ok::<(), tercel::Error>(())
    /// ```
    pub fn stream(&self, options: &Options) -> Result<SignStream<S>, Error> {
        self.start(options, None)
    }

    /// The same, with the caller's randomness, all of which is drawn now.
    pub fn stream_with_random<R: TryCryptoRng + ?Sized>(
        &self,
        options: &Options,
        rng: &mut R,
    ) -> Result<SignStream<S>, Error> {
        self.start(options, Some(&mut ffi::filler(rng)))
    }

    fn start(&self, options: &Options, source: Option<Fill>) -> Result<SignStream<S>, Error> {
        let stream = ffi::SignStream::start(self.key.clone(), options, source)?;
        Ok(SignStream { scheme: self.scheme, stream })
    }
}

impl<S> ZeroizeOnDrop for SigningKey<S> {}

impl<S: SchemeId> fmt::Debug for SigningKey<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SigningKey").field("scheme", &self.scheme()).finish_non_exhaustive()
    }
}

/// A message being signed. A clone that is given the same pieces finishes to the same bytes.
#[derive(Clone)]
#[must_use]
pub struct SignStream<S = Scheme> {
    scheme: S,
    stream: ffi::SignStream,
}

impl<S: SchemeId> SignStream<S> {
    /// Adds the next piece of the message.
    pub fn update(&mut self, data: &[u8]) -> Result<(), Error> {
        self.stream.update(data)
    }

    /// Signs the message.
    pub fn finish(self) -> Result<Signature<S>, Error> {
        Ok(Signature { scheme: self.scheme, bytes: self.stream.finish()? })
    }
}

impl<S> ZeroizeOnDrop for SignStream<S> {}

impl<S: SchemeId> fmt::Debug for SignStream<S> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("SignStream").field("scheme", &self.scheme).finish_non_exhaustive()
    }
}
