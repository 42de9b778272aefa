//! The crate's errors as Python exceptions.

use pyo3::exceptions::{
    PyException, PyMemoryError, PyOSError, PyRuntimeError, PyTypeError, PyValueError,
};
use pyo3::prelude::*;
use tercel::{Error, keyfile};

pyo3::create_exception!(
    tercel,
    InvalidSignature,
    PyException,
    "The signature is malformed, in another form, or not for this key and message."
);

pub fn raise(error: Error) -> PyErr {
    let text = error.to_string();
    match error {
        _ if error.is_bad_signature() => InvalidSignature::new_err(text),
        Error::Random => PyOSError::new_err(text),
        Error::OutOfMemory => PyMemoryError::new_err(text),
        Error::Fault => PyRuntimeError::new_err(text),
        _ => PyValueError::new_err(text),
    }
}

pub fn raise_for_file(error: keyfile::Error) -> PyErr {
    match error {
        keyfile::Error::Key(error) => raise(error),
        keyfile::Error::NeedsPassphrase => PyTypeError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}
