//! What a command reads and writes, checked as a whole before it touches anything.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::args::PassphraseSource;
use crate::identity::{self, Found, Identity};
use crate::process::{self, STDIN, STDOUT};
use crate::report::{self, shown};

/// What a file is to the command, such as "the key".
type Role = &'static str;

/// Inputs come first, then outputs.
#[derive(Default)]
pub struct Plan {
    files_read: HashMap<Identity, Role>,
    streams_read: HashSet<Identity>,
    written: HashMap<Identity, Role>,
}

fn require_open(found: &Found) -> Result<()> {
    match found.descriptor.filter(|&descriptor| process::was_closed(descriptor)) {
        Some(STDIN) => bail!("standard input is closed"),
        Some(STDOUT) => bail!("standard output is closed"),
        Some(_) => bail!("standard error is closed"),
        None => Ok(()),
    }
}

impl Plan {
    /// A stream has one reader: a second would take its end for an empty file.
    pub fn reads(&mut self, path: &Path, role: Role) -> Result<&mut Self> {
        let found = identity::input(path);
        require_open(&found)?;
        let is_null = || found.identity == identity::input("/dev/null".as_ref()).identity;
        let is_used_up = found.descriptor.is_some() || found.is_stream && !is_null();
        if is_used_up && !self.streams_read.insert(found.identity.clone()) {
            let is_stdin = found.identity == identity::input("-".as_ref()).identity;
            bail!(
                "{} can be read only once",
                if is_stdin { "standard input".into() } else { shown(path) }
            );
        }
        if !found.is_stream {
            self.files_read.entry(found.identity).or_insert(role);
        }
        Ok(self)
    }

    pub fn may_read(&mut self, path: Option<&Path>, role: Role) -> Result<&mut Self> {
        if let Some(path) = path {
            self.reads(path, role)?;
        }
        Ok(self)
    }

    pub fn reads_passphrase(&mut self, source: &PassphraseSource) -> Result<&mut Self> {
        self.may_read(source.passphrase_file.as_deref(), "the passphrase file")
    }

    /// An output is no input and no other output, whatever `--force` says. If it is standard
    /// output, it has that to itself.
    pub fn writes(&mut self, path: &Path, role: Role) -> Result<&mut Self> {
        let found = identity::output(path);
        require_open(&found)?;
        if let Some(other) = self.files_read.get(&found.identity) {
            bail!("{}: this is {other}, and {role} would be written over it", shown(path));
        }
        if identity::is_stdout(path) {
            report::leave_stdout_alone();
        }
        let is_null = found.identity == identity::output("/dev/null".as_ref()).identity;
        if let Some(other) = self.written.insert(found.identity, role) {
            ensure!(is_null, "{}: {other} and {role} need a file each", shown(path));
        }
        Ok(self)
    }

    /// A conversion may replace the file that it converts, which has then been read whole.
    pub fn converts(&mut self, input: &Path, output: &Path, role: Role) -> Result<&mut Self> {
        let in_place = identity::same_file(input, output) && !identity::is_stdout(output);
        if in_place {
            self.writes(output, role)?.reads(input, "the input")
        } else {
            self.reads(input, "the input")?.writes(output, role)
        }
    }
}
