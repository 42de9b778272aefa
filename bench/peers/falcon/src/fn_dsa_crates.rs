//! The `fn-dsa` crate, 0.3.0 and 0.4.0. Its prepared keys are its decoded ones.

use crate::{Generator, Implementation, KeyPair, KeyState, Signer, Verifier};
use measure::random::Repeatable;

/// `sign` returns nothing in 0.3.0, and an `Option` in 0.4.0.
trait Outcome {
    fn check(self);
}

impl Outcome for () {
    fn check(self) {}
}

impl Outcome for Option<()> {
    fn check(self) {
        self.expect("signing");
    }
}

macro_rules! implementation {
    ($name:ident, $peer:ident, $logn:literal, $generator:ident, $private:ident, $public:ident) => {
        pub struct $name;

        impl Implementation for $name {
            fn generator(&self) -> Generator {
                use $peer::KeyPairGenerator;
                let mut generator = $peer::$generator::default();
                Box::new(move || {
                    let mut private = vec![0; $peer::sign_key_size($logn)];
                    let mut public = vec![0; $peer::vrfy_key_size($logn)];
                    generator.keygen($logn, &mut Repeatable, &mut private, &mut public);
                    KeyPair { private, public }
                })
            }

            fn signer(&self, private_key: &[u8], state: KeyState) -> Signer {
                use $peer::{DOMAIN_NONE, HASH_ID_RAW, SigningKey};
                let sign = |key: &mut Option<$peer::$private>, message: &[u8], out: &mut [u8]| {
                    let key = key.as_mut().expect("a valid key");
                    let out = &mut out[..$peer::signature_size($logn)];
                    key.sign(&mut Repeatable, &DOMAIN_NONE, &HASH_ID_RAW, message, out).check();
                    out.len()
                };
                let bytes = private_key.to_vec();
                let decode = move || $peer::$private::decode(&bytes);
                if state == KeyState::Encoded {
                    return Box::new(move |message, out| sign(&mut decode(), message, out));
                }
                let mut key = decode();
                Box::new(move |message, out| sign(&mut key, message, out))
            }

            fn verifier(&self, public_key: &[u8], state: KeyState) -> Verifier {
                use $peer::{DOMAIN_NONE, HASH_ID_RAW, VerifyingKey};
                let verify = |key: &Option<$peer::$public>, message: &[u8], signature: &[u8]| {
                    let key = key.as_ref().expect("a valid key");
                    key.verify(signature, &DOMAIN_NONE, &HASH_ID_RAW, message)
                };
                let bytes = public_key.to_vec();
                let decode = move || $peer::$public::decode(&bytes);
                if state == KeyState::Encoded {
                    return Box::new(move |message, sig| verify(&decode(), message, sig));
                }
                let key = decode();
                Box::new(move |message, sig| verify(&key, message, sig))
            }
        }
    };
}

macro_rules! both_degrees {
    ($peer:ident, $small:ident, $large:ident) => {
        implementation!($small, $peer, 9, KeyPairGenerator512, SigningKey512, VerifyingKey512);
        implementation!($large, $peer, 10, KeyPairGenerator1024, SigningKey1024, VerifyingKey1024);
    };
}

both_degrees!(fn_dsa_0_3, V03Degree512, V03Degree1024);
both_degrees!(fn_dsa, V04Degree512, V04Degree1024);
