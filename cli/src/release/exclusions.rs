//! Patterns for the names that a statement leaves out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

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
        self.0.iter().any(|pattern| covers(pattern, name))
    }

    /// The numbers of the patterns that cover none of the names.
    pub fn unused(&self, names: &BTreeSet<PathBuf>) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&at| !names.iter().any(|name| covers(&self.0[at], name)))
    }
}

fn covers(pattern: &Pattern, name: &Path) -> bool {
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    let mut names = name.ancestors().filter(|name| name.file_name().is_some());
    names.any(|name| pattern.matches_path_with(name, options))
}
