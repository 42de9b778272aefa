//! Tercel against independent implementations, on every back end. Run it with `make test-peers`.
//!
//! `TERCEL_LIBRARY` names the shared library, `TERCEL_BACKEND` keeps one back end alone, and
//! `LONG=1` multiplies the random cases.

mod craft;
mod edges;
mod engines;
mod falcon;
mod fn_dsa_bytes;
mod fresh_keys;
mod peer;

use loader::{Context, Library, Scheme};
use measure::random::{self, Repeatable};
use rand_core::RngCore;
use std::sync::{LazyLock, Mutex, PoisonError};

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let path = std::env::var_os("TERCEL_LIBRARY").expect("TERCEL_LIBRARY is not set");
    Library::load(path.as_ref()).unwrap_or_else(|error| panic!("{error}"))
});

/// Calls `check` with each back end selected in turn, and with its name.
fn on_every_backend(scheme: Scheme, mut check: impl FnMut(&mut Context, &str)) {
    // The selection holds for the whole process, and tests run in parallel.
    static SELECTION: Mutex<()> = Mutex::new(());
    let _guard = SELECTION.lock().unwrap_or_else(PoisonError::into_inner);

    let mut backends = LIBRARY.backends();
    if let Some(only) = std::env::var("TERCEL_BACKEND").ok().filter(|name| !name.is_empty()) {
        backends.retain(|backend| backend.name() == only);
        assert!(!backends.is_empty(), "this CPU has no back end `{only}`");
    }
    let mut context = Context::new(*LIBRARY, scheme);
    for backend in backends {
        backend.select();
        check(&mut context, &format!("{} on {}", scheme.name(), backend.name()));
    }
}

/// Seeds for `count` random cases, or for fifty times as many in a long run.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * if std::env::var("LONG").is_ok_and(|long| long == "1") { 50 } else { 1 }
}

fn random_below(bound: usize) -> usize {
    Repeatable.next_u32() as usize % bound
}

fn random_bytes(len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    random::fill(&mut bytes);
    bytes
}

/// Signs with the randomness of `seed`.
fn sign(
    context: &mut Context,
    key: &loader::Key,
    message: &[u8],
    options: &loader::Options,
    seed: u64,
) -> Vec<u8> {
    let mut signature = vec![0; context.signature_capacity()];
    random::reseed(seed);
    let len = context.sign(&mut signature, key, message, options, &mut Repeatable).unwrap();
    signature.truncate(len);
    signature
}

/// Whether Tercel accepts a signature. Encoded keys, prepared keys and batches must agree.
fn accepts(
    context: &mut Context,
    public: &loader::Key,
    message: &[u8],
    signature: &[u8],
    options: &loader::Options,
) -> bool {
    let single = context.verify(signature, public, message, options).is_ok();
    let prepared = context
        .prepare_public_key(public)
        .is_ok_and(|key| context.verify(signature, &key, message, options).is_ok());
    let mut items = [(); 9].map(|()| loader::VerifyItem::new(signature, public, message, options));
    let batch = context.verify_batch(&mut items).is_ok();
    assert_eq!((prepared, batch), (single, single), "(prepared, batch) against the single call");
    single
}
