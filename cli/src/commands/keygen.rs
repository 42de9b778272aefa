//! `tercel keygen`

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tercel::keyfile::{self, Encoding, WriteOptions};
use tercel::{SigningKey, hazmat};

use crate::args::Keygen;
use crate::input::{is_standard, read_small, with_suffix};
use crate::keys::fingerprint;
use crate::output::{Content, Target};
use crate::report::{self, Report, escape, json_name};

pub fn run(args: &Keygen, report: Report) -> Result<()> {
    let name = &args.output;
    let names_directory = name.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!is_standard(name) && !names_directory, "-o takes the NAME of NAME.key and NAME.pub");
    let (private_path, public_path) = (with_suffix(name, ".key"), with_suffix(name, ".pub"));
    let private_target = Target::new(&private_path, Content::PrivateKey, args.overwrite.force)?;
    let public_target = Target::new(&public_path, Content::PublicKey, args.overwrite.force)?;

    let key = match &args.seed_file {
        Some(path) => from_seed(args, path)?,
        None => SigningKey::generate(args.scheme)?,
    };
    let pem = WriteOptions::new(Encoding::Pem);
    let private = if args.no_passphrase {
        keyfile::write_private(&key, &pem)?
    } else {
        keyfile::write_private(&key, &pem.encrypt(&args.passphrase.to_protect(&private_path)?))?
    };
    let public = keyfile::write_public(&key.verifying_key(), &pem)?;

    // Both are on the disk before either is named. The private key, which implies the other, leads.
    let private = private_target.stage_with(&private)?;
    let public = public_target.stage_with(&public)?;
    private.commit()?;
    public.commit().context("only the private key was written; `tercel pubkey` gives the other")?;

    let fingerprint = fingerprint(&key.verifying_key());
    report.result(
        &format!(
            "{} and {}: {}, {fingerprint}",
            escape(&private_path),
            escape(&public_path),
            args.scheme
        ),
        json!({
            "private_key": json_name(&private_path),
            "public_key": json_name(&public_path),
            "scheme": args.scheme.name(),
            "fingerprint": fingerprint,
            "encrypted": !args.no_passphrase,
        }),
    )
}

fn from_seed(args: &Keygen, path: &Path) -> Result<SigningKey> {
    ensure!(!args.scheme.is_fn_dsa(), "seeds are for Falcon: a seed does not fix an FN-DSA key");
    let seed = read_small(path)?;
    let derive = if args.allow_short_seed { hazmat::key_from_seed } else { SigningKey::from_seed };
    let key = derive(args.scheme, &seed).map_err(|error| match error {
        tercel::Error::SeedLength => anyhow!(
            "{}: a seed needs 32 bytes, not {}; --allow-short-seed recovers an old key",
            escape(path),
            seed.len()
        ),
        _ => error.into(),
    })?;
    if seed.is_ascii() && !seed.is_empty() {
        report::note("the seed is text: its bytes are used as they are, line breaks included");
    }
    Ok(key)
}
