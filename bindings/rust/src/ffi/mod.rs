//! Safe wrappers of the C library. All of the crate's `unsafe` is in this module.
//!
//! The C contract, on which every call below relies: each pointer is valid for the length passed
//! with it, outputs and work memory overlap nothing, and no pointer is kept except by a prepared
//! view or a stream. The library checks lengths and alignment itself.
#![allow(unsafe_code)]

mod header;
mod keys;
mod signing;
mod structs;
mod verifying;

use alloc::ffi::CString;
use alloc::vec::Vec;
use core::ffi::{CStr, c_char, c_int, c_void};
use core::{ptr, slice};

use signature::rand_core::TryCryptoRng;

use crate::memory::reserve;
use crate::options::{Engine, Input};
use crate::{Error, Form, Options, Scheme};
use header::*;

pub use header::{FORM_ANY, FORM_COMPRESSED_OR_PADDED, Size};
pub use keys::{PrivateKey, PublicKey, Seed};
pub use signing::{SignStream, sign, sign_batch, sign_with_nonce};
pub use verifying::{VerifyStream, verify, verify_batch};

fn check(code: i32) -> Result<(), Error> {
    if code == 0 { Ok(()) } else { Err(Error::from_code(code)) }
}

pub fn size(scheme: Scheme, kind: Size) -> usize {
    tercel_size(scheme as i32, kind)
}

pub fn signature_size(scheme: Scheme, form: Form) -> usize {
    tercel_signature_size(scheme as i32, form as i32)
}

#[repr(C, align(64))]
struct Block([u8; 64]);

/// Aligned heap memory that only the C library reads, and that is therefore left uninitialised.
struct Memory(Vec<Block>);

impl Memory {
    fn new(len: usize) -> Self {
        Self(Vec::with_capacity(len.div_ceil(size_of::<Block>())))
    }

    fn sized(scheme: Scheme, kind: Size) -> Self {
        Self::new(size(scheme, kind))
    }

    fn for_largest(schemes: impl Iterator<Item = Scheme>, kind: Size) -> Result<Self, Error> {
        let len = schemes.map(|scheme| size(scheme, kind)).max().unwrap_or(0);
        reserve(len.div_ceil(size_of::<Block>())).map(Self)
    }

    fn ptr(&mut self) -> *mut c_void {
        self.0.as_mut_ptr().cast()
    }

    fn len(&self) -> usize {
        self.0.capacity() * size_of::<Block>()
    }
}

/// Fills a buffer and says whether it succeeded.
pub type Fill<'a> = &'a mut dyn FnMut(&mut [u8]) -> bool;

pub fn filler<R: TryCryptoRng + ?Sized>(rng: &mut R) -> impl FnMut(&mut [u8]) -> bool {
    |out| rng.try_fill_bytes(out).is_ok()
}

/// Lends `call` the C form of a random source. `None` is the operating system's.
fn with_random<T>(mut source: Option<Fill>, call: impl FnOnce(Option<&Random>) -> T) -> T {
    unsafe extern "C" fn fill(state: *mut c_void, out: *mut u8, len: usize) -> c_int {
        // SAFETY: `state` is the `Fill` below, which outlives `call`. The library lends `len`
        // writable bytes, which are initialised before they become a slice.
        let filled = unsafe {
            out.write_bytes(0, len);
            (*state.cast::<Fill>())(slice::from_raw_parts_mut(out, len))
        };
        c_int::from(!filled)
    }
    let random = source.as_mut().map(|source| Random { fill, state: ptr::from_mut(source).cast() });
    call(random.as_ref())
}

fn engine_flag(engine: Option<Engine>) -> u32 {
    match engine {
        None => 0,
        Some(Engine::Rounding) => FLAG_ROUNDING,
        Some(Engine::Reference) => FLAG_REFERENCE,
        Some(Engine::FixedPoint) => FLAG_FIXED_POINT,
    }
}

/// The result points into the context of `options`.
fn c_options(options: &Options) -> header::Options {
    header::Options {
        form: options.form,
        input: match options.input {
            Input::Message => INPUT_MESSAGE,
            Input::Digest(hash) => hash as i32,
            Input::Mu => INPUT_MU,
        },
        context: if options.context.is_empty() { ptr::null() } else { options.context.as_ptr() },
        context_len: options.context.len(),
        flags: (u32::from(options.parallel_generator) * FLAG_PARALLEL_GENERATOR)
            | (u32::from(options.plain_sampler) * FLAG_PLAIN_SAMPLER)
            | engine_flag(options.engine),
    }
}

