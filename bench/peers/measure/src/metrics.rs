//! Files of `metric<TAB>value` lines.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::Path;

#[derive(Default)]
pub struct Metrics(BTreeMap<String, String>);

impl Metrics {
    /// A file that does not exist has no metrics.
    pub fn read(path: &Path) -> crate::Result<Self> {
        let text = match std::fs::read_to_string(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => String::new(),
            other => other.map_err(|error| format!("{}: {error}", path.display()))?,
        };
        let lines = text.lines().filter_map(|line| line.split_once('\t'));
        Ok(Self(lines.map(|(metric, value)| (metric.into(), value.into())).collect()))
    }

    pub fn get(&self, metric: &str) -> Option<&str> {
        self.0.get(metric).map(String::as_str)
    }

    pub fn set(&mut self, metric: String, value: f64) {
        self.0.insert(metric, format!("{value:.3}"));
    }

    pub fn set_text(&mut self, metric: &str, text: String) {
        self.0.insert(metric.into(), text);
    }

    /// Keeps the file's other metrics, so that a partial run loses nothing.
    pub fn merge_into(self, path: &Path) -> crate::Result<()> {
        let explain = |error| format!("{}: {error}", path.display());
        let mut merged = Self::read(path)?.0;
        merged.extend(self.0);
        let lines: Vec<_> =
            merged.iter().map(|(metric, value)| format!("{metric}\t{value}\n")).collect();
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(explain)?;
        }
        Ok(std::fs::write(path, lines.concat()).map_err(explain)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_partial_run_replaces_only_its_own_metrics() {
        let path = std::env::temp_dir().join(format!("tercel-metrics-{}.tsv", std::process::id()));
        std::fs::write(&path, "kept\t1.000\nreplaced\t2.000\n").unwrap();
        let mut metrics = Metrics::default();
        metrics.set("replaced".into(), 3.0);
        metrics.merge_into(&path).unwrap();
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::remove_file(path).unwrap();
        assert_eq!(text, "kept\t1.000\nreplaced\t3.000\n");
    }
}
