//! `tercel check`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::args::Check;
use crate::keyring::{self, Trusted};
use crate::plan::Plan;
use crate::release::envelope::Envelope;
use crate::release::folder::Folder;
use crate::release::rejected;
use crate::release::statement::{Statement, Subject};
use crate::report::{Report, Status, escape, json_name, shown};
use crate::{identity, many};

pub fn run(args: &Check, report: Report) -> Result<Status> {
    let path = &args.envelope;
    keyring::plan(&args.keys, Plan::default().reads(path, "the envelope")?)?;
    let ring = keyring::load(&args.keys, "check")?;
    let distinct = ring.iter().map(|it| it.key.as_bytes()).collect::<HashSet<_>>().len();
    let threshold = args.threshold.get();
    ensure!(
        threshold <= distinct,
        "--threshold {threshold} needs more distinct keys than {distinct}"
    );

    // Nothing in the payload is looked at until enough signatures hold.
    let envelope = Envelope::read(path)?;
    let keys: Vec<_> = ring.iter().map(|it| (&it.key, it.options(None))).collect();
    let signed = ring.iter().zip(envelope.signatures_by(&keys));
    let signers: Vec<_> = signed.filter_map(|(key, signature)| signature.and(Some(key))).collect();
    let mut fields = json!({
        "envelope": json_name(path),
        "threshold": threshold,
        "signers": signers.iter().map(|signer| signer.fields()).collect::<Value>(),
    });
    let mut text: String = signers.iter().map(|it| signed_by(it)).collect();
    let (status, failure) = if signers.len() < threshold {
        let reason = format!("signed by {} of the keys, and {threshold} must", signers.len());
        (Status::BadSignature, Some(reason))
    } else {
        let statement = Statement::parse(&envelope.payload).with_context(|| shown(path))?;
        drop(envelope);
        let folder = Folder::new(args.folder.directory.as_deref(), path, identity::input(path))?;
        let verdicts = many::pool(args.threads, usize::MAX)?.install(|| match &args.files[..] {
            [] if args.exact => compare_all(&folder, &statement, &[".".into()]),
            [] if args.allow_added => compare_all(&folder, &statement, &[]),
            [] => compare_all(&folder, &statement, &statement.predicate.folders),
            files => Ok(compare_named(&folder, &statement, files)),
        })?;
        let (status, failures) = report_files(&verdicts, args.quiet, report)?;
        let release = &statement.predicate;
        text += &format!("time: {}\n", escape(&release.time));
        text.extend(
            release.comment.iter().map(|comment| format!("comment: {}\n", escape(comment))),
        );
        fields["time"] = json!(release.time);
        fields["comment"] = json!(release.comment);
        fields["files"] =
            json!(if args.files.is_empty() { statement.subject.len() } else { verdicts.len() });
        (status, (failures > 0).then(|| format!("files that do not match: {failures}")))
    };

    fields["status"] = json!(verdict_name(status));
    match failure {
        Some(reason) => {
            text += &format!("{}: FAILED: {reason}", shown(path));
            fields["error"] = json!(reason);
        }
        None if args.quiet => return Ok(status),
        None => text += &format!("{}: OK", shown(path)),
    }
    report.status(&text, fields).map(|()| status)
}

fn signed_by(signer: &Trusted) -> String {
    format!("signed by {}\n", signer.describe())
}

fn verdict_name(status: Status) -> &'static str {
    match status {
        Status::Done => "valid",
        Status::BadSignature => "invalid",
        Status::Trouble => "error",
    }
}

type Verdicts = Vec<(PathBuf, Result<()>)>;

fn not_listed() -> anyhow::Error {
    rejected("not in the envelope")
}

/// A verdict for each of the statement's files, and a failure for any other file in `folders`.
pub fn compare_all(folder: &Folder, statement: &Statement, folders: &[String]) -> Result<Verdicts> {
    let subjects = statement.subject.par_iter();
    let mut verdicts: Verdicts = subjects
        .map(|it| (PathBuf::from(&it.name), folder.compare(it, &statement.predicate)))
        .collect();
    let unlisted = folder.unlisted(statement, folders)?;
    verdicts.extend(unlisted.into_iter().map(|name| (name, Err(not_listed()))));
    Ok(verdicts)
}

fn compare_named(folder: &Folder, statement: &Statement, files: &[PathBuf]) -> Verdicts {
    let compare = |name: &String| {
        let is_named = |it: &&Subject| Path::new(&it.name) == Path::new(name);
        let mut subjects = statement.subject.iter().filter(is_named).peekable();
        subjects.peek().ok_or_else(not_listed)?;
        subjects.try_for_each(|subject| folder.compare(subject, &statement.predicate))
    };
    let verdict = |file| folder.names_for(file)?.iter().try_for_each(compare);
    // A glob names the envelope too, but naming only that checks nothing.
    let has_others = !files.iter().all(|file| folder.is_envelope(file));
    let wanted = files.par_iter().filter(|file| !(has_others && folder.is_envelope(file)));
    wanted.map(|file| (file.clone(), verdict(file))).collect()
}

/// Prints a line for each file. Gives the worst status, and how many failed.
pub fn report_files(verdicts: &Verdicts, quiet: bool, report: Report) -> Result<(Status, usize)> {
    let (mut worst, mut failures) = (Status::Done, 0);
    for (name, verdict) in verdicts.iter().filter(|(_, verdict)| !quiet || verdict.is_err()) {
        let status = verdict.as_ref().map_or_else(Status::of, |()| Status::Done);
        let mut fields = json!({"file": name.to_string_lossy(), "status": verdict_name(status)});
        let mut outcome = "OK".into();
        if let Err(error) = verdict {
            fields["error"] = json!(format!("{error:#}"));
            outcome = format!("FAILED: {error:#}");
            (worst, failures) = (worst.max(status), failures + 1);
        }
        report.status(&format!("{}: {outcome}", escape(name)), fields)?;
    }
    Ok((worst, failures))
}
