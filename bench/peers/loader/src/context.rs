//! The library's calls for one scheme, each given the work memory of its fastest mode.

use crate::ffi::{self, Size};
use crate::types::Aligned;
use crate::{Error, Key, KeyPair, Library, Options, Scheme, SignItem, VerifyItem};
use rand_core::RngCore;
use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;

pub struct Context {
    library: Library,
    scheme: Scheme,
    work: Aligned,
}

fn source<R: RngCore>(random: &mut R) -> ffi::Random {
    unsafe extern "C" fn fill<R: RngCore>(state: *mut c_void, out: *mut u8, len: usize) -> c_int {
        // SAFETY: `state` is the generator below, and the library passes a buffer of its own.
        let (random, out) =
            unsafe { (&mut *state.cast::<R>(), std::slice::from_raw_parts_mut(out, len)) };
        random.try_fill_bytes(out).is_err().into()
    }
    ffi::Random { fill: fill::<R>, state: std::ptr::from_mut(random).cast() }
}

impl Context {
    pub fn new(library: Library, scheme: Scheme) -> Self {
        let mut context = Self { library, scheme, work: Aligned::new(0) };
        let kinds = [
            Size::KeygenWork,
            Size::KeyWork,
            Size::SignWork,
            Size::SignPreparedWork,
            Size::SignBatchWork,
            Size::VerifyWork,
            Size::VerifyBatchWork,
        ];
        let largest = kinds.into_iter().map(|kind| context.work_len(kind)).fold(0, usize::max);
        context.work = Aligned::new(largest);
        context
    }

    fn size(&self, kind: Size) -> usize {
        // SAFETY: the call takes integers only.
        unsafe { (self.library.0.size)(self.scheme as i32, kind) }
    }

    /// A batch with different encoded keys gains from twice the least memory.
    fn work_len(&self, kind: Size) -> usize {
        self.size(kind) * if matches!(kind, Size::SignBatchWork) { 2 } else { 1 }
    }

    fn work(&mut self, kind: Size) -> (*mut u8, usize) {
        (self.work.start(), self.work_len(kind))
    }

    /// Room for a signature in any form.
    pub fn signature_capacity(&self) -> usize {
        self.size(Size::SignatureMax)
    }

    fn generate(
        &mut self,
        call: impl FnOnce(&mut [u8], &mut [u8], *mut u8, usize) -> i32,
    ) -> Result<KeyPair, Error> {
        let mut private = vec![0; self.size(Size::PrivateKey)];
        let mut public = vec![0; self.size(Size::PublicKey)];
        let (work, work_len) = self.work(Size::KeygenWork);
        self.library.check(call(&mut private, &mut public, work, work_len))?;
        Ok(KeyPair { private, public })
    }

    pub fn keygen(&mut self, random: &mut impl RngCore) -> Result<KeyPair, Error> {
        let (keygen, scheme, random) = (self.library.0.keygen, self.scheme as i32, source(random));
        // SAFETY: each pointer is valid for the length beside it.
        self.generate(|sk, pk, work, work_len| unsafe {
            let (sk_len, pk_len) = (sk.len(), pk.len());
            let (sk, pk) = (sk.as_mut_ptr(), pk.as_mut_ptr());
            keygen(sk, sk_len, pk, pk_len, scheme, &random, work, work_len)
        })
    }

    pub fn keygen_from_seed(&mut self, seed: &[u8]) -> Result<KeyPair, Error> {
        let (keygen, scheme) = (self.library.0.keygen_from_seed, self.scheme as i32);
        // SAFETY: each pointer is valid for the length beside it.
        self.generate(|sk, pk, work, work_len| unsafe {
            let (sk_len, pk_len) = (sk.len(), pk.len());
            let (sk, pk) = (sk.as_mut_ptr(), pk.as_mut_ptr());
            keygen(sk, sk_len, pk, pk_len, scheme, seed.as_ptr(), seed.len(), work, work_len)
        })
    }

