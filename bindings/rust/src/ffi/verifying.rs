//! The verification calls.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::header::{self, *};
use super::{Memory, PublicKey, c_options, check};
use crate::{Error, Options};

pub fn verify(
    key: &PublicKey,
    message: &[u8],
    signature: &[u8],
    options: &Options,
) -> Result<(), Error> {
    let mut work = Memory::sized(key.scheme, Size::VerifyWork);
    // SAFETY: the inputs are borrowed, and the work memory is fresh.
    check(unsafe {
        tercel_verify(
            signature.as_ptr(),
            signature.len(),
            &key.prepared.view,
            message.as_ptr(),
            message.len(),
            &c_options(options),
            work.ptr(),
            work.len(),
        )
    })
}

/// The state points to the key's memory and to the signature, which clones therefore share.
#[derive(Clone)]
pub struct VerifyStream {
    state: VerifyState,
    key: Arc<PublicKey>,
    _signature: Arc<[u8]>,
}

impl VerifyStream {
    pub fn start(key: Arc<PublicKey>, signature: &[u8], options: &Options) -> Result<Self, Error> {
        let mut state = [0; VERIFY_STATE_WORDS];
        let kept = Arc::<[u8]>::from(signature);
        let view = &key.prepared.view;
        // SAFETY: the stream keeps the key and the signature alive.
        check(unsafe {
            tercel_verify_start(&mut state, kept.as_ptr(), kept.len(), view, &c_options(options))
        })?;
        Ok(Self { state, key, _signature: kept })
    }

    pub fn update(&mut self, data: &[u8]) -> Result<(), Error> {
        // SAFETY: the data is a slice, and the state is the library's own.
        check(unsafe { tercel_verify_update(&mut self.state, data.as_ptr(), data.len()) })
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let mut work = Memory::sized(self.key.scheme, Size::VerifyWork);
        // SAFETY: the key and the signature are still alive, and the work memory is fresh.
        check(unsafe { tercel_verify_finish(&mut self.state, work.ptr(), work.len()) })
    }
}

/// Each job is a key, a message, a signature and options.
pub fn verify_batch(jobs: &[(&PublicKey, &[u8], &[u8], Options)]) -> Vec<Result<(), Error>> {
    let mut work =
        match Memory::for_largest(jobs.iter().map(|job| job.0.scheme), Size::VerifyBatchWork) {
            Ok(work) => work,
            Err(error) => return alloc::vec![Err(error); jobs.len()],
        };
    let options: Vec<header::Options> = jobs.iter().map(|job| c_options(&job.3)).collect();
    let mut items: Vec<_> = (jobs.iter().zip(&options))
        .map(|((key, message, signature, _), options)| VerifyItem {
            signature: signature.as_ptr(),
            signature_len: signature.len(),
            key: &key.prepared.view,
            message: message.as_ptr(),
            message_len: message.len(),
            options,
            result: Error::Fault as i32, // an item that the library skips is not valid
        })
        .collect();
    // SAFETY: each item points to borrowed inputs, and the work memory is fresh.
    unsafe { tercel_verify_batch(items.as_mut_ptr(), items.len(), work.ptr(), work.len()) };
    items.iter().map(|item| check(item.result)).collect()
}
