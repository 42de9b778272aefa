//! Opens PBES2 (RFC 8018). `pkcs5` alone reads neither long salts nor the truncated SHA-512s.

use aes::{Aes128, Aes192, Aes256};
use cbc::cipher::block_padding::Pkcs7;
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit};
use der::Sequence;
use der::asn1::OctetStringRef;
use pbkdf2::pbkdf2_hmac;
use pkcs8::pkcs5::pbes2::{EncryptionScheme, PBES2_OID, PBKDF2_OID, SCRYPT_OID};
use spki::AlgorithmIdentifierRef;

use super::{Error, Result, Secret};

pub const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;

/// N·r·p, which is a few seconds and at most 1 GiB for each of scrypt's two arrays.
pub const MAX_SCRYPT_COST: u64 = 1 << 23;

#[derive(Sequence)]
struct Parameters<'a> {
    kdf: AlgorithmIdentifierRef<'a>,
    cipher: AlgorithmIdentifierRef<'a>,
}

#[derive(Sequence)]
struct Pbkdf2<'a> {
    salt: &'a OctetStringRef,
    iterations: u32,
    key_len: Option<u16>,
    prf: Option<AlgorithmIdentifierRef<'a>>,
}

#[derive(Sequence)]
struct Scrypt<'a> {
    salt: &'a OctetStringRef,
    n: u64,
    r: u32,
    p: u32,
    key_len: Option<u16>,
}

/// Passphrase, salt, iterations and the key to fill.
type Pbkdf2Function = fn(&[u8], &[u8], u32, &mut [u8]);

enum Kdf {
    Pbkdf2(Pbkdf2Function, u32),
    Scrypt(scrypt::Params),
}

/// Supported and affordable parameters.
pub struct Pbes2<'a> {
    kdf: Kdf,
    salt: &'a [u8],
    cipher: EncryptionScheme,
}

fn unsupported<E>(_: E) -> Error {
    Error::UnsupportedEncryption
}

fn parameters<'a, T>(identifier: AlgorithmIdentifierRef<'a>) -> Result<T>
where
    T: der::Choice<'a> + der::DecodeValue<'a>,
{
    identifier.parameters_any().map_err(unsupported)?.decode_as().map_err(unsupported)
}

impl<'a> Pbes2<'a> {
    pub fn new(identifier: AlgorithmIdentifierRef<'a>) -> Result<Self> {
        identifier.assert_algorithm_oid(PBES2_OID).map_err(unsupported)?;
        let Parameters { kdf, cipher } = parameters(identifier)?;
        let cipher = EncryptionScheme::try_from(cipher).map_err(unsupported)?;
        if matches!(cipher, EncryptionScheme::Aes128Gcm { .. } | EncryptionScheme::Aes256Gcm { .. })
        {
            return Err(Error::UnsupportedEncryption);
        }
        let (kdf, salt, key_len) = match kdf.oid {
            PBKDF2_OID => {
                let Pbkdf2 { salt, iterations, key_len, prf } = parameters(kdf)?;
                if iterations == 0 {
                    return Err(Error::UnsupportedEncryption);
                }
                if iterations > MAX_PBKDF2_ITERATIONS {
                    return Err(Error::CostTooHigh);
                }
                (Kdf::Pbkdf2(pbkdf2_over(prf)?, iterations), salt, key_len)
            }
            SCRYPT_OID => {
                let Scrypt { salt, n, r, p, key_len } = parameters(kdf)?;
                (Kdf::Scrypt(scrypt_costs(n, r, p)?), salt, key_len)
            }
            _ => return Err(Error::UnsupportedEncryption),
        };
        if key_len.is_some_and(|len| usize::from(len) != cipher.key_size()) {
            return Err(Error::UnsupportedEncryption);
        }
        Ok(Self { kdf, salt: salt.as_bytes(), cipher })
    }

    pub fn decrypt(&self, passphrase: &[u8], ciphertext: &[u8]) -> Result<Secret> {
        let mut key = Secret::new(std::vec![0; self.cipher.key_size()]);
        match &self.kdf {
            Kdf::Pbkdf2(derive, iterations) => derive(passphrase, self.salt, *iterations, &mut key),
            Kdf::Scrypt(costs) => {
                ensure_scrypt_memory(costs.n(), costs.r(), costs.p())?;
                scrypt::scrypt(passphrase, self.salt, costs, &mut key).map_err(unsupported)?;
            }
        }
        let mut text = Secret::new(ciphertext.to_vec());
        let len = match &self.cipher {
            EncryptionScheme::Aes128Cbc { iv } => cbc::<Aes128>(&key, iv, &mut text),
            EncryptionScheme::Aes192Cbc { iv } => cbc::<Aes192>(&key, iv, &mut text),
            EncryptionScheme::Aes256Cbc { iv } => cbc::<Aes256>(&key, iv, &mut text),
            EncryptionScheme::DesEde3Cbc { iv } => cbc::<des::TdesEde3>(&key, iv, &mut text),
            _ => return Err(Error::UnsupportedEncryption),
        };
        text.truncate(len.ok_or(Error::WrongPassphrase)?);
        Ok(text)
    }
}

fn pbkdf2_over(prf: Option<AlgorithmIdentifierRef>) -> Result<Pbkdf2Function> {
    let Some(prf) = prf else { return Ok(pbkdf2_hmac::<sha1::Sha1>) };
    let arcs: std::vec::Vec<_> = prf.oid.arcs().collect();
    Ok(match arcs.strip_prefix(&[1, 2, 840, 113549, 2]) {
        Some([7]) => pbkdf2_hmac::<sha1::Sha1>,
        Some([8]) => pbkdf2_hmac::<sha2::Sha224>,
        Some([9]) => pbkdf2_hmac::<sha2::Sha256>,
        Some([10]) => pbkdf2_hmac::<sha2::Sha384>,
        Some([11]) => pbkdf2_hmac::<sha2::Sha512>,
        Some([12]) => pbkdf2_hmac::<sha2::Sha512_224>,
        Some([13]) => pbkdf2_hmac::<sha2::Sha512_256>,
        _ => return Err(Error::UnsupportedEncryption),
    })
}

fn scrypt_costs(n: u64, r: u32, p: u32) -> Result<scrypt::Params> {
    if n.saturating_mul(u64::from(r) * u64::from(p)) > MAX_SCRYPT_COST {
        return Err(Error::CostTooHigh);
    }
    if n < 2 || !n.is_power_of_two() {
        return Err(Error::UnsupportedEncryption);
    }
    scrypt::Params::new(n.ilog2() as u8, r, p).map_err(unsupported)
}

/// scrypt holds N + p + 1 blocks of 128·r bytes. The rest is for the allocator's own needs.
pub fn ensure_scrypt_memory(n: u64, r: u32, p: u32) -> Result<()> {
    let bytes = 128 * u64::from(r) * (n + u64::from(p) + 1) + (1 << 19);
    Ok(crate::ensure_memory(bytes.try_into().unwrap_or(usize::MAX))?)
}

/// Decrypts in place, and gives the plaintext's length.
fn cbc<C: BlockCipherDecrypt + KeyInit>(key: &[u8], iv: &[u8], text: &mut [u8]) -> Option<usize> {
    let mode = cbc::Decryptor::<C>::new_from_slices(key, iv).ok()?;
    mode.decrypt_padded::<Pkcs7>(text).ok().map(<[u8]>::len)
}
