//! The results of the C library.

use core::fmt;

/// Why a call failed. Discriminants below 0x100 are the C library's result codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Error {
    /// The signature is well formed, but not for this key and message.
    SignatureInvalid = 1,
    /// The signature has a wrong length or header, or is not canonical.
    SignatureMalformed = 2,
    /// The key has a wrong length or header, or is not canonical.
    KeyMalformed = 3,
    /// The private key is no valid basis.
    KeyInvalid = 4,
    /// The key hash stored in an FN-DSA private key is wrong.
    KeyHash = 5,
    /// The call is not offered for this scheme, or the key is of another scheme.
    Scheme = 6,
    /// The scheme lacks this signature form.
    Form = 7,
    /// The scheme lacks this context, pre-hash, generator or engine.
    Option = 8,
    /// The context is longer than 255 bytes.
    ContextLength = 9,
    /// The input has not the length of the named pre-hash, or of μ.
    DigestLength = 10,
    /// The seed is shorter than 32 bytes.
    SeedLength = 11,
    /// The random source failed, or there is none.
    Random = 15,
    /// The back end is unknown, or not usable on this CPU.
    Backend = 18,
    /// A self-check failed: memory or the CPU is faulty.
    Fault = 19,
    /// This signature has no encoding in the form asked for.
    DoesNotFit = 20,
    /// The library was built without this signing engine.
    Engine = 22,
    /// The signature is well formed, but not in the form that was asked for.
    SignatureForm = 23,
    /// A batch that had to be valid has no item.
    EmptyBatch = 0x101,
    /// There is not enough memory.
    OutOfMemory = 0x100,
}

impl Error {
    /// Whether this is the verdict on a signature, and not a mistake in the call.
    pub fn is_bad_signature(self) -> bool {
        matches!(self, Self::SignatureInvalid | Self::SignatureMalformed | Self::SignatureForm)
    }

    /// The codes left out are about pointers, buffers and stream states, which the crate manages.
    pub(crate) fn from_code(code: i32) -> Self {
        let reachable = [
            Self::SignatureInvalid,
            Self::SignatureMalformed,
            Self::KeyMalformed,
            Self::KeyInvalid,
            Self::KeyHash,
            Self::Scheme,
            Self::Form,
            Self::Option,
            Self::ContextLength,
            Self::DigestLength,
            Self::SeedLength,
            Self::Random,
            Self::Backend,
            Self::DoesNotFit,
            Self::Engine,
            Self::SignatureForm,
        ];
        reachable.into_iter().find(|&error| error as i32 == code).unwrap_or(Self::Fault)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::EmptyBatch => "the batch has no item, so nothing was verified",
            Self::OutOfMemory => "not enough memory",
            _ => crate::ffi::result_text(*self as i32),
        })
    }
}

impl core::error::Error for Error {}

impl From<Error> for signature::Error {
    fn from(error: Error) -> Self {
        Self::from_source(error)
    }
}
