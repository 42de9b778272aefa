//! `x509-cert` issues certificates through the crate's traits, and rustls shakes hands with them.

use std::sync::Arc;
use std::time::Duration;

use rustls::crypto::{CryptoProvider, ring};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::server::WebPkiClientVerifier;
use rustls::sign::{CertifiedKey, SingleCertAndKey};
use rustls::{
    CertificateError, ClientConfig, ClientConnection, Connection, Error, RootCertStore,
    ServerConfig, ServerConnection,
};
use tercel::keyfile::{self, Encoding, WriteOptions};
use tercel::pkcs8::{
    DecodePrivateKey, DecodePublicKey, EncodePrivateKey, EncodePublicKey, LineEnding,
};
use tercel::{Falcon512, Falcon1024, Scheme, Signature, SigningKey, VerifyingKey};
use x509_cert::builder::profile::BuilderProfile;
use x509_cert::builder::{self, Builder, CertificateBuilder};
use x509_cert::der::Encode;
use x509_cert::der::asn1::Ia5String;
use x509_cert::ext::Extension;
use x509_cert::ext::pkix::SubjectAltName;
use x509_cert::ext::pkix::name::GeneralName;
use x509_cert::name::Name;
use x509_cert::spki::{SubjectPublicKeyInfoOwned, SubjectPublicKeyInfoRef};
use x509_cert::time::Validity;

const HOST: &str = "server.invalid";

struct Bare;

impl BuilderProfile for Bare {
    fn get_issuer(&self, subject: &Name) -> Name {
        subject.clone()
    }

    fn get_subject(&self) -> Name {
        "CN=Example".parse().unwrap()
    }

    fn build_extensions(
        &self,
        _: SubjectPublicKeyInfoRef,
        _: SubjectPublicKeyInfoRef,
        _: &x509_cert::TbsCertificate,
    ) -> builder::Result<Vec<Extension>> {
        Ok(Vec::new())
    }
}

fn certify(subject: &SigningKey, issuer: &SigningKey) -> CertificateDer<'static> {
    let info = SubjectPublicKeyInfoOwned::from_key(&subject.verifying_key()).unwrap();
    let validity = Validity::from_now(Duration::from_secs(3600)).unwrap();
    let mut builder = CertificateBuilder::new(Bare, 1_u8.into(), validity, info).unwrap();
    let names = SubjectAltName(vec![GeneralName::DnsName(Ia5String::new(HOST).unwrap())]);
    builder.add_extension(&names).unwrap();
    builder.build::<_, Signature>(issuer).unwrap().to_der().unwrap().into()
}

fn new_key(scheme: Scheme, padded: bool) -> SigningKey {
    let options = WriteOptions::new(Encoding::Der);
    let options = if padded { options.padded() } else { options };
    let der = keyfile::write_private(&SigningKey::generate(scheme).unwrap(), &options).unwrap();
    SigningKey::from_pkcs8_der(&der).unwrap()
}

fn der_of(key: &SigningKey) -> PrivateKeyDer<'static> {
    PrivateKeyDer::Pkcs8(key.to_pkcs8_der().unwrap().as_bytes().to_vec().into())
}

#[allow(deprecated, reason = "ring is the quickest provider to compile")]
fn provider() -> Arc<CryptoProvider> {
    Arc::new(tercel::rustls::with_falcon(ring::default_provider()))
}

/// Both sides show `certificate`. The client has its key, and the server signs with `server_key`.
fn handshake(
    authority: &SigningKey,
    certificate: CertificateDer<'static>,
    key: &SigningKey,
    server_key: &SigningKey,
) -> Result<(), Error> {
    let mut roots = RootCertStore::empty();
    roots.add(certify(authority, authority))?;
    let clients = WebPkiClientVerifier::builder_with_provider(roots.clone().into(), provider());
    let signer = provider().key_provider.load_private_key(der_of(server_key))?;
    let identity = SingleCertAndKey::from(CertifiedKey::new(vec![certificate.clone()], signer));
    let server = ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_client_cert_verifier(clients.build().unwrap())
        .with_cert_resolver(Arc::new(identity));
    let client = ClientConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_client_auth_cert(vec![certificate], der_of(key))?;

    let mut sides: [Connection; 2] = [
        ClientConnection::new(client.into(), HOST.try_into().unwrap())?.into(),
        ServerConnection::new(server.into())?.into(),
    ];
    for _ in 0..4 {
        let mut wire = Vec::new();
        while sides[0].wants_write() {
            sides[0].write_tls(&mut wire).unwrap();
        }
        let mut unread = wire.as_slice();
        while !unread.is_empty() {
            sides[1].read_tls(&mut unread).unwrap();
            sides[1].process_new_packets()?;
        }
        sides.reverse();
    }
    assert!(sides.iter().all(|side| !side.is_handshaking() && side.peer_certificates().is_some()));
    Ok(())
}

#[test]
fn both_sides_authenticate_with_each_variant() {
    for scheme in [Scheme::Falcon512, Scheme::Falcon1024] {
        for padded in [false, true] {
            let (authority, key) = (new_key(Scheme::Falcon1024, !padded), new_key(scheme, padded));
            assert_eq!(handshake(&authority, certify(&key, &authority), &key, &key), Ok(()));
        }
    }
}

#[test]
fn a_forged_certificate_or_handshake_is_refused() {
    let [authority, key, other] = [(); 3].map(|()| new_key(Scheme::Falcon512, false));
    let forged = Err(Error::InvalidCertificate(CertificateError::BadSignature));
    assert_eq!(handshake(&authority, certify(&key, &other), &key, &key), forged);
    assert_eq!(handshake(&authority, certify(&key, &authority), &key, &other), forged);
}

#[test]
fn other_keys_go_to_the_other_provider() {
    let start = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
    let ed25519 = PrivateKeyDer::Pkcs8([&start[..], &[7; 32]].concat().into());
    let key = provider().key_provider.load_private_key(ed25519).unwrap();
    assert_eq!(key.algorithm(), rustls::SignatureAlgorithm::ED25519);
}

#[test]
fn the_traits_read_and_write_the_tool_s_files() {
    let private = include_str!("../../../tests/fixtures/0.2.0/falcon-512.key");
    let public = include_str!("../../../tests/fixtures/0.2.0/falcon-512.pub");
    let key = SigningKey::<Falcon512>::from_pkcs8_pem(private).unwrap();
    assert_eq!(*key.to_pkcs8_pem(LineEnding::LF).unwrap(), private);
    assert_eq!(key.verifying_key().to_public_key_pem(LineEnding::LF).unwrap(), public);
    assert_eq!(VerifyingKey::from_public_key_pem(public), Ok(key.verifying_key()));

    assert!(SigningKey::<Falcon1024>::from_pkcs8_pem(private).is_err());
    let unnamed = SigningKey::generate(Scheme::FalconDet1024).unwrap();
    assert!(
        unnamed.to_pkcs8_der().is_err() && unnamed.verifying_key().to_public_key_der().is_err()
    );
}
