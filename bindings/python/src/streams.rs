//! Data that comes in pieces.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use tercel::{Error, SignStream, VerifyStream};

use crate::arguments::Bytes;
use crate::errors::raise;

/// A stream until it is finalized. The lock is taken only without the GIL, so that a thread which
/// waits for it stops no other.
struct Open<S>(Mutex<Option<S>>);

impl<S: Send> Open<S> {
    fn locked<T: Send>(
        &self,
        py: Python,
        step: impl FnOnce(&mut Option<S>) -> Option<Result<T, Error>> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| step(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)));
        result.ok_or_else(|| PyValueError::new_err("already finalized"))?.map_err(raise)
    }
}

macro_rules! stream_class {
    ($(#[$doc:meta])* $class:ident($stream:ty), $(#[$end_doc:meta])* $output:ty) => {
        $(#[$doc])*
        #[pyclass(module = "tercel", frozen)]
        pub struct $class(Open<$stream>);

        impl $class {
            pub fn new(stream: $stream) -> Self {
                Self(Open(Mutex::new(Some(stream))))
            }
        }

        #[pymethods]
        impl $class {
            /// Adds the next piece.
            pub fn update(&self, py: Python, data: Bytes) -> PyResult<()> {
                self.0.locked(py, |open| open.as_mut().map(|stream| stream.update(&data.0)))
            }

            $(#[$end_doc])*
            pub fn finalize(&self, py: Python) -> PyResult<$output> {
                self.0.locked(py, |open| open.take().map(|stream| stream.finish().map(Into::into)))
            }
        }
    };
}

stream_class! {
    /// Data being signed, from PrivateKey.signer().
    Signer(SignStream),
    /// Returns the signature.
    Vec<u8>
}

stream_class! {
    /// Data being verified, from PublicKey.verifier(). Nothing is verified until finalize().
    Verifier(VerifyStream),
    /// Raises InvalidSignature unless the signature is valid.
    ()
}

stream_class! {
    /// Data whose mu is being computed, from PublicKey.mu_hasher().
    MuHasher(tercel::MuHasher),
    /// Returns mu.
    [u8; 64]
}
