//! Text as people really save it: hex and base64, in any encoding and layout.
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
fn collect(capacity: usize, characters: impl Iterator<Item = char>) -> Text {
    let mut text = Text::new(String::with_capacity(capacity));
    text.extend(characters);
    text
}

/// A byte-order mark overrides `encoding`. Malformed bytes become replacement characters.
pub fn decode(encoding: &'static encoding_rs::Encoding, bytes: &[u8]) -> Text {
    let mut text = Text::new(String::with_capacity(3 * bytes.len() + 16));
    let _ = encoding.new_decoder().decode_to_string(bytes, &mut text, true);
    text
}

/// Zero bytes are dropped, so ASCII reads the same in UTF-16 without a byte-order mark.
pub fn from_bytes(bytes: &[u8]) -> Text {
    let mut text = decode(encoding_rs::UTF_8, bytes);
    text.retain(|c| c != '\0');
    text
}

/// The replacement character is what a no-break space becomes in any other encoding.
pub fn is_spacing(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{1A}' | '\u{200B}' | '\u{FEFF}' | '\u{FFFD}')
}

/// Drops spacing, and the `\n` and `\r` that stand for line breaks in JSON and in settings.
pub fn without_spacing(text: &str) -> Text {
    let mut pieces = text.split('\\');
    let first = pieces.next().unwrap_or_default().chars();
    let rest = pieces.flat_map(|piece| match piece.strip_prefix(['n', 'r']) {
        Some(after_escape) => "".chars().chain(after_escape.chars()),
        None => "\\".chars().chain(piece.chars()),
    });
    collect(text.len(), first.chain(rest).filter(|&c| !is_spacing(c)))
}

pub fn from_base64(digits: &str) -> Option<Secret> {
    let digits = digits.trim_end_matches('=');
    let mut bytes = Secret::new(std::vec![0; digits.len()]);
    let len = (Base64Unpadded::decode(digits, &mut bytes).map(<[u8]>::len))
        .or_else(|_| Base64UrlUnpadded::decode(digits, &mut bytes).map(<[u8]>::len));
    bytes.truncate(len.ok()?);
    Some(bytes)
}

/// Takes either case, and the prefix (`0x`, `\x`) and separator (`:`, `,`, `-`) of the first byte.
pub fn from_hex(text: &str) -> Option<Secret> {
    let prefix = ["0x", "0X", "\\x"].into_iter().find(|prefix| text.starts_with(prefix));
    let after_first_byte = text.chars().nth(prefix.map_or(2, |_| 4));
    let separator = after_first_byte.filter(|c| [':', ',', '-'].contains(c));
    let (lead, mark) = prefix.map(|prefix| prefix.as_bytes()).map(|p| (p[0], p[1])).unzip();
    let mut digits = Secret::new(Vec::with_capacity(text.len()));
    for byte in text.bytes().filter(|&byte| Some(char::from(byte)) != separator) {
        if Some(byte) != mark {
            digits.push(byte);
        } else if digits.pop() != lead {
            return None;
        }
    }
    let mut bytes = Secret::new(std::vec![0; digits.len() / 2]);
    base16ct::mixed::decode(&*digits, &mut bytes).ok()?;
    Some(bytes)
}

/// The text without its spacing, the quotes around it and its `#` comment lines.
pub fn digits(text: &str) -> Text {
    let lines = text.split(['\n', '\r']);
    let kept = lines.filter(|line| !line.trim_start_matches(is_spacing).starts_with('#'));
    let digits = without_spacing(&collect(text.len(), kept.flat_map(str::chars)));
    Text::new(digits.trim_matches(['"', '\'']).into())
}

/// Decodes text whose digits are all hex or all base64.
pub fn from_digits(text: &str) -> Option<(Secret, Encoding)> {
    let digits = digits(text);
    let hex = from_hex(&digits).map(|bytes| (bytes, Encoding::Hex));
    let decoded = hex.or_else(|| from_base64(&digits).map(|bytes| (bytes, Encoding::Base64)));
    decoded.filter(|(bytes, _)| bytes.len() >= MIN_DECODED_LEN)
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
