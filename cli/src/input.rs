//! Reading files and standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tercel::keyfile::{self, MAX_FILE_LEN};
use zeroize::Zeroizing;

use crate::identity::is_standard;
use crate::report::shown;

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// The command's [plan](crate::plan) sees to it that no stream is opened twice.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    Ok(if is_standard(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Reads up to `limit` bytes. The buffer grows by wiped copies, since it may hold a secret.
pub fn read_start(reader: &mut dyn Read, limit: usize) -> io::Result<Zeroizing<Vec<u8>>> {
    let mut bytes = Zeroizing::new(Vec::new());
    let mut room = 4096;
    loop {
        room = room.min(limit);
        let mut larger = Zeroizing::new(Vec::with_capacity(room + 1));
        larger.extend_from_slice(&bytes);
        bytes = larger;
        reader.take((room - bytes.len()) as u64).read_to_end(&mut bytes)?;
        if bytes.len() < room || room == limit {
            return Ok(bytes);
        }
        room *= 8;
    }
}

fn read_whole(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let bytes = read_start(&mut open(path)?, MAX_FILE_LEN + 1)?;
    ensure!(bytes.len() <= MAX_FILE_LEN, keyfile::Error::TooLarge);
    Ok(bytes)
}

/// Reads a key or a signature, and stops at once if it is too large.
pub fn read_small(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    read_whole(path).with_context(|| shown(path))
}

/// The same for a seed or a passphrase. A name that is no file's may be the secret itself, given by
/// mistake, so `role` stands in for it.
pub fn read_secret(path: &Path, role: &'static str) -> Result<Zeroizing<Vec<u8>>> {
    read_whole(path).with_context(|| if path.exists() { shown(path) } else { role.into() })
}
