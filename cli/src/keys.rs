//! Loads key files, asking for a passphrase only when one is needed.

use std::path::Path;

use anyhow::{Error, Result, anyhow};
use tercel::keyfile::{self, Key, KeyFile};
use tercel::{Scheme, VerifyingKey};

use crate::args::PassphraseSource;
use crate::input::read_small;
use crate::passphrase::Passphrase;
use crate::report::{escape, hex};

pub fn refusal(path: &Path, error: keyfile::Error) -> Error {
    let error = match error {
        keyfile::Error::NeedsScheme(scheme) => anyhow!("{error}: --scheme {scheme}"),
        _ => error.into(),
    };
    error.context(escape(path))
}

/// Either half of a key pair, and the passphrase that opened it.
pub fn load(
    path: &Path,
    scheme: Option<Scheme>,
    source: &PassphraseSource,
) -> Result<(KeyFile, Option<Passphrase>)> {
    let bytes = read_small(path)?;
    let opened = match keyfile::read(&bytes, scheme, None) {
        Err(keyfile::Error::NeedsPassphrase) => {
            let passphrase = source.to_open(path)?;
            keyfile::read(&bytes, scheme, Some(&passphrase)).map(|file| (file, Some(passphrase)))
        }
        plain => plain.map(|file| (file, None)),
    };
    opened.map_err(|error| refusal(path, error))
}

pub fn load_public(path: &Path, scheme: Option<Scheme>, command: &str) -> Result<VerifyingKey> {
    match keyfile::read_public(&read_small(path)?, scheme) {
        Ok(file) => Ok(file.key),
        Err(keyfile::Error::IsPrivate) => Err(wrong_half(path, "private", command, "public")),
        Err(error) => Err(refusal(path, error)),
    }
}

pub fn wrong_half(path: &Path, found: &str, command: &str, needed: &str) -> Error {
    anyhow!("{}: this is a {found} key; {command} needs the {needed} one", escape(path))
}

pub fn half(key: &Key) -> &'static str {
    if matches!(key, Key::Private(_)) { "private key" } else { "public key" }
}

pub fn fingerprint(key: &VerifyingKey) -> String {
    format!("sha256:{}", hex(&keyfile::fingerprint(key)))
}
