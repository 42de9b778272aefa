//! The in-toto statement, version 1, with Tercel's predicate.

use std::env;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::{from_json, rejected};

const STATEMENT_TYPE: &str = "https://in-toto.io/Statement/v1";
const PREDICATE_TYPE: &str = "urn:tercel:release:v1";

/// The end of the year 9999, where RFC 3339 ends.
const LAST_SECOND: u64 = 253_402_300_799;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Statement {
    #[serde(rename = "_type")]
    kind: String,
    pub subject: Vec<Subject>,
    predicate_type: String,
    #[serde(default)]
    pub predicate: Release,
}

#[derive(Serialize, Deserialize)]
pub struct Subject {
    /// A relative path, with `/` between its parts.
    pub name: String,
    /// Of a file's contents, or of the text of a link's target.
    pub digest: Digests,
    #[serde(default, skip_serializing_if = "Annotations::is_empty")]
    pub annotations: Annotations,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Annotations {
    /// The target, if the subject is a symbolic link.
    pub link: Option<String>,
}

impl Annotations {
    fn is_empty(&self) -> bool {
        self.link.is_none()
    }
}

#[derive(Serialize, Deserialize)]
pub struct Digests {
    pub sha256: String,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Release {
    /// By the first signer's clock.
    pub time: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comment: Option<String>,
    /// The folders that were listed whole.
    pub folders: Vec<String>,
    /// Patterns for what was left out of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclude: Vec<String>,
    /// Without this, a name may lead through links to any file inside the folder.
    pub records_links: bool,
}

impl Release {
    pub fn now(
        comment: Option<String>,
        folders: Vec<String>,
        exclude: Vec<String>,
    ) -> Result<Self> {
        let time = match env::var_os("SOURCE_DATE_EPOCH").filter(|value| !value.is_empty()) {
            Some(value) => {
                let seconds = value.to_str().and_then(|digits| digits.parse().ok());
                let seconds = seconds.filter(|&seconds| seconds <= LAST_SECOND);
                let seconds = seconds.context("SOURCE_DATE_EPOCH is not a time in seconds")?;
                SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
            }
            None => SystemTime::now(),
        };
        let time = humantime::format_rfc3339_seconds(time).to_string();
        Ok(Self { time, comment, folders, exclude, records_links: true })
    }
}

impl Statement {
    pub fn new(subject: Vec<Subject>, predicate: Release) -> Self {
        let (kind, predicate_type) = (STATEMENT_TYPE.into(), PREDICATE_TYPE.into());
        Self { kind, subject, predicate_type, predicate }
    }

    /// Other predicates are refused: a signed report about some files is no release of them.
    pub fn parse(payload: &[u8]) -> Result<Self> {
        let statement: Self = from_json(payload, "an in-toto statement with SHA-256 digests")?;
        if statement.kind != STATEMENT_TYPE || statement.predicate_type != PREDICATE_TYPE {
            return Err(rejected(format!("the statement is not of the type {PREDICATE_TYPE}")));
        }
        if statement.subject.is_empty() {
            return Err(rejected("the statement lists no file"));
        }
        Ok(statement)
    }
}
