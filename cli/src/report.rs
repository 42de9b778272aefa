//! What the tool prints, and its exit status. Nothing from outside reaches a terminal unescaped.

use std::ffi::OsStr;
use std::fmt::Write as _;
use std::io::{self, Write};

use anyhow::{Context, Error, Result};
use serde_json::{Value, json};

/// Ordered, so that the status of many files is the greatest.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub enum Status {
    Done = 0,
    BadSignature = 1,
    Trouble = 2,
}

impl Status {
    pub fn of(error: &Error) -> Self {
        match error.downcast_ref::<tercel::Error>() {
            Some(cause) if cause.is_bad_signature() => Self::BadSignature,
            _ => Self::Trouble,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Report {
    pub json: bool,
}

impl Report {
    /// Prints one result on standard output, as `text` or as `fields`.
    pub fn result(self, text: &str, fields: Value) -> Result<()> {
        let line = if self.json { ascii_json(&fields) } else { text.to_string() };
        print(format!("{line}\n").as_bytes())
    }

    /// Prints why a whole command failed on standard error.
    pub fn failure(self, error: &Error) -> Status {
        let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
        if self.json {
            to_stderr(&ascii_json(&json!({"error": format!("{error:#}")})));
        } else if !error.downcast_ref().is_some_and(closed_pipe) {
            note(&format!("{error:#}"));
        }
        Status::of(error)
    }
}

pub fn print(bytes: &[u8]) -> Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush()).context("standard output")
}

pub fn note(text: &str) {
    to_stderr(&format!("tercel: {text}"));
}

/// If this fails, there is nowhere left to say so.
fn to_stderr(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Prints the parser's help, version or complaint. A complaint quotes the arguments.
pub fn usage(message: &clap::Error) -> Status {
    let text = message.to_string();
    if !message.use_stderr() {
        return print(text.as_bytes()).map_or(Status::Trouble, |()| Status::Done);
    }
    to_stderr(&text.lines().map(escape).collect::<Vec<_>>().join("\n"));
    Status::Trouble
}

/// Spells out control characters, invisible and reordering ones, and bytes that are no UTF-8.
pub fn escape(text: impl AsRef<OsStr>) -> String {
    let literal: &[char] = if cfg!(windows) { &['"', '\'', '\\'] } else { &['"', '\''] };
    let mut escaped = String::new();
    for chunk in text.as_ref().as_encoded_bytes().utf8_chunks() {
        for piece in chunk.valid().split_inclusive(literal) {
            let body = piece.strip_suffix(literal).unwrap_or(piece);
            escaped.extend(body.escape_debug());
            escaped.push_str(&piece[body.len()..]);
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}

/// A name for JSON, which cannot hold bytes that are no UTF-8.
pub fn json_name(name: impl AsRef<OsStr>) -> String {
    name.as_ref().to_str().map_or_else(|| escape(&name), String::from)
}

fn ascii_json(value: &Value) -> String {
    let mut line = String::new();
    for unit in value.to_string().encode_utf16() {
        match u8::try_from(unit) {
            Ok(ascii @ ..0x7F) => line.push(ascii.into()),
            _ => write!(line, "\\u{unit:04x}").expect("a String takes anything"),
        }
    }
    line
}

pub fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}
