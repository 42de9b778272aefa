//! RustCrypto's `signature` traits, in each key's default form, and `std::io::Write`.

use signature::rand_core::TryCryptoRng;
use signature::{
    Keypair, MultipartSigner, MultipartVerifier, RandomizedSigner, Result, Signer, Verifier,
};

use crate::{Error, Options, SchemeId, Signature, SigningKey, VerifyingKey};

impl<S: SchemeId> Keypair for SigningKey<S> {
    type VerifyingKey = VerifyingKey<S>;

    fn verifying_key(&self) -> VerifyingKey<S> {
        self.verifying_key()
    }
}

impl<S: SchemeId> Signer<Signature<S>> for SigningKey<S> {
    fn try_sign(&self, message: &[u8]) -> Result<Signature<S>> {
        Ok(self.sign_with(message, &Options::new(self.default_form()))?)
    }
}

impl<S: SchemeId> RandomizedSigner<Signature<S>> for SigningKey<S> {
    fn try_sign_with_rng<R>(&self, rng: &mut R, message: &[u8]) -> Result<Signature<S>>
    where
        R: TryCryptoRng + ?Sized,
    {
        Ok(self.sign_with_random(message, &Options::new(self.default_form()), rng)?)
    }
}

impl<S: SchemeId> MultipartSigner<Signature<S>> for SigningKey<S> {
    fn try_multipart_sign(&self, pieces: &[&[u8]]) -> Result<Signature<S>> {
        let mut stream = self.stream(&Options::new(self.default_form()))?;
        pieces.iter().try_for_each(|piece| stream.update(piece))?;
        Ok(stream.finish()?)
    }
}

impl<S: SchemeId> Verifier<Signature<S>> for VerifyingKey<S> {
    fn verify(&self, message: &[u8], signature: &Signature<S>) -> Result<()> {
        self.multipart_verify(&[message], signature)
    }
}

impl<S: SchemeId> MultipartVerifier<Signature<S>> for VerifyingKey<S> {
    fn multipart_verify(&self, pieces: &[&[u8]], signature: &Signature<S>) -> Result<()> {
        if signature.scheme != self.scheme {
            return Err(Error::Scheme.into());
        }
        let options = Options::new(self.default_form());
        if let [message] = pieces {
            return Ok(self.verify_with(message, signature, &options)?);
        }
        let mut stream = self.stream(signature, &options)?;
        pieces.iter().try_for_each(|piece| stream.update(piece))?;
        Ok(stream.finish()?)
    }
}

#[cfg(feature = "std")]
macro_rules! write_by_update {
    ($type:ty $(, $parameter:ident)?) => {
        impl$(<$parameter: SchemeId>)? std::io::Write for $type {
            fn write(&mut self, data: &[u8]) -> std::io::Result<usize> {
                self.update(data).map(|()| data.len()).map_err(std::io::Error::other)
            }

            fn flush(&mut self) -> std::io::Result<()> {
                Ok(())
            }
        }
    };
}

#[cfg(feature = "std")]
write_by_update!(crate::SignStream<S>, S);
#[cfg(feature = "std")]
write_by_update!(crate::VerifyStream);
#[cfg(all(feature = "std", feature = "mu"))]
write_by_update!(crate::MuHasher);
