//! The public keys that a verifier trusts: files, bundles and folders of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tercel::keyfile::{self, Format};
use tercel::{Form, Options, VerifyingKey};

use crate::args::{Accepted, TrustedKeys};
use crate::input::read_small;
use crate::keys::{self, fingerprint};
use crate::plan::Plan;
use crate::report::{self, json_name, shown};

/// Of a folder, only these are trusted: not a backup, a README or `old.pub.revoked`.
const KEY_EXTENSIONS: [&str; 8] = ["pub", "pem", "der", "crt", "cer", "pk", "hex", "b64"];

pub struct Trusted {
    pub key: VerifyingKey,
    pub format: Format,
    path: PathBuf,
}

impl Trusted {
    /// The form asked for, or else padded under a padded OID, or else any.
    pub fn accepted_form(&self, asked: Option<Accepted>) -> Option<Accepted> {
        asked.or(self.format.padded.then_some(Accepted::Only(Form::Padded)))
    }

    pub fn options(&self, asked: Option<Accepted>) -> Options<'static> {
        match self.accepted_form(asked) {
            Some(Accepted::Only(form)) => Options::new(form),
            Some(Accepted::CompressedOrPadded) => Options::compressed_or_padded(),
            None => Options::any_form(),
        }
    }

    pub fn describe(&self) -> String {
        format!("{} ({})", shown(&self.path), fingerprint(&self.key))
    }

    pub fn fields(&self) -> Value {
        json!({"key": json_name(&self.path), "fingerprint": fingerprint(&self.key)})
    }
}

pub fn plan(args: &TrustedKeys, plan: &mut Plan) -> Result<()> {
    args.public_key.iter().try_for_each(|path| plan.reads(path, "a public key").map(drop))
}

/// At least one key, in the order given. One key may come several times.
pub fn load(args: &TrustedKeys, command: &str) -> Result<Vec<Trusted>> {
    let mut ring = Vec::new();
    for given in &args.public_key {
        let is_folder = given.is_dir();
        let before = ring.len();
        let paths = if is_folder {
            key_files(given).with_context(|| shown(given))?
        } else {
            vec![given.clone()]
        };
        for path in paths {
            match keyfile::read_public_keys(&read_small(&path)?, args.hint.scheme) {
                Ok(files) => ring.extend(files.into_iter().map(|file| {
                    keys::note_if_unvalidated(&path, &file.format);
                    Trusted { key: file.key, format: file.format, path: path.clone() }
                })),
                Err(keyfile::Error::IsPrivate) if is_folder => {
                    report::note(&format!("{}: passed over a private key", shown(&path)));
                }
                Err(error) => return Err(keys::public_refusal(&path, error, command)),
            }
        }
        ensure!(
            ring.len() > before,
            "{}: no public key is in a file named *.{}",
            shown(given),
            KEY_EXTENSIONS.join(", *.")
        );
    }
    Ok(ring)
}

fn key_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let kind = path.extension().unwrap_or_default();
        let is_key = KEY_EXTENSIONS.iter().any(|known| kind.eq_ignore_ascii_case(known));
        if is_key && path.is_file() && !name.as_encoded_bytes().starts_with(b".") {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}
