//! Loads key files, asking for a passphrase only when one is needed.

use std::env;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use tercel::keyfile::{self, Container, Format, Key, KeyFile};
use tercel::{Form, Options, Scheme, SigningKey, VerifyingKey};
use zeroize::Zeroizing;

use crate::access;
use crate::args::{Engine, PassphraseSource, PrivateKey};
use crate::identity;
use crate::input::read_small;
use crate::passphrase::Passphrase;
use crate::plan::Plan;
use crate::report::{self, hex, looks_secret, shown};

pub fn refusal(path: &Path, error: keyfile::Error) -> Error {
    let error = match error {
        keyfile::Error::NeedsScheme(scheme) => anyhow!("{error}: --scheme {scheme}"),
        _ => error.into(),
    };
    error.context(shown(path))
}

/// Either half of a key pair from `bytes`, which were read from `path`, and the passphrase that
/// opened it.
pub fn open(
    bytes: &[u8],
    path: &Path,
    scheme: Option<Scheme>,
    source: &PassphraseSource,
) -> Result<(KeyFile, Option<Passphrase>)> {
    let (file, passphrase) = match keyfile::read(bytes, scheme, None) {
        Err(keyfile::Error::NeedsPassphrase) => {
            let passphrase = source.to_open(path)?;
            (decrypt(bytes, path, scheme, &passphrase)?, Some(passphrase))
        }
        plain => (plain.map_err(|error| refusal(path, error))?, None),
    };
    if matches!(file.key, Key::Private(_)) {
        warn_if_exposed(path);
    }
    Ok((file, passphrase))
}

pub fn decrypt(
    bytes: &[u8],
    path: &Path,
    scheme: Option<Scheme>,
    passphrase: &Passphrase,
) -> Result<KeyFile> {
    let opened = keyfile::read(bytes, scheme, Some(&passphrase.bytes));
    match (&opened, passphrase.flaw) {
        (Err(keyfile::Error::WrongPassphrase), Some(flaw)) => {
            return Err(anyhow!("wrong passphrase: {flaw}").context(shown(path)));
        }
        (Err(keyfile::Error::WrongPassphrase), None)
            if passphrase.bytes.trim_ascii() != *passphrase.bytes =>
        {
            let cause = anyhow!("wrong passphrase: it starts or ends with a space, which counts");
            return Err(cause.context(shown(path)));
        }
        (Ok(_), Some(flaw)) => report::note(&format!("warning: {flaw}")),
        _ => {}
    }
    opened.map_err(|error| refusal(path, error))
}

pub fn warn_if_exposed(path: &Path) {
    if !crate::identity::is_standard(path) && access::others_can_read(path) {
        let name = shown(path);
        report::note(&format!("warning: others can read the private key {name}; chmod 600 it"));
    }
}

impl Engine {
    pub fn serves(&self, scheme: Scheme) -> bool {
        !(scheme.is_deterministic() && (self.rounding || self.fixed_point))
    }

    /// The options that sign in `form` with this engine.
    pub fn options(&self, scheme: Scheme, form: Form) -> Result<Options<'static>> {
        ensure!(
            self.serves(scheme),
            "--rounding and --fixed-point are not for deterministic keys, which must give one \
             signature on a message"
        );
        let options = Options::new(form);
        Ok(match self {
            Self { rounding: true, .. } => options.rounding(),
            Self { reference: true, .. } => options.reference(),
            Self { fixed_point: true, .. } => options.fixed_point(),
            _ => options,
        })
    }
}

impl PrivateKey {
    pub fn plan(&self, plan: &mut Plan) -> Result<()> {
        plan.may_read(self.key.as_deref(), "the private key")?
            .reads_passphrase(&self.passphrase)?;
        Ok(())
    }

    /// The key's file or variable as it is, unless reading would use up a stream.
    pub fn peek(&self) -> Option<Zeroizing<Vec<u8>>> {
        match &self.key {
            Some(path) if path.is_file() && identity::input(path).descriptor.is_none() => {
                read_small(path).ok()
            }
            Some(_) => None,
            None => Some(env::var_os(self.key_env.as_ref()?)?.into_encoded_bytes().into()),
        }
    }

    pub fn load(&self, command: &str) -> Result<SigningKey> {
        let (bytes, name) = match (&self.key, &self.key_env) {
            (Some(path), _) if looks_secret(path) => {
                return Err(anyhow!(
                    "-k takes a file's name; --key-env takes a variable that holds the key"
                ));
            }
            (Some(path), _) => (read_small(path)?, path.as_path()),
            // The name is not echoed: it may be the key, given by mistake.
            (None, variable) => {
                let value = variable.as_ref().and_then(env::var_os);
                let value =
                    value.context("the key's variable is not set; --key-env takes its name")?;
                (Zeroizing::new(value.into_encoded_bytes()), Path::new("the key's variable"))
            }
        };
        match open(&bytes, name, self.hint.scheme, &self.passphrase)?.0.key {
            Key::Private(key) => Ok(key),
            Key::Public(_) => Err(wrong_half(name, "public", command, "private")),
        }
    }
}

pub fn load_public(path: &Path, scheme: Option<Scheme>, command: &str) -> Result<VerifyingKey> {
    let file = keyfile::read_public(&read_small(path)?, scheme);
    let file = file.map_err(|error| public_refusal(path, error, command))?;
    note_if_unvalidated(path, &file.format);
    Ok(file.key)
}

pub fn public_refusal(path: &Path, error: keyfile::Error, command: &str) -> Error {
    match error {
        keyfile::Error::IsPrivate => wrong_half(path, "private", command, "public"),
        _ => refusal(path, error),
    }
}

/// What the key came in, if that is more than the key.
pub fn signed_container(format: &Format) -> Option<&'static str> {
    match format.container? {
        Container::Certificate | Container::Cms => Some("certificate"),
        Container::Request => Some("request"),
        _ => None,
    }
}

pub fn note_if_unvalidated(path: &Path, format: &Format) {
    if let Some(kind) = signed_container(format) {
        let name = shown(path);
        report::note(&format!("{name}: the {kind} was not validated; only its own key is used"));
    }
}

fn wrong_half(path: &Path, found: &str, command: &str, needed: &str) -> Error {
    anyhow!("{}: this is a {found} key; {command} needs the {needed} one", shown(path))
}

pub fn half(key: &Key) -> &'static str {
    if matches!(key, Key::Private(_)) { "private key" } else { "public key" }
}

pub fn fingerprint(key: &VerifyingKey) -> String {
    format!("sha256:{}", hex(&keyfile::fingerprint(key)))
}
