//! `tercel convert`

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tercel::keyfile::{self, Encoding, Key, WriteOptions};
use tercel::{Form, Scheme};

use super::sign::require_form;
use super::signed_message;
use crate::args::{Conversion, Convert, ConvertKey, Oid, PassphraseSource};
use crate::identity::{is_stdout, same_file};
use crate::input::read_small;
use crate::output::{Content, Target};
use crate::passphrase::{self, Passphrase};
use crate::plan::Plan;
use crate::report::{Report, json_name, shown};
use crate::{keys, signature_file};

pub fn run(args: &Convert, report: Report) -> Result<()> {
    let files = match args {
        Convert::Key(args) => key(args).map(|()| &args.files),
        Convert::Signature { files, format, encoding } => {
            signature(files, *format, encoding.encoding).map(|()| files)
        }
        Convert::ToSignedMessage { files, signature } => {
            signed_message::join(files, signature.as_deref()).map(|()| files)
        }
        Convert::FromSignedMessage { files, signature } => {
            signed_message::split(files, signature.as_deref()).map(|()| files)
        }
    }?;
    let fields = json!({"file": json_name(&files.file), "output": json_name(&files.output)});
    if report.json { report.status("", fields) } else { Ok(()) }
}

impl Conversion {
    fn is_in_place(&self) -> bool {
        same_file(&self.file, &self.output) && !is_stdout(&self.output)
    }

    pub fn target(&self, content: Content) -> Result<Target> {
        let target = if self.is_in_place() { Target::in_place } else { Target::new };
        target(&self.output, content, self.overwrite.force)
    }
}

/// The schemes that a signature may have. Falcon's come first, and win where the bytes fit both.
pub fn candidates(files: &Conversion) -> &[Scheme] {
    if files.hint.scheme.is_some() { files.hint.scheme.as_slice() } else { Scheme::ALL }
}

fn signature(files: &Conversion, form: Option<Form>, encoding: Encoding) -> Result<()> {
    Plan::default().converts(&files.file, &files.output, "the signature")?;
    let mut signature = signature_file::load(&files.file, candidates(files))?;
    if let Some(form) = form {
        require_form(signature.scheme(), form)?;
        signature = signature.to_form(form)?;
    }
    files.target(Content::Signature)?.write(&keyfile::write_bytes(&signature, encoding)?)
}

fn key(args: &ConvertKey) -> Result<()> {
    let files = &args.files;
    Plan::default()
        .reads_passphrase(&args.passphrase)?
        .may_read(args.new_passphrase_file.as_deref(), "the new passphrase's file")?
        .converts(&files.file, &files.output, "the key")?;
    files.target(Content::PrivateKey)?;
    let original = read_small(&files.file)?;
    let (file, old_passphrase) =
        keys::open(&original, &files.file, files.hint.scheme, &args.passphrase)?;
    let write = |content, bytes: &[u8]| match files.is_in_place() {
        true => {
            let whole =
                keyfile::replace_key(&original, bytes).with_context(|| shown(&files.file))?;
            files.target(content)?.write(&whole)
        }
        false => files.target(content)?.write(bytes),
    };

    let has_container = matches!(args.encoding, Encoding::Pem | Encoding::Der);
    let mut options = WriteOptions::new(args.encoding);
    if let Some(layout) = args.layout {
        options = options.layout(layout);
    }
    options = match args.oid {
        Some(Oid::Padded) => options.padded(),
        Some(Oid::Compressed) => options.compressed(),
        None => options,
    };

    match &file.key {
        Key::Private(key) if !args.public => {
            // This also tries the options before anyone is asked for a passphrase.
            let mut bytes = keyfile::write_private(key, &options)?;
            if !args.no_passphrase {
                ensure!(
                    has_container,
                    "a key as {} cannot be encrypted; add --no-passphrase",
                    args.encoding
                );
                let passphrase = new_passphrase(args, old_passphrase)?;
                bytes = keyfile::write_private(key, &options.encrypt(&passphrase.bytes))?;
            }
            write(Content::PrivateKey, &bytes)
        }
        either => {
            let lost = match either {
                Key::Private(_) => Some("private key"),
                Key::Public(_) => keys::signed_container(&file.format),
            };
            if let Some(lost) = lost.filter(|_| files.is_in_place()) {
                bail!("this would replace the {lost} with its public key");
            }
            write(Content::PublicKey, &keyfile::write_public(&either.verifying_key(), &options)?)
        }
    }
}

/// The one asked for, or else the key's own, or else one from the usual source.
fn new_passphrase(args: &ConvertKey, old: Option<Passphrase>) -> Result<Passphrase> {
    let output = &args.files.output;
    let named = PassphraseSource {
        passphrase_file: args.new_passphrase_file.clone(),
        passphrase_env: args.new_passphrase_env.clone(),
    };
    if args.change_passphrase {
        passphrase::ask_new(output)
    } else if named.passphrase_file.is_some() || named.passphrase_env.is_some() {
        named.to_protect(output)
    } else {
        old.map_or_else(|| args.passphrase.to_protect(output), Ok)
    }
}
