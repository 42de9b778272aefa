//! RustCrypto's `pkcs8` and `spki` traits. They refuse the schemes that have no OID.

use der::asn1::BitString;
use der::{Document, Encode, SecretDocument};
use pkcs8::{EncodePrivateKey, KeyError, PrivateKeyInfoRef};
use spki::{
    AlgorithmIdentifierOwned, DynSignatureAlgorithmIdentifier, EncodePublicKey,
    SignatureBitStringEncoding, SubjectPublicKeyInfoRef,
};

use super::algorithm::Algorithm;
use super::{Encoding, WriteOptions, read_private, read_public, write_private, write_public};
use crate::{SchemeId, Signature, SigningKey, VerifyingKey};

const DER: WriteOptions = WriteOptions::new(Encoding::Der);
const INVALID: pkcs8::Error = pkcs8::Error::KeyMalformed(KeyError::Invalid);

fn check_oid(identifier: &spki::AlgorithmIdentifierRef) -> spki::Result<()> {
    let known = Algorithm::is_known(identifier.oid);
    known.then_some(()).ok_or(spki::Error::OidUnknown { oid: identifier.oid })
}

impl<S: SchemeId> TryFrom<SubjectPublicKeyInfoRef<'_>> for VerifyingKey<S> {
    type Error = spki::Error;

    fn try_from(info: SubjectPublicKeyInfoRef) -> spki::Result<Self> {
        check_oid(&info.algorithm)?;
        let file = read_public(&info.to_der()?, None).ok();
        file.and_then(|file| file.key.cast().ok()).ok_or(spki::Error::KeyMalformed)
    }
}

impl<S: SchemeId> TryFrom<PrivateKeyInfoRef<'_>> for SigningKey<S> {
    type Error = pkcs8::Error;

    fn try_from(info: PrivateKeyInfoRef) -> pkcs8::Result<Self> {
        check_oid(&info.algorithm)?;
        let file = read_private(SecretDocument::try_from(info)?.as_bytes(), None, None).ok();
        file.and_then(|file| file.key.cast().ok()).ok_or(INVALID)
    }
}

impl<S: SchemeId> DynSignatureAlgorithmIdentifier for VerifyingKey<S> {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
        let algorithm = Algorithm::for_writing(self.scheme(), self.padded_oid);
        let oid = algorithm.ok_or(spki::Error::KeyMalformed)?.identifier().oid;
        Ok(AlgorithmIdentifierOwned { oid, parameters: None })
    }
}

impl<S: SchemeId> DynSignatureAlgorithmIdentifier for SigningKey<S> {
    fn signature_algorithm_identifier(&self) -> spki::Result<AlgorithmIdentifierOwned> {
        self.verifying_key().signature_algorithm_identifier()
    }
}

impl<S: SchemeId> EncodePublicKey for VerifyingKey<S> {
    fn to_public_key_der(&self) -> spki::Result<Document> {
        self.signature_algorithm_identifier()?;
        Ok(write_public(self, &DER).map_err(|_| spki::Error::KeyMalformed)?.try_into()?)
    }
}

impl<S: SchemeId> EncodePrivateKey for SigningKey<S> {
    fn to_pkcs8_der(&self) -> pkcs8::Result<SecretDocument> {
        self.signature_algorithm_identifier()?;
        Ok(write_private(self, &DER).map_err(|_| INVALID)?.as_slice().try_into()?)
    }
}

impl<S: SchemeId> SignatureBitStringEncoding for Signature<S> {
    fn to_bitstring(&self) -> der::Result<BitString> {
        BitString::from_bytes(self)
    }
}
