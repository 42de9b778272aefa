//! `tercel._native`. Its types are declared in `tercel/_native.pyi`.
//!
//! Whatever computes does so with the GIL released.
#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod encodings;
mod errors;
mod private;
mod public;
mod streams;

use pyo3::prelude::*;

/// The back ends that this CPU can run, best first. All give the same bytes.
#[pyfunction]
fn backends() -> Vec<&'static str> {
    tercel::backend::available().collect()
}

/// The back end in use.
#[pyfunction]
fn current_backend() -> &'static str {
    tercel::backend::current()
}

/// Forces a back end for the whole process, or with None returns to the best.
#[pyfunction]
fn select_backend(name: Option<&str>) -> PyResult<()> {
    tercel::backend::select(name).map_err(errors::raise)
}

/// Checks the constant tables and a known answer on the back end in use, or raises RuntimeError.
#[pyfunction]
fn self_test(py: Python) -> PyResult<()> {
    py.detach(tercel::backend::self_test).map_err(errors::raise)
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::{
        backends,
        batch::{sign_batch, verify_all, verify_batch},
        current_backend,
        encodings::{convert_signature, from_signed_message, to_signed_message},
        errors::InvalidSignature,
        private::{PrivateKey, load_private_key},
        public::{PublicKey, load_public_key},
        select_backend, self_test,
        streams::{MuHasher, Signer, Verifier},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let names = tercel::Scheme::ALL.iter().map(|scheme| scheme.name());
        module.add("SCHEMES", pyo3::types::PyTuple::new(module.py(), names)?)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
