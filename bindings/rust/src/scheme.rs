//! The schemes, as values and as types.

use core::fmt::Debug;

use crate::ffi::{self, Size};
use crate::names::named_enum;
use crate::{Error, Form, Signature};

named_enum! {
    /// A scheme that is chosen at run time. Bytes do not identify one, so every key carries its own.
    pub enum Scheme {
        /// Round-3 Falcon at NIST level 1.
        Falcon512 = 0x09 => "falcon-512",
        /// Round-3 Falcon at NIST level 5.
        Falcon1024 = 0x0A => "falcon-1024",
        /// Provisional: not FIPS 206.
        FnDsaPre1_512 = 0x19 => "fn-dsa-pre1-512",
        /// Provisional: not FIPS 206.
        FnDsaPre1_1024 = 0x1A => "fn-dsa-pre1-1024",
        /// Algorand's deterministic Falcon.
        FalconDet1024 = 0x2A => "falcon-det-1024",
    }
}

impl Scheme {
    /// Whether the scheme has contexts, pre-hashes, external μ and the parallel generator.
    pub const fn is_fn_dsa(self) -> bool {
        matches!(self, Self::FnDsaPre1_512 | Self::FnDsaPre1_1024)
    }

    /// Padded for FN-DSA, which has no other form, and otherwise compressed.
    pub const fn default_form(self) -> Form {
        if self.is_fn_dsa() { Form::Padded } else { Form::Compressed }
    }

    /// The length of an encoded public key.
    pub fn public_key_len(self) -> usize {
        ffi::size(self, Size::PublicKey)
    }

    /// The length of an encoded private key.
    pub fn private_key_len(self) -> usize {
        ffi::size(self, Size::PrivateKey)
    }

    /// The greatest length of a signature, or `None` if the scheme lacks the form.
    pub fn max_signature_len(self, form: Form) -> Option<usize> {
        Some(ffi::signature_size(self, form)).filter(|&len| len > 0)
    }
}

/// A value that names a scheme: a [`Scheme`], or a unit type such as [`Falcon512`].
pub trait SchemeId:
    sealed::Sealed + Copy + Debug + Eq + Into<Scheme> + Send + Sync + 'static
{
}

pub(crate) mod sealed {
    pub trait Sealed: Sized {
        fn from_scheme(scheme: super::Scheme) -> Result<Self, crate::Error>;
    }
}

impl SchemeId for Scheme {}

impl sealed::Sealed for Scheme {
    fn from_scheme(scheme: Scheme) -> Result<Self, Error> {
        Ok(scheme)
    }
}

macro_rules! scheme_types {
    ($($name:ident),+) => {$(
        #[doc = concat!("[`Scheme::", stringify!($name), "`], fixed at compile time.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl SchemeId for $name {}

        impl sealed::Sealed for $name {
            fn from_scheme(scheme: Scheme) -> Result<Self, Error> {
                if scheme == Scheme::$name { Ok(Self) } else { Err(Error::Scheme) }
            }
        }

        impl From<$name> for Scheme {
            fn from(_: $name) -> Self {
                Self::$name
            }
        }

        impl TryFrom<&[u8]> for Signature<$name> {
            type Error = Error;

            fn try_from(bytes: &[u8]) -> Result<Self, Error> {
                Self::from_bytes($name, bytes)
            }
        }

        impl signature::SignatureEncoding for Signature<$name> {
            type Repr = alloc::vec::Vec<u8>;
        }
    )+};
}

scheme_types!(Falcon512, Falcon1024, FnDsaPre1_512, FnDsaPre1_1024, FalconDet1024);
