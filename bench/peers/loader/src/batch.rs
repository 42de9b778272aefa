//! The items of batch calls.

use crate::{Key, Options, ffi};
use std::marker::PhantomData;

#[repr(transparent)]
pub struct SignItem<'a>(ffi::SignItem, PhantomData<&'a mut [u8]>);

impl<'a> SignItem<'a> {
    pub fn new(out: &'a mut [u8], key: &'a Key, message: &'a [u8], options: &'a Options) -> Self {
        let item = ffi::SignItem {
            signature_capacity: out.len(),
            signature: out.as_mut_ptr(),
            key: &key.view,
            message: message.as_ptr(),
            message_len: message.len(),
            options: &options.0,
            signature_len: 0,
            result: 0,
        };
        Self(item, PhantomData)
    }

    /// Empty until the item is signed.
    pub fn signature(&self) -> &[u8] {
        // SAFETY: the buffer is borrowed, and the library reports a length within it.
        unsafe { std::slice::from_raw_parts(self.0.signature, self.0.signature_len) }
    }
}

#[repr(transparent)]
pub struct VerifyItem<'a>(ffi::VerifyItem, PhantomData<&'a [u8]>);

impl<'a> VerifyItem<'a> {
    pub fn new(signature: &'a [u8], key: &'a Key, message: &'a [u8], options: &'a Options) -> Self {
        let item = ffi::VerifyItem {
            signature: signature.as_ptr(),
            signature_len: signature.len(),
            key: &key.view,
            message: message.as_ptr(),
            message_len: message.len(),
            options: &options.0,
            result: 0,
        };
        Self(item, PhantomData)
    }
}
