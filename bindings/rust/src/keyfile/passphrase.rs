//! Passphrase files. What a file's bytes mean decides which keys it opens, so it cannot change.

use std::vec::Vec;

use encoding_rs::{Encoding, UTF_8};
use zeroize::Zeroizing;

use super::{Secret, text};

/// Marked UTF-16 as UTF-8, and any other file as it is: a passphrase need not be text.
fn contents(file: &[u8]) -> Secret {
    Secret::new(match Encoding::for_bom(file) {
        Some((encoding, mark)) if encoding == UTF_8 => file[mark..].to_vec(),
        Some(_) => text::from_bytes(&file[..file.len() & !1]).as_bytes().to_vec(),
        None => file.to_vec(),
    })
}

/// The first line of a passphrase file, without its line break or byte-order mark. UTF-16 with
/// a mark becomes UTF-8.
pub fn read_passphrase(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let contents = contents(file);
    let line = contents.split(|&byte| byte == b'\n').next().unwrap_or_default();
    Secret::new(line.strip_suffix(b"\r").unwrap_or(line).to_vec())
}

/// Whether a passphrase file is binary data that goes on after a line break. Its owner will think
/// that all of it counts, while [`read_passphrase`] takes what may be very few bytes.
pub fn passphrase_is_cut_short(file: &[u8]) -> bool {
    let contents = contents(file);
    let is_binary = |c: char| c.is_control() && !c.is_whitespace() && c != '\u{1A}';
    let rest = contents.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    !rest.trim_ascii().is_empty()
        && !str::from_utf8(&contents).is_ok_and(|text| !text.contains(is_binary))
}
