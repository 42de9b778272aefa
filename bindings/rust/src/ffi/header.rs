//! The declarations of `tercel.h` and `hazmat.h`. Each build checks the sizes with `layout.c`, and
//! the tests check the rest with bindgen.

use core::ffi::{c_char, c_void};

pub use super::structs::*;

pub const SELF_TEST_WORK_BYTES: usize = 40960;
pub const FORM_ANY: i32 = 4;
pub const FORM_COMPRESSED_OR_PADDED: i32 = 5;
pub const INPUT_MESSAGE: i32 = 0;
pub const INPUT_MU: i32 = 0x100;
pub const FLAG_PARALLEL_GENERATOR: u32 = 1;
pub const FLAG_PLAIN_SAMPLER: u32 = 2;
pub const FLAG_FIXED_POINT: u32 = 4;
pub const FLAG_REFERENCE: u32 = 8;
pub const FLAG_ROUNDING: u32 = 16;

pub const SIGN_STATE_WORDS: usize = 80;
pub const VERIFY_STATE_WORDS: usize = 40;
pub type SignState = [u64; SIGN_STATE_WORDS];
pub type VerifyState = [u64; VERIFY_STATE_WORDS];

#[rustfmt::skip]
unsafe extern "C" {
    pub safe fn tercel_result_text(result: i32) -> *const c_char;
    pub safe fn tercel_size(scheme: i32, kind: Size) -> usize;
    pub safe fn tercel_signature_size(scheme: i32, form: i32) -> usize;
    pub safe fn tercel_backend_name(index: usize) -> *const c_char;
    pub safe fn tercel_backend_current() -> *const c_char;
    pub fn tercel_backend_select(name: *const c_char) -> i32;
    pub fn tercel_self_test(work: *mut c_void, work_len: usize) -> i32;
    pub fn tercel_wipe(memory: *mut c_void, len: usize);

    pub fn tercel_keygen(
        private_key: *mut u8, private_key_capacity: usize,
        public_key: *mut u8, public_key_capacity: usize,
        scheme: i32, random: Option<&Random>, work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_keygen_from_seed(
        private_key: *mut u8, private_key_capacity: usize,
        public_key: *mut u8, public_key_capacity: usize,
        scheme: i32, seed: *const u8, seed_len: usize, work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_hazmat_keygen_from_seed(
        private_key: *mut u8, private_key_capacity: usize,
        public_key: *mut u8, public_key_capacity: usize,
        scheme: i32, seed: *const u8, seed_len: usize, work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_derive_public_key(
        public_key: *mut u8, public_key_capacity: usize, key: &KeyView,
        work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_prepare_private_key_for(
        prepared: &mut KeyView, memory: *mut c_void, memory_len: usize, key: &KeyView,
        engine_flag: u32, work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_prepare_public_key(
        prepared: &mut KeyView, memory: *mut c_void, memory_len: usize, key: &KeyView,
    ) -> i32;

    pub fn tercel_sign(
        signature: *mut u8, signature_capacity: usize, signature_len: &mut usize,
        key: &KeyView, message: *const u8, message_len: usize, options: &Options,
        random: Option<&Random>, work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_hazmat_sign(
        signature: *mut u8, signature_capacity: usize, signature_len: &mut usize,
        key: &KeyView, message: *const u8, message_len: usize, options: &Options,
        nonce: *const u8, nonce_len: usize, seed: *const u8, seed_len: usize,
        work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_sign_start(
        stream: &mut SignState, key: &KeyView, options: &Options, random: Option<&Random>,
    ) -> i32;
    pub fn tercel_sign_update(stream: &mut SignState, data: *const u8, len: usize) -> i32;
    pub fn tercel_sign_finish(
        signature: *mut u8, signature_capacity: usize, signature_len: &mut usize,
        stream: &mut SignState, work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_sign_batch(
        items: *mut SignItem, count: usize, random: Option<&Random>,
        work: *mut c_void, work_len: usize,
    ) -> i32;

    pub fn tercel_verify(
        signature: *const u8, signature_len: usize, key: &KeyView,
        message: *const u8, message_len: usize, options: &Options,
        work: *mut c_void, work_len: usize,
    ) -> i32;
    pub fn tercel_verify_start(
        stream: &mut VerifyState, signature: *const u8, signature_len: usize,
        key: &KeyView, options: &Options,
    ) -> i32;
    pub fn tercel_verify_update(stream: &mut VerifyState, data: *const u8, len: usize) -> i32;
    pub fn tercel_verify_finish(stream: &mut VerifyState, work: *mut c_void, work_len: usize) -> i32;
    pub fn tercel_verify_batch(
        items: *mut VerifyItem, count: usize, work: *mut c_void, work_len: usize,
    ) -> i32;

    pub fn tercel_signature_form(
        form: &mut i32, scheme: i32, signature: *const u8, signature_len: usize,
    ) -> i32;
    pub fn tercel_convert_signature(
        out: *mut u8, out_capacity: usize, out_len: &mut usize, scheme: i32,
        signature: *const u8, signature_len: usize, form: i32,
    ) -> i32;
    pub fn tercel_to_signed_message(
        out: *mut u8, out_capacity: usize, out_len: &mut usize, scheme: i32,
        signature: *const u8, signature_len: usize, message: *const u8, message_len: usize,
    ) -> i32;
    pub fn tercel_from_signed_message(
        signature: *mut u8, signature_capacity: usize, signature_len: &mut usize,
        message: &mut *const u8, message_len: &mut usize, scheme: i32,
        signed_message: *const u8, signed_message_len: usize,
    ) -> i32;
}
