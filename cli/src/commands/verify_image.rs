//! `tercel verify-image`

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tercel::{Form, Options, Signature};

use crate::args::VerifyImage;
use crate::keyring::{self, Trusted};
use crate::mcuboot::{self, Area, ENCRYPTED, Image};
use crate::plan::Plan;
use crate::report::{Report, Status, json_name, shown};

pub fn run(args: &VerifyImage, report: Report) -> Result<Status> {
    let mut plan = Plan::default();
    keyring::plan(&args.keys, plan.reads(&args.image, "the image")?)?;
    let ring = keyring::load(&args.keys, "verify-image")?;
    let (name, file) = (shown(&args.image), json_name(&args.image));
    let bytes = mcuboot::read(&args.image)?;
    mcuboot::require_image(&bytes).context(name.clone())?;
    let image = Image::parse(&bytes);
    ensure!(
        !image.as_ref().is_ok_and(|image| image.flags() & ENCRYPTED != 0),
        "{name}: is encrypted, so its contents cannot be verified"
    );

    match image.and_then(|image| Ok((signers(&image, &ring)?, image))) {
        Ok((signers, image)) => {
            let names: Vec<_> = signers.iter().map(|(signer, _)| signer.describe()).collect();
            let fields = json!({
                "file": file,
                "status": "valid",
                "signers": signers.iter().map(signer_fields).collect::<Vec<_>>(),
                "version": image.version(),
                "security_counter": image.security_counter(),
            });
            report.status(&format!("{name}: OK, signed by {}", names.join(" and ")), fields)?;
            Ok(Status::Done)
        }
        Err(error) => {
            let fields = json!({"file": file, "status": "invalid", "error": format!("{error:#}")});
            report.status(&format!("{name}: FAILED: {error:#}"), fields)?;
            Ok(Status::BadSignature)
        }
    }
}

fn signer_fields((signer, area): &(&Trusted, Area)) -> Value {
    let mut fields = signer.fields();
    fields["entry"] = json!(area.name());
    fields
}

/// A bootloader checks the signature that names its key, so every one that names ours must hold.
fn signers<'a>(image: &Image, ring: &'a [Trusted]) -> Result<Vec<(&'a Trusted, Area)>> {
    image.check_digests()?;
    let mut signers = Vec::new();
    for carried in image.signatures() {
        let is_named = |trusted: &&Trusted| trusted.key.as_bytes().starts_with(carried.key_hint);
        let named: Vec<_> = ring.iter().filter(is_named).collect();
        let Some(first) = named.first() else { continue };
        let message = image.message(carried.area)?;
        let signer = named.iter().find(|Trusted { key, .. }| {
            Signature::from_bytes(key.scheme(), carried.signature)
                .and_then(|it| key.verify_with(&message, &it, &Options::new(Form::Padded)))
                .is_ok()
        });
        let signer = signer.with_context(|| {
            format!("the {} signature by {} is invalid", carried.area.name(), first.describe())
        })?;
        signers.push((*signer, carried.area));
    }
    ensure!(!signers.is_empty(), "no trusted key has signed it");
    Ok(signers)
}
