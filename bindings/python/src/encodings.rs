//! Conversions between the encodings of a signature. None of them verifies.

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use tercel::Signature;

use crate::arguments::{Bytes, named, scheme_named, to_bytes};
use crate::errors::raise;

fn parse(signature: &Bytes, scheme: &str) -> PyResult<Signature> {
    Signature::from_bytes(scheme_named(scheme)?, &signature.0).map_err(raise)
}

/// The same signature in another form.
#[pyfunction]
#[pyo3(signature = (signature, form, scheme = "falcon-512"))]
pub fn convert_signature(signature: Bytes, form: &str, scheme: &str) -> PyResult<Vec<u8>> {
    parse(&signature, scheme)?.to_form(named("form", form)?).map(Vec::from).map_err(raise)
}

/// Joins a Falcon signature and its data into a NIST signed message.
#[pyfunction]
#[pyo3(signature = (signature, data, scheme = "falcon-512"))]
pub fn to_signed_message<'py>(
    py: Python<'py>,
    signature: Bytes,
    data: Bytes,
    scheme: &str,
) -> PyResult<Bound<'py, PyBytes>> {
    to_bytes(py, &parse(&signature, scheme)?.to_signed_message(&data.0).map_err(raise)?)
}

/// Splits a NIST signed message into (signature, data), without verifying.
#[pyfunction]
#[pyo3(signature = (signed_message, scheme = "falcon-512"))]
pub fn from_signed_message<'py>(
    py: Python<'py>,
    signed_message: Bytes,
    scheme: &str,
) -> PyResult<(Vec<u8>, Bound<'py, PyBytes>)> {
    let split = Signature::from_signed_message(scheme_named(scheme)?, &signed_message.0);
    let (signature, data) = split.map_err(raise)?;
    Ok((signature.into(), to_bytes(py, data)?))
}
