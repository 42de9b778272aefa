//! From the bytes of a file to its key.

use std::vec::Vec;
use std::{format, vec};

use super::container::{self, Access};
use super::error::quoted;
use super::pem::{self, Block};
use super::{Encoding, Error, Key, KeyFile, MAX_FILE_LEN, Result, raw, text};
use crate::{Scheme, SigningKey, VerifyingKey};

/// Reads the private key in a file, or failing that the public one.
pub fn read(file: &[u8], scheme: Option<Scheme>, passphrase: Option<&[u8]>) -> Result<KeyFile> {
    only(read_all(file, scheme, Access::Private { passphrase })?)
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
    public_half(only(read_all(file, scheme, Access::PublicOnly)?)?)
}

/// Reads every public key of a PEM bundle, or the one of any other file. Only the first certificate
/// counts, since the rest of a chain are its issuers.
pub fn read_public_keys(file: &[u8], scheme: Option<Scheme>) -> Result<Vec<KeyFile<VerifyingKey>>> {
    read_all(file, scheme, Access::PublicOnly)?.into_iter().map(public_half).collect()
}

fn public_half(file: KeyFile) -> Result<KeyFile<VerifyingKey>> {
    match file {
        KeyFile { key: Key::Public(key), format } => Ok(KeyFile { key, format }),
        _ => Err(Error::IsPrivate),
    }
}

fn only(mut files: Vec<KeyFile>) -> Result<KeyFile> {
    files.dedup_by_key(|file| file.key.verifying_key());
    <[_; 1]>::try_from(files).map(|[file]| file).map_err(|_| Error::SeveralKeys)
}

pub(super) fn check_size(file: &[u8]) -> Result<()> {
    if file.len() > MAX_FILE_LEN { Err(Error::TooLarge) } else { Ok(()) }
}

/// What a binary file may have been before an editor ended it with a line break.
pub(super) fn without_line_break(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    [&b"\r\n"[..], b"\n"].into_iter().filter_map(|end| file.strip_suffix(end))
}

fn read_all(file: &[u8], scheme: Option<Scheme>, access: Access) -> Result<Vec<KeyFile>> {
    check_size(file)?;
    let binary = || {
        read_binary(file, scheme, access).or_else(|error| {
            let read = |bytes| read_binary(bytes, scheme, access).ok();
            without_line_break(file).find_map(read).ok_or(error)
        })
    };
    let found = match read_text(file, scheme, access) {
        Some(Ok(found)) => found,
        // A raw key can look like text by chance.
        Some(Err(error)) => vec![binary().or(Err(error))?],
        None => vec![binary()?],
    };
    found.into_iter().map(|file| require_scheme(file, scheme)).collect()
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
fn read_text(file: &[u8], scheme: Option<Scheme>, access: Access) -> Option<Result<Vec<KeyFile>>> {
    let (result, encoding) = match read_pem(file, access) {
        Some(result) => (result, Encoding::Pem),
        None if container::looks_like_asn1(file) => return None,
        None => {
            let text = text::from_bytes(file);
            if let Some(error) = other_text(&text) {
                return Some(Err(error));
            }
            let (bytes, encoding) = text::from_digits(&text)?;
            let binary = || read_binary(&bytes, scheme, access).map(|file| vec![file]);
            (read_pem(&bytes, access).unwrap_or_else(binary), encoding)
        }
    };
    Some(result.map(|mut files| {
        files.iter_mut().for_each(|file| file.format.encoding = encoding);
        files
    }))
}

fn other_text(text: &str) -> Option<Error> {
    let (Some(first), Some(last)) = (text::lines(text).next(), text::lines(text).last()) else {
        return Some(Error::Empty);
    };
    if text.contains('\0') {
        return text.bytes().all(|byte| byte < 0x7F).then_some(Error::ZeroBytes);
    }
    let is_json = first.starts_with(['{', '[']) && last.ends_with(['}', ']']);
    let is_ssh = first.starts_with("ssh-") || first.starts_with("ecdsa-sha2-");
    is_json.then_some(Error::Json).or(is_ssh.then(|| Error::foreign("an OpenSSH key")))
}

/// `None` for a file without PEM. PEM quoted inside a certificate is not the certificate's key.
fn read_pem(file: &[u8], access: Access) -> Option<Result<Vec<KeyFile>>> {
    if container::looks_like_asn1(file) {
        return None;
    }
    let text = text::from_bytes(file);
    text.contains(pem::BEGIN).then(|| read_blocks(&pem::blocks(&text)?, access))
}

/// Prefers the half that is wanted, so that a key and its certificate may share a file.
fn read_blocks(blocks: &[Block], access: Access) -> Result<Vec<KeyFile>> {
    let first = blocks.first().ok_or(Error::damaged(
        "no PEM block begins on a line of its own: it is commented out, or has lost its line breaks",
    ))?;
    let mut private: Vec<_> = blocks.iter().filter(|block| block.is_private()).collect();
    private.dedup_by_key(|block| (block.label, &block.body));
    let holds_one_key = |label: &str| {
        label.ends_with("PUBLIC KEY")
            || label.ends_with("CERTIFICATE REQUEST")
            || matches!(label, "PKCS7" | "CMS")
    };
    let mut public: Vec<_> = blocks.iter().filter(|block| holds_one_key(block.label)).collect();
    public.extend(blocks.iter().find(|block| block.label.ends_with("CERTIFICATE")));

    let use_private = matches!(access, Access::Private { .. }) || public.is_empty();
    let chosen = match private.len() {
        1 if use_private => private,
        2.. if use_private => return Err(Error::SeveralKeys),
        _ if public.is_empty() => {
            read_block(first, access)?; // for an error that says what it holds
            return Err(Error::Foreign(format!("a {} block", quoted(first.label))));
        }
        _ => public,
    };
    chosen.into_iter().map(|block| read_block(block, access)).collect()
}

fn read_block(block: &Block, access: Access) -> Result<KeyFile> {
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
        return Err(Error::Foreign(format!("a {} block without DER", quoted(block.label))));
    }
    let access = if block.is_private() { access } else { Access::PublicOnly };
    let file = container::decode(&der, access)?;
    if block.is_private() != matches!(file.key, Key::Private(_)) {
        return Err(Error::damaged("the PEM label names the other half of the key pair"));
    }
    require_scheme(file, words.find_map(|word| word.parse().ok()))
}
