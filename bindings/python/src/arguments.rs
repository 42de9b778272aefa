//! Python arguments as the crate's types.

use std::str::FromStr;
use std::sync::Arc;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyDict, PyMemoryView, PyString};
use tercel::keyfile::WriteOptions;
use tercel::{Form, Options, PreHash, Scheme, UnknownName};

/// Any bytes-like object. `bytes` is borrowed. The others are copied, because another thread could
/// change them while the GIL is released.
pub struct Bytes(pub PyBackedBytes);

impl FromPyObject<'_, '_> for Bytes {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match object.cast::<PyBytes>() {
            Ok(bytes) => bytes.to_owned().into(),
            Err(_) => PyMemoryView::from(&object)?.call_method0("tobytes")?.extract()?,
        }))
    }
}

/// A bytes-like object, or a `str` as UTF-8: for key files and passwords.
pub struct Text(pub PyBackedBytes);

impl FromPyObject<'_, '_> for Text {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        Ok(Self(match object.cast::<PyString>() {
            Ok(text) => text.encode_utf8()?.into(),
            Err(_) => object.extract::<Bytes>()?.0,
        }))
    }
}

pub fn named<T: FromStr<Err = UnknownName>>(what: &str, name: &str) -> PyResult<T> {
    // A long one may be a key, given in the wrong place.
    let shown = || if name.len() < 32 { format!(" {name:?}") } else { String::new() };
    name.parse()
        .map_err(|known| PyValueError::new_err(format!("unknown {what}{}; {known}", shown())))
}

/// Raises MemoryError where `PyBytes::new` would panic.
pub fn to_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, bytes.len(), |copy| {
        copy.copy_from_slice(bytes);
        Ok(())
    })
}

pub fn scheme_named(name: &str) -> PyResult<Scheme> {
    named("scheme", name)
}

pub fn write_options<'a>(
    encoding: &str,
    layout: Option<&str>,
    padded: Option<bool>,
) -> PyResult<WriteOptions<'a>> {
    let mut options = WriteOptions::new(named("encoding", encoding)?);
    if let Some(layout) = layout {
        options = options.layout(named("layout", layout)?);
    }
    Ok(match padded {
        Some(true) => options.padded(),
        Some(false) => options.compressed(),
        None => options,
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Sign,
    Verify,
    ComputeMu,
}

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The keyword options of signing and verification. One that does not apply is a `TypeError`.
#[derive(Clone, Default)]
pub struct Mode {
    form: Option<Form>,
    /// Set for the two names of several forms, which only verification takes.
    several_forms: Option<Options<'static>>,
    /// Shared, so that a batch's items do not each allocate a copy.
    context: Option<Arc<[u8]>>,
    prehashed: Option<PreHash>,
    external_mu: bool,
    parallel_generator: bool,
    plain_sampler: bool,
    rounding: bool,
    reference: bool,
    fixed_point: bool,
}

impl Mode {
    pub fn new(keywords: Option<&Keywords>, purpose: Purpose) -> PyResult<Self> {
        Self::default().with(keywords, purpose)
    }

    pub fn with(mut self, keywords: Option<&Keywords>, purpose: Purpose) -> PyResult<Self> {
        use Purpose::{Sign, Verify};
        for (name, value) in keywords.into_iter().flatten() {
            match (name.extract::<String>()?.as_str(), purpose) {
                ("form", Sign | Verify) => {
                    let form: Option<String> = value.extract()?;
                    self.several_forms = match (form.as_deref(), purpose) {
                        (Some("any"), Verify) => Some(Options::any_form()),
                        (Some("compressed-or-padded"), Verify) => {
                            Some(Options::compressed_or_padded())
                        }
                        _ => None,
                    };
                    let form = form.filter(|_| self.several_forms.is_none());
                    self.form = form.map(|form| named("form", &form)).transpose()?;
                }
                ("context", _) => {
                    // The library refuses 256 bytes as it would more.
                    let context = value.extract::<Bytes>()?.0;
                    let context = &context[..context.len().min(256)];
                    self.context = (!context.is_empty()).then(|| context.into());
                }
                ("prehashed", _) => {
                    let hash: Option<String> = value.extract()?;
                    self.prehashed = hash.map(|hash| named("pre-hash", &hash)).transpose()?;
                }
                ("external_mu", Sign | Verify) => self.external_mu = value.extract()?,
                ("parallel_generator", Sign) => self.parallel_generator = value.extract()?,
                ("plain_sampler", Sign) => self.plain_sampler = value.extract()?,
                ("rounding", Sign) => self.rounding = value.extract()?,
                ("reference", Sign) => self.reference = value.extract()?,
                ("fixed_point", Sign) => self.fixed_point = value.extract()?,
                (other, _) => {
                    return Err(PyTypeError::new_err(format!("unexpected option {other:?}")));
                }
            }
        }
        if self.external_mu && (self.prehashed.is_some() || self.context.is_some()) {
            return Err(PyValueError::new_err("mu already covers the context and the pre-hash"));
        }
        if u8::from(self.rounding) + u8::from(self.reference) + u8::from(self.fixed_point) > 1 {
            return Err(PyValueError::new_err(
                "name one engine: rounding, reference or fixed_point",
            ));
        }
        Ok(self)
    }

    pub fn options(&self, default_form: Form) -> Options<'_> {
        let form = self.form.unwrap_or(default_form);
        let base = self.several_forms.unwrap_or(Options::new(form));
        let options = match self.prehashed {
            Some(hash) => base.prehashed(hash),
            None if self.external_mu => base.external_mu(),
            None => base,
        };
        let options = options.context(self.context.as_deref().unwrap_or_default());
        let options = if self.plain_sampler { options.plain_sampler() } else { options };
        let options = if self.rounding { options.rounding() } else { options };
        let options = if self.reference { options.reference() } else { options };
        let options = if self.fixed_point { options.fixed_point() } else { options };
        if self.parallel_generator { options.parallel_generator() } else { options }
    }
}
