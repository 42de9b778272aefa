//! `tercel keygen`

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::json;
use tercel::keyfile::{self, Encoding, WriteOptions};
use tercel::{Scheme, SigningKey, hazmat};

use crate::args::{Keygen, SeedFormat};
use crate::identity::is_standard;
use crate::input::with_suffix;
use crate::keys::fingerprint;
use crate::output::{Content, Target, lock_beside};
use crate::plan::Plan;
use crate::report::{Report, json_name, shown};
use crate::seed;

pub fn run(args: &Keygen, report: Report) -> Result<()> {
    let name = &args.output;
    let names_directory = name.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!is_standard(name) && !names_directory, "-o takes the NAME of NAME.key and NAME.pub");
    let (private_path, public_path) = (with_suffix(name, ".key"), with_suffix(name, ".pub"));
    Plan::default()
        .may_read(args.seed_file.as_deref(), "the seed")?
        .reads_passphrase(&args.passphrase)?
        .writes(&private_path, "the private key")?
        .writes(&public_path, "the public key")?;
    let targets = || -> Result<_> {
        let private = Target::new(&private_path, Content::PrivateKey, args.overwrite.force)?;
        Ok((private, Target::new(&public_path, Content::PublicKey, args.overwrite.force)?))
    };
    targets()?;

    let scheme = scheme(args)?;
    let key = match &args.seed_file {
        Some(path) => from_seed(args, scheme, path)?,
        None => SigningKey::generate(scheme)?,
    };
    let pem = WriteOptions::new(Encoding::Pem);
    let private = if args.no_passphrase {
        keyfile::write_private(&key, &pem)?
    } else {
        keyfile::write_private(
            &key,
            &pem.encrypt(&args.passphrase.to_protect(&private_path)?.bytes),
        )?
    };
    let public = keyfile::write_public(&key.verifying_key(), &pem)?;

    // Both are on the disk before either is named. The private key, which implies the other, leads.
    let lock = lock_beside(&private_path);
    let (private_target, public_target) = targets()?;
    let private = private_target.stage_with(&private)?;
    let public = public_target.stage_with(&public)?;
    private.commit()?;
    public.commit().context("only the private key was written; `tercel pubkey` gives the other")?;
    drop(lock);

    let fingerprint = fingerprint(&key.verifying_key());
    report.status(
        &format!("{} and {}: {}, {fingerprint}", shown(&private_path), shown(&public_path), scheme),
        json!({
            "private_key": json_name(&private_path),
            "public_key": json_name(&public_path),
            "scheme": scheme.name(),
            "fingerprint": fingerprint,
            "encrypted": !args.no_passphrase,
        }),
    )
}

fn scheme(args: &Keygen) -> Result<Scheme> {
    if args.seed_format != Some(SeedFormat::AlgorandWords) {
        return Ok(args.scheme.unwrap_or(Scheme::Falcon512));
    }
    let scheme = args.scheme.unwrap_or(Scheme::FalconDet1024);
    ensure!(
        scheme.is_deterministic(),
        "Algorand's words give a falcon-det-1024 key, or a falcon-det-512 one"
    );
    Ok(scheme)
}

fn from_seed(args: &Keygen, scheme: Scheme, path: &Path) -> Result<SigningKey> {
    ensure!(!scheme.is_fn_dsa(), "seeds are for Falcon: a seed does not fix an FN-DSA key");
    let seed = seed::read(path, args.seed_format, scheme)?;
    let derive = if args.allow_short_seed { hazmat::key_from_seed } else { SigningKey::from_seed };
    derive(scheme, &seed).map_err(|error| match error {
        tercel::Error::SeedLength => anyhow!(
            "{}: a seed needs 32 bytes, not {}; --allow-short-seed recovers an old key",
            shown(path),
            seed.len()
        ),
        _ => error.into(),
    })
}
