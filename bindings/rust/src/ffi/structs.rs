//! The structures of `tercel.h`. The benchmarks' loader includes this file too.

use core::ffi::{c_int, c_void};

#[derive(Clone, Copy)]
#[repr(i32)]
pub enum Size {
    PublicKey = 1,
    PrivateKey = 2,
    SignatureMax = 3,
    PreparedPublicKey = 4,
    PreparedPrivateKey = 5,
    KeygenWork = 6,
    KeyWork = 7,
    #[allow(dead_code, reason = "only the loader signs with encoded keys")]
    SignWork = 8,
    SignPreparedWork = 10,
    SignBatchWork = 11,
    VerifyWork = 12,
    VerifyBatchWork = 13,
}

#[repr(C)]
pub struct Random {
    pub fill: unsafe extern "C" fn(state: *mut c_void, out: *mut u8, len: usize) -> c_int,
    pub state: *mut c_void,
}

/// `tercel_private_key` and `tercel_public_key`, which have one layout.
#[repr(C)]
pub struct KeyView {
    pub scheme: i32,
    pub data: *const c_void,
    pub len: usize,
    pub prepared: bool,
}

#[repr(C)]
pub struct Options {
    pub form: i32,
    pub input: i32,
    pub context: *const u8,
    pub context_len: usize,
    pub flags: u32,
}

#[repr(C)]
pub struct SignItem {
    pub signature: *mut u8,
    pub signature_capacity: usize,
    pub key: *const KeyView,
    pub message: *const u8,
    pub message_len: usize,
    pub options: *const Options,
    pub signature_len: usize,
    pub result: i32,
}

#[repr(C)]
pub struct VerifyItem {
    pub signature: *const u8,
    pub signature_len: usize,
    pub key: *const KeyView,
    pub message: *const u8,
    pub message_len: usize,
    pub options: *const Options,
    pub result: i32,
}
