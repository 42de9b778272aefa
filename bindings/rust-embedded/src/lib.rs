//! Falcon and provisional FN-DSA for microcontrollers: no allocator, no atomics, and no memory but
//! the caller's. Keys are borrowed in their encoded form, so they may stay in flash.
//!
//! ```
//! use tercel_embedded::{Error, Form, Options, Scheme, VerifyingKey, Work};
//!
//! const SCHEME: Scheme = Scheme::Falcon512;
//!
//! fn check(key: &[u8], update: &[u8], signature: &[u8]) -> Result<(), Error> {
//!     let mut work = Work::<{ SCHEME.verify_work_len() }>::new();
//!     VerifyingKey::new(SCHEME, key).verify(update, signature, &Options::new(Form::Padded), &mut work)
//! }
//! assert_eq!(check(&[], b"update", &[]), Err(Error::KEY_MALFORMED));
//! ```
//!
//! | Feature | Adds |
//! |---|---|
//! | `sign` | `SigningKey`, which signs in low memory |
//! | `allow-variable-time-multiply` | Signing on Cortex-M0, M3 and M23, where timing may leak the key |
#![no_std]
#![warn(missing_docs)]
#![allow(unsafe_code, reason = "the crate is a thin layer over the C library")]

mod ffi;
#[cfg(feature = "sign")]
mod signing;
mod types;
mod verifying;

pub use types::{Error, Form, Options, Scheme, Work};
pub use verifying::{VerifyStream, VerifyingKey};
#[cfg(feature = "sign")]
pub use {rand_core, signing::SigningKey};
