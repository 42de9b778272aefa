//! `tercel check`

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use crate::args::Check;
use crate::keyring::{self, Trusted};
use crate::plan::Plan;
use crate::release::envelope::Envelope;
use crate::release::folder::Folder;
use crate::release::rejected;
use crate::release::statement::Statement;
use crate::report::{self, Report, Status, escape, json_name, shown};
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
    let signers = envelope.signers(&ring);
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
        let (status, failures) = many::pool(args.threads, usize::MAX)?
            .install(|| report_files(&folder, &statement, args.exact, args.quiet, report))?;
        let release = &statement.predicate;
        text += &format!("time: {}\n", escape(&release.time));
        text.extend(
            release.comment.iter().map(|comment| format!("comment: {}\n", escape(comment))),
        );
        fields["time"] = json!(release.time);
        fields["comment"] = json!(release.comment);
        fields["files"] = json!(statement.subject.len());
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

/// Compares the files and prints a line for each. Gives the worst status, and how many failed.
pub fn report_files(
    folder: &Folder,
    statement: &Statement,
    exact: bool,
    quiet: bool,
    report: Report,
) -> Result<(Status, usize)> {
    let names = statement.subject.iter().map(|subject| subject.name.as_ref());
    let mut verdicts: Vec<(&std::path::Path, _)> = names.zip(folder.compare(statement)).collect();
    let unlisted = folder.unlisted(statement);
    match &unlisted {
        Ok(files) if exact => {
            verdicts
                .extend(files.iter().map(|name| (&**name, Err(rejected("not in the envelope")))));
        }
        Ok(files) => files.first().into_iter().for_each(|first| {
            let (count, first) = (files.len(), shown(first));
            report::note(&format!(
                "files that the envelope does not cover: {count}, such as {first}"
            ));
        }),
        Err(error) if exact => anyhow::bail!("{error:#}"),
        Err(error) => report::note(&format!("cannot look for other files: {error:#}")),
    }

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
