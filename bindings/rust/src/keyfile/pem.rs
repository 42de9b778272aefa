//! PEM blocks, among other text and with lines of any length or indentation.

use std::format;
use std::ops::Range;
use std::vec::Vec;

use base64ct::Base64;

use super::{Error, Result, Secret, text};

pub const BEGIN: &str = "-----BEGIN ";
const DASHES: &str = "-----";

pub struct Block<'a> {
    pub label: &'a str,
    pub body: Vec<&'a str>,
    /// From the first dash to the last, in the text.
    pub place: Range<usize>,
}

impl Block<'_> {
    pub fn is_private(&self) -> bool {
        self.label.ends_with("PRIVATE KEY")
    }

    pub fn decode(&self) -> Result<Secret> {
        let digits = text::collect(self.place.len(), self.body.iter().flat_map(|it| it.chars()));
        if digits.contains(':') {
            return Err(Error::damaged("the PEM block has headers, which no Falcon key has"));
        }
        text::decode_base64::<Base64>(&digits)
            .ok_or(Error::damaged("the PEM block is not valid base64"))
    }
}

/// A block begins only on a line of its own, so one that is commented out is passed over. Of the
/// PEM crates, `pem` finds BEGIN anywhere in a line, and `pem-rfc7468` refuses our labelled keys.
pub fn blocks(text: &str) -> Result<Vec<Block<'_>>> {
    let label_in = |line, start| {
        let (label, after) = str::strip_prefix(line, start)?.split_once(DASHES)?;
        after.is_empty().then_some(label)
    };
    let offset = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let mut lines = text::lines(text).peekable();
    let mut blocks = Vec::new();
    while let Some(first) = lines.next() {
        let Some(label) = label_in(first, BEGIN) else { continue };
        let body = std::iter::from_fn(|| lines.next_if(|line| !line.starts_with(DASHES))).collect();
        let last = lines.next().filter(|line| label_in(line, "-----END ") == Some(label));
        let last = last.ok_or(Error::damaged("a PEM block has no END line of its own"))?;
        blocks.push(Block { label, body, place: offset(first)..offset(last) + last.len() });
    }
    Ok(blocks)
}

pub fn encode(label: &str, der: &[u8]) -> Secret {
    let (begin, end) = (format!("{BEGIN}{label}-----\n"), format!("-----END {label}-----\n"));
    let mut pem = Secret::new(Vec::with_capacity(begin.len() + 2 * der.len() + end.len()));
    pem.extend_from_slice(begin.as_bytes());
    for line in der.chunks(48) {
        pem.extend_from_slice(&text::to_base64_line(line));
    }
    pem.extend_from_slice(end.as_bytes());
    pem
}

/// The new contents of `file` when its key is rewritten as `written`.
///
/// A PEM key takes the old one's place among the file's other blocks and text. Where it cannot, the
/// text is dropped, and other blocks are an error.
pub fn replace_key(file: &[u8], written: &[u8]) -> Result<zeroize::Zeroizing<Vec<u8>>> {
    let text = text::from_bytes(file);
    let Ok(all) = blocks(&text) else { return Ok(Secret::new(written.to_vec())) };
    let labelled = |word| all.iter().filter(|it| it.label.contains(word)).collect::<Vec<_>>();
    let keys = Some(labelled("PRIVATE KEY")).filter(|private| !private.is_empty());
    let keys = keys.unwrap_or_else(|| labelled("PUBLIC KEY"));

    // OpenSSL's text form shows the key after "priv:", which must not outlive an encryption.
    let fits = written.starts_with(BEGIN.as_bytes())
        && !keys.is_empty()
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
