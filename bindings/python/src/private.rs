//! `PrivateKey`

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyType};
use tercel::{SigningKey, keyfile};

use crate::arguments::{Bytes, Keywords, Mode, Purpose, Text, scheme_named, write_options};
use crate::errors::{raise, raise_for_file};
use crate::public::PublicKey;
use crate::streams::Signer;

/// A checked and prepared private key. Threads may share it. It does not pickle.
#[pyclass(module = "tercel", frozen)]
pub struct PrivateKey(pub SigningKey);

#[pymethods]
impl PrivateKey {
    /// A new key from the operating system's randomness.
    #[classmethod]
    #[pyo3(signature = (scheme = "falcon-512"))]
    fn generate(class: &Bound<PyType>, scheme: &str) -> PyResult<Self> {
        let scheme = scheme_named(scheme)?;
        class.py().detach(|| SigningKey::generate(scheme)).map(Self).map_err(raise)
    }

    /// The key that the Falcon reference derives from 32 bytes or more. Not for FN-DSA.
    #[classmethod]
    #[pyo3(signature = (seed, scheme = "falcon-512"))]
    fn from_seed(class: &Bound<PyType>, seed: Bytes, scheme: &str) -> PyResult<Self> {
        let scheme = scheme_named(scheme)?;
        class.py().detach(|| SigningKey::from_seed(scheme, &seed.0)).map(Self).map_err(raise)
    }

    /// The key with exactly this encoding.
    #[classmethod]
    #[pyo3(signature = (data, scheme = "falcon-512"))]
    fn from_private_bytes(class: &Bound<PyType>, data: Bytes, scheme: &str) -> PyResult<Self> {
        let scheme = scheme_named(scheme)?;
        class.py().detach(|| SigningKey::from_bytes(scheme, &data.0)).map(Self).map_err(raise)
    }

    /// The scheme's name.
    #[getter]
    fn scheme(&self) -> &'static str {
        self.0.scheme().name()
    }

    /// The public key.
    fn public_key(&self) -> PublicKey {
        PublicKey(self.0.verifying_key())
    }

    /// The encoded key, which does not name its scheme. Not for deterministic Falcon, whose raw key
    /// would pass for a Falcon key.
    fn private_bytes_raw<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        self.private_bytes(py, "raw", None, None, None)
    }

    /// A key file, encrypted unless the password is None.
    #[pyo3(signature = (encoding = "pem", *, password, layout = None, padded = None))]
    fn private_bytes<'py>(
        &self,
        py: Python<'py>,
        encoding: &str,
        password: Option<Text>,
        layout: Option<&str>,
        padded: Option<bool>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let plain = write_options(encoding, layout, padded)?;
        let options = password.as_ref().map_or(plain, |password| plain.encrypt(&password.0));
        let file = py.detach(|| keyfile::write_private(&self.0, &options));
        Ok(PyBytes::new(py, &file.map_err(raise_for_file)?))
    }

    /// Signs data. Options: form, context, prehashed, external_mu, parallel_generator,
    /// plain_sampler, and one engine: rounding, reference or fixed_point.
    #[pyo3(signature = (data, **options))]
    fn sign(&self, py: Python, data: Bytes, options: Option<&Keywords>) -> PyResult<Vec<u8>> {
        let mode = Mode::new(options, Purpose::Sign)?;
        let options = mode.options(self.0.default_form());
        py.detach(|| self.0.sign_with(&data.0, &options)).map(Vec::from).map_err(raise)
    }

    /// Starts to sign data that comes in pieces, with the options of sign().
    #[pyo3(signature = (**options))]
    fn signer(&self, options: Option<&Keywords>) -> PyResult<Signer> {
        let mode = Mode::new(options, Purpose::Sign)?;
        self.0.stream(&mode.options(self.0.default_form())).map(Signer::new).map_err(raise)
    }

    fn __copy__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __deepcopy__(this: Py<Self>, _memo: &Bound<PyAny>) -> Py<Self> {
        this
    }

    fn __repr__(&self) -> String {
        format!("<tercel.PrivateKey {}>", self.scheme())
    }
}

/// Reads a private key from PEM, DER, hex, base64 or raw bytes. A raw key is Falcon's unless the
/// scheme is named.
#[pyfunction]
#[pyo3(signature = (data, password = None, *, scheme = None))]
pub fn load_private_key(
    py: Python,
    data: Text,
    password: Option<Text>,
    scheme: Option<&str>,
) -> PyResult<PrivateKey> {
    let scheme = scheme.map(scheme_named).transpose()?;
    let password = password.as_ref().map(|password| &*password.0);
    let file = py.detach(|| keyfile::read_private(&data.0, scheme, password));
    Ok(PrivateKey(file.map_err(raise_for_file)?.key))
}