    pub fn derive_public_key(&mut self, key: &Key) -> Result<Vec<u8>, Error> {
        let mut public = vec![0; self.size(Size::PublicKey)];
        let (work, work_len) = self.work(Size::KeyWork);
        let derive = self.library.0.derive_public_key;
        // SAFETY: each pointer is valid for the length beside it.
        let result =
            unsafe { derive(public.as_mut_ptr(), public.len(), &key.view, work, work_len) };
        self.library.check(result).map(|()| public)
    }

    fn prepare(
        &self,
        kind: Size,
        call: impl FnOnce(*mut ffi::Key, *mut u8, usize) -> i32,
    ) -> Result<Key, Error> {
        let len = self.size(kind);
        let (mut view, mut memory) = (MaybeUninit::uninit(), Aligned::new(len));
        self.library.check(call(view.as_mut_ptr(), memory.start(), len))?;
        // SAFETY: a call that succeeds fills in the view.
        Ok(Key::prepared(unsafe { view.assume_init() }, memory))
    }

    pub fn prepare_private_key(&mut self, key: &Key) -> Result<Key, Error> {
        self.prepare_for_engine(key, false)
    }

    pub fn prepare_for_engine(&mut self, key: &Key, fixed_point: bool) -> Result<Key, Error> {
        let (work, work_len) = self.work(Size::KeyWork);
        let functions = self.library.0;
        let prepare = if fixed_point {
            functions.prepare_fixed_point_key
        } else {
            functions.prepare_private_key
        };
        // SAFETY: each pointer is valid for the length beside it.
        self.prepare(Size::PreparedPrivateKey, |view, memory, len| unsafe {
            prepare(view, memory, len, &key.view, work, work_len)
        })
    }

    pub fn prepare_public_key(&self, key: &Key) -> Result<Key, Error> {
        // SAFETY: each pointer is valid for the length beside it.
        self.prepare(Size::PreparedPublicKey, |view, memory, len| unsafe {
            (self.library.0.prepare_public_key)(view, memory, len, &key.view)
        })
    }

    /// Returns the signature's length.
    pub fn sign(
        &mut self,
        signature: &mut [u8],
        key: &Key,
        message: &[u8],
        options: &Options,
        random: &mut impl RngCore,
    ) -> Result<usize, Error> {
        let kind = if key.view.prepared { Size::SignPreparedWork } else { Size::SignWork };
        let (work, work_len) = self.work(kind);
        let mut len = 0;
        // SAFETY: each pointer is valid for the length beside it.
        let result = unsafe {
            (self.library.0.sign)(
                signature.as_mut_ptr(),
                signature.len(),
                &mut len,
                &key.view,
                message.as_ptr(),
                message.len(),
                &options.0,
                &source(random),
                work,
                work_len,
            )
        };
        self.library.check(result).map(|()| len)
    }

    pub fn verify(
        &mut self,
        signature: &[u8],
        key: &Key,
        message: &[u8],
        options: &Options,
    ) -> Result<(), Error> {
        let (work, work_len) = self.work(Size::VerifyWork);
        // SAFETY: each pointer is valid for the length beside it.
        self.library.check(unsafe {
            (self.library.0.verify)(
                signature.as_ptr(),
                signature.len(),
                &key.view,
                message.as_ptr(),
                message.len(),
                &options.0,
                work,
                work_len,
            )
        })
    }

    pub fn sign_batch(
        &mut self,
        items: &mut [SignItem],
        random: &mut impl RngCore,
    ) -> Result<(), Error> {
        let (work, work_len) = self.work(Size::SignBatchWork);
        let (first, count) = (items.as_mut_ptr().cast(), items.len());
        // SAFETY: the items have the C layout, and borrow all that they point to.
        self.library.check(unsafe {
            (self.library.0.sign_batch)(first, count, &source(random), work, work_len)
        })
    }

    pub fn verify_batch(&mut self, items: &mut [VerifyItem]) -> Result<(), Error> {
        let (work, work_len) = self.work(Size::VerifyBatchWork);
        let (first, count) = (items.as_mut_ptr().cast(), items.len());
        // SAFETY: the items have the C layout, and borrow all that they point to.
        self.library.check(unsafe { (self.library.0.verify_batch)(first, count, work, work_len) })
    }
}
