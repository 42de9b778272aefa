//! Patterns for the names that a statement leaves out.

use std::path::Path;

use anyhow::{Context, Result};
use glob::{MatchOptions, Pattern};

use crate::report::escape;

pub struct Exclusions(Vec<Pattern>);

impl Exclusions {
    /// A pattern with a `/` before its end starts at the top folder. Any other matches at any depth.
    pub fn new(patterns: &[String]) -> Result<Self> {
        let compile = |given: &String| {
            let pattern = given.trim_end_matches('/');
            let whole = match pattern.strip_prefix('/').or(pattern.strip_prefix("./")) {
                Some(from_top) => from_top.into(),
                None if pattern.contains('/') => pattern.into(),
                None => format!("**/{pattern}"),
            };
            Pattern::new(&whole).with_context(|| format!("the pattern {}", escape(given)))
        };
        patterns.iter().map(compile).collect::<Result<_>>().map(Self)
    }

    /// The pattern for one name alone.
    pub fn only(name: &str) -> String {
        format!("/{}", Pattern::escape(name))
    }

    /// Whether `name`, or a folder that it is in, is left out.
    pub fn cover(&self, name: &Path) -> bool {
        let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
        let matches = |name| self.0.iter().any(|it| it.matches_path_with(name, options));
        name.ancestors().filter(|name| name.file_name().is_some()).any(matches)
    }
}
