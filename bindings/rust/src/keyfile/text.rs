//! Text as people really save it: PEM, hex and base64, in any encoding and layout.
//!
//! The digits may be secret. They are decoded in constant time, and the tests that find the
//! spacing and punctuation around them come out the same for every digit.

use std::format;
use std::iter::successors;
use std::string::String;
use std::vec::Vec;

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding as _};
use zeroize::Zeroizing;

use super::{Encoding, Error, Result, Secret};

/// Any few words are valid base64, but they are not meant as such.
const MIN_DECODED_LEN: usize = 32;

type Text = Zeroizing<String>;

/// Reserves enough first, so that no reallocation leaves a copy behind.
fn collect(capacity: usize, characters: impl Iterator<Item = char>) -> Text {
    let mut text = Text::new(String::with_capacity(capacity));
    text.extend(characters);
    text
}

/// Decodes UTF-16, known by its byte-order mark or by the zero bytes of its ASCII.
pub fn from_utf16(bytes: &[u8]) -> Option<Text> {
    let (units, _) = bytes.as_chunks::<2>();
    let mostly_zero =
        |at: usize| units.iter().filter(|unit| unit[at] == 0).count() > units.len() / 2;
    let unit = match units.first()? {
        [0xFF, 0xFE] => u16::from_le_bytes,
        [0xFE, 0xFF] => u16::from_be_bytes,
        [_, 0] if mostly_zero(1) => u16::from_le_bytes,
        [0, _] if mostly_zero(0) => u16::from_be_bytes,
        _ => return None,
    };
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    Some(collect(3 * units.len(), characters.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))))
}

/// Bytes that are no UTF-8 become replacement characters, which are no digits.
pub fn from_bytes(bytes: &[u8]) -> Text {
    from_utf16(bytes).unwrap_or_else(|| {
        let characters = bytes.utf8_chunks().flat_map(|chunk| {
            let invalid = !chunk.invalid().is_empty();
            chunk.valid().chars().chain(invalid.then_some(char::REPLACEMENT_CHARACTER))
        });
        collect(3 * bytes.len(), characters)
    })
}

pub fn is_spacing(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\0' | '\u{1A}' | '\u{200B}' | '\u{FEFF}')
}

/// Drops spacing, and the `\n` and `\r` that stand for line breaks in JSON and in settings.
fn without_spacing(text: &str) -> Text {
    let mut pieces = text.split('\\');
    let first = pieces.next().unwrap_or_default().chars();
    let rest = pieces.flat_map(|piece| match piece.strip_prefix(['n', 'r']) {
        Some(after_escape) => "".chars().chain(after_escape.chars()),
        None => "\\".chars().chain(piece.chars()),
    });
    collect(text.len(), first.chain(rest).filter(|&c| !is_spacing(c)))
}

fn from_base64(digits: &str) -> Option<Secret> {
    let digits = digits.trim_end_matches('=');
    let mut bytes = Secret::new(std::vec![0; digits.len()]);
    let len = (Base64Unpadded::decode(digits, &mut bytes).map(<[u8]>::len))
        .or_else(|_| Base64UrlUnpadded::decode(digits, &mut bytes).map(<[u8]>::len));
    bytes.truncate(len.ok()?);
    Some(bytes)
}

/// Takes either case, and the prefix (`0x`, `\x`) and separator (`:`, `,`, `-`) of the first byte.
fn from_hex(text: &str) -> Option<Secret> {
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

/// Decodes text that is all hex or all base64, apart from quotes around it and `#` comment lines.
pub fn from_digits(text: &str) -> Option<(Secret, Encoding)> {
    let lines = text.split(['\n', '\r']);
    let kept = lines.filter(|line| !line.trim_start_matches(is_spacing).starts_with('#'));
    let digits = without_spacing(&collect(text.len(), kept.flat_map(str::chars)));
    let digits = digits.trim_matches(['"', '\'']);
    let hex = from_hex(digits).map(|bytes| (bytes, Encoding::Hex));
    let decoded = hex.or_else(|| from_base64(digits).map(|bytes| (bytes, Encoding::Base64)));
    decoded.filter(|(bytes, _)| bytes.len() >= MIN_DECODED_LEN)
}

#[derive(PartialEq)]
pub struct PemBlock<'a> {
    pub label: &'a str,
    body: &'a str,
}

impl PemBlock<'_> {
    pub fn decode(&self) -> Result<Secret> {
        if self.body.contains(':') {
            return Err(Error::damaged("the PEM block has headers, which no Falcon key has"));
        }
        from_base64(&without_spacing(self.body))
            .ok_or(Error::damaged("the PEM block is not valid base64"))
    }
}

/// Splits at the first `marker`. Unlike a substring search, it looks only at dashes.
fn split_at_marker<'a>(text: &'a str, marker: &str) -> Option<(&'a str, &'a str)> {
    text.match_indices('-')
        .find_map(|(at, _)| Some((&text[..at], text[at..].strip_prefix(marker)?)))
}

/// Every block, wherever it starts and however its lines are broken.
pub fn pem_blocks(text: &str) -> Result<Vec<PemBlock<'_>>> {
    let block = |after_begin| {
        let (label, rest) = split_at_marker(after_begin, "-----")?;
        let (body, end) = split_at_marker(rest, "-----")?;
        let closed = end.strip_prefix("END ")?.strip_prefix(label)?.starts_with("-----");
        closed.then_some(PemBlock { label, body })
    };
    // Text above or below may well mention a BEGIN line, so a stray one is passed over.
    let next = |rest| split_at_marker(rest, "-----BEGIN ").map(|(_, after)| after);
    let blocks: Vec<_> = successors(next(text), |&rest| next(rest)).filter_map(block).collect();
    let marked = || ["-BEGIN ", "-END "].iter().any(|mark| split_at_marker(text, mark).is_some());
    if blocks.is_empty() && marked() {
        return Err(Error::damaged("the PEM block lacks a whole BEGIN line, or its END line"));
    }
    Ok(blocks)
}

pub fn to_pem(label: &str, der: &[u8]) -> Secret {
    let (begin, end) = (format!("-----BEGIN {label}-----\n"), format!("-----END {label}-----\n"));
    let mut pem = Secret::new(Vec::with_capacity(begin.len() + 2 * der.len() + end.len()));
    pem.extend_from_slice(begin.as_bytes());
    for line in der.chunks(48) {
        pem.extend_from_slice(&to_base64_line(line));
    }
    pem.extend_from_slice(end.as_bytes());
    pem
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
