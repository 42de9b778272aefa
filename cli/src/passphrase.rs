//! Passphrases: from a file, from the environment or from the terminal, and never an argument.

use std::env;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tercel::keyfile;
use zeroize::Zeroizing;

use crate::args::PassphraseSource;
use crate::input::read_secret;
use crate::report::shown;

pub struct Passphrase {
    pub bytes: Zeroizing<Vec<u8>>,
    /// Why it is probably not what its owner meant. It may open an old key, but protects no new one.
    pub flaw: Option<&'static str>,
}

impl Passphrase {
    fn new(bytes: Vec<u8>) -> Self {
        Self { flaw: bytes.is_empty().then_some("the passphrase is empty"), bytes: bytes.into() }
    }

    fn from_file(file: &[u8]) -> Self {
        let bytes = keyfile::read_passphrase(file);
        let flaw = if bytes.contains(&0) {
            Some("the passphrase file has zero bytes, as UTF-16 without a byte-order mark does")
        } else if keyfile::passphrase_is_cut_short(file) {
            Some(
                "the passphrase file has binary data after its first line, and only that line counts",
            )
        } else {
            bytes.is_empty().then_some("the passphrase is empty, as is its file's first line")
        };
        Self { bytes, flaw }
    }

    fn sound(self) -> Result<Self> {
        match self.flaw {
            None => Ok(self),
            Some(flaw) if self.bytes.is_empty() => {
                bail!("{flaw}; --no-passphrase leaves a key open")
            }
            Some(flaw) => bail!("{flaw}; save text as UTF-8, and random bytes as hex or base64"),
        }
    }
}

const DEFAULT_VARIABLE: &str = "TERCEL_PASSPHRASE";

impl PassphraseSource {
    /// `None` if the passphrase would have to be asked for.
    fn stored(&self) -> Result<Option<Passphrase>> {
        let variable =
            |name| env::var_os(name).map(|value| Passphrase::new(value.into_encoded_bytes()));
        Ok(match (&self.passphrase_file, &self.passphrase_env) {
            (Some(file), _) => {
                Some(Passphrase::from_file(&read_secret(file, "the passphrase file")?))
            }
            // The name is not echoed: it may be the passphrase, given by mistake.
            (None, Some(name)) => {
                Some(variable(name.as_str()).context("the passphrase's variable is not set")?)
            }
            (None, None) => variable(DEFAULT_VARIABLE),
        })
    }

    pub fn to_open(&self, key: &Path) -> Result<Passphrase> {
        self.stored()?.map_or_else(|| ask(&format!("Passphrase for {}: ", shown(key)), ""), Ok)
    }

    /// Asks only if someone is there to answer, who may decline with an empty line.
    pub fn if_available(&self, key: &Path) -> Result<Option<Passphrase>> {
        match self.stored()? {
            None if io::stdin().is_terminal() => {
                Ok(Some(self.to_open(key)?).filter(|answer| !answer.bytes.is_empty()))
            }
            stored => Ok(stored),
        }
    }

    pub fn to_protect(&self, key: &Path) -> Result<Passphrase> {
        self.stored()?.map_or_else(|| ask_new(key), Passphrase::sound)
    }
}

pub fn ask_new(key: &Path) -> Result<Passphrase> {
    let alternative = ", or --no-passphrase";
    let first = ask(&format!("New passphrase for {}: ", shown(key)), alternative)?.sound()?;
    ensure!(first.bytes == ask("The same again: ", alternative)?.bytes, "the passphrases differ");
    Ok(first)
}

fn ask(prompt: &str, alternative: &str) -> Result<Passphrase> {
    let answer = rpassword::prompt_password(prompt).with_context(|| {
        format!(
            "cannot ask for the passphrase (use --passphrase-file or {DEFAULT_VARIABLE}{alternative})"
        )
    })?;
    Ok(Passphrase::new(answer.into_bytes()))
}
