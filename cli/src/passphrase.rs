//! Passphrases: from a file, from the environment or from the terminal, and never an argument.

use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tercel::keyfile;
use zeroize::Zeroizing;

use crate::args::PassphraseSource;
use crate::input::read_small;
use crate::report::escape;

pub type Passphrase = Zeroizing<Vec<u8>>;

const DEFAULT_VARIABLE: &str = "TERCEL_PASSPHRASE";

impl PassphraseSource {
    /// `None` if the passphrase would have to be asked for.
    fn stored(&self) -> Result<Option<Passphrase>> {
        let variable = |name| env::var_os(name).map(|value| value.into_encoded_bytes().into());
        Ok(match (&self.passphrase_file, &self.passphrase_env) {
            (Some(file), _) => Some(keyfile::read_passphrase(&read_small(file)?)),
            // The name is not echoed: it may be the passphrase, given by mistake.
            (None, Some(name)) => {
                Some(variable(name.as_str()).context("the passphrase's variable is not set")?)
            }
            (None, None) => variable(DEFAULT_VARIABLE),
        })
    }

    pub fn to_open(&self, key: &Path) -> Result<Passphrase> {
        self.stored()?.map_or_else(|| ask(&format!("Passphrase for {}: ", escape(key)), ""), Ok)
    }

    /// Asks only if someone is there to answer, who may decline with an empty line.
    pub fn if_available(&self, key: &Path) -> Result<Option<Passphrase>> {
        match self.stored()? {
            None if io::stdin().is_terminal() => {
                Ok(Some(self.to_open(key)?).filter(|answer| !answer.is_empty()))
            }
            stored => Ok(stored),
        }
    }

    pub fn to_protect(&self, key: &Path) -> Result<Passphrase> {
        self.stored()?.map_or_else(|| ask_new(key), not_empty)
    }
}

pub fn ask_new(key: &Path) -> Result<Passphrase> {
    let alternative = ", or --no-passphrase";
    let first = not_empty(ask(&format!("New passphrase for {}: ", escape(key)), alternative)?)?;
    ensure!(first == ask("The same again: ", alternative)?, "the passphrases differ");
    Ok(first)
}

fn not_empty(passphrase: Passphrase) -> Result<Passphrase> {
    ensure!(!passphrase.is_empty(), "the passphrase is empty; --no-passphrase leaves a key open");
    Ok(passphrase)
}

fn ask(prompt: &str, alternative: &str) -> Result<Passphrase> {
    let answer = rpassword::prompt_password(prompt).with_context(|| {
        format!(
            "cannot ask for the passphrase (use --passphrase-file or {DEFAULT_VARIABLE}{alternative})"
        )
    })?;
    Ok(answer.into_bytes().into())
}