fn zeros(len: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = reserve(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// Gives `call` a buffer, its capacity and the place for its length.
fn output(
    capacity: usize,
    call: impl FnOnce(*mut u8, usize, &mut usize) -> i32,
) -> Result<Vec<u8>, Error> {
    let mut bytes = zeros(capacity)?;
    let mut len = 0;
    check(call(bytes.as_mut_ptr(), capacity, &mut len))?;
    bytes.truncate(len);
    Ok(bytes)
}

pub fn signature_form(scheme: Scheme, signature: &[u8]) -> Result<Form, Error> {
    let mut code = 0;
    // SAFETY: the signature is a slice.
    check(unsafe {
        tercel_signature_form(&mut code, scheme as i32, signature.as_ptr(), signature.len())
    })?;
    Form::ALL.iter().copied().find(|&form| form as i32 == code).ok_or(Error::Fault)
}

pub fn convert_signature(scheme: Scheme, signature: &[u8], form: Form) -> Result<Vec<u8>, Error> {
    let (input, input_len) = (signature.as_ptr(), signature.len());
    // SAFETY: the input is a slice, and the output is a fresh buffer.
    output(size(scheme, Size::SignatureMax), |out, capacity, len| unsafe {
        tercel_convert_signature(out, capacity, len, scheme as i32, input, input_len, form as i32)
    })
}

pub fn to_signed_message(
    scheme: Scheme,
    signature: &[u8],
    message: &[u8],
) -> Result<Vec<u8>, Error> {
    // SAFETY: the inputs are slices, and the output is a fresh buffer.
    output(message.len() + size(scheme, Size::SignatureMax) + 2, |out, capacity, len| unsafe {
        tercel_to_signed_message(
            out,
            capacity,
            len,
            scheme as i32,
            signature.as_ptr(),
            signature.len(),
            message.as_ptr(),
            message.len(),
        )
    })
}

pub fn from_signed_message(scheme: Scheme, signed: &[u8]) -> Result<(Vec<u8>, &[u8]), Error> {
    let (mut message, mut message_len) = (ptr::null(), 0);
    // SAFETY: the input is a slice, and the output is a fresh buffer.
    let signature = output(size(scheme, Size::SignatureMax), |out, capacity, len| unsafe {
        tercel_from_signed_message(
            out,
            capacity,
            len,
            &mut message,
            &mut message_len,
            scheme as i32,
            signed.as_ptr(),
            signed.len(),
        )
    })?;
    let start = message.addr() - signed.as_ptr().addr();
    Ok((signature, &signed[start..start + message_len]))
}

/// # Safety
/// `text` is null or a string constant of the library.
unsafe fn constant_text(text: *const c_char) -> Option<&'static str> {
    // SAFETY: as the caller promises.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) })?.to_str().ok()
}

pub fn result_text(code: i32) -> &'static str {
    // SAFETY: the library returns a constant.
    unsafe { constant_text(tercel_result_text(code)) }.unwrap_or_default()
}

pub fn backend_name(index: usize) -> Option<&'static str> {
    // SAFETY: the library returns a constant or null.
    unsafe { constant_text(tercel_backend_name(index)) }
}

pub fn backend_current() -> &'static str {
    // SAFETY: the library returns a constant.
    unsafe { constant_text(tercel_backend_current()) }.unwrap_or_default()
}

pub fn backend_select(name: Option<&str>) -> Result<(), Error> {
    let name = name.map(CString::new).transpose().map_err(|_| Error::Backend)?;
    // SAFETY: the name is null or a C string that outlives the call.
    check(unsafe { tercel_backend_select(name.as_deref().map_or(ptr::null(), CStr::as_ptr)) })
}

pub fn self_test() -> Result<(), Error> {
    let mut work = Memory::new(SELF_TEST_WORK_BYTES);
    // SAFETY: the work memory is fresh.
    check(unsafe { tercel_self_test(work.ptr(), work.len()) })
}
