//! Falcon and provisional FN-DSA signatures, over Tercel's C library.
//!
//! ```
//! use tercel::signature::{Signer, Verifier};
//! use tercel::{Falcon512, SigningKey};
//!
//! let key = SigningKey::generate(Falcon512)?;
//! let signature = key.sign(b"release 1.0");
//!
//! let public = key.verifying_key();
//! assert!(public.verify(b"release 1.0", &signature).is_ok());
//! assert!(public.verify(b"release 1.1", &signature).is_err());
//! # Ok::<(), tercel::Error>(())
//! ```
//!
//! Keys and signatures are typed by the value that names their scheme: a unit type such as
//! [`Falcon512`] fixes it at compile time, and a [`Scheme`] chooses it at run time.
//!
//! The [`signature`] traits use the key's [default form](SigningKey::default_form).
//! [`SigningKey::sign_with`] and [`VerifyingKey::verify_with`] take [`Options`] for the other
//! forms, and for FN-DSA's contexts, pre-hashes and external μ.
//!
//! | Feature (all default but the last) | Adds |
//! |---|---|
//! | `std` | `std::io::Write` for streams. Without it the crate is `no_std` and needs `alloc` |
//! | `key-files` | The `keyfile` module: PEM, DER, certificates and encrypted keys. The `pkcs8` and `spki` traits |
//! | `mu` | `MuHasher`, which computes FN-DSA's μ |
//! | `rayon` | Batches on every core |
//! | `rustls` | The `rustls` module: Falcon certificates in TLS |
#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

pub mod backend;
pub mod batch;
pub mod hazmat;
#[cfg(feature = "key-files")]
pub mod keyfile;
#[cfg(feature = "rustls")]
pub mod rustls;

mod encoding;
mod error;
mod ffi;
mod memory;
#[cfg(feature = "mu")]
mod mu;
mod names;
mod options;
mod scheme;
mod signing;
mod traits;
mod verifying;

pub use signature;
#[cfg(feature = "key-files")]
pub use {pkcs8, spki};

pub use encoding::Signature;
pub use error::Error;
pub use memory::ensure_memory;
#[cfg(feature = "mu")]
pub use mu::MuHasher;
pub use names::UnknownName;
pub use options::{Form, Options, PreHash};
pub use scheme::*;
pub use signing::{SignStream, SigningKey};
pub use verifying::{VerifyStream, VerifyingKey};
