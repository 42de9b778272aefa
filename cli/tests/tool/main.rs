//! Runs the tool as a user does, in a temporary folder.
#![cfg(unix)]

mod converting;
mod fixtures;
mod keys;
mod releases;
mod safety;
mod signing;
mod writing;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Folder(tempfile::TempDir);

struct Run {
    line: String,
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Folder {
    /// Holds the file `m`, and the unencrypted Falcon-512 pair `k`.
    fn new() -> Self {
        Self::with_scheme("falcon-512")
    }

    fn with_scheme(scheme: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("m", b"message");
        folder.ok(&format!("tercel keygen --scheme {scheme} --no-passphrase -o k"));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell line, with `tercel` on the path.
    fn shell(&self, line: &str) -> Command {
        let tool = PathBuf::from(env!("CARGO_BIN_EXE_tercel"));
        let path =
            format!("{}:{}", tool.parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell
            .args(["-c", line])
            .current_dir(&self.0)
            .env("PATH", path)
            .env_remove("TERCEL_PASSPHRASE");
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        shell
    }

    fn run(&self, line: &str) -> Run {
        let output = self.shell(line).output().unwrap();
        let stderr = String::from_utf8(output.stderr).unwrap();
        Run { line: line.into(), status: output.status.code(), stdout: output.stdout, stderr }
    }

    #[track_caller]
    fn ok(&self, line: &str) -> Run {
        self.run(line).exits(0)
    }

    #[track_caller]
    fn fails(&self, line: &str, status: i32, words: &str) {
        let run = self.run(line).exits(status);
        let printed = run.text() + &run.stderr;
        assert!(printed.contains(words), "{line} printed: {printed}");
    }

    /// Runs a line on a terminal that util-linux's `script` provides, and types `answers`.
    fn on_terminal(&self, line: &str, answers: &str) -> Option<(bool, String)> {
        if !self.run("script --version").text().contains("util-linux") {
            let _ =
                writeln!(std::io::stderr(), "skipped a terminal test: no `script` of util-linux");
            return None;
        }
        let mut terminal =
            self.shell("TERM=xterm SHELL=/bin/sh exec script -qec \"$LINE\" /dev/null");
        let mut child = terminal.env("LINE", line).spawn().unwrap();
        let mut keyboard = child.stdin.take().unwrap();
        keyboard.write_all(answers.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        Some((output.status.success(), String::from_utf8_lossy(&output.stdout).into()))
    }
}

impl Run {
    #[track_caller]
    fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}\n{}{}", self.line, self.text(), self.stderr);
        self
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into()
    }

    fn json(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[test]
fn back_ends_are_listed_and_can_be_forced() {
    let folder = Folder::new();
    let names = folder.ok("tercel backends").text();
    assert_eq!(names.lines().next(), Some(tercel::backend::current()));
    for name in names.lines() {
        let line = "tercel speed --scheme falcon-512 --milliseconds 1 --json";
        let row = &folder.ok(&format!("TERCEL_BACKEND={name} {line}")).json()[0];
        assert_eq!(row["backend"], name);
        assert!(row["microseconds"]["verify-batch"].as_f64().unwrap() > 0.0);
    }
    folder.fails("TERCEL_BACKEND=z80 tercel backends", 2, "TERCEL_BACKEND=z80 (usable: ");
}

#[test]
fn the_manual_and_the_completions_know_every_command() {
    let folder = Folder::new();
    let man = folder.ok("tercel man").text();
    assert!(man.contains(".SH \"TERCEL CONVERT KEY\"") && man.contains("Exit status"));
    assert!(man.contains("\\-\\-allow\\-short\\-seed"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.ok(&format!("tercel completions {shell}")).text().contains("sha3-256"));
    }
    folder.fails("tercel", 2, "Usage");
    folder.fails("tercel sign -k k.key --passphrase secret m", 2, "unexpected argument");
}
