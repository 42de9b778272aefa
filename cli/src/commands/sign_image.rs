//! `tercel sign-image`

use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use tercel::{Form, Scheme, SigningKey};

use super::sign::require_form;
use crate::args::SignImage;
use crate::identity;
use crate::mcuboot::{self, Area, COMPRESSED, FIXED_ADDRESS, Image};
use crate::output::{Content, Target, lock_beside};
use crate::plan::Plan;
use crate::report::{self, Report, hex, json_name, shown};

// As in firmware/secure_boot/image.h.
const BOOTLOADER_SLOT_LEN: usize = 0x80400;
const BOOTLOADER_SLOT_ADDRESS: u32 = 0x40000;
const BOOTLOADER_HEADER_LEN: u32 = 0x400;
const OVERRIDE: &str = "--custom-loader signs it all the same";

pub fn run(args: &SignImage, report: Report) -> Result<()> {
    if args.protected { print_entry(args, report) } else { add_entry(args, report) }
}

fn print_entry(args: &SignImage, report: Report) -> Result<()> {
    let mut plan = Plan::default();
    args.key.plan(&mut plan)?;
    plan.reads(&args.image, "the image")?;
    let name = || shown(&args.image);
    let bytes = mcuboot::read(&args.image)?;
    let image = signable(&bytes, args).with_context(name)?;

    let key = load_key(args)?;
    let options = args.key.engine.options(key.scheme(), Form::Padded)?;
    let signature = key.sign_with(&image.message(Area::Protected)?, &options)?;
    let value = image.protected_value(key.verifying_key().as_bytes(), &signature);
    let value = format!("0x{}", hex(&value.with_context(name)?));
    warn_of_refusals(&image, args);
    report.result(&value, json!({"file": json_name(&args.image), "type": "0xfa", "value": value}))
}

fn add_entry(args: &SignImage, report: Report) -> Result<()> {
    let output = args.output.as_ref().unwrap_or(&args.image);
    let mut plan = Plan::default();
    args.key.plan(&mut plan)?;
    plan.converts(&args.image, output, "the signed image")?;
    let target = if identity::same_file(&args.image, output) {
        Target::in_place(output, Content::Envelope, true)?
    } else {
        Target::new(output, Content::Envelope, args.overwrite.force)?
    };

    // Refuse before asking for a passphrase, and hold no lock while waiting for one.
    let name = || shown(&args.image);
    let mut bytes = mcuboot::read(&args.image)?;
    signable(&bytes, args).with_context(name)?;
    let key = load_key(args)?;
    let _lock = target.replaced().map(lock_beside);
    if target.replaced().is_some() && identity::same_file(&args.image, output) {
        bytes = mcuboot::read(&args.image)?; // someone else may have signed meanwhile
    }

    let image = signable(&bytes, args).with_context(name)?;
    let options = args.key.engine.options(key.scheme(), Form::Padded)?;
    let signature = key.sign_with(&image.message(Area::Unprotected)?, &options)?;
    let signed = image.with_signature(key.verifying_key().as_bytes(), &signature);
    let signed = signed.with_context(name)?;
    require_room(&image, signed.len(), args).with_context(name)?;
    target.write(&image.pad(signed).with_context(name)?)?;
    warn_of_refusals(&image, args);
    if identity::is_stdout(output) {
        return Ok(());
    }
    report.status(
        &format!("{}: signed", shown(output)),
        json!({
            "file": json_name(output),
            "status": "signed",
            "scheme": key.scheme().name(),
            "security_counter": image.security_counter(),
        }),
    )
}

fn signable<'a>(bytes: &'a [u8], args: &SignImage) -> Result<Image<'a>> {
    let image = Image::parse(bytes)?;
    image.check_digests()?;
    if args.custom_loader {
        return Ok(image);
    }
    ensure!(
        image.flags() & COMPRESSED == 0,
        "is compressed, and Tercel's bootloader runs an image where it lies; {OVERRIDE}"
    );
    if let (Some(algorithm), false) = (image.stock_signature(), args.protected) {
        bail!(
            "has an {algorithm} signature for MCUboot, whose allow list would refuse the image with \
             our unprotected entry; --protected makes one that it accepts"
        );
    }
    Ok(image)
}

fn load_key(args: &SignImage) -> Result<SigningKey> {
    let key = args.key.load("sign-image")?;
    require_form(key.scheme(), Form::Padded)?;
    ensure!(
        args.custom_loader || key.scheme() == Scheme::Falcon512,
        "the key is for {}, and Tercel's bootloader verifies only falcon-512; {OVERRIDE}",
        key.scheme().name()
    );
    Ok(key)
}

/// MCUboot's trailer has three writes for each of 128 sectors, four flags, and a 16-byte magic.
fn trailer_len(alignment: usize) -> usize {
    (3 * 128 + 4) * alignment + alignment.max(16)
}

fn require_room(image: &Image, len: usize, args: &SignImage) -> Result<()> {
    let padded = image.padded_slot();
    let given = [args.slot_size, padded.map(|(len, _)| len)].into_iter().flatten().min();
    let Some(slot) = given.or((!args.custom_loader).then_some(BOOTLOADER_SLOT_LEN)) else {
        return Ok(());
    };
    let alignment = padded.map_or(8, |(_, alignment)| alignment);
    let trailer = args.trailer_size.unwrap_or(trailer_len(alignment));
    ensure!(
        len <= slot.saturating_sub(trailer),
        "would take {len} bytes when signed, and a slot of {slot} with a trailer of {trailer} holds \
         {}; --slot-size and --trailer-size give other sizes",
        slot.saturating_sub(trailer)
    );
    Ok(())
}

/// These are as imgtool was told to make them, and a signature changes nothing about them.
fn warn_of_refusals(image: &Image, args: &SignImage) {
    let warn = |text: &str| report::note(&format!("warning: {}: {text}", shown(&args.image)));
    if image.security_counter().is_none() {
        warn("has no security counter; `imgtool sign --security-counter` adds one");
    }
    if args.custom_loader {
        return;
    }
    let refused = image.flags() & !FIXED_ADDRESS;
    if refused != 0 {
        warn(&format!("Tercel's bootloader refuses its flags: {}", mcuboot::flag_names(refused)));
    }
    if image.header_len() != BOOTLOADER_HEADER_LEN {
        warn(&format!("Tercel's bootloader needs a header of {BOOTLOADER_HEADER_LEN:#x} bytes"));
    }
    if image.flags() & FIXED_ADDRESS != 0 && image.load_address() != BOOTLOADER_SLOT_ADDRESS {
        warn(&format!("Tercel's bootloader needs the address {BOOTLOADER_SLOT_ADDRESS:#x}"));
    }
}
