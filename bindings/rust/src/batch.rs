//! Many signatures at once, one in each vector lane.
//!
//! Items may differ in key, options and length, and with [`Scheme`] as their type in scheme too.
//! Each gets the result that the single call would give, in the items' order.
//!
//! ```
//! use tercel::batch::{self, SignItem, VerifyItem};
//! use tercel::{Falcon512, Form, Options, SigningKey};
//!
//! let key = &SigningKey::generate(Falcon512)?;
//! let options = Options::new(Form::Padded);
//! let items = [b"one", b"two"].map(|message| SignItem { key, message, options });
//! let signatures = batch::sign(&items).into_iter().collect::<Result<Vec<_>, _>>()?;
//!
//! let key = &key.verifying_key();
//! batch::verify_all(&[
//!     VerifyItem { key, message: b"one", signature: &signatures[0], options },
//!     VerifyItem { key, message: b"two", signature: &signatures[1], options },
//! ])?;
//! # Ok::<(), tercel::Error>(())
//! ```

use alloc::vec::Vec;
use core::fmt;

use signature::rand_core::TryCryptoRng;

use crate::ffi::{self, Fill};
use crate::{Error, Options, Scheme, SchemeId, Signature, SigningKey, VerifyingKey};

/// Items in one call of the C library: a multiple of every lane count. It bounds the extra memory.
const CHUNK: usize = 256;

/// A message to sign.
#[derive(Clone, Copy, Debug)]
pub struct SignItem<'a, S: SchemeId = Scheme> {
    /// The private key.
    pub key: &'a SigningKey<S>,
    /// The message, or what the options say instead.
    pub message: &'a [u8],
    /// The form and mode.
    pub options: Options<'a>,
}

/// A signature to verify.
#[derive(Clone, Copy, Debug)]
pub struct VerifyItem<'a, S: SchemeId = Scheme> {
    /// The public key.
    pub key: &'a VerifyingKey<S>,
    /// The message, or what the options say instead.
    pub message: &'a [u8],
    /// The signature, which need not be well formed.
    pub signature: &'a [u8],
    /// The form and mode.
    pub options: Options<'a>,
}

/// Signs on this thread, with the operating system's randomness.
#[must_use]
pub fn sign<S: SchemeId>(items: &[SignItem<S>]) -> Vec<Result<Signature<S>, Error>> {
    items.chunks(CHUNK).flat_map(|chunk| sign_chunk(chunk, None)).collect()
}

/// Signs on this thread, drawing on `rng` in the items' order, as single calls would.
#[must_use]
pub fn sign_with_random<S: SchemeId, R: TryCryptoRng + ?Sized>(
    items: &[SignItem<S>],
    rng: &mut R,
) -> Vec<Result<Signature<S>, Error>> {
    let mut fill = ffi::filler(rng);
    items.chunks(CHUNK).flat_map(|chunk| sign_chunk(chunk, Some(&mut fill))).collect()
}

/// Gives a verdict for each item, on this thread. [`verify_all`] gives one for the whole batch.
#[must_use]
pub fn verify<S: SchemeId>(items: &[VerifyItem<S>]) -> Vec<Result<(), Error>> {
    items.chunks(CHUNK).flat_map(verify_chunk).collect()
}

/// Why [`verify_all`] failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BatchError {
    /// The first item that is not valid, or `None` for a batch without items.
    pub index: Option<usize>,
    /// What is wrong with it.
    pub error: Error,
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.index.map_or(Ok(()), |index| write!(f, "item {index}: "))?;
        self.error.fmt(f)
    }
}

impl core::error::Error for BatchError {}

impl From<BatchError> for Error {
    fn from(failure: BatchError) -> Self {
        failure.error
    }
}

/// Succeeds only if there is an item and every item is valid. It verifies on this thread.
pub fn verify_all<S: SchemeId>(items: &[VerifyItem<S>]) -> Result<(), BatchError> {
    all_valid(items.chunks(CHUNK).flat_map(verify_chunk))
}

/// The same, on the threads of the current rayon pool.
#[cfg(feature = "rayon")]
pub fn par_verify_all<S: SchemeId>(items: &[VerifyItem<S>]) -> Result<(), BatchError> {
    all_valid(par_verify(items).into_iter())
}

fn all_valid(verdicts: impl Iterator<Item = Result<(), Error>>) -> Result<(), BatchError> {
    let mut verdicts = verdicts.enumerate().peekable();
    verdicts.peek().ok_or(BatchError { index: None, error: Error::EmptyBatch })?;
    verdicts.try_for_each(|(at, it)| it.map_err(|error| BatchError { index: Some(at), error }))
}

/// Signs on the threads of the current rayon pool.
#[cfg(feature = "rayon")]
#[must_use]
pub fn par_sign<S: SchemeId>(items: &[SignItem<S>]) -> Vec<Result<Signature<S>, Error>> {
    in_parallel(items, |chunk| sign_chunk(chunk, None))
}

/// Verifies on the threads of the current rayon pool.
#[cfg(feature = "rayon")]
#[must_use]
pub fn par_verify<S: SchemeId>(items: &[VerifyItem<S>]) -> Vec<Result<(), Error>> {
    in_parallel(items, verify_chunk)
}

#[cfg(feature = "rayon")]
fn in_parallel<I: Sync, O: Send>(items: &[I], run: impl Fn(&[I]) -> Vec<O> + Sync) -> Vec<O> {
    use rayon::prelude::*;

    const WIDEST_LANES: usize = 8;
    let share = items.len().div_ceil(rayon::current_num_threads());
    let chunk = share.next_multiple_of(WIDEST_LANES).clamp(WIDEST_LANES, CHUNK);
    items.par_chunks(chunk).flat_map_iter(&run).collect()
}

fn sign_chunk<S: SchemeId>(
    items: &[SignItem<S>],
    source: Option<Fill>,
) -> Vec<Result<Signature<S>, Error>> {
    let jobs: Vec<_> = items.iter().map(|it| (&*it.key.key, it.message, it.options)).collect();
    let results =
        ffi::sign_batch(&jobs, source).unwrap_or_else(|error| alloc::vec![Err(error); items.len()]);
    (results.into_iter().zip(items))
        .map(|(bytes, item)| Ok(Signature { scheme: item.key.scheme, bytes: bytes? }))
        .collect()
}

fn verify_chunk<S: SchemeId>(items: &[VerifyItem<S>]) -> Vec<Result<(), Error>> {
    let jobs: Vec<_> =
        items.iter().map(|it| (&*it.key.key, it.message, it.signature, it.options)).collect();
    ffi::verify_batch(&jobs)
}
