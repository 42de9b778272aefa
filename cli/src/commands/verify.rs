//! `tercel verify`

use std::path::Path;

use anyhow::{Error, Result, ensure};
use indicatif::ProgressBar;
use serde_json::json;
use tercel::batch::{self, VerifyItem};
use tercel::{Form, Options, Scheme, Signature, VerifyingKey, keyfile};

use super::sign::require_form;
use crate::args::Verify;
use crate::many::{self, Job, Step};
use crate::message::{Framing, Message, for_each_piece};
use crate::report::{self, Report, Status, escape, json_name};
use crate::{input, keys};

pub fn run(args: &Verify, report: Report) -> Result<Status> {
    let messages = &args.messages;
    ensure!(args.signature.is_none() || messages.files.len() == 1, "-s takes a single FILE");
    let key = keys::load_public(&args.public_key, args.hint.scheme, "verify")?;
    args.format.map_or(Ok(()), |form| require_form(key.scheme(), form))?;
    let framing = &Framing::new(&messages.mode, messages.mu, key.scheme())?;
    let options = framing.options(args.format.map_or(Options::any_form(), Options::new));
    many::run(&Verifier { args, key, framing, options, report }, messages)
}

/// Reads a well-formed signature of one of `schemes`, or says what the file is instead.
pub fn load_signature(path: &Path, schemes: &[Scheme]) -> Result<Signature> {
    let bytes = input::read_signature(path)?;
    let parse = |&scheme| Signature::from_bytes(scheme, &bytes).ok();
    schemes.iter().find_map(parse).ok_or_else(|| {
        let is_signed_message = |&scheme| Signature::from_signed_message(scheme, &bytes).is_ok();
        let detail = if let Some(other) = Scheme::ALL.iter().find_map(parse) {
            format!("is a {} signature, not {}", other.scheme(), schemes[0])
        } else if Scheme::ALL.iter().any(is_signed_message) {
            "is a NIST signed message, which `tercel convert from-signed-message` splits".into()
        } else if matches!(
            keyfile::read(&bytes, None, None),
            Ok(_) | Err(keyfile::Error::NeedsPassphrase)
        ) {
            "is a key".into()
        } else {
            format!("has {} bytes", bytes.len())
        };
        malformed(format!("{} {detail}", escape(path)))
    })
}

fn malformed(detail: String) -> Error {
    Error::new(tercel::Error::SignatureMalformed).context(detail)
}

struct Verifier<'a> {
    args: &'a Verify,
    key: VerifyingKey,
    framing: &'a Framing,
    options: Options<'a>,
    report: Report,
}

impl Verifier<'_> {
    /// The signature is well formed in some form, so only `--format` can make it malformed.
    fn explain(&self, verdict: Result<(), tercel::Error>, signature: &Signature) -> Result<Form> {
        match (verdict, self.args.format) {
            (Ok(()), wanted) => Ok(wanted.unwrap_or_else(|| signature.form())),
            (Err(tercel::Error::SignatureMalformed), Some(wanted)) => {
                Err(malformed(format!("the form is {}, not {wanted}", signature.form())))
            }
            (Err(error), _) => Err(error.into()),
        }
    }
}

impl Job for Verifier<'_> {
    type Waiting = (Vec<u8>, Signature);
    type Outcome = Form;

    fn start(&self, file: &Path, bar: &ProgressBar) -> Result<Step<Self::Waiting, Form>> {
        let path = many::signature_path(file, self.args.signature.as_deref(), "-s")?;
        let signature = load_signature(&path, &[self.key.scheme()])?;
        match self.framing.open(file, bar)? {
            Message::Short(message) => Ok(Step::Waiting((message, signature))),
            Message::Long(mut reader) => {
                let verdict = match self.key.stream(&signature, &self.options) {
                    Ok(mut stream) => {
                        for_each_piece(&mut reader, |piece| Ok(stream.update(piece)?))?;
                        stream.finish()
                    }
                    Err(error) => Err(error),
                };
                self.explain(verdict, &signature).map(Step::Finished)
            }
        }
    }

    fn finish(&self, waiting: Vec<Self::Waiting>) -> Vec<Result<Form>> {
        let (key, options) = (&self.key, self.options);
        let items: Vec<_> = (waiting.iter())
            .map(|(message, signature)| VerifyItem { key, message, signature, options })
            .collect();
        (batch::par_verify(&items).into_iter().zip(&waiting))
            .map(|(verdict, (_, signature))| self.explain(verdict, signature))
            .collect()
    }

    fn print(&self, file: &Path, result: &Result<Form>) -> Result<()> {
        let name = escape(file);
        let error = match result {
            Ok(form) => {
                let fields =
                    json!({"file": json_name(file), "status": "valid", "form": form.name()});
                return self.report.result(&format!("{name}: OK"), fields);
            }
            Err(error) => error,
        };
        let reason = format!("{error:#}");
        let status = match error.downcast_ref() {
            Some(tercel::Error::SignatureInvalid) => "invalid",
            Some(tercel::Error::SignatureMalformed) => "malformed",
            _ if self.report.json => "error",
            _ => {
                report::note(&format!("{name}: {reason}"));
                return Ok(());
            }
        };
        let fields = json!({"file": json_name(file), "status": status, "error": reason});
        self.report.result(&format!("{name}: FAILED: {reason}"), fields)
    }
}
