//! The `pqcrypto-falcon` crate: PQClean's `avx2`, `aarch64` or `clean` code, whichever suits the CPU.

use crate::{Generator, Implementation, KeyPair, KeyState, Signer, Verifier, pqclean_tree};
use pqcrypto_traits::sign::{DetachedSignature, PublicKey, SecretKey};

macro_rules! implementation {
    ($name:ident, $set:ident) => {
        pub struct $name;

        impl Implementation for $name {
            fn generator(&self) -> Generator {
                Box::new(|| {
                    let (public, private) = pqcrypto_falcon::$set::keypair();
                    KeyPair { private: private.as_bytes().into(), public: public.as_bytes().into() }
                })
            }

            fn signer(&self, private_key: &[u8], state: KeyState) -> Signer {
                if state == KeyState::Prepared {
                    return pqclean_tree::$set(private_key);
                }
                let key = SecretKey::from_bytes(private_key).expect("a valid key");
                Box::new(move |message, out| {
                    let signature = pqcrypto_falcon::$set::detached_sign(message, &key);
                    let bytes = signature.as_bytes();
                    out[..bytes.len()].copy_from_slice(bytes);
                    bytes.len()
                })
            }

            /// The crate has no prepared public key.
            fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
                use pqcrypto_falcon::$set::verify_detached_signature;
                let key = PublicKey::from_bytes(public_key).expect("a valid key");
                Box::new(move |message, signature| {
                    DetachedSignature::from_bytes(signature).is_ok_and(|signature| {
                        verify_detached_signature(&signature, message, &key).is_ok()
                    })
                })
            }
        }
    };
}

implementation!(Falcon512, falcon512);
implementation!(Falcon1024, falcon1024);
