//! The part of `tercel.h` that the crate calls. The library checks every length and alignment, and
//! keeps no pointer except in a stream.

use core::ffi::{c_char, c_void};
use core::marker::PhantomData;

use crate::{Options, Scheme};

/// `tercel_private_key` and `tercel_public_key`, which have one layout.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Key<'a> {
    scheme: Scheme,
    data: *const u8,
    len: usize,
    prepared: bool,
    borrow: PhantomData<&'a [u8]>,
}

impl<'a> Key<'a> {
    pub const fn new(scheme: Scheme, bytes: &'a [u8]) -> Self {
        Self {
            scheme,
            data: bytes.as_ptr(),
            len: bytes.len(),
            prepared: false,
            borrow: PhantomData,
        }
    }
}

#[cfg(feature = "sign")]
#[repr(C)]
pub struct Random {
    pub fill: unsafe extern "C" fn(*mut c_void, *mut u8, usize) -> core::ffi::c_int,
    pub state: *mut c_void,
}

pub type VerifyState = [u64; 40];

#[rustfmt::skip]
unsafe extern "C" {
    pub safe fn tercel_result_text(result: i32) -> *const c_char;
    pub fn tercel_verify_start(
        stream: &mut VerifyState, signature: *const u8, signature_len: usize, key: &Key, options: &Options,
    ) -> i32;
    pub fn tercel_verify_update(stream: &mut VerifyState, data: *const u8, len: usize) -> i32;
    pub fn tercel_verify_finish(stream: &mut VerifyState, work: *mut c_void, work_len: usize) -> i32;
    #[cfg(feature = "sign")]
    pub fn tercel_sign(
        signature: *mut u8, signature_capacity: usize, signature_len: &mut usize, key: &Key,
        message: *const u8, message_len: usize, options: &Options, random: &Random,
        work: *mut c_void, work_len: usize,
    ) -> i32;
}
