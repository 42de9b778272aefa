//! `tercel convert`

use anyhow::{Result, ensure};
use serde_json::json;
use tercel::keyfile::{self, Encoding, Key, WriteOptions};
use tercel::{Form, Scheme};

use super::sign::require_form;
use super::signed_message;
use super::verify::load_signature;
use crate::args::{Conversion, Convert, ConvertKey, Oid, PassphraseSource};
use crate::input::same_file;
use crate::keys;
use crate::output::{Content, Target, is_stdout};
use crate::passphrase::{self, Passphrase};
use crate::report::{Report, json_name};

pub fn run(args: &Convert, report: Report) -> Result<()> {
    let files = match args {
        Convert::Key(args) => key(args).map(|()| &args.files),
        Convert::Signature { files, format } => signature(files, *format).map(|()| files),
        Convert::ToSignedMessage { files, signature } => {
            signed_message::join(files, signature.as_deref()).map(|()| files)
        }
        Convert::FromSignedMessage { files, signature } => {
            signed_message::split(files, signature.as_deref()).map(|()| files)
        }
    }?;
    let signature_is_printed = matches!(
        args, Convert::FromSignedMessage { signature: Some(path), .. } if is_stdout(path)
    );
    if report.json && !is_stdout(&files.output) && !signature_is_printed {
        report.result(
            "",
            json!({"file": json_name(&files.file), "output": json_name(&files.output)}),
        )?;
    }
    Ok(())
}

/// The schemes that a signature may have. Falcon's come first, and win where the bytes fit both.
pub fn candidates(files: &Conversion) -> &[Scheme] {
    if files.hint.scheme.is_some() { files.hint.scheme.as_slice() } else { Scheme::ALL }
}

fn signature(files: &Conversion, form: Form) -> Result<()> {
    let signature = load_signature(&files.file, candidates(files))?;
    require_form(signature.scheme(), form)?;
    let converted = signature.to_form(form)?;
    Target::new(&files.output, Content::Signature, files.overwrite.force)?.write(&converted)
}

fn key(args: &ConvertKey) -> Result<()> {
    let files = &args.files;
    let target = |content| Target::new(&files.output, content, files.overwrite.force);
    target(Content::PrivateKey)?;
    let (file, old_passphrase) = keys::load(&files.file, files.hint.scheme, &args.passphrase)?;

    let has_container = matches!(args.encoding, Encoding::Pem | Encoding::Der);
    let mut options = WriteOptions::new(args.encoding);
    if let Some(layout) = args.layout {
        options = options.layout(layout);
    }
    if args.oid.map_or(file.format.padded && has_container, |oid| oid == Oid::Padded) {
        options = options.padded();
    }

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
                bytes = keyfile::write_private(key, &options.encrypt(&passphrase))?;
            }
            target(Content::PrivateKey)?.write(&bytes)
        }
        either => {
            let loses_key =
                matches!(either, Key::Private(_)) && same_file(&files.file, &files.output);
            ensure!(!loses_key, "this would replace the private key with its public key");
            target(Content::PublicKey)?
                .write(&keyfile::write_public(&either.verifying_key(), &options)?)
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
