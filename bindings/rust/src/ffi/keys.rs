//! Keys that own their prepared memory.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use once_cell::race::OnceBox;
use zeroize::Zeroizing;

use super::header::*;
use super::{Fill, Memory, check, engine_flag, size, with_random};
use crate::options::Engine;
use crate::{Error, Scheme};

fn encoded_view(scheme: Scheme, bytes: &[u8]) -> KeyView {
    KeyView {
        scheme: scheme as i32,
        data: bytes.as_ptr().cast(),
        len: bytes.len(),
        prepared: false,
    }
}

/// A prepared view, and the heap memory that it points to. The memory is wiped on drop.
pub(super) struct Prepared {
    pub(super) view: KeyView,
    memory: Memory,
}

// SAFETY: the view points only to `memory`, which is never written between preparation and drop.
unsafe impl Send for Prepared {}
// SAFETY: as above.
unsafe impl Sync for Prepared {}

impl Prepared {
    fn blank(scheme: Scheme, kind: Size) -> Self {
        Self { view: encoded_view(scheme, &[]), memory: Memory::sized(scheme, kind) }
    }

    fn private(scheme: Scheme, encoded: &[u8], engine: Option<Engine>) -> Result<Self, Error> {
        let mut prepared = Self::blank(scheme, Size::PreparedPrivateKey);
        let Self { view, memory } = &mut prepared;
        let mut work = Memory::sized(scheme, Size::KeyWork);
        // SAFETY: the key views a slice, and both memories are fresh.
        check(unsafe {
            tercel_prepare_private_key_for(
                view,
                memory.ptr(),
                memory.len(),
                &encoded_view(scheme, encoded),
                engine_flag(engine),
                work.ptr(),
                work.len(),
            )
        })?;
        Ok(prepared)
    }
}

impl Drop for Prepared {
    fn drop(&mut self) {
        // SAFETY: the memory is ours, and nothing borrows it any more.
        unsafe { tercel_wipe(self.memory.ptr(), self.memory.len()) }
    }
}

pub struct PublicKey {
    pub scheme: Scheme,
    pub encoded: Vec<u8>,
    pub(super) prepared: Prepared,
}

impl PublicKey {
    pub fn new(scheme: Scheme, bytes: &[u8]) -> Result<Self, Error> {
        let mut prepared = Prepared::blank(scheme, Size::PreparedPublicKey);
        let Prepared { view, memory } = &mut prepared;
        let encoded = encoded_view(scheme, bytes);
        // SAFETY: `encoded` views a slice, and the memory is fresh.
        check(unsafe { tercel_prepare_public_key(view, memory.ptr(), memory.len(), &encoded) })?;
        Ok(Self { scheme, encoded: bytes.to_vec(), prepared })
    }
}

pub struct PrivateKey {
    pub public: Arc<PublicKey>,
    pub encoded: Zeroizing<Vec<u8>>,
    for_default_engine: Prepared,
    /// A prepared key serves one engine, so each gets its own when it is first named.
    for_named_engine: [OnceBox<Prepared>; 3],
}

/// Where a new key comes from.
pub enum Seed<'a> {
    Random(Option<Fill<'a>>),
    Given(&'a [u8]),
    GivenOfAnyLength(&'a [u8]),
}

impl PrivateKey {
    pub(super) fn view(&self) -> &KeyView {
        &self.for_default_engine.view
    }

    /// The view lasts as long as the key does.
    pub(super) fn view_for(&self, options: &crate::Options) -> Result<&KeyView, Error> {
        let Some(engine) = options.engine else { return Ok(self.view()) };
        let prepare = || Prepared::private(self.public.scheme, &self.encoded, Some(engine));
        let slot = &self.for_named_engine[engine as usize];
        Ok(&slot.get_or_try_init(|| prepare().map(Box::new))?.view)
    }

    pub fn generate(scheme: Scheme, seed: Seed) -> Result<Self, Error> {
        let mut private = Zeroizing::new(vec![0; size(scheme, Size::PrivateKey)]);
        let mut public = vec![0; size(scheme, Size::PublicKey)];
        let mut memory = Memory::sized(scheme, Size::KeygenWork);
        let (sk, sk_len) = (private.as_mut_ptr(), private.len());
        let (pk, pk_len) = (public.as_mut_ptr(), public.len());
        let (id, work, work_len) = (scheme as i32, memory.ptr(), memory.len());
        let from_seed = match seed {
            Seed::GivenOfAnyLength(_) => tercel_hazmat_keygen_from_seed,
            _ => tercel_keygen_from_seed,
        };
        // SAFETY: the seed is a slice, and the outputs and the work memory are fresh.
        check(unsafe {
            match seed {
                Seed::Random(source) => with_random(source, |random| {
                    tercel_keygen(sk, sk_len, pk, pk_len, id, random, work, work_len)
                }),
                Seed::Given(seed) | Seed::GivenOfAnyLength(seed) => {
                    from_seed(sk, sk_len, pk, pk_len, id, seed.as_ptr(), seed.len(), work, work_len)
                }
            }
        })?;
        Self::prepare(scheme, private, &public)
    }

    pub fn new(scheme: Scheme, bytes: &[u8]) -> Result<Self, Error> {
        let mut public = vec![0; size(scheme, Size::PublicKey)];
        let mut work = Memory::sized(scheme, Size::KeyWork);
        let key = encoded_view(scheme, bytes);
        // SAFETY: `key` views a slice, and the output and the work memory are fresh.
        check(unsafe {
            tercel_derive_public_key(
                public.as_mut_ptr(),
                public.len(),
                &key,
                work.ptr(),
                work.len(),
            )
        })?;
        Self::prepare(scheme, Zeroizing::new(bytes.to_vec()), &public)
    }

    fn prepare(scheme: Scheme, encoded: Zeroizing<Vec<u8>>, public: &[u8]) -> Result<Self, Error> {
        Ok(Self {
            for_default_engine: Prepared::private(scheme, &encoded, None)?,
            for_named_engine: Default::default(),
            public: Arc::new(PublicKey::new(scheme, public)?),
            encoded,
        })
    }
}
