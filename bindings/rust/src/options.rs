//! How a message is signed or verified.

use crate::ffi::{FORM_ANY, FORM_COMPRESSED_OR_PADDED};
use crate::names::named_enum;

named_enum! {
    /// An encoding of a signature. Anyone can convert between forms, so a verifier that accepts
    /// several gives up strong unforgeability of the bytes.
    pub enum Form {
        /// Of variable length. Not for FN-DSA.
        Compressed = 1 => "compressed",
        /// Of fixed length. Not for deterministic Falcon.
        Padded = 2 => "padded",
        /// Of fixed length, and hides the message from timing. Not for FN-DSA.
        Ct = 3 => "ct",
    }
}

named_enum! {
    /// A hash function for FN-DSA's pre-hash mode. The discriminant is the last arc of its OID.
    pub enum PreHash {
        Sha256 = 0x01 => "sha-256",
        Sha384 = 0x02 => "sha-384",
        Sha512 = 0x03 => "sha-512",
        Sha512_256 = 0x06 => "sha-512/256",
        Sha3_256 = 0x08 => "sha3-256",
        Sha3_384 = 0x09 => "sha3-384",
        Sha3_512 = 0x0A => "sha3-512",
        /// The digest is 32 bytes.
        Shake128 = 0x0B => "shake128",
        /// The digest is 64 bytes.
        Shake256 = 0x0C => "shake256",
    }
}

impl PreHash {
    /// The length of the digest in bytes.
    pub const fn digest_len(self) -> usize {
        match self {
            Self::Sha256 | Self::Sha512_256 | Self::Sha3_256 | Self::Shake128 => 32,
            Self::Sha384 | Self::Sha3_384 => 48,
            Self::Sha512 | Self::Sha3_512 | Self::Shake256 => 64,
        }
    }
}

/// What the bytes given as the message are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Message,
    Digest(PreHash),
    Mu,
}

/// A way of sampling a signature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Engine {
    Rounding,
    Reference,
    FixedPoint,
}

/// The signature form, the engine, and FN-DSA's modes. An option that the key's scheme lacks is an
/// error.
///
/// Falcon signs with the [rounding](Self::rounding) engine by default, and the other schemes with
/// the [reference's](Self::reference). Of several engines, the last that is named counts.
///
/// ```
/// use tercel::{FnDsaPre1_512, Form, Options, SigningKey};
///
/// let key = SigningKey::generate(FnDsaPre1_512)?;
/// let plain = Options::new(Form::Padded);
/// let invoices = plain.context(b"invoices");
/// let signature = key.sign_with(b"message", &invoices)?;
///
/// key.verifying_key().verify_with(b"message", &signature, &invoices)?;
/// assert!(key.verifying_key().verify_with(b"message", &signature, &plain).is_err());
/// # Ok::<(), tercel::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options<'a> {
    /// A `tercel_form`.
    pub(crate) form: i32,
    pub(crate) input: Input,
    pub(crate) context: &'a [u8],
    pub(crate) parallel_generator: bool,
    pub(crate) plain_sampler: bool,
    pub(crate) engine: Option<Engine>,
}

impl<'a> Options<'a> {
    /// Signs in `form`, and accepts only `form`.
    pub const fn new(form: Form) -> Self {
        Self { form: form as i32, ..Self::any_form() }
    }

    /// Accepts what PQClean does: any form but `ct`. For verification only.
    pub const fn compressed_or_padded() -> Self {
        Self { form: FORM_COMPRESSED_OR_PADDED, ..Self::any_form() }
    }

    /// Accepts every form that the scheme has. For verification only.
    pub const fn any_form() -> Self {
        Self {
            form: FORM_ANY,
            input: Input::Message,
            context: &[],
            parallel_generator: false,
            plain_sampler: false,
            engine: None,
        }
    }

    /// FN-DSA: binds the signature to a context of up to 255 bytes.
    pub const fn context(self, context: &'a [u8]) -> Self {
        Self { context, ..self }
    }

    /// FN-DSA: the bytes given as the message are its digest under `hash`.
    pub const fn prehashed(self, hash: PreHash) -> Self {
        Self { input: Input::Digest(hash), ..self }
    }

    /// FN-DSA: the bytes given as the message are μ, which already covers the context.
    pub const fn external_mu(self) -> Self {
        Self { input: Input::Mu, ..self }
    }

    /// FN-DSA signing: samples from eight SHAKE256 streams. The signatures are faster to make and
    /// verify everywhere, but are not the known answers.
    pub const fn parallel_generator(self) -> Self {
        Self { parallel_generator: true, ..self }
    }

    /// Signing: SamplerZ judges every trial exactly, which is slower. The bytes are the same.
    pub const fn plain_sampler(self) -> Self {
        Self { plain_sampler: true, ..self }
    }

    /// Signing, except with deterministic Falcon or an explicit nonce: uses the rounding engine,
    /// which is the fastest. The signatures verify everywhere, but are not the known answers.
    pub const fn rounding(self) -> Self {
        Self { engine: Some(Engine::Rounding), ..self }
    }

    /// Signing: uses the reference's engine, which gives the known answers.
    pub const fn reference(self) -> Self {
        Self { engine: Some(Engine::Reference), ..self }
    }

    /// Signing, except with deterministic Falcon or an explicit nonce: computes in fixed point. The
    /// signatures verify everywhere, but are not the known answers. This is not FIPS 206's arithmetic.
    pub const fn fixed_point(self) -> Self {
        Self { engine: Some(Engine::FixedPoint), ..self }
    }
}
