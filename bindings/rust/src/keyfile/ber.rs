//! Steps over BER values without looking inside. `der` checks every tag and length that it passes,
//! and so refuses certificates that OpenSSL reads.

use std::vec::Vec;

pub const INTEGER: u8 = 0x02;
pub const BIT_STRING: u8 = 0x03;
pub const SEQUENCE: u8 = 0x30;
/// `[0]`, constructed.
pub const ZEROTH: u8 = 0xA0;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// The first byte of the tag.
    pub tag: u8,
    pub contents: &'a [u8],
    pub whole: &'a [u8],
}

/// The tag, the length unless it is indefinite, and what follows them.
pub fn header(bytes: &[u8]) -> Option<(u8, Option<usize>, &[u8])> {
    let (&tag, mut rest) = bytes.split_first()?;
    if tag & 0x1F == 0x1F {
        rest = &rest[rest.iter().position(|&byte| byte < 0x80)? + 1..];
    }
    match rest.split_first()? {
        (&short @ ..0x80, rest) => Some((tag, Some(short.into()), rest)),
        (0x80, rest) => Some((tag, None, rest)),
        (count, rest) => {
            let (digits, rest) = rest.split_at_checked(usize::from(count & 0x7F))?;
            let append = |len: usize, &digit| Some(len.checked_mul(256)? | usize::from(digit));
            Some((tag, Some(digits.iter().try_fold(0, append)?), rest))
        }
    }
}

/// The value that `bytes` start with.
pub fn first(bytes: &[u8]) -> Option<Value<'_>> {
    let (tag, len, inside) = header(bytes)?;
    let (contents, rest) = match len {
        Some(len) => inside.split_at_checked(len)?,
        None => {
            let (mut open, mut rest) = (1_usize, inside);
            while open > 0 {
                let (_, len, after) = header(rest)?;
                open = open + usize::from(len.is_none()) - usize::from(rest.starts_with(&[0, 0]));
                rest = after.get(len.unwrap_or(0)..)?;
            }
            (&inside[..inside.len() - rest.len() - 2], rest)
        }
    };
    Some(Value { tag, contents, whole: &bytes[..bytes.len() - rest.len()] })
}

impl<'a> Value<'a> {
    pub fn fields(self) -> Option<Vec<Value<'a>>> {
        let mut fields = Vec::new();
        let mut rest = self.contents;
        while !rest.is_empty() {
            let field = first(rest)?;
            rest = &rest[field.whole.len()..];
            fields.push(field);
        }
        Some(fields)
    }
}
