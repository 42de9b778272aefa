//! Passphrase files. What a file's bytes mean decides which keys it opens, so it cannot change.

use std::vec::Vec;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use zeroize::Zeroizing;

use super::{Secret, text};

/// UTF-16 as UTF-8, and any other file as it is: a passphrase need not be text.
fn contents(file: &[u8]) -> Secret {
    let (units, _) = file.as_chunks::<2>();
    // Without a byte-order mark, UTF-16 is a file whose first unit, and most, have a zero high byte.
    let is_high = |at: usize| {
        units.first().is_some_and(|first| first[at] == 0)
            && units.iter().filter(|unit| unit[at] == 0).count() > units.len() / 2
    };
    let marked = Encoding::for_bom(file).map(|(encoding, _)| encoding);
    match marked.or(is_high(1).then_some(UTF_16LE)).or(is_high(0).then_some(UTF_16BE)) {
        Some(encoding) if encoding != encoding_rs::UTF_8 => {
            Secret::new(text::decode(encoding, units.as_flattened()).as_bytes().to_vec())
        }
        _ => Secret::new(file.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(file).to_vec()),
    }
}

/// The first line of a passphrase file, without its line break or byte-order mark. UTF-16 becomes
/// UTF-8.
pub fn read_passphrase(file: &[u8]) -> Zeroizing<Vec<u8>> {
    let contents = contents(file);
    let line = contents.split(|&byte| byte == b'\n').next().unwrap_or_default();
    Secret::new(line.strip_suffix(b"\r").unwrap_or(line).to_vec())
}

/// Whether a passphrase file is binary data that goes on after a line break. Its owner will think
/// that all of it counts, while [`read_passphrase`] takes what may be very few bytes.
pub fn passphrase_is_cut_short(file: &[u8]) -> bool {
    let contents = contents(file);
    let is_binary = |c: char| c.is_control() && !text::is_spacing(c) || c == '\0';
    let rest = contents.splitn(2, |&byte| byte == b'\n').nth(1).unwrap_or_default();
    !rest.trim_ascii().is_empty()
        && !str::from_utf8(&contents).is_ok_and(|text| !text.contains(is_binary))
}
