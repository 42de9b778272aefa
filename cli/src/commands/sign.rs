//! `tercel sign`

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;
use tercel::batch::{self, SignItem};
use tercel::keyfile::Key;
use tercel::{Form, Options, Scheme, SigningKey};

use crate::args::Sign;
use crate::input::is_standard;
use crate::keys;
use crate::many::{self, Job, Step};
use crate::message::{Framing, Message, fn_dsa_only, for_each_piece};
use crate::output::{Content, Target, is_stdout};
use crate::report::{self, Report, Status, escape, json_name};

pub fn run(args: &Sign, report: Report) -> Result<Status> {
    let mut messages = args.messages.clone();
    let mut seen = HashSet::new();
    messages.files.retain(|file| seen.insert(file.clone()));
    ensure!(args.output.is_none() || messages.files.len() == 1, "-o takes a single FILE");
    let piped = messages.files.iter().any(|file| is_standard(file));
    ensure!(!piped || messages.files.len() == 1, "standard input must be the only FILE");

    let (file, _) = keys::load(&args.key, args.hint.scheme, &args.passphrase)?;
    let Key::Private(key) = file.key else {
        return Err(keys::wrong_half(&args.key, "public", "sign", "private"));
    };
    let usual = if file.format.padded { Form::Padded } else { key.scheme().default_form() };
    let form = args.format.unwrap_or(usual);
    require_form(key.scheme(), form)?;
    fn_dsa_only("--parallel-generator", args.parallel_generator, key.scheme())?;
    let framing = &Framing::new(&messages.mode, messages.mu, key.scheme())?;
    let mut options = framing.options(Options::new(form));
    if args.parallel_generator {
        options = options.parallel_generator();
    }

    let replaced = (messages.files.iter())
        .filter_map(|file| fs::canonicalize(destination(args, file)).ok())
        .filter(|path| path.is_file())
        .collect();
    many::run(&Signer { args, key, form, framing, options, replaced, report }, &messages)
}

pub fn require_form(scheme: Scheme, form: Form) -> Result<()> {
    ensure!(scheme.max_signature_len(form).is_some(), "{scheme} has no {form} signatures");
    Ok(())
}

/// The signature of standard input goes to standard output.
fn destination(args: &Sign, file: &Path) -> PathBuf {
    many::signature_path(file, args.output.as_deref(), "-o").unwrap_or_else(|_| file.into())
}

struct Signer<'a> {
    args: &'a Sign,
    key: SigningKey,
    form: Form,
    framing: &'a Framing,
    options: Options<'a>,
    /// The existing files that this command writes over.
    replaced: HashSet<PathBuf>,
    report: Report,
}

impl Job for Signer<'_> {
    type Waiting = (Vec<u8>, Target);
    type Outcome = ();

    fn start(&self, file: &Path, bar: &ProgressBar) -> Result<Step<Self::Waiting, ()>> {
        let is_replaced = || fs::canonicalize(file).is_ok_and(|real| self.replaced.contains(&real));
        ensure!(
            self.replaced.is_empty() || !is_replaced(),
            "not signed, because this command would also write a signature over it"
        );
        let target =
            Target::new(&destination(self.args, file), Content::Signature, self.args.force)?;
        match self.framing.open(file, bar)? {
            Message::Short(message) => Ok(Step::Waiting((message, target))),
            Message::Long(mut reader) => {
                let mut stream = self.key.stream(&self.options)?;
                for_each_piece(&mut reader, |piece| Ok(stream.update(piece)?))?;
                target.write(&stream.finish()?).map(Step::Finished)
            }
        }
    }

    fn finish(&self, waiting: Vec<Self::Waiting>) -> Vec<Result<()>> {
        let (key, options) = (&self.key, self.options);
        let items: Vec<_> =
            waiting.iter().map(|(message, _)| SignItem { key, message, options }).collect();
        let signatures = batch::par_sign(&items);
        (waiting.into_par_iter().zip(signatures))
            .map(|((_, target), signature)| target.write(&signature?))
            .collect()
    }

    fn print(&self, file: &Path, result: &Result<()>) -> Result<()> {
        let path = destination(self.args, file);
        let stdout_is_taken = is_stdout(&path);
        match result {
            Err(error) if stdout_is_taken || !self.report.json => {
                report::note(&format!("{}: {error:#}", escape(file)));
                Ok(())
            }
            Err(error) => {
                let reason = format!("{error:#}");
                let fields = json!({"file": json_name(file), "status": "error", "error": reason});
                self.report.result("", fields)
            }
            Ok(()) if stdout_is_taken => Ok(()),
            Ok(()) => self.report.result(
                &format!("{}: signed, {}", escape(file), escape(&path)),
                json!({
                    "file": json_name(file),
                    "status": "signed",
                    "signature": json_name(&path),
                    "scheme": self.key.scheme().name(),
                    "form": self.form.name(),
                }),
            ),
        }
    }
}
