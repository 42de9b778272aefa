//! `tercel sign`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde_json::json;
use tercel::batch::{self, SignItem};
use tercel::{Form, Options, Scheme, SigningKey, keyfile};

use crate::args::Sign;
use crate::identity::{self, is_standard, is_stdout};
use crate::many::{self, Job, Step};
use crate::message::{Framing, Message, fn_dsa_only, for_each_piece};
use crate::output::{Content, Target};
use crate::plan::Plan;
use crate::report::{self, Report, Status, json_name, shown};
use crate::signature_file;

pub fn run(args: &Sign, report: Report) -> Result<Status> {
    let mut messages = args.messages.clone();
    messages.files = files_to_sign(args);
    ensure!(args.output.is_none() || messages.files.len() == 1, "-o takes a single FILE");
    let piped = messages.files.iter().any(|file| is_standard(file));
    ensure!(!piped || messages.files.len() == 1, "standard input must be the only FILE");
    let mut plan = Plan::default();
    args.key.plan(&mut plan)?;
    for file in &messages.files {
        plan.reads(file, "a file being signed")?;
    }
    for file in &messages.files {
        plan.writes(&destination(args, file), "a signature")?;
    }

    let key = args.key.load("sign")?;
    let form = args.format.unwrap_or(key.default_form());
    require_form(key.scheme(), form)?;
    fn_dsa_only("--parallel-generator", args.parallel_generator, key.scheme())?;
    let framing = &Framing::new(&messages.mode, messages.mu, key.scheme())?;
    let mut options = framing.options(args.key.engine.options(key.scheme(), form)?);
    if args.parallel_generator {
        options = options.parallel_generator();
    }
    many::run(&Signer { args, key, form, framing, options, report }, &messages)
}

/// Each file once, and without the old signatures that `dist/*` names beside their files.
fn files_to_sign(args: &Sign) -> Vec<PathBuf> {
    let job = |file: &Path| {
        (identity::input(file).identity, identity::output(&destination(args, file)).identity)
    };
    let jobs: Vec<_> = args.messages.files.iter().map(|file| (file, job(file))).collect();
    let replaced: HashSet<_> =
        jobs.iter().filter(|(_, (from, to))| from != to).map(|(_, (_, to))| to).collect();
    let mut seen = HashSet::new();
    let wanted = jobs.iter().filter(|(file, job)| {
        let is_old_signature = args.output.is_none()
            && replaced.contains(&job.0)
            && signature_file::existing(file).is_some();
        !is_old_signature && seen.insert(job)
    });
    wanted.map(|&(file, _)| file.clone()).collect()
}

pub fn require_form(scheme: Scheme, form: Form) -> Result<()> {
    ensure!(scheme.max_signature_len(form).is_some(), "{scheme} has no {form} signatures");
    Ok(())
}

/// The signature of standard input goes to standard output.
fn destination(args: &Sign, file: &Path) -> PathBuf {
    signature_file::path(file, args.output.as_deref(), "-o").unwrap_or_else(|_| file.into())
}

struct Signer<'a> {
    args: &'a Sign,
    key: SigningKey,
    form: Form,
    framing: &'a Framing,
    options: Options<'a>,
    report: Report,
}

struct Slot {
    target: Target,
    /// Whether it holds a signature that this key did not make for this message.
    displaces: bool,
}

impl Signer<'_> {
    fn write(&self, slot: Slot, signature: &[u8]) -> Result<()> {
        let name = shown(slot.target.path());
        slot.target.write(&keyfile::write_bytes(signature, self.args.encoding.encoding)?)?;
        if slot.displaces {
            // A signature does not name its key, so the two cases look the same.
            report::note(&format!(
                "warning: {name}: replaced a signature by another key, or of other contents"
            ));
        }
        Ok(())
    }
}

impl Job for Signer<'_> {
    type Waiting = (Vec<u8>, Slot);
    type Outcome = ();

    fn start(&self, file: &Path, bar: &ProgressBar) -> Result<Step<Self::Waiting, ()>> {
        let target =
            Target::new(&destination(self.args, file), Content::Signature, self.args.force)?;
        let any_form = self.framing.options(Options::any_form());
        let old = target.replaced().and_then(signature_file::existing);
        let mut old = old.map(|old| self.key.verifying_key().stream(&old, &any_form));
        let mut follow_old =
            |piece: &[u8]| old.iter_mut().flatten().try_for_each(|it| it.update(piece));

        let step = match self.framing.open(file, bar)? {
            Message::Short(message) => follow_old(&message).map(|()| Step::Waiting(message))?,
            Message::Long(mut reader) => {
                let mut stream = self.key.stream(&self.options)?;
                for_each_piece(&mut reader, |piece| {
                    Ok(stream.update(piece).and(follow_old(piece))?)
                })?;
                Step::Finished(stream.finish()?)
            }
        };
        let displaces = old.is_some_and(|old| old.and_then(|it| it.finish()).is_err());
        let slot = Slot { target, displaces };
        match step {
            Step::Waiting(message) => Ok(Step::Waiting((message, slot))),
            Step::Finished(signature) => self.write(slot, &signature).map(Step::Finished),
        }
    }

    fn finish(&self, waiting: Vec<Self::Waiting>) -> Vec<Result<()>> {
        let (key, options) = (&self.key, self.options);
        let items: Vec<_> =
            waiting.iter().map(|(message, _)| SignItem { key, message, options }).collect();
        let signatures = batch::par_sign(&items);
        (waiting.into_par_iter().zip(signatures))
            .map(|((_, slot), signature)| self.write(slot, &signature?))
            .collect()
    }

    fn print(&self, file: &Path, result: &Result<()>) -> Result<()> {
        let path = destination(self.args, file);
        match result {
            Err(error) if !self.report.json || is_stdout(&path) => {
                report::note(&format!("{}: {error:#}", shown(file)));
                Ok(())
            }
            Err(error) => {
                let reason = format!("{error:#}");
                let fields = json!({"file": json_name(file), "status": "error", "error": reason});
                self.report.status("", fields)
            }
            Ok(()) => self.report.status(
                &format!("{}: signed, {}", shown(file), shown(&path)),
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
