//! From the bytes of a file to its key.

use std::format;
use std::vec::Vec;

use zeroize::Zeroizing;

use super::container::{self, Access};
use super::text::{self, PemBlock};
use super::{Encoding, Error, Key, KeyFile, MAX_FILE_LEN, Result, Secret, raw};
use crate::{Scheme, SigningKey, VerifyingKey};

/// Reads the private key in a file, or failing that the public one.
pub fn read(file: &[u8], scheme: Option<Scheme>, passphrase: Option<&[u8]>) -> Result<KeyFile> {
    read_any(file, scheme, Access::Private { passphrase })
}

/// Reads a private key. A passphrase that is not needed is ignored.
pub fn read_private(
    file: &[u8],
    scheme: Option<Scheme>,
    passphrase: Option<&[u8]>,
) -> Result<KeyFile<SigningKey>> {
    match read(file, scheme, passphrase)? {
        KeyFile { key: Key::Private(key), format } => Ok(KeyFile { key, format }),
        _ => Err(Error::IsPublic),
    }
}

/// Reads a public key. Of a certificate chain, that is the first certificate's.
/// No certificate is validated.
pub fn read_public(file: &[u8], scheme: Option<Scheme>) -> Result<KeyFile<VerifyingKey>> {
    match read_any(file, scheme, Access::PublicOnly)? {
        KeyFile { key: Key::Public(key), format } => Ok(KeyFile { key, format }),
        _ => Err(Error::IsPrivate),
    }
}

/// Reads a signature file, or μ: as hex or base64 if it is such text, and
/// otherwise as it is.
pub fn read_bytes(file: &[u8]) -> Result<Vec<u8>> {
    check_size(file)?;
    if str::from_utf8(file).is_err() && text::from_utf16(file).is_none() {
        return Ok(file.to_vec());
    }
    Ok(text::from_digits(&text::from_bytes(file))
        .map_or(file.to_vec(), |(bytes, _)| bytes.to_vec()))
}

/// The first line of a passphrase file, without its line break or byte-order mark. UTF-16 becomes
/// UTF-8.
pub fn read_passphrase(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let converted = text::from_utf16(file);
    let bytes = converted.as_ref().map_or(file, |text| text.as_bytes());
    let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    Secret::new(line.strip_suffix(b"\r").unwrap_or(line).to_vec())
}

fn check_size(file: &[u8]) -> Result<()> {
    if file.len() > MAX_FILE_LEN { Err(Error::TooLarge) } else { Ok(()) }
}

fn read_any(file: &[u8], scheme: Option<Scheme>, access: Access) -> Result<KeyFile> {
    check_size(file)?;
    let found = match read_text(file, scheme, access) {
        Some(result) => result,
        None => read_binary(file, scheme, access).or_else(|error| {
            // An editor may have ended the file with a line break.
            let shorter =
                [&b"\r\n"[..], b"\n"].into_iter().filter_map(|end| file.strip_suffix(end));
            shorter.filter_map(|bytes| read_binary(bytes, scheme, access).ok()).next().ok_or(error)
        }),
    }?;
    require_scheme(found, scheme)
}

fn require_scheme(file: KeyFile, named: Option<Scheme>) -> Result<KeyFile> {
    let found = file.key.verifying_key().scheme();
    match named {
        Some(named) if named != found => Err(Error::WrongScheme { found, named }),
        _ => Ok(file),
    }
}

fn read_binary(bytes: &[u8], scheme: Option<Scheme>, access: Access) -> Result<KeyFile> {
    if container::looks_like_asn1(bytes) {
        container::decode(bytes, access).or_else(|error| raw::decode(bytes, scheme).or(Err(error)))
    } else {
        raw::decode(bytes, scheme)
    }
}

/// `None` for a file that is not text.
fn read_text(file: &[u8], scheme: Option<Scheme>, access: Access) -> Option<Result<KeyFile>> {
    // PEM quoted inside a certificate is not the certificate's key.
    if container::looks_like_asn1(file) {
        return None;
    }
    let text = text::from_bytes(file);
    let start = text.trim_start_matches(text::is_spacing);
    let blocks = match text::pem_blocks(&text) {
        Ok(blocks) => blocks,
        Err(error) => return Some(Err(error)),
    };
    let (result, encoding) = if !blocks.is_empty() {
        (read_pem(&blocks, access), Encoding::Pem)
    } else if start.is_empty() {
        return Some(Err(Error::Empty));
    } else if ["ssh-", "ecdsa-sha2-"].iter().any(|prefix| start.starts_with(prefix)) {
        return Some(Err(Error::foreign("an OpenSSH key")));
    } else {
        let (bytes, encoding) = text::from_digits(&text)?;
        (read_binary(&bytes, scheme, access), encoding)
    };
    Some(result.map(|mut file| {
        file.format.encoding = encoding;
        file
    }))
}

/// Prefers the half that is wanted, so that a key and its certificate may share a file.
fn read_pem(blocks: &[PemBlock], access: Access) -> Result<KeyFile> {
    let labelled = |words: &[&str]| -> Vec<&PemBlock> {
        blocks.iter().filter(|block| words.iter().any(|word| block.label.contains(word))).collect()
    };
    let mut private = labelled(&["PRIVATE KEY"]);
    let mut public = labelled(&["PUBLIC KEY", "REQUEST", "PKCS7", "CMS"]);
    public.extend(blocks.iter().find(|block| block.label.ends_with("CERTIFICATE")));
    private.dedup();

    let use_private = matches!(access, Access::Private { .. }) || public.is_empty();
    match (&private[..], &public[..]) {
        ([block], _) if use_private => read_block(block, access),
        ([_, _, ..], _) if use_private => Err(Error::SeveralKeys),
        (_, [first, others @ ..]) => {
            let file = read_block(first, access)?;
            for other in others {
                if read_block(other, access)?.key.verifying_key() != file.key.verifying_key() {
                    return Err(Error::SeveralKeys);
                }
            }
            Ok(file)
        }
        _ => read_block(&blocks[0], access),
    }
}

fn read_block(block: &PemBlock, access: Access) -> Result<KeyFile> {
    let mut words = block.label.split(' ');
    match words.clone().next() {
        Some("RSA") => return Err(Error::foreign("an RSA key")),
        Some("DSA") => return Err(Error::foreign("a DSA key")),
        Some("EC") => return Err(Error::foreign("an elliptic-curve (EC) key")),
        Some("OPENSSH") => return Err(Error::foreign("an OpenSSH key")),
        Some("PGP") => return Err(Error::foreign("OpenPGP data")),
        _ => {}
    }
    let der = block.decode()?;
    if der.first() != Some(&0x30) {
        return Err(Error::Foreign(format!("a {:.40?} block without DER", block.label)));
    }
    require_scheme(container::decode(&der, access)?, words.find_map(|word| word.parse().ok()))
}
