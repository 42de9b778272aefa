//! A finished run, read back from its file.

use crate::catalogue::Entry;
use measure::metrics::Metrics;
use std::path::Path;

/// The line of the file that says where the run was made.
pub const MACHINE: &str = "machine";

pub struct Results(Metrics);

impl Results {
    pub fn read(path: &Path) -> measure::Result<Self> {
        Ok(Self(Metrics::read(path)?))
    }

    fn text(&self, metric: &str) -> measure::Result<&str> {
        Ok(self.0.get(metric).ok_or(format!("no `{metric}`: run `make bench-schemes`"))?)
    }

    pub fn machine(&self) -> measure::Result<&str> {
        self.text(MACHINE)
    }

    pub fn micros(&self, entry: Entry, operation: &str) -> measure::Result<f64> {
        Ok(self.text(&format!("{}.{operation}.us", entry.id))?.parse()?)
    }

    pub fn bytes(&self, entry: Entry, object: &str) -> measure::Result<f64> {
        Ok(self.text(&format!("{}.{object}.bytes", entry.id))?.parse()?)
    }
}

/// A whole number with its thousands marked.
pub fn grouped(value: f64) -> String {
    let digits = format!("{value:.0}");
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// At most three significant digits, which is all that a timing has.
pub fn rounded(value: f64) -> String {
    if value < 0.995 {
        return format!("{value:.2}");
    }
    if value < 99.95 {
        return format!("{value:.1}");
    }
    let unit = 10_f64.powf(value.log10().floor() - 2.0);
    grouped((value / unit).round() * unit)
}
