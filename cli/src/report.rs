//! What the tool prints, and its exit status.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Error, Result, ensure};
use serde_json::{Value, json};

use crate::process::{self, STDOUT};
pub use crate::quoting::{escape, json_name, looks_secret, shown};
use crate::release::Rejected;

static STDOUT_IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// A file's contents go to standard output, so no status line may.
pub fn leave_stdout_alone() {
    STDOUT_IS_TAKEN.store(true, Relaxed);
}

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
            _ if error.is::<Rejected>() => Self::BadSignature,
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

    /// The same for a line that only accompanies the exit status, and so can be done without.
    pub fn status(self, text: &str, fields: Value) -> Result<()> {
        let unwanted = STDOUT_IS_TAKEN.load(Relaxed) || !self.json && process::was_closed(STDOUT);
        if unwanted { Ok(()) } else { self.result(text, fields) }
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
    ensure!(!process::was_closed(STDOUT), "standard output is closed");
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
    if std::env::args_os().skip(1).any(looks_secret) {
        note(&format!(
            "{}. The arguments are not shown, since one may be a key; --key-env takes the name of a \
             variable that holds one",
            message.kind().as_str().unwrap_or("the arguments are wrong")
        ));
    } else {
        to_stderr(&text.lines().map(escape).collect::<Vec<_>>().join("\n"));
    }
    Status::Trouble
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
