//! Text files: their lines, and hex and base64.
//!
//! The digits may be secret. They are decoded in constant time, and the tests that find the
//! spacing and punctuation around them come out the same for every digit.

use std::string::String;
use std::vec::Vec;

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding as _};
use zeroize::Zeroizing;

use super::{Encoding, Secret};

/// Any few words are valid base64, but they are not meant as such.
const MIN_DECODED_LEN: usize = 32;

type Text = Zeroizing<String>;

/// Reserves enough first, so that no reallocation leaves a copy behind.
pub fn collect(capacity: usize, characters: impl Iterator<Item = char>) -> Text {
    let mut text = Text::new(String::with_capacity(capacity));
    text.extend(characters);
    text
}

/// UTF-8, or what a byte-order mark says. Malformed bytes become replacement characters.
pub fn from_bytes(bytes: &[u8]) -> Text {
    let mut text = Text::new(String::with_capacity(3 * bytes.len() + 16));
    let _ = encoding_rs::UTF_8.new_decoder().decode_to_string(bytes, &mut text, true);
    text
}

/// The lines that are not blank, without indentation. Joining files leaves byte-order marks inside.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    const BLANKS: [char; 5] = [' ', '\t', '\u{A0}', '\u{FEFF}', '\u{1A}'];
    text.split(['\n', '\r']).map(|line| line.trim_matches(BLANKS)).filter(|line| !line.is_empty())
}

fn uncommented_lines(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| !line.starts_with('#'))
}

pub fn decode_base64<E: base64ct::Encoding>(digits: &str) -> Option<Secret> {
    let mut bytes = Secret::new(std::vec![0; digits.len()]);
    let len = E::decode(digits, &mut bytes).ok()?.len();
    bytes.truncate(len);
    Some(bytes)
}

/// Takes either alphabet, with or without padding.
fn from_base64(digits: &str) -> Option<Secret> {
    let digits = digits.trim_end_matches('=');
    decode_base64::<Base64Unpadded>(digits).or_else(|| decode_base64::<Base64UrlUnpadded>(digits))
}

fn from_hex(digits: &str) -> Option<Secret> {
    let mut bytes = Secret::new(std::vec![0; digits.len() / 2]);
    base16ct::mixed::decode(digits, &mut bytes).ok()?;
    Some(bytes)
}

/// Drops each `0x`, `\x`, `:`, `,` and `-`.
fn from_punctuated_hex(text: &str) -> Option<Secret> {
    let mut digits = collect(text.len(), std::iter::empty());
    for c in text.chars().filter(|c| ![':', ',', '-'].contains(c)) {
        if !matches!(c, 'x' | 'X') {
            digits.push(c);
        } else if !matches!(digits.pop(), Some('0' | '\\')) {
            return None;
        }
    }
    from_hex(&digits)
}

/// Decodes a key or a signature, whose length and structure will show whether it was misread.
pub fn from_digits(text: &str) -> Option<(Secret, Encoding)> {
    let characters = uncommented_lines(text).flat_map(str::chars);
    let digits = collect(text.len(), characters.filter(|c| ![' ', '\t'].contains(c)));
    let digits = digits.trim_matches(['"', '\'']);
    let hex = from_punctuated_hex(digits).map(|bytes| (bytes, Encoding::Hex));
    let decoded = hex.or_else(|| from_base64(digits).map(|bytes| (bytes, Encoding::Base64)));
    decoded.filter(|(bytes, _)| bytes.len() >= MIN_DECODED_LEN)
}

/// Decodes bytes that nothing will check. A title or a column of offsets may consist of digits too,
/// so the digits stand on one line, or wrap where `xxd -p`, `openssl` and `base64` wrap them.
pub fn from_bare_digits(text: &str, encoding: Encoding) -> Option<Secret> {
    let lines: Vec<_> = uncommented_lines(text).collect();
    let (last, full) = lines.split_last()?;
    let wraps_at = |width| last.len() <= width && full.iter().all(|line| line.len() == width);
    let digits = collect(text.len(), lines.iter().flat_map(|line| line.chars()));
    match encoding {
        Encoding::Hex if full.is_empty() || wraps_at(60) => {
            from_hex(digits.strip_prefix("0x").unwrap_or(&digits))
        }
        Encoding::Base64 if full.is_empty() || wraps_at(64) || wraps_at(76) => from_base64(&digits),
        _ => None,
    }
}

pub fn to_base64_line(bytes: &[u8]) -> Secret {
    line(Text::new(Base64::encode_string(bytes)))
}

pub fn to_hex_line(bytes: &[u8]) -> Secret {
    line(Text::new(base16ct::lower::encode_string(bytes)))
}

fn line(text: Text) -> Secret {
    Secret::new([text.as_bytes(), b"\n"].concat())
}
