//! `sign_batch`, `verify_batch` and `verify_all`
//!
//! Items are taken a window at a time. That bounds the memory, and the wait for a signal's handler.

use std::num::NonZeroUsize;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};
use tercel::batch::{self, SignItem, VerifyItem};
use tercel::{Error, SigningKey, VerifyingKey};

use crate::arguments::{Bytes, Keywords, Mode, Purpose, to_bytes};
use crate::errors::{InvalidSignature, raise};
use crate::private::PrivateKey;
use crate::public::PublicKey;

/// Fewer items than this take less time than a thread takes to start.
const MIN_ITEMS_PER_THREAD: usize = 32;
const WINDOW_ITEMS: usize = 4096;
const WINDOW_BYTES: usize = 32 << 20;

struct Item<K, const BUFFERS: usize> {
    key: K,
    buffers: [Bytes; BUFFERS],
    mode: Mode,
}

impl<K, const BUFFERS: usize> Item<K, BUFFERS> {
    /// A key, the buffers, and perhaps a dict of options to lay over the common ones.
    fn new(item: &Bound<PyAny>, common: &Mode, purpose: Purpose, key: KeyOf<K>) -> PyResult<Self> {
        let mut fields: Vec<_> = item.cast::<PyTuple>()?.iter().collect();
        let own = fields.pop_if(|last| last.is_instance_of::<PyDict>());
        let mode = common.clone().with(own.as_ref().and_then(|own| own.cast().ok()), purpose)?;
        let wrong = || {
            PyTypeError::new_err(format!("an item has {} fields, and perhaps a dict", BUFFERS + 1))
        };
        let (first, rest) = fields.split_first().ok_or_else(wrong)?;
        let buffers = rest.iter().map(|field| field.extract()).collect::<PyResult<Vec<Bytes>>>()?;
        Ok(Self { buffers: buffers.try_into().map_err(|_| wrong())?, key: key(first)?, mode })
    }
}

type KeyOf<K> = fn(&Bound<PyAny>) -> PyResult<K>;

/// Gives `process` each window, and the index of its first item.
fn for_each_window<K, const BUFFERS: usize>(
    items: &Bound<PyAny>,
    options: Option<&Keywords>,
    purpose: Purpose,
    key: KeyOf<K>,
    mut process: impl FnMut(&[Item<K, BUFFERS>], usize) -> PyResult<()>,
) -> PyResult<()> {
    let common = Mode::new(options, purpose)?;
    let mut remaining = items.try_iter()?.fuse();
    let mut first = 0;
    loop {
        let (mut window, mut bytes) = (Vec::new(), 0);
        while window.len() < WINDOW_ITEMS && bytes < WINDOW_BYTES {
            let Some(item) = remaining.next() else { break };
            let item = Item::new(&item?, &common, purpose, key)?;
            bytes += item.buffers.iter().map(|buffer| buffer.0.len()).sum::<usize>();
            window.push(item);
        }
        if window.is_empty() {
            return Ok(());
        }
        process(&window, first)?;
        first += window.len();
        items.py().check_signals()?;
    }
}

/// The threads end with the call, so that a later `fork` inherits no pool. Where they cannot start,
/// this one does the work.
fn run<I: Sync, O: Send>(
    py: Python,
    items: &[I],
    threads: Option<NonZeroUsize>,
    serial: fn(&[I]) -> Vec<O>,
    parallel: fn(&[I]) -> Vec<O>,
) -> Vec<O> {
    py.detach(|| {
        let useful = items.len() / MIN_ITEMS_PER_THREAD;
        let allowed = || threads.or_else(|| std::thread::available_parallelism().ok());
        let count = if useful > 1 { allowed().map_or(1, usize::from).min(useful) } else { 1 };
        if count == 1 {
            return serial(items);
        }
        let builder = rayon::ThreadPoolBuilder::new().num_threads(count);
        let outputs =
            builder.build_scoped(|thread| thread.run(), |it| it.install(|| parallel(items)));
        outputs.unwrap_or_else(|_| serial(items))
    })
}

