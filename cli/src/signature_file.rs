//! Signature files: where they are, and what one holds.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use tercel::{Scheme, Signature, keyfile};

use crate::identity::is_standard;
use crate::input::{read_small, with_suffix};
use crate::release::envelope::Envelope;
use crate::report::shown;

/// Where a file's signature is. `option` is the one that gave `named`.
pub fn path(file: &Path, named: Option<&Path>, option: &str) -> Result<PathBuf> {
    ensure!(named.is_some() || !is_standard(file), "- has no FILE.sig; name one with {option}");
    Ok(named.map_or_else(|| with_suffix(file, ".sig"), PathBuf::from))
}

/// Reads a well-formed signature of one of `schemes`, or says what the file is instead.
pub fn load(path: &Path, schemes: &[Scheme]) -> Result<Signature> {
    let file = read_small(path)?;
    let bytes = keyfile::read_bytes(&file)?;
    let parse = |&scheme| Signature::from_bytes(scheme, &bytes).ok();
    schemes.iter().find_map(parse).ok_or_else(|| {
        let is_signed_message = |&scheme| Signature::from_signed_message(scheme, &bytes).is_ok();
        let detail = if let Some(other) = Scheme::ALL.iter().find_map(parse) {
            format!("is a {} signature, not {}", other.scheme(), schemes[0])
        } else if Scheme::ALL.iter().any(is_signed_message) {
            "is a NIST signed message, which `tercel convert from-signed-message` splits".into()
        } else if let Some(kind) = keyfile::foreign_signature(&file) {
            format!("is {kind}, not a bare signature")
        } else if Envelope::parse(&file).is_ok() {
            "is a DSSE envelope, which `tercel check` verifies".into()
        } else if matches!(
            keyfile::read(&bytes, None, None),
            Ok(_) | Err(keyfile::Error::NeedsPassphrase)
        ) {
            "is a key".into()
        } else {
            format!("has {} bytes", bytes.len())
        };
        malformed(format!("{} {detail}", shown(path)))
    })
}

/// The signature in a regular file, of whichever scheme.
pub fn existing(path: &Path) -> Option<Signature> {
    (!is_standard(path) && path.is_file()).then(|| load(path, Scheme::ALL).ok())?
}

pub fn malformed(detail: String) -> Error {
    Error::new(tercel::Error::SignatureMalformed).context(detail)
}
