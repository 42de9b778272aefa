//! A signed list of a release's files: a DSSE envelope around an in-toto statement.

pub mod envelope;
pub mod exclusions;
pub mod folder;
pub mod listing;
pub mod statement;

use std::fmt::{self, Display};

use anyhow::{Error, Result, anyhow};
use serde::Deserialize;

/// A verdict against a release, as opposed to trouble in reaching one.
#[derive(Debug)]
pub struct Rejected(pub String);

impl Display for Rejected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Rejected {}

pub fn rejected(reason: impl Into<String>) -> Error {
    anyhow!(Rejected(reason.into()))
}

/// The parser's own message is not used, since it quotes the input.
fn from_json<'a, T: Deserialize<'a>>(json: &'a [u8], what: &str) -> Result<T> {
    serde_json::from_slice(json).map_err(|error| {
        let fault = match error.classify() {
            serde_json::error::Category::Data => {
                "a field is missing, repeated or of the wrong type"
            }
            serde_json::error::Category::Eof => "it is cut short",
            _ => "it is not JSON",
        };
        rejected(format!("not {what}: {fault} (line {}, column {})", error.line(), error.column()))
    })
}
