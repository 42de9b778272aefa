//! FN-DSA's message representative.

use shake::Shake256;
use shake::digest::{ExtendableOutput, Update};

use crate::options::Input;
use crate::{Error, Options, SchemeId, VerifyingKey};

/// The DER of 2.16.840.1.101.3.4.2.x, without x.
const HASH_OID_PREFIX: [u8; 10] = [0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02];

/// Computes μ where the message is, so that only 64 bytes travel to where the private key is.
///
/// μ = SHAKE256(tr ‖ 0 ‖ len(ctx) ‖ ctx ‖ message), or for a pre-hash
/// SHAKE256(tr ‖ 1 ‖ len(ctx) ‖ ctx ‖ OID ‖ digest), where tr = SHAKE256(public key).
///
/// ```
/// use tercel::{FnDsaPre1_512, Form, MuHasher, Options, SigningKey};
///
/// let key = SigningKey::generate(FnDsaPre1_512)?;
/// let options = Options::new(Form::Padded).context(b"backups");
///
/// let mut hasher = MuHasher::new(&key.verifying_key(), &options)?;
/// hasher.update(b"a large message")?;
/// let signature = key.sign_with(&hasher.finish()?, &Options::new(Form::Padded).external_mu())?;
///
/// key.verifying_key().verify_with(b"a large message", &signature, &options)?;
/// # Ok::<(), tercel::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MuHasher {
    sponge: Shake256,
    /// The bytes of a pre-hash digest that are still to come.
    digest_left: Option<usize>,
}

impl MuHasher {
    /// Starts on the context and pre-hash of `options`.
    pub fn new<S: SchemeId>(key: &VerifyingKey<S>, options: &Options) -> Result<Self, Error> {
        if !key.scheme().is_fn_dsa() {
            return Err(Error::Scheme);
        }
        let hash = match options.input {
            Input::Message => None,
            Input::Digest(hash) => Some(hash),
            Input::Mu => return Err(Error::Option),
        };
        let context_len = u8::try_from(options.context.len()).map_err(|_| Error::ContextLength)?;
        let mut key_hash = [0; 64];
        Shake256::digest_xof(key.as_bytes(), &mut key_hash);
        let mut sponge = Shake256::default()
            .chain(key_hash)
            .chain([u8::from(hash.is_some()), context_len])
            .chain(options.context);
        if let Some(hash) = hash {
            sponge = sponge.chain(HASH_OID_PREFIX).chain([hash as u8]);
        }
        Ok(Self { sponge, digest_left: hash.map(|hash| hash.digest_len()) })
    }

    /// Adds the next piece of the message, or of its digest.
    pub fn update(&mut self, data: &[u8]) -> Result<(), Error> {
        if let Some(left) = &mut self.digest_left {
            *left = left.checked_sub(data.len()).ok_or(Error::DigestLength)?;
        }
        self.sponge.update(data);
        Ok(())
    }

    /// Returns μ.
    pub fn finish(self) -> Result<[u8; 64], Error> {
        if self.digest_left.is_some_and(|left| left > 0) {
            return Err(Error::DigestLength);
        }
        let mut mu = [0; 64];
        self.sponge.finalize_xof_into(&mut mu);
        Ok(mu)
    }
}
