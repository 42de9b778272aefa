//! Schemes, options, errors and work memory. The tests hold the numbers against the C library.

use core::ffi::{CStr, c_void};
use core::fmt;
use core::marker::PhantomData;
use core::mem::MaybeUninit;

use crate::ffi;

/// A revision of Falcon at one degree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Scheme {
    /// `falcon-512`.
    Falcon512 = 0x09,
    /// `falcon-1024`.
    Falcon1024 = 0x0A,
    /// `fn-dsa-pre1-512`, which is provisional and not FIPS 206.
    FnDsaPre1_512 = 0x19,
    /// `fn-dsa-pre1-1024`, likewise.
    FnDsaPre1_1024 = 0x1A,
    /// `falcon-det-512`, Algorand's deterministic Falcon.
    FalconDet512 = 0x29,
    /// `falcon-det-1024`, likewise.
    FalconDet1024 = 0x2A,
}

impl Scheme {
    const fn by_degree(self, for_512: usize, for_1024: usize) -> usize {
        match self {
            Self::Falcon512 | Self::FnDsaPre1_512 | Self::FalconDet512 => for_512,
            Self::Falcon1024 | Self::FnDsaPre1_1024 | Self::FalconDet1024 => for_1024,
        }
    }

    /// The size of [`Work`] that verification needs.
    pub const fn verify_work_len(self) -> usize {
        self.by_degree(2496, 4672)
    }

    /// The size of [`Work`] that signing needs.
    pub const fn sign_work_len(self) -> usize {
        let spare = if matches!(self, Self::Falcon512 | Self::Falcon1024) { 0 } else { 1664 };
        self.by_degree(35456, 69248) + spare
    }

    /// The least [`Work`] that signs in fixed point, which is slower in so little.
    pub const fn sign_smallest_work_len(self) -> usize {
        let spare = if matches!(self, Self::Falcon512 | Self::Falcon1024) { 0 } else { 256 };
        self.by_degree(13696, 25984) + spare
    }

    /// Room for a signature in any form.
    pub const fn max_signature_len(self) -> usize {
        self.by_degree(809, 1577)
    }
}

/// An encoding of a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(i32)]
pub enum Form {
    /// Of variable length. Not for FN-DSA.
    Compressed = 1,
    /// Of fixed length. Not for deterministic Falcon.
    Padded = 2,
    /// Of fixed length, and hides the message from timing. Not for FN-DSA.
    Ct = 3,
}

/// The signature form, the engine, and FN-DSA's context.
///
/// Unless an engine is named, Falcon signs by rounding, or in fixed point where floats are in
/// software. The other schemes use the reference's engine, and deterministic Falcon has no other.
#[derive(Clone, Copy, Debug)]
#[must_use]
#[repr(C)]
pub struct Options<'a> {
    form: i32,
    input: i32,
    context: *const u8,
    context_len: usize,
    flags: u32,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Options<'a> {
    /// Signs in `form`, and accepts only `form`.
    pub const fn new(form: Form) -> Self {
        let context = core::ptr::null();
        Self { form: form as i32, input: 0, context, context_len: 0, flags: 0, borrow: PhantomData }
    }

    /// Accepts what PQClean does: any form but `ct`. For verification only.
    pub const fn compressed_or_padded() -> Self {
        Self { form: 5, ..Self::new(Form::Padded) }
    }

    /// FN-DSA: binds the signature to a context of up to 255 bytes.
    pub const fn context(self, context: &'a [u8]) -> Self {
        Self { context: context.as_ptr(), context_len: context.len(), ..self }
    }

    /// Signing: uses the rounding engine, which needs binary64 in hardware.
    pub const fn rounding(self) -> Self {
        Self { flags: 0x10, ..self }
    }

    /// Signing: uses the reference's engine, which gives the known answers.
    pub const fn reference(self) -> Self {
        Self { flags: 0x8, ..self }
    }

    /// Signing: computes in fixed point. This is not FIPS 206's arithmetic.
    pub const fn fixed_point(self) -> Self {
        Self { flags: 0x4, ..self }
    }
}

/// `LEN` bytes of work memory. They hold no secret between calls.
#[repr(C, align(64))]
pub struct Work<const LEN: usize>(MaybeUninit<[u8; LEN]>);

impl<const LEN: usize> Work<LEN> {
    /// Costs nothing: the memory is left uninitialised.
    pub const fn new() -> Self {
        Self(MaybeUninit::uninit())
    }

    pub(crate) fn as_ptr(&mut self) -> *mut c_void {
        self.0.as_mut_ptr().cast()
    }
}

impl<const LEN: usize> Default for Work<LEN> {
    fn default() -> Self {
        Self::new()
    }
}

/// A result code of the C library, other than success.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(i32);

impl Error {
    /// The signature is well formed, but not for this key and message.
    pub const SIGNATURE_INVALID: Self = Self(1);
    /// The signature has a wrong length or header, or is not canonical.
    pub const SIGNATURE_MALFORMED: Self = Self(2);
    /// The signature is well formed, but not in the form that was asked for.
    pub const SIGNATURE_FORM: Self = Self(23);
    /// The key has a wrong length or header, or is not canonical.
    pub const KEY_MALFORMED: Self = Self(3);
    /// The buffer for the signature is too short.
    pub const OUTPUT_SIZE: Self = Self(12);
    /// The work memory is too short.
    pub const WORK_SIZE: Self = Self(13);
    /// The random source failed.
    pub const RANDOM: Self = Self(15);

    /// The `tercel_result`.
    pub const fn code(self) -> i32 {
        self.0
    }

    pub(crate) fn check(code: i32) -> Result<(), Self> {
        if code == 0 { Ok(()) } else { Err(Self(code)) }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // SAFETY: the library returns a string constant, and never null.
        let text = unsafe { CStr::from_ptr(ffi::tercel_result_text(self.0)) };
        f.write_str(text.to_str().unwrap_or_default())
    }
}

impl core::error::Error for Error {}
