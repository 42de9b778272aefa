//! Reads a message of any size in constant memory, as FN-DSA's options ask.

use std::fs;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sha2::digest::{Digest, ExtendableOutput, Update};
use tercel::keyfile::{self, MAX_FILE_LEN};
use tercel::{Options, PreHash, Scheme};

use crate::args::Mode;
use crate::{identity, input};

/// Messages up to this length are held in memory, so that they can go into batches.
const BATCHED_MAX_LEN: usize = 16 << 10;
const PIECE_LEN: usize = 128 << 10;
const PROGRESS_FROM_BYTES: u64 = 32 << 20;

/// The checked form of the options that say what is signed.
pub struct Framing {
    context: Vec<u8>,
    prehash: Option<PreHash>,
    mu: bool,
}

impl Framing {
    pub fn new(mode: &Mode, mu: bool, scheme: Scheme) -> Result<Self> {
        let given = [
            ("--context", mode.context.is_some()),
            ("--context-hex", mode.context_hex.is_some()),
            ("--prehash", mode.prehash.is_some()),
            ("--mu", mu),
        ];
        given.into_iter().try_for_each(|(option, given)| fn_dsa_only(option, given, scheme))?;
        let context = match &mode.context_hex {
            Some(digits) => base16ct::mixed::decode_vec(digits.replace([' ', ':'], ""))
                .ok()
                .context("--context-hex takes pairs of hex digits")?,
            None => mode.context.clone().unwrap_or_default().into_bytes(),
        };
        ensure!(context.len() <= 255, tercel::Error::ContextLength);
        Ok(Self { context, prehash: mode.prehash, mu })
    }

    pub fn options<'a>(&'a self, base: Options<'a>) -> Options<'a> {
        match self.prehash {
            _ if self.mu => base.external_mu(),
            Some(hash) => base.context(&self.context).prehashed(hash),
            None => base.context(&self.context),
        }
    }

    pub fn open(&self, path: &Path, progress: &ProgressBar) -> Result<Message> {
        let mut reader: Box<dyn Read> = Box::new(progress.wrap_read(input::open(path)?));
        if self.mu {
            let mu = keyfile::read_bytes(&input::read_start(&mut reader, MAX_FILE_LEN + 1)?)?;
            ensure!(mu.len() == 64, "mu has 64 bytes, not {}", mu.len());
            return Ok(Message::Short(mu));
        }
        if let Some(hash) = self.prehash {
            return digest(hash, &mut reader).map(Message::Short);
        }
        let mut start = Vec::new();
        reader.by_ref().take(BATCHED_MAX_LEN as u64 + 1).read_to_end(&mut start)?;
        Ok(if start.len() <= BATCHED_MAX_LEN {
            Message::Short(start)
        } else {
            Message::Long(Box::new(std::io::Cursor::new(start).chain(reader)))
        })
    }
}

pub fn fn_dsa_only(option: &str, given: bool, scheme: Scheme) -> Result<()> {
    ensure!(
        !given || scheme.is_fn_dsa(),
        "{option} is for FN-DSA keys, and this is a {scheme} key"
    );
    Ok(())
}

pub enum Message {
    Short(Vec<u8>),
    Long(Box<dyn Read>),
}

pub fn for_each_piece(
    reader: &mut dyn Read,
    mut take: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut buffer = vec![0; PIECE_LEN];
    loop {
        match reader.read(&mut buffer) {
            Ok(0) => return Ok(()),
            Ok(len) => take(&buffer[..len])?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => return Err(error.into()),
        }
    }
}

fn digest(hash: PreHash, reader: &mut dyn Read) -> Result<Vec<u8>> {
    fn absorb<H: Default + Update>(reader: &mut dyn Read) -> Result<H> {
        let mut hasher = H::default();
        for_each_piece(reader, |piece| {
            hasher.update(piece);
            Ok(())
        })?;
        Ok(hasher)
    }
    let mut out = vec![0; hash.digest_len()];
    match hash {
        PreHash::Sha256 => out.copy_from_slice(&absorb::<sha2::Sha256>(reader)?.finalize()),
        PreHash::Sha384 => out.copy_from_slice(&absorb::<sha2::Sha384>(reader)?.finalize()),
        PreHash::Sha512 => out.copy_from_slice(&absorb::<sha2::Sha512>(reader)?.finalize()),
        PreHash::Sha512_256 => out.copy_from_slice(&absorb::<sha2::Sha512_256>(reader)?.finalize()),
        PreHash::Sha3_256 => out.copy_from_slice(&absorb::<sha3::Sha3_256>(reader)?.finalize()),
        PreHash::Sha3_384 => out.copy_from_slice(&absorb::<sha3::Sha3_384>(reader)?.finalize()),
        PreHash::Sha3_512 => out.copy_from_slice(&absorb::<sha3::Sha3_512>(reader)?.finalize()),
        PreHash::Shake128 => absorb::<shake::Shake128>(reader)?.finalize_xof_into(&mut out),
        PreHash::Shake256 => absorb::<shake::Shake256>(reader)?.finalize_xof_into(&mut out),
        _ => anyhow::bail!("this version of the tool cannot compute {hash}"),
    }
    Ok(out)
}

/// A bar on standard error, if that is a terminal and the files are large or of unknown size.
pub fn progress(files: &[PathBuf]) -> ProgressBar {
    let size = |path: &PathBuf| match fs::metadata(path) {
        _ if identity::is_standard(path) => None,
        Ok(found) if !found.is_file() && !found.is_dir() => None,
        found => Some(found.map_or(0, |found| found.len())),
    };
    let (bar, template) = match files.iter().map(size).sum() {
        Some(..PROGRESS_FROM_BYTES) => return ProgressBar::hidden(),
        Some(total) => (ProgressBar::new(total), "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes}, {bytes_per_sec}"),
    };
    let style = ProgressStyle::with_template(template).expect("the templates are valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
