//! `tercel sign-image`

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tercel::{Form, Options};

use super::sign::require_form;
use crate::args::SignImage;
use crate::mcuboot::Image;
use crate::output::{Content, Target};
use crate::plan::Plan;
use crate::report::{self, Report, json_name, shown};
use crate::{identity, input};

const MAX_IMAGE_MIB: usize = 256;

pub fn run(args: &SignImage, report: Report) -> Result<()> {
    let output = args.output.as_ref().unwrap_or(&args.image);
    let mut plan = Plan::default();
    args.key.plan(&mut plan)?;
    plan.converts(&args.image, output, "the signed image")?;
    let target = if identity::same_file(&args.image, output) {
        Target::in_place(output, Content::Envelope, true)?
    } else {
        Target::new(output, Content::Envelope, args.overwrite.force)?
    };

    let name = || shown(&args.image);
    let mut reader = input::open(&args.image).with_context(name)?;
    let bytes = input::read_start(&mut reader, (MAX_IMAGE_MIB << 20) + 1).with_context(name)?;
    ensure!(bytes.len() <= MAX_IMAGE_MIB << 20, "{}: is over {MAX_IMAGE_MIB} MiB", name());
    let image = Image::parse(&bytes).with_context(name)?;

    let key = args.key.load("sign-image")?;
    require_form(key.scheme(), Form::Padded)?;
    let signature = key.sign_with(image.signed, &Options::new(Form::Padded))?;
    let signed = image.with_signature(key.verifying_key().as_bytes(), &signature);
    target.write(&signed.with_context(name)?)?;
    if image.security_counter.is_none() {
        report::note(&format!(
            "warning: {}: has no security counter; `imgtool sign --security-counter` adds one",
            name()
        ));
    }
    if identity::is_stdout(output) {
        return Ok(());
    }
    report.status(
        &format!("{}: signed", shown(output)),
        json!({
            "file": json_name(output),
            "status": "signed",
            "scheme": key.scheme().name(),
            "security_counter": image.security_counter,
        }),
    )
}
