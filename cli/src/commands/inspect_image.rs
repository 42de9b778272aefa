//! What `tercel inspect` says of a firmware image.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tercel::keyfile::{self, MAX_FILE_LEN};
use tercel::{Scheme, Signature};
use zeroize::Zeroizing;

use crate::input;
use crate::mcuboot::{self, Carried, ENCRYPTED, Image};
use crate::report::{hex, shown};

/// Reads a key or a signature, or else an image, which may be far larger.
pub fn read_input(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let read = || {
        let mut reader = input::open(path)?;
        let start = input::read_start(&mut reader, MAX_FILE_LEN + 1)?;
        if mcuboot::is_image(&start) {
            return mcuboot::read_from(start.as_slice().chain(reader)).map(Zeroizing::new);
        }
        ensure!(start.len() <= MAX_FILE_LEN, keyfile::Error::TooLarge);
        Ok(start)
    };
    read().with_context(|| shown(path))
}

pub fn facts(bytes: &[u8]) -> Result<Vec<(&'static str, Value)>> {
    let image = Image::parse(bytes)?;
    let signatures: Vec<_> = image.signatures().iter().map(describe).collect();
    let is_intact = (image.flags() & ENCRYPTED == 0).then(|| image.check_digests().is_ok());
    Ok(vec![
        ("kind", json!("MCUboot image")),
        ("version", json!(image.version())),
        ("counter", json!(image.security_counter())),
        ("flags", json!((image.flags() != 0).then(|| mcuboot::flag_names(image.flags())))),
        ("bytes", json!(image.used_len())),
        ("slot_bytes", json!(image.padded_slot().map(|(len, _)| len))),
        ("digest_holds", json!(is_intact)),
        ("stock_signer", json!(image.stock_signature())),
        (
            "signatures",
            json!(if signatures.is_empty() { "none".into() } else { signatures.join("; ") }),
        ),
        ("note", json!((!signatures.is_empty()).then_some("`tercel verify-image` verifies it"))),
    ])
}

fn describe(carried: &Carried) -> String {
    let fits = |scheme: &&Scheme| Signature::from_bytes(**scheme, carried.signature).is_ok();
    let schemes: Vec<_> = Scheme::ALL.iter().filter(fits).map(|scheme| scheme.name()).collect();
    format!(
        "{}, {}, by the key that starts with {}",
        if schemes.is_empty() { "malformed".into() } else { schemes.join(" or ") },
        carried.area.name(),
        hex(carried.key_hint)
    )
}
