//! `tercel attest`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tercel::SigningKey;

use super::check::{compare_all, report_files};
use crate::args::Attest;
use crate::keys::fingerprint;
use crate::output::{Content, Target, lock_beside};
use crate::plan::Plan;
use crate::release::envelope::Envelope;
use crate::release::folder::Folder;
use crate::release::listing::Listing;
use crate::release::statement::{Release, Statement};
use crate::report::{Report, Status, escape, json_name, shown};
use crate::{identity, many};

pub fn run(args: &Attest, report: Report) -> Result<Status> {
    let mut plan = Plan::default();
    args.key.plan(&mut plan)?;
    let pool = many::pool(args.threads, usize::MAX)?;
    pool.install(|| match (&args.add, &args.output) {
        (Some(envelope), _) => add(args, envelope, plan, report),
        (None, output) => create(args, output.as_deref().context("-o is needed")?, plan, report),
    })
}

fn create(args: &Attest, output: &Path, mut plan: Plan, report: Report) -> Result<Status> {
    // An earlier envelope is passed over. Any other file that is listed would be lost.
    if identity::is_stdout(output) || output.is_file() && Envelope::read(output).is_ok() {
        ensure!(
            args.overwrite.force || identity::is_stdout(output),
            "{}: exists; --add signs it too, and --force replaces it",
            shown(output)
        );
    } else if output.is_file() && output.metadata()?.len() > 0 {
        let real = output.canonicalize()?;
        for path in &args.paths {
            let holds_output = path.canonicalize().is_ok_and(|folder| real.starts_with(folder));
            plan.reads(if holds_output { output } else { path }, "a file being attested")?;
        }
    }
    plan.writes(output, "the envelope")?;
    let target = Target::new(output, Content::Envelope, args.overwrite.force)?;
    let folder = folder(args, output, identity::output(output))?;
    let listing = Listing::new(&folder, &args.paths, &args.exclude)?;
    require_unlisted(output, &folder, listing.files.iter())?;

    let key = args.key.load("attest")?;
    let release =
        Release::now(args.comment.clone(), Vec::from_iter(listing.folders), listing.exclude)?;
    let statement = Statement::new(folder.subjects(listing.files)?, release);
    let mut envelope = Envelope::new(serde_json::to_vec(&statement)?);
    envelope.sign(&key, &args.key.engine.options(key.scheme(), key.default_form())?)?;
    target.write(&envelope.to_json()?)?;
    announce(output, &envelope, &statement, &key, report)
}

/// A signer vouches for the files that are here, so they must be the statement's.
fn add(args: &Attest, path: &Path, mut plan: Plan, report: Report) -> Result<Status> {
    let output = args.output.as_deref().unwrap_or(path);
    plan.converts(path, output, "the envelope")?;
    let in_place = identity::same_file(path, output);
    let target = || match in_place {
        true => Target::in_place(output, Content::Envelope, true),
        false => Target::new(output, Content::Envelope, args.overwrite.force),
    };
    target()?;
    let mut envelope = Envelope::read(path)?;
    let statement = Statement::parse(&envelope.payload).with_context(|| shown(path))?;
    let folder = folder(args, path, identity::input(path))?;
    require_unlisted(output, &folder, statement.subject.iter().map(|subject| &subject.name))?;
    let verdicts = compare_all(&folder, &statement, &statement.predicate.folders)?;
    let (status, failures) = report_files(&verdicts, true, report)?;
    if failures > 0 {
        crate::report::note(&format!("{}: not signed, because its files differ", shown(path)));
        return Ok(status);
    }

    let key = args.key.load("attest")?;
    let _lock = lock_beside(output);
    if in_place {
        // Someone else may have signed meanwhile.
        let latest = Envelope::read(output)?;
        ensure!(latest.payload == envelope.payload, "{}: was replaced meanwhile", shown(path));
        envelope = latest;
    }
    envelope.sign(&key, &args.key.engine.options(key.scheme(), key.default_form())?)?;
    target()?.write(&envelope.to_json()?)?;
    announce(output, &envelope, &statement, &key, report)
}

fn folder(args: &Attest, envelope: &Path, found: identity::Found) -> Result<Folder> {
    let secrets = args.key.key.iter().chain(&args.key.passphrase.passphrase_file);
    let folder = Folder::new(args.folder.directory.as_deref(), envelope, found)?;
    Ok(folder.with_secrets(secrets, args.key.peek()))
}

/// The output may replace none of the attested files, under any of its names.
fn require_unlisted<'a>(
    output: &Path,
    folder: &Folder,
    names: impl Iterator<Item = &'a String>,
) -> Result<()> {
    let mut plan = Plan::default();
    if output.exists() || identity::is_stdout(output) {
        for path in names.map(|name| folder.path_of(name)) {
            // Of a link, only the target's name is read.
            if !path.is_symlink() || path == identity::in_real_directory(output)? {
                plan.reads(&path, "a file being attested")?;
            }
        }
    }
    plan.writes(output, "the envelope").map(drop)
}

fn announce(
    path: &Path,
    envelope: &Envelope,
    statement: &Statement,
    key: &SigningKey,
    report: Report,
) -> Result<Status> {
    let (files, signatures) = (statement.subject.len(), envelope.signature_count());
    let (fingerprint, release) = (fingerprint(&key.verifying_key()), &statement.predicate);
    let comment = release.comment.iter().map(|comment| format!("\ncomment: {}", escape(comment)));
    report.status(
        &format!(
            "{}: signed by {fingerprint}; files: {files}, signatures: {signatures}{}",
            shown(path),
            String::from_iter(comment)
        ),
        json!({
            "envelope": json_name(path),
            "status": "signed",
            "fingerprint": fingerprint,
            "files": files,
            "signatures": signatures,
            "time": release.time,
            "comment": release.comment,
        }),
    )?;
    Ok(Status::Done)
}
