//! `sign_batch` and `verify_batch`

use std::num::NonZeroUsize;

use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use tercel::batch::{self, SignItem, VerifyItem};
use tercel::{Error, SigningKey, VerifyingKey};

use crate::arguments::{Bytes, Keywords, Mode, Purpose};
use crate::errors::raise;
use crate::private::PrivateKey;
use crate::public::PublicKey;

/// Fewer items than this take less time than a thread takes to start.
const MIN_ITEMS_PER_THREAD: usize = 32;

/// The N fields of each item, and the common options under the item's own, if a dict follows them.
fn unpack<'py, const N: usize>(
    items: &Bound<'py, PyAny>,
    options: Option<&Keywords>,
    purpose: Purpose,
) -> PyResult<Vec<([Bound<'py, PyAny>; N], Mode)>> {
    let common = Mode::new(options, purpose)?;
    let unpack_one = |item: PyResult<Bound<'py, PyAny>>| {
        let mut fields: Vec<_> = item?.cast::<PyTuple>()?.iter().collect();
        let own = fields.pop_if(|last| last.is_instance_of::<PyDict>());
        let mode = common.clone().with(own.as_ref().and_then(|own| own.cast().ok()), purpose)?;
        let wrong = |_| PyTypeError::new_err(format!("an item has {N} fields, and perhaps a dict"));
        Ok((fields.try_into().map_err(wrong)?, mode))
    };
    items.try_iter()?.map(unpack_one).collect()
}

/// The threads end with the call, so that a later `fork` inherits no pool.
fn run<I: Sync, O: Send>(
    py: Python,
    items: &[I],
    threads: Option<NonZeroUsize>,
    serial: fn(&[I]) -> Vec<O>,
    parallel: fn(&[I]) -> Vec<O>,
) -> PyResult<Vec<O>> {
    py.detach(|| {
        let useful = items.len() / MIN_ITEMS_PER_THREAD;
        let allowed = || threads.or_else(|| std::thread::available_parallelism().ok());
        let count = if useful > 1 { allowed().map_or(1, usize::from).min(useful) } else { 1 };
        if count == 1 {
            return Ok(serial(items));
        }
        let builder = rayon::ThreadPoolBuilder::new().num_threads(count);
        let outputs =
            builder.build_scoped(|thread| thread.run(), |it| it.install(|| parallel(items)));
        outputs.map_err(|error| PyRuntimeError::new_err(error.to_string()))
    })
}

fn raise_for_item(py: Python, index: usize, error: Error) -> PyErr {
    PyErr::from_type(raise(error).get_type(py), format!("item {index}: {error}"))
}

/// Signs (key, data) tuples on all cores, with the options of sign(). A dict at the end of a tuple
/// holds that item's own options.
#[pyfunction]
#[pyo3(signature = (items, *, threads = None, **options))]
pub fn sign_batch(
    items: &Bound<PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Keywords>,
) -> PyResult<Vec<Vec<u8>>> {
    let py = items.py();
    let mut owned: Vec<(SigningKey, Bytes, Mode)> = Vec::new();
    for ([key, data], mode) in unpack(items, options, Purpose::Sign)? {
        owned.push((key.cast::<PrivateKey>()?.get().0.clone(), data.extract()?, mode));
    }
    let items: Vec<_> = (owned.iter())
        .map(|(key, data, mode)| SignItem {
            key,
            message: &data.0,
            options: mode.options(key.scheme()),
        })
        .collect();
    (run(py, &items, threads, batch::sign, batch::par_sign)?.into_iter().enumerate())
        .map(|(index, result)| result.map(Vec::from).map_err(|it| raise_for_item(py, index, it)))
        .collect()
}

/// Verifies (key, signature, data) tuples on all cores, with the options of verify(), and returns a
/// bool for each. A dict at the end of a tuple holds that item's own options.
#[pyfunction]
#[pyo3(signature = (items, *, threads = None, **options))]
pub fn verify_batch(
    items: &Bound<PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Keywords>,
) -> PyResult<Vec<bool>> {
    let py = items.py();
    let mut owned: Vec<(VerifyingKey, Bytes, Bytes, Mode)> = Vec::new();
    for ([key, signature, data], mode) in unpack(items, options, Purpose::Verify)? {
        let key = key.cast::<PublicKey>()?.get().0.clone();
        owned.push((key, signature.extract()?, data.extract()?, mode));
    }
    let items: Vec<_> = (owned.iter())
        .map(|(key, signature, data, mode)| VerifyItem {
            key,
            message: &data.0,
            signature: &signature.0,
            options: mode.options(key.scheme()),
        })
        .collect();
    (run(py, &items, threads, batch::verify, batch::par_verify)?.into_iter().enumerate())
        .map(|(index, verdict)| match verdict {
            Err(error) if !error.is_bad_signature() => Err(raise_for_item(py, index, error)),
            _ => Ok(verdict.is_ok()),
        })
        .collect()
}