fn raise_for_item(py: Python, index: usize, error: Error) -> PyErr {
    PyErr::from_type(raise(error).get_type(py), format!("item {index}: {error}"))
}

/// Signs (key, data) tuples on all cores, with the options of sign(). A dict at the end of a tuple
/// holds that item's own options.
#[pyfunction]
#[pyo3(signature = (items, *, threads = None, **options))]
pub fn sign_batch<'py>(
    items: &Bound<'py, PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Keywords>,
) -> PyResult<Bound<'py, PyList>> {
    let py = items.py();
    let signatures = PyList::empty(py);
    let key: KeyOf<SigningKey> = |key| Ok(key.cast::<PrivateKey>()?.get().0.clone());
    for_each_window(items, options, Purpose::Sign, key, |window, first| {
        let items: Vec<_> = (window.iter())
            .map(|Item { key, buffers: [data], mode }| SignItem {
                key,
                message: &data.0,
                options: mode.options(key.default_form()),
            })
            .collect();
        for (index, result) in (first..).zip(run(py, &items, threads, batch::sign, batch::par_sign))
        {
            let signature = result.map_err(|error| raise_for_item(py, index, error))?;
            signatures.append(to_bytes(py, &signature)?)?;
        }
        Ok(())
    })?;
    Ok(signatures)
}

/// Gives `take` each item's index and verdict, in order.
fn for_each_verdict(
    items: &Bound<PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Keywords>,
    mut take: impl FnMut(usize, Result<(), Error>) -> PyResult<()>,
) -> PyResult<()> {
    let py = items.py();
    let key: KeyOf<VerifyingKey> = |key| Ok(key.cast::<PublicKey>()?.get().0.clone());
    for_each_window(items, options, Purpose::Verify, key, |window, first| {
        let items: Vec<_> = (window.iter())
            .map(|Item { key, buffers: [signature, data], mode }| VerifyItem {
                key,
                message: &data.0,
                signature: &signature.0,
                options: mode.options(key.default_form()),
            })
            .collect();
        let verdicts = run(py, &items, threads, batch::verify, batch::par_verify);
        (first..).zip(verdicts).try_for_each(|(index, verdict)| take(index, verdict))
    })
}

/// Verifies (key, signature, data) tuples on all cores, with the options of verify(), and returns a
/// bool for each. A dict at the end of a tuple holds that item's own options.
///
/// The list has no truth value. For one verdict, call verify_all().
#[pyfunction]
#[pyo3(signature = (items, *, threads = None, **options))]
pub fn verify_batch<'py>(
    items: &Bound<'py, PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Keywords>,
) -> PyResult<Bound<'py, PyList>> {
    let class = items.py().import("tercel._verdicts")?.getattr("Verdicts")?;
    let verdicts = class.call0()?.cast_into::<PyList>()?;
    for_each_verdict(items, threads, options, |index, verdict| match verdict {
        Err(error) if !error.is_bad_signature() => Err(raise_for_item(items.py(), index, error)),
        _ => verdicts.append(verdict.is_ok()),
    })?;
    Ok(verdicts)
}

/// Takes what verify_batch() takes, and raises InvalidSignature for the first item that is not
/// valid, or if there is no item.
#[pyfunction]
#[pyo3(signature = (items, *, threads = None, **options))]
pub fn verify_all(
    items: &Bound<PyAny>,
    threads: Option<NonZeroUsize>,
    options: Option<&Keywords>,
) -> PyResult<()> {
    let mut outcome = Err(InvalidSignature::new_err("there is no signature to verify"));
    for_each_verdict(items, threads, options, |index, verdict| {
        outcome = Ok(());
        verdict.map_err(|error| raise_for_item(items.py(), index, error))
    })?;
    outcome
}
