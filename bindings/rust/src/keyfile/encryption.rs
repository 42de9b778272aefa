//! EncryptedPrivateKeyInfo (RFC 5958) under PBES2.

use std::vec::Vec;

use der::asn1::OctetStringRef;
use der::{Decode, Encode, Sequence};
use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::pkcs5::pbes2::{EncryptionScheme, Parameters, Salt, ScryptParams};
use spki::AlgorithmIdentifierRef;

use super::error::bad_der;
use super::pbes2::{Pbes2, ensure_scrypt_memory};
use super::{Error, Result, Secret};

/// 16 MiB, since OpenSSL refuses 32 MiB and more. Five passes make up for the small N.
const SCRYPT_N_R_P: (u64, u16, u16) = (1 << 14, 8, 5);

pub fn encrypt(plain: &[u8], passphrase: &[u8]) -> Result<Vec<u8>> {
    if passphrase.is_empty() {
        return Err(Error::Unwritable("an empty passphrase protects nothing"));
    }
    let mut random = [[0; 16]; 2];
    getrandom::fill(random.as_flattened_mut()).map_err(|_| crate::Error::Random)?;
    let [salt, iv] = random;
    let (cost_parameter, block_size, parallelization) = SCRYPT_N_R_P;
    ensure_scrypt_memory(cost_parameter, block_size.into(), parallelization.into())?;
    let salt = Salt::new(salt).map_err(bad_der)?;
    let kdf = ScryptParams { salt, cost_parameter, block_size, parallelization, key_length: None };
    let parameters = Parameters { kdf: kdf.into(), encryption: EncryptionScheme::Aes256Cbc { iv } };
    let cipher = parameters.encrypt(passphrase, plain).map_err(|_| Error::UnsupportedEncryption)?;
    let encrypted_data = OctetStringRef::new(&cipher).map_err(bad_der)?;
    let encryption_algorithm = parameters.into();
    EncryptedPrivateKeyInfoRef { encryption_algorithm, encrypted_data }.to_der().map_err(bad_der)
}

#[derive(Sequence)]
struct Encrypted<'a> {
    algorithm: AlgorithmIdentifierRef<'a>,
    data: &'a OctetStringRef,
}

/// Refuses a file that it would not open before it asks for a passphrase.
pub fn decrypt(der: &[u8], passphrase: Option<&[u8]>) -> Result<Secret> {
    let info = Encrypted::from_der(der).map_err(|_| Error::UnsupportedEncryption)?;
    let pbes2 = Pbes2::new(info.algorithm)?;
    pbes2.decrypt(passphrase.ok_or(Error::NeedsPassphrase)?, info.data.as_bytes())
}
