//! EncryptedPrivateKeyInfo (RFC 5958) under PBES2.

use std::vec::Vec;

use der::asn1::OctetStringRef;
use der::{Decode, Encode};
use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::pkcs5::pbes2::{EncryptionScheme, Kdf, Parameters, Salt, ScryptParams};
use pkcs8::pkcs5::{self, Error::DecryptFailed};

use super::error::bad_der;
use super::{Error, Result, Secret};

pub const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;

/// N·r·p, which is a few seconds and at most 1 GiB for each of scrypt's two arrays.
pub const MAX_SCRYPT_COST: u64 = 1 << 23;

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
    let salt = Salt::new(salt).map_err(bad_der)?;
    let kdf = ScryptParams { salt, cost_parameter, block_size, parallelization, key_length: None };
    let parameters = Parameters { kdf: kdf.into(), encryption: EncryptionScheme::Aes256Cbc { iv } };
    let cipher = parameters.encrypt(passphrase, plain).map_err(|_| Error::UnsupportedEncryption)?;
    let encrypted_data = OctetStringRef::new(&cipher).map_err(bad_der)?;
    let encryption_algorithm = parameters.into();
    EncryptedPrivateKeyInfoRef { encryption_algorithm, encrypted_data }.to_der().map_err(bad_der)
}

/// Refuses a file that it would not open before it asks for a passphrase.
pub fn decrypt(der: &[u8], passphrase: Option<&[u8]>) -> Result<Secret> {
    let info =
        EncryptedPrivateKeyInfoRef::from_der(der).map_err(|_| Error::UnsupportedEncryption)?;
    let pkcs5::EncryptionScheme::Pbes2(parameters) = &info.encryption_algorithm else {
        return Err(Error::UnsupportedEncryption);
    };
    check_cost(&parameters.kdf)?;
    let passphrase = passphrase.ok_or(Error::NeedsPassphrase)?;
    let mut buffer = Secret::new(info.encrypted_data.as_bytes().to_vec());
    let len = match parameters.decrypt_in_place(passphrase, &mut buffer) {
        Ok(plain) => plain.len(),
        Err(DecryptFailed | pkcs5::Error::EncryptFailed) => return Err(Error::WrongPassphrase),
        Err(_) => return Err(Error::UnsupportedEncryption),
    };
    buffer.truncate(len);
    Ok(buffer)
}

fn check_cost(kdf: &Kdf) -> Result<()> {
    let affordable = match kdf {
        Kdf::Pbkdf2(pbkdf2) => pbkdf2.iteration_count <= MAX_PBKDF2_ITERATIONS,
        Kdf::Scrypt(scrypt) => {
            let r_p = u64::from(scrypt.block_size) * u64::from(scrypt.parallelization);
            if scrypt.cost_parameter < 2 || r_p == 0 {
                return Err(Error::UnsupportedEncryption);
            }
            scrypt.cost_parameter.saturating_mul(r_p) <= MAX_SCRYPT_COST
        }
        _ => return Err(Error::UnsupportedEncryption),
    };
    if affordable { Ok(()) } else { Err(Error::CostTooHigh) }
}
