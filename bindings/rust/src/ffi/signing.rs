//! The signing calls.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::header::{self, *};
use super::{Fill, Memory, PrivateKey, c_options, check, output, size, with_random, zeros};
use crate::{Error, Options};

/// Gives `call` the three output arguments and the work memory for one signature by `key`.
fn one_signature(
    key: &PrivateKey,
    call: impl FnOnce(*mut u8, usize, &mut usize, &mut Memory) -> i32,
) -> Result<Vec<u8>, Error> {
    let scheme = key.public.scheme;
    let mut work = Memory::sized(scheme, Size::SignPreparedWork);
    output(size(scheme, Size::SignatureMax), |out, capacity, len| {
        call(out, capacity, len, &mut work)
    })
}

pub fn sign(
    key: &PrivateKey,
    message: &[u8],
    options: &Options,
    source: Option<Fill>,
) -> Result<Vec<u8>, Error> {
    let view = key.view_for(options)?;
    with_random(source, |random| {
        // SAFETY: the inputs are borrowed, and the output and the work memory are fresh.
        one_signature(key, |out, capacity, len, work| unsafe {
            tercel_sign(
                out,
                capacity,
                len,
                view,
                message.as_ptr(),
                message.len(),
                &c_options(options),
                random,
                work.ptr(),
                work.len(),
            )
        })
    })
}

pub fn sign_with_nonce(
    key: &PrivateKey,
    message: &[u8],
    options: &Options,
    nonce: &[u8],
    seed: &[u8],
) -> Result<Vec<u8>, Error> {
    let view = key.view_for(options)?;
    // SAFETY: the inputs are borrowed, and the output and the work memory are fresh.
    one_signature(key, |out, capacity, len, work| unsafe {
        tercel_hazmat_sign(
            out,
            capacity,
            len,
            view,
            message.as_ptr(),
            message.len(),
            &c_options(options),
            nonce.as_ptr(),
            nonce.len(),
            seed.as_ptr(),
            seed.len(),
            work.ptr(),
            work.len(),
        )
    })
}

/// The state points to the memory of `key`. It is boxed so that moves leave no copy behind.
#[derive(Clone)]
pub struct SignStream {
    state: Box<Zeroizing<SignState>>,
    key: Arc<PrivateKey>,
}

impl SignStream {
    pub fn start(
        key: Arc<PrivateKey>,
        options: &Options,
        source: Option<Fill>,
    ) -> Result<Self, Error> {
        let mut state = Box::new(Zeroizing::new([0; SIGN_STATE_WORDS]));
        let view = key.view_for(options)?;
        // SAFETY: the stream keeps the key alive.
        check(with_random(source, |random| unsafe {
            tercel_sign_start(&mut state, view, &c_options(options), random)
        }))?;
        Ok(Self { state, key })
    }

    pub fn update(&mut self, data: &[u8]) -> Result<(), Error> {
        // SAFETY: the data is a slice, and the state is the library's own.
        check(unsafe { tercel_sign_update(&mut self.state, data.as_ptr(), data.len()) })
    }

    pub fn finish(mut self) -> Result<Vec<u8>, Error> {
        // SAFETY: the key is still alive, and the output and the work memory are fresh.
        one_signature(&self.key, |out, capacity, len, work| unsafe {
            tercel_sign_finish(out, capacity, len, &mut self.state, work.ptr(), work.len())
        })
    }
}

pub fn sign_batch(
    jobs: &[(&PrivateKey, &[u8], Options)],
    source: Option<Fill>,
) -> Result<Vec<Result<Vec<u8>, Error>>, Error> {
    let schemes = || jobs.iter().map(|(key, ..)| key.public.scheme);
    let mut work = Memory::for_largest(schemes(), Size::SignBatchWork)?;
    let mut outputs: Vec<_> =
        schemes().map(|id| zeros(size(id, Size::SignatureMax))).collect::<Result<_, _>>()?;
    let options: Vec<header::Options> = jobs.iter().map(|job| c_options(&job.2)).collect();
    // The library gives an item whose key cannot serve its engine that item's own error.
    let views = jobs.iter().map(|(key, _, options)| key.view_for(options).unwrap_or(key.view()));
    let mut items: Vec<_> = (jobs.iter().zip(views).zip(&options).zip(&mut outputs))
        .map(|((((_, message, _), key), options), out)| SignItem {
            signature: out.as_mut_ptr(),
            signature_capacity: out.len(),
            key,
            message: message.as_ptr(),
            message_len: message.len(),
            options,
            signature_len: 0,
            result: Error::Fault as i32,
        })
        .collect();
    // SAFETY: each item points to borrowed inputs and to its own fresh output.
    with_random(source, |random| unsafe {
        tercel_sign_batch(items.as_mut_ptr(), items.len(), random, work.ptr(), work.len())
    });
    Ok((items.iter().zip(outputs))
        .map(|(item, mut signature)| {
            signature.truncate(item.signature_len);
            check(item.result).map(|()| signature)
        })
        .collect())
}
