//! Falcon certificates and keys in rustls 0.23, for TLS 1.3. The code points are oqs-provider's.

use std::boxed::Box;
use std::string::ToString;
use std::sync::{Arc, LazyLock};
use std::vec::Vec;

use pkcs8::der::{Decode, Encode};
use pkcs8::{EncodePublicKey, ObjectIdentifier, PrivateKeyInfoRef};
use rustls::crypto::{CryptoProvider, KeyProvider, WebPkiSupportedAlgorithms};
use rustls::pki_types::{
    AlgorithmIdentifier, InvalidSignature, PrivateKeyDer, SignatureVerificationAlgorithm,
    SubjectPublicKeyInfoDer,
};
use rustls::{SignatureAlgorithm, SignatureScheme, sign};

use crate::keyfile::OIDS;
use crate::{Form, Options, Scheme, SigningKey, VerifyingKey};

/// Adds Falcon to a provider, which still does everything else. Peers are offered Falcon first.
///
/// Call it once: rustls wants static tables, so each call leaks a few hundred bytes.
#[must_use]
pub fn with_falcon(provider: CryptoProvider) -> CryptoProvider {
    let WebPkiSupportedAlgorithms { all, mapping } = provider.signature_verification_algorithms;
    let own = || VERIFIERS.iter().map(|it| it as &dyn SignatureVerificationAlgorithm);
    let all: &[_] = own().chain(all.iter().copied()).collect::<Vec<_>>().leak();

    // In TLS 1.3 rustls tries one algorithm for a code point, so that is the current OID's.
    let mut own_mapping = Vec::new();
    for (at, verifier) in VERIFIERS.iter().enumerate() {
        let code = code_point(verifier.scheme, verifier.padded);
        if own_mapping.iter().all(|&(known, _)| known != code) {
            own_mapping.push((code, &all[at..=at]));
        }
    }
    own_mapping.extend(mapping);
    CryptoProvider {
        signature_verification_algorithms: WebPkiSupportedAlgorithms {
            all,
            mapping: own_mapping.leak(),
        },
        key_provider: Box::leak(Box::new(Keys { others: provider.key_provider })),
        ..provider
    }
}

fn code_point(scheme: Scheme, padded: bool) -> SignatureScheme {
    SignatureScheme::from(match (scheme == Scheme::Falcon512, padded) {
        (true, false) => 0xFED7,
        (false, false) => 0xFEDA,
        (true, true) => 0xFEDC,
        (false, true) => 0xFEDF,
    })
}

#[derive(Debug)]
struct Verifier {
    identifier: AlgorithmIdentifier,
    scheme: Scheme,
    padded: bool,
}

static VERIFIERS: LazyLock<[Verifier; OIDS.len()]> = LazyLock::new(|| {
    OIDS.map(|(oid, scheme, padded)| {
        let der = ObjectIdentifier::new_unwrap(oid).to_der().expect("an OID has an encoding");
        Verifier { identifier: AlgorithmIdentifier::from_slice(der.leak()), scheme, padded }
    })
});

impl SignatureVerificationAlgorithm for Verifier {
    fn verify_signature(
        &self,
        key: &[u8],
        message: &[u8],
        signature: &[u8],
    ) -> Result<(), InvalidSignature> {
        // Some authorities pad their signatures under the usual OID.
        let options =
            if self.padded { Options::new(Form::Padded) } else { Options::compressed_or_padded() };
        VerifyingKey::from_bytes(self.scheme, key)
            .and_then(|key| key.verify_with(message, signature, &options))
            .map_err(|_| InvalidSignature)
    }

    fn public_key_alg_id(&self) -> AlgorithmIdentifier {
        self.identifier
    }

    fn signature_alg_id(&self) -> AlgorithmIdentifier {
        self.identifier
    }
}

#[derive(Debug)]
struct Keys {
    others: &'static dyn KeyProvider,
}

fn general(error: impl ToString) -> rustls::Error {
    rustls::Error::General(error.to_string())
}

impl KeyProvider for Keys {
    fn load_private_key(
        &self,
        der: PrivateKeyDer<'static>,
    ) -> Result<Arc<dyn sign::SigningKey>, rustls::Error> {
        let der = zeroize::Zeroizing::new(der);
        match PrivateKeyInfoRef::from_der(der.secret_der()).map(SigningKey::try_from) {
            Ok(Ok(key)) => Ok(Arc::new(Key(key))),
            Err(_) | Ok(Err(pkcs8::Error::PublicKey(_))) => {
                self.others.load_private_key(der.clone_key())
            }
            Ok(Err(damaged)) => Err(general(damaged)),
        }
    }
}

#[derive(Debug)]
struct Key(SigningKey);

impl sign::SigningKey for Key {
    fn choose_scheme(&self, offered: &[SignatureScheme]) -> Option<Box<dyn sign::Signer>> {
        offered.contains(&sign::Signer::scheme(self)).then(|| Box::new(Self(self.0.clone())) as _)
    }

    fn public_key(&self) -> Option<SubjectPublicKeyInfoDer<'_>> {
        Some(self.0.verifying_key().to_public_key_der().ok()?.into_vec().into())
    }

    fn algorithm(&self) -> SignatureAlgorithm {
        SignatureAlgorithm::Unknown(0)
    }
}

impl sign::Signer for Key {
    fn sign(&self, message: &[u8]) -> Result<Vec<u8>, rustls::Error> {
        let options = Options::new(self.0.default_form());
        self.0.sign_with(message, &options).map(Vec::from).map_err(general)
    }

    fn scheme(&self) -> SignatureScheme {
        code_point(self.0.scheme(), self.0.padded_oid)
    }
}
