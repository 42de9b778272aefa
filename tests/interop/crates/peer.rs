//! The peers' calls: `pqcrypto-falcon` for Falcon, and `fn-dsa` 0.4.0 for FN-DSA.

use fn_dsa::{DomainContext, HashIdentifier, KeyPairGenerator, VerifyingKey};
use loader::{Form, KeyPair, Scheme};
use measure::random::{self, Repeatable};
use pqcrypto_traits::sign::{DetachedSignature, PublicKey, SecretKey};

/// Evaluates `$body` with `$set` naming the crate's module for a scheme and form.
macro_rules! with_falcon {
    ($scheme:expr, $form:expr, $set:ident => $body:expr) => {
        match ($scheme, $form) {
            (Scheme::Falcon512, Form::Compressed) => {
                use pqcrypto_falcon::falcon512 as $set;
                $body
            }
            (Scheme::Falcon512, Form::Padded) => {
                use pqcrypto_falcon::falconpadded512 as $set;
                $body
            }
            (Scheme::Falcon1024, Form::Compressed) => {
                use pqcrypto_falcon::falcon1024 as $set;
                $body
            }
            (Scheme::Falcon1024, Form::Padded) => {
                use pqcrypto_falcon::falconpadded1024 as $set;
                $body
            }
            (other, _) => panic!("{other:?} is not Falcon"),
        }
    };
}

pub fn keygen(scheme: Scheme, seed: u64) -> KeyPair {
    random::reseed(seed);
    if scheme.is_falcon() {
        return with_falcon!(scheme, Form::Compressed, set => {
            let (public, private) = set::keypair();
            KeyPair { private: private.as_bytes().into(), public: public.as_bytes().into() }
        });
    }
    let logn = scheme.logn();
    let mut private = vec![0; fn_dsa::sign_key_size(logn)];
    let mut public = vec![0; fn_dsa::vrfy_key_size(logn)];
    let mut generator = fn_dsa::KeyPairGeneratorStandard::default();
    generator.keygen(logn, &mut Repeatable, &mut private, &mut public);
    KeyPair { private, public }
}

pub fn falcon_sign(scheme: Scheme, form: Form, private: &[u8], message: &[u8]) -> Vec<u8> {
    with_falcon!(scheme, form, set => {
        let key = SecretKey::from_bytes(private).unwrap();
        set::detached_sign(message, &key).as_bytes().into()
    })
}

pub fn falcon_accepts(
    scheme: Scheme,
    form: Form,
    public: &[u8],
    message: &[u8],
    signature: &[u8],
) -> bool {
    with_falcon!(scheme, form, set => {
        match (DetachedSignature::from_bytes(signature), PublicKey::from_bytes(public)) {
            (Ok(signature), Ok(key)) => {
                set::verify_detached_signature(&signature, message, &key).is_ok()
            }
            _ => false,
        }
    })
}

pub fn fn_dsa_accepts(
    public: &[u8],
    context: &[u8],
    input: &HashIdentifier,
    message: &[u8],
    signature: &[u8],
) -> bool {
    fn_dsa::VerifyingKeyStandard::decode(public)
        .is_some_and(|key| key.verify(signature, &DomainContext(context), input, message))
}

/// The first `len` bytes of SHAKE256 of the joined parts.
pub fn shake256(parts: &[&[u8]], len: usize) -> Vec<u8> {
    let mut sponge = fn_dsa::SHAKE256::new();
    parts.iter().for_each(|part| sponge.inject(part));
    sponge.flip();
    let mut out = vec![0; len];
    sponge.extract(&mut out);
    out
}
