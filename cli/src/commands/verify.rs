//! `tercel verify`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};
use indicatif::ProgressBar;
use serde_json::json;
use tercel::batch::{self, VerifyItem};
use tercel::{Form, Options, Scheme, Signature};

use super::sign::require_form;
use crate::args::{Accepted, Verify};
use crate::identity;
use crate::input::with_suffix;
use crate::keyring::{self, Trusted};
use crate::many::{self, Job, Step};
use crate::message::{Framing, Message, for_each_piece};
use crate::plan::Plan;
use crate::report::{self, Report, Status, json_name, shown};
use crate::signature_file;

pub fn run(args: &Verify, report: Report) -> Result<Status> {
    let mut messages = args.messages.clone();
    ensure!(args.signature.is_none() || messages.files.len() == 1, "-s takes a single FILE");
    drop_signatures(&mut messages.files);
    let mut plan = Plan::default();
    keyring::plan(&args.keys, plan.may_read(args.signature.as_deref(), "the signature")?)?;
    messages.files.iter().try_for_each(|file| plan.reads(file, "a message").map(drop))?;

    // Keys that lack the form or the mode cannot have signed. That is an error only if all do.
    let mut ring = keyring::load(&args.keys, "verify")?;
    let framing_for = |trusted: &Trusted| {
        if let Some(Accepted::Only(form)) = args.format {
            require_form(trusted.key.scheme(), form)?;
        }
        Framing::new(&messages.mode, messages.mu, trusted.key.scheme())
    };
    let framing = &ring
        .iter()
        .find_map(|it| framing_for(it).ok())
        .map_or_else(|| framing_for(&ring[0]), Ok)?;
    let names_signer = ring.len() > 1 || args.keys.public_key.iter().any(|path| path.is_dir());
    ring.retain(|trusted| framing_for(trusted).is_ok());
    let mut schemes = Scheme::ALL.to_vec();
    schemes.retain(|&scheme| ring.iter().any(|trusted| trusted.key.scheme() == scheme));
    let verifier = Verifier { args, ring: &ring, schemes, names_signer, framing, report };
    many::run(&verifier, &messages)
}

/// `dist/*` names each FILE.sig beside its FILE. It is no message, unless it is signed itself.
fn drop_signatures(files: &mut Vec<PathBuf>) {
    let signature_of = |file: &PathBuf| identity::input(&with_suffix(file, ".sig")).identity;
    let signatures: HashSet<_> = files.iter().map(signature_of).collect();
    files.retain(|file| {
        // A FILE.sig that is a link to some message must not excuse that message.
        let is_signature = file.extension().is_some_and(|kind| kind == "sig")
            && signatures.contains(&identity::input(file).identity)
            && file.with_extension("").exists();
        !is_signature || with_suffix(file, ".sig").exists()
    });
}

struct Verifier<'a> {
    args: &'a Verify,
    ring: &'a [Trusted],
    schemes: Vec<Scheme>,
    names_signer: bool,
    framing: &'a Framing,
    report: Report,
}

type Verdict = Result<(), tercel::Error>;

impl<'a> Verifier<'a> {
    fn options(&self, trusted: &Trusted) -> Options<'a> {
        self.framing.options(trusted.options(self.args.format))
    }

    /// The signer and the form, from a verdict for each key of the ring.
    fn explain(&self, verdicts: &[Verdict], signature: &Signature) -> Result<(&'a Trusted, Form)> {
        let rank = |(_, verdict): &(&Trusted, &Verdict)| match verdict {
            Ok(()) => 0,
            Err(tercel::Error::SignatureInvalid) => 2,
            Err(tercel::Error::SignatureForm) => 3,
            Err(tercel::Error::SignatureMalformed) => 4,
            Err(_) => 1,
        };
        let (trusted, verdict) =
            self.ring.iter().zip(verdicts).min_by_key(rank).expect("a ring has a key");
        match (verdict, trusted.accepted_form(self.args.format)) {
            (Ok(()), Some(Accepted::Only(form))) => Ok((trusted, form)),
            (Ok(()), _) => Ok((trusted, signature.form())),
            (Err(error @ tercel::Error::SignatureForm), Some(wanted)) => {
                let (form, wanted) = (signature.form(), wanted.name());
                let reason = match self.args.format {
                    Some(_) => String::new(),
                    None => format!(" as the key's OID announces; --format {form} accepts it"),
                };
                Err(Error::new(*error).context(format!("the form is {form}, not {wanted}{reason}")))
            }
            (Err(error), _) => Err((*error).into()),
        }
    }
}

impl<'a> Job for Verifier<'a> {
    type Waiting = (Vec<u8>, Signature);
    type Outcome = (&'a Trusted, Form);

    fn start(&self, file: &Path, bar: &ProgressBar) -> Result<Step<Self::Waiting, Self::Outcome>> {
        let path = signature_file::path(file, self.args.signature.as_deref(), "-s")?;
        let signature = signature_file::load(&path, &self.schemes)?;
        let mut reader = match self.framing.open(file, bar)? {
            Message::Short(message) => return Ok(Step::Waiting((message, signature))),
            Message::Long(reader) => reader,
        };
        let start = |trusted: &Trusted| trusted.key.stream(&signature, &self.options(trusted));
        let mut streams: Vec<_> = self.ring.iter().map(start).collect();
        if streams.iter().any(Result::is_ok) {
            for_each_piece(&mut reader, |piece| {
                Ok(streams.iter_mut().flatten().try_for_each(|stream| stream.update(piece))?)
            })?;
        }
        let verdicts: Vec<_> = streams.into_iter().map(|stream| stream?.finish()).collect();
        self.explain(&verdicts, &signature).map(Step::Finished)
    }

    fn finish(&self, waiting: Vec<Self::Waiting>) -> Vec<Result<Self::Outcome>> {
        let mut items = Vec::new();
        for (message, signature) in &waiting {
            items.extend(self.ring.iter().map(|trusted| VerifyItem {
                key: &trusted.key,
                message,
                signature,
                options: self.options(trusted),
            }));
        }
        (batch::par_verify(&items).chunks(self.ring.len()).zip(&waiting))
            .map(|(verdicts, (_, signature))| self.explain(verdicts, signature))
            .collect()
    }

    fn print(&self, file: &Path, result: &Result<Self::Outcome>) -> Result<()> {
        let name = shown(file);
        let error = match result {
            Ok((signer, form)) => {
                let mut fields = signer.fields();
                fields["file"] = json!(json_name(file));
                fields["status"] = json!("valid");
                fields["form"] = json!(form.name());
                let by = self.names_signer.then(|| format!(", signed by {}", signer.describe()));
                return self
                    .report
                    .status(&format!("{name}: OK{}", by.unwrap_or_default()), fields);
            }
            Err(error) => error,
        };
        let reason = format!("{error:#}");
        let status = match error.downcast_ref() {
            Some(tercel::Error::SignatureInvalid) => "invalid",
            Some(tercel::Error::SignatureMalformed) => "malformed",
            Some(tercel::Error::SignatureForm) => "wrong-form",
            _ if self.report.json => "error",
            _ => {
                report::note(&format!("{name}: {reason}"));
                return Ok(());
            }
        };
        let fields = json!({"file": json_name(file), "status": status, "error": reason});
        self.report.status(&format!("{name}: FAILED: {reason}"), fields)
    }
}
