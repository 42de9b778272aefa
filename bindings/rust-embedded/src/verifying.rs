//! Verification, in one call or in pieces.

use core::marker::PhantomData;

use crate::{Error, Options, Scheme, Work, ffi};

/// An encoded public key. Each verification checks it.
#[derive(Clone, Copy, Debug)]
pub struct VerifyingKey<'a> {
    scheme: Scheme,
    bytes: &'a [u8],
}

impl<'a> VerifyingKey<'a> {
    /// Borrows the key.
    pub const fn new(scheme: Scheme, bytes: &'a [u8]) -> Self {
        Self { scheme, bytes }
    }

    /// Only `Ok` means valid.
    pub fn verify<const LEN: usize>(
        &self,
        message: &[u8],
        signature: &[u8],
        options: &Options,
        work: &mut Work<LEN>,
    ) -> Result<(), Error> {
        let mut stream = self.stream(signature, options)?;
        stream.update(message)?;
        stream.finish(work)
    }

    /// Starts to verify a message that comes in pieces.
    pub fn stream(
        &self,
        signature: &'a [u8],
        options: &Options,
    ) -> Result<VerifyStream<'a>, Error> {
        let (mut state, key) = ([0; 40], ffi::Key::new(self.scheme, self.bytes));
        // SAFETY: the stream keeps pointers to the key's bytes and the signature, and borrows both.
        Error::check(unsafe {
            ffi::tercel_verify_start(&mut state, signature.as_ptr(), signature.len(), &key, options)
        })?;
        Ok(VerifyStream { state, borrow: PhantomData })
    }
}

/// A message being verified.
#[must_use = "nothing is verified until `finish`"]
pub struct VerifyStream<'a> {
    state: ffi::VerifyState,
    borrow: PhantomData<&'a [u8]>,
}

impl VerifyStream<'_> {
    /// Adds the next piece of the message.
    pub fn update(&mut self, data: &[u8]) -> Result<(), Error> {
        // SAFETY: the data is a slice, and the state is the library's own.
        Error::check(unsafe {
            ffi::tercel_verify_update(&mut self.state, data.as_ptr(), data.len())
        })
    }

    /// Gives the verdict. Only `Ok` means valid.
    pub fn finish<const LEN: usize>(mut self, work: &mut Work<LEN>) -> Result<(), Error> {
        // SAFETY: the key and the signature are still borrowed, and the work memory is exclusive.
        Error::check(unsafe { ffi::tercel_verify_finish(&mut self.state, work.as_ptr(), LEN) })
    }
}
