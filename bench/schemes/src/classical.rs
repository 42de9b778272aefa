//! Ed25519, ECDSA and RSA. Keys are parsed before the clock starts, and are counted at their
//! shortest encodings.

use bench_falcon::{Generator, Implementation, KeyPair, KeyState, Signer, Verifier};
use ed25519_dalek::{Signer as _, Verifier as _};
use openssl::bn::{BigNum, BigNumContext};
use openssl::ec::{EcGroup, EcKey, EcPoint, PointConversionForm};
use openssl::ecdsa::EcdsaSig;
use openssl::md::Md;
use openssl::nid::Nid;
use openssl::pkey::PKey;
use openssl::pkey_ctx::PkeyCtx;
use openssl::sha::Sha256;

pub struct Ed25519;

impl Implementation for Ed25519 {
    fn generator(&self) -> Generator {
        Box::new(|| {
            let mut seed = [0; 32];
            measure::random::fill(&mut seed);
            let public = ed25519_dalek::SigningKey::from_bytes(&seed).verifying_key();
            KeyPair { private: seed.into(), public: public.to_bytes().into() }
        })
    }

    fn signer(&self, private_key: &[u8], _: KeyState) -> Signer {
        let key = ed25519_dalek::SigningKey::try_from(private_key).unwrap();
        Box::new(move |message, out| {
            out[..64].copy_from_slice(&key.sign(message).to_bytes());
            64
        })
    }

    fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
        let key = ed25519_dalek::VerifyingKey::try_from(public_key).unwrap();
        Box::new(move |message, signature| {
            signature.try_into().is_ok_and(|signature| key.verify(message, &signature).is_ok())
        })
    }
}

/// OpenSSL's one-shot call looks the algorithm up each time.
fn sha256(message: &[u8]) -> [u8; 32] {
    let mut hasher = Sha256::new();
    hasher.update(message);
    hasher.finish()
}

fn number(bytes: &[u8]) -> BigNum {
    BigNum::from_slice(bytes).unwrap()
}

/// P-256 with SHA-256. A signature is r and s, and a public key is a compressed point.
pub struct Ecdsa;

fn p256() -> EcGroup {
    EcGroup::from_curve_name(Nid::X9_62_PRIME256V1).unwrap()
}

impl Implementation for Ecdsa {
    fn generator(&self) -> Generator {
        let (curve, mut scratch) = (p256(), BigNumContext::new().unwrap());
        Box::new(move || {
            let key = EcKey::generate(&curve).unwrap();
            let public =
                key.public_key().to_bytes(&curve, PointConversionForm::COMPRESSED, &mut scratch);
            KeyPair { private: key.private_key().to_vec(), public: public.unwrap() }
        })
    }

    fn signer(&self, private_key: &[u8], _: KeyState) -> Signer {
        let (curve, scalar) = (p256(), number(private_key));
        let mut point = EcPoint::new(&curve).unwrap();
        point.mul_generator2(&curve, &scalar, &mut BigNumContext::new().unwrap()).unwrap();
        let key = EcKey::from_private_components(&curve, &scalar, &point).unwrap();
        Box::new(move |message, out| {
            let signature = EcdsaSig::sign(&sha256(message), &key).unwrap();
            out[..32].copy_from_slice(&signature.r().to_vec_padded(32).unwrap());
            out[32..64].copy_from_slice(&signature.s().to_vec_padded(32).unwrap());
            64
        })
    }

    fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
        let curve = p256();
        let point = EcPoint::from_bytes(&curve, public_key, &mut BigNumContext::new().unwrap());
        let key = EcKey::from_public_key(&curve, &point.unwrap()).unwrap();
        Box::new(move |message, signature| {
            let (r, s) = signature.split_at(32);
            let signature = EcdsaSig::from_private_components(number(r), number(s)).unwrap();
            signature.verify(&sha256(message), &key).unwrap_or(false)
        })
    }
}

/// PKCS #1 v1.5 with SHA-256. A public key is the modulus; the exponent is 65537.
pub struct Rsa;

impl Implementation for Rsa {
    fn generator(&self) -> Generator {
        Box::new(|| {
            let key = openssl::rsa::Rsa::generate(2048).unwrap();
            KeyPair { private: key.private_key_to_der().unwrap(), public: key.n().to_vec() }
        })
    }

    fn signer(&self, private_key: &[u8], _: KeyState) -> Signer {
        let key = openssl::rsa::Rsa::private_key_from_der(private_key).unwrap();
        let mut context = PkeyCtx::new(&PKey::from_rsa(key).unwrap()).unwrap();
        context.sign_init().and_then(|()| context.set_signature_md(Md::sha256())).unwrap();
        Box::new(move |message, out| context.sign(&sha256(message), Some(out)).unwrap())
    }

    fn verifier(&self, public_key: &[u8], _: KeyState) -> Verifier {
        let exponent = BigNum::from_u32(65537).unwrap();
        let key = openssl::rsa::Rsa::from_public_components(number(public_key), exponent).unwrap();
        let mut context = PkeyCtx::new(&PKey::from_rsa(key).unwrap()).unwrap();
        context.verify_init().and_then(|()| context.set_signature_md(Md::sha256())).unwrap();
        Box::new(move |message, sig| context.verify(&sha256(message), sig).unwrap_or(false))
    }
}
