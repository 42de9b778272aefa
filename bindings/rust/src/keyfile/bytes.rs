//! Files that hold plain bytes: signatures, μ and seeds.

use std::string::String;
use std::vec::Vec;

use zeroize::Zeroizing;

use super::read::{check_size, without_line_break};
use super::{Encoding, Error, Result, Secret, pem, public, text};
use crate::{Scheme, Signature};

/// Reads a signature file, or μ: as hex or base64 if it is such text, and otherwise as it is. A
/// line break after a raw signature is dropped.
pub fn read_bytes(file: &[u8]) -> Result<Vec<u8>> {
    check_size(file)?;
    let is_signature =
        |bytes: &&[u8]| Scheme::ALL.iter().any(|&id| Signature::from_bytes(id, bytes).is_ok());
    if let Some(raw) = [file].into_iter().chain(without_line_break(file)).find(is_signature) {
        return Ok(raw.to_vec());
    }
    Ok(text::from_digits(&text::from_bytes(file))
        .map_or(file.to_vec(), |(bytes, _)| bytes.to_vec()))
}

/// Reads a seed, or other bytes of any length, in `encoding`: raw, hex or base64. Text must be the
/// digits alone, on one line or wrapped as `xxd -p` and `base64` do, and `#` comment lines.
pub fn read_encoded(file: &[u8], encoding: Encoding) -> Result<Zeroizing<Vec<u8>>> {
    let text = read_text(file)?;
    match encoding {
        Encoding::Raw => Ok(Secret::new(file.to_vec())),
        _ => text::from_bare_digits(&text, encoding).ok_or(Error::NotSpeltIn(encoding)),
    }
}

/// The text of a file in UTF-8, or in UTF-16 with a byte-order mark. What is neither
/// becomes replacement characters.
pub fn read_text(file: &[u8]) -> Result<Zeroizing<String>> {
    check_size(file).map(|()| text::from_bytes(file))
}

/// The contents of a signature's file, as raw bytes or as a line of hex or base64.
pub fn write_bytes(bytes: &[u8], encoding: Encoding) -> Result<Vec<u8>> {
    match encoding {
        Encoding::Raw => Ok(bytes.to_vec()),
        Encoding::Hex => Ok(text::to_hex_line(bytes).to_vec()),
        Encoding::Base64 => Ok(text::to_base64_line(bytes).to_vec()),
        _ => Err(Error::Unwritable("a signature is written raw, or as hex or base64")),
    }
}

/// Names another tool's kind of signature file, such as "a CMS (PKCS#7) message".
pub fn foreign_signature(file: &[u8]) -> Option<&'static str> {
    let text = text::from_bytes(file);
    let blocks = pem::blocks(&text).unwrap_or_default();
    let labelled = |word| blocks.iter().any(|block| block.label.contains(word));
    let is_cms = read_bytes(file).is_ok_and(|bytes| public::is_signed_data(&bytes));
    [
        (is_cms || labelled("CMS") || labelled("PKCS7"), "a CMS (PKCS#7) message"),
        (text.contains("pkcs7-"), "a CMS (PKCS#7) message in S/MIME"),
        (labelled("PGP"), "an OpenPGP signature"),
        (labelled("SSH"), "an OpenSSH signature"),
        (text.starts_with("untrusted comment:"), "a minisign or signify signature"),
    ]
    .into_iter()
    .find_map(|(found, name)| found.then_some(name))
}
