//! The schemes, as values and as types. The list is the C library's `schemes.def`.

use core::fmt::Debug;

use crate::ffi::{self, Size};
use crate::names::named_enum;
use crate::{Error, Form, Signature};

impl Scheme {
    /// Whether the scheme has contexts, pre-hashes, external μ and the parallel generator.
    pub const fn is_fn_dsa(self) -> bool {
        self.columns().has_key_hash
    }

    /// Whether a key and a message have only one signature, as in Algorand's Falcon.
    pub const fn is_deterministic(self) -> bool {
        matches!(self, Self::FalconDet512 | Self::FalconDet1024)
    }

    /// Padded for FN-DSA, which has no other form, and otherwise compressed.
    pub const fn default_form(self) -> Form {
        if self.columns().has_compressed { Form::Compressed } else { Form::Padded }
    }

    /// log2(n), which is the low half of a key's header byte.
    #[cfg(feature = "key-files")]
    pub(crate) const fn logn(self) -> u8 {
        self.columns().logn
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

struct Columns {
    #[cfg_attr(not(feature = "key-files"), expect(dead_code))]
    logn: u8,
    has_key_hash: bool,
    has_compressed: bool,
}

macro_rules! schemes {
    ($($variant:ident = $code:literal => $name:literal, $logn:literal, $key_hash:literal, $compressed:literal;)+) => {
        named_enum! {
            /// A scheme that is chosen at run time. Bytes do not identify one, so every key carries
            /// its own.
            ///
            /// `falcon` is round-3 Falcon, at NIST level 1 (512) or 5 (1024). `falcon-det` is
            /// Algorand's deterministic Falcon. `fn-dsa-pre1` is provisional, and not FIPS 206.
            pub enum Scheme {
                $($variant = $code => $name,)+
            }
        }

        impl Scheme {
            const fn columns(self) -> Columns {
                match self {
                    $(Self::$variant => Columns {
                        logn: $logn,
                        has_key_hash: $key_hash != 0,
                        has_compressed: $compressed != 0,
                    },)+
                }
            }
        }

        scheme_types!($($variant),+);
    };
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

include!(concat!(env!("OUT_DIR"), "/schemes.rs"));
