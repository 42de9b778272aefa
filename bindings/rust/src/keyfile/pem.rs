//! PEM blocks, wherever they start and however their lines are broken.

use std::format;
use std::iter::successors;
use std::ops::Range;
use std::vec::Vec;

use super::text::{from_base64, to_base64_line, without_spacing};
use super::{Error, Result, Secret};

const BEGIN: &str = "-----BEGIN ";
const DASHES: &str = "-----";

pub struct Block<'a> {
    pub label: &'a str,
    pub body: &'a str,
    /// From the first dash to the last, in the text.
    pub place: Range<usize>,
}

impl Block<'_> {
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

/// The whole blocks. One that was cut short is an error if a whole one follows, which would be
/// taken in its place.
pub fn blocks(text: &str) -> Result<Vec<Block<'_>>> {
    let next = |rest| split_at_marker(rest, BEGIN).map(|(_, after)| after);
    let mut blocks = Vec::new();
    let mut one_is_cut = false;
    for begun in successors(next(text), |&rest| next(rest)) {
        let Some((label, rest)) = split_at_marker(begun, DASHES) else { break };
        let Some((body, end)) = split_at_marker(rest, DASHES) else { break };
        match ["END ", label, DASHES].iter().try_fold(end, |end, part| end.strip_prefix(part)) {
            Some(_) if one_is_cut => {
                return Err(Error::damaged("a PEM block has no END line before the next begins"));
            }
            Some(after) => {
                let place = text.len() - begun.len() - BEGIN.len()..text.len() - after.len();
                blocks.push(Block { label, body, place });
            }
            // Prose may well mention a BEGIN line, but does not go on as the base64 of a SEQUENCE.
            None => {
                one_is_cut |= matches!(without_spacing(body).as_bytes(), [b'M', b'A'..=b'P', ..])
            }
        }
    }
    let marked = || ["-BEGIN ", "-END "].iter().any(|mark| split_at_marker(text, mark).is_some());
    if blocks.is_empty() && marked() {
        return Err(Error::damaged("the PEM block lacks a whole BEGIN line, or its END line"));
    }
    Ok(blocks)
}

pub fn encode(label: &str, der: &[u8]) -> Secret {
    let (begin, end) = (format!("{BEGIN}{label}-----\n"), format!("-----END {label}-----\n"));
    let mut pem = Secret::new(Vec::with_capacity(begin.len() + 2 * der.len() + end.len()));
    pem.extend_from_slice(begin.as_bytes());
    for line in der.chunks(48) {
        pem.extend_from_slice(&to_base64_line(line));
    }
    pem.extend_from_slice(end.as_bytes());
    pem
}

/// The new contents of `file` when its key is rewritten as `written`.
///
/// A PEM key takes the old one's place among the file's other blocks and text. Where it cannot, the
/// text is dropped, and other blocks are an error.
pub fn replace_key(file: &[u8], written: &[u8]) -> Result<zeroize::Zeroizing<Vec<u8>>> {
    let text = super::text::from_bytes(file);
    let Ok(all) = blocks(&text) else { return Ok(Secret::new(written.to_vec())) };
    let labelled = |word| all.iter().filter(|it| it.label.contains(word)).collect::<Vec<_>>();
    let keys = Some(labelled("PRIVATE KEY")).filter(|private| !private.is_empty());
    let keys = keys.unwrap_or_else(|| labelled("PUBLIC KEY"));

    // OpenSSL's text form shows the key after "priv:", which must not outlive an encryption.
    let fits = written.starts_with(BEGIN.as_bytes())
        && !keys.is_empty()
        && !keys.iter().any(|key| key.body.contains('\\'))
        && !text.contains(char::REPLACEMENT_CHARACTER)
        && !text.contains("priv:");
    if !fits && all.len() > keys.len() {
        return Err(Error::Unwritable(
            "the file's other PEM blocks would be lost; write a new file",
        ));
    }
    if !fits {
        return Ok(Secret::new(written.to_vec()));
    }
    let mut pieces = Vec::new();
    let mut at = 0;
    for key in keys {
        pieces.extend([&text.as_bytes()[at..key.place.start], written.trim_ascii_end()]);
        at = key.place.end;
    }
    pieces.push(&text.as_bytes()[at..]);
    Ok(Secret::new(pieces.concat()))
}
