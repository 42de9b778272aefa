//! `PublicKey`

use pyo3::prelude::*;
use pyo3::types::{PyTuple, PyType};
use tercel::{VerifyingKey, keyfile};

use crate::arguments::{Bytes, Keywords, Mode, Purpose, Text, scheme_named, write_options};
use crate::errors::{raise, raise_for_file};
use crate::streams::{MuHasher, Verifier};

/// A checked and prepared public key. It compares, hashes and pickles.
#[pyclass(module = "tercel", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PublicKey(pub VerifyingKey);

#[pymethods]
impl PublicKey {
    /// The key with exactly this encoding.
    #[classmethod]
    #[pyo3(signature = (data, scheme = "falcon-512"))]
    fn from_public_bytes(_class: &Bound<PyType>, data: Bytes, scheme: &str) -> PyResult<Self> {
        VerifyingKey::from_bytes(scheme_named(scheme)?, &data.0).map(Self).map_err(raise)
    }

    /// The scheme's name.
    #[getter]
    fn scheme(&self) -> &'static str {
        self.0.scheme().name()
    }

    /// SHA-256 of the encoded key.
    fn fingerprint(&self) -> [u8; 32] {
        keyfile::fingerprint(&self.0)
    }

    /// The encoded key, which does not name its scheme.
    fn public_bytes_raw(&self) -> &[u8] {
        self.0.as_bytes()
    }

    /// A key file.
    #[pyo3(signature = (encoding = "pem", *, layout = None, padded = None))]
    fn public_bytes(
        &self,
        encoding: &str,
        layout: Option<&str>,
        padded: Option<bool>,
    ) -> PyResult<Vec<u8>> {
        let options = write_options(encoding, layout, padded)?;
        keyfile::write_public(&self.0, &options).map_err(raise_for_file)
    }

    /// Raises InvalidSignature unless the signature is valid. Options: form, context, prehashed,
    /// external_mu.
    #[pyo3(signature = (signature, data, **options))]
    fn verify(
        &self,
        py: Python,
        signature: Bytes,
        data: Bytes,
        options: Option<&Keywords>,
    ) -> PyResult<()> {
        let mode = Mode::new(options, Purpose::Verify)?;
        let options = mode.options(self.0.default_form());
        py.detach(|| self.0.verify_with(&data.0, &signature.0, &options)).map_err(raise)
    }

    /// Starts to verify data that comes in pieces, with the options of verify().
    #[pyo3(signature = (signature, **options))]
    fn verifier(&self, signature: Bytes, options: Option<&Keywords>) -> PyResult<Verifier> {
        let mode = Mode::new(options, Purpose::Verify)?;
        let stream = self.0.stream(&signature.0, &mode.options(self.0.default_form()));
        stream.map(Verifier::new).map_err(raise)
    }

    /// FN-DSA: the 64 bytes that external_mu=True signs. Options: context, prehashed.
    #[pyo3(signature = (data, **options))]
    fn compute_mu(
        &self,
        py: Python,
        data: Bytes,
        options: Option<&Keywords>,
    ) -> PyResult<[u8; 64]> {
        let hasher = self.mu_hasher(options)?;
        hasher.update(py, data)?;
        hasher.finalize(py)
    }

    /// Starts compute_mu() on data that comes in pieces.
    #[pyo3(signature = (**options))]
    fn mu_hasher(&self, options: Option<&Keywords>) -> PyResult<MuHasher> {
        let mode = Mode::new(options, Purpose::ComputeMu)?;
        let hasher = tercel::MuHasher::new(&self.0, &mode.options(self.0.default_form()));
        hasher.map(MuHasher::new).map_err(raise)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if self.0.default_form() != self.0.scheme().default_form() {
            let load = py.import("tercel")?.getattr("load_public_key")?;
            return (load, (self.public_bytes("der", None, None)?,)).into_pyobject(py);
        }
        let constructor = py.get_type::<Self>().getattr("from_public_bytes")?;
        (constructor, (self.0.as_bytes(), self.scheme())).into_pyobject(py)
    }

    fn __repr__(&self) -> String {
        let start: String = self.fingerprint()[..8].iter().map(|it| format!("{it:02x}")).collect();
        format!("<tercel.PublicKey {} {start}>", self.scheme())
    }
}

/// Reads a public key from PEM, DER, a certificate, a request, hex, base64 or raw bytes. A raw key
/// is Falcon's unless the scheme is named. No certificate is validated.
#[pyfunction]
#[pyo3(signature = (data, *, scheme = None))]
pub fn load_public_key(py: Python, data: Text, scheme: Option<&str>) -> PyResult<PublicKey> {
    let scheme = scheme.map(scheme_named).transpose()?;
    let file = py.detach(|| keyfile::read_public(&data.0, scheme));
    Ok(PublicKey(file.map_err(raise_for_file)?.key))
}
