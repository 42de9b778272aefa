//! Reading files and standard input.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, ensure};
use tercel::keyfile::{self, MAX_FILE_LEN};
use zeroize::Zeroizing;

use crate::report::escape;

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn same_file(one: &Path, other: &Path) -> bool {
    matches!((fs::canonicalize(one), fs::canonicalize(other)), (Ok(one), Ok(other)) if one == other)
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Standard input is handed out once: a second reader would take its end for an empty message.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    static STDIN_TAKEN: AtomicBool = AtomicBool::new(false);
    if is_standard(path) {
        ensure!(!STDIN_TAKEN.swap(true, Ordering::Relaxed), "standard input can be read only once");
        Ok(Box::new(io::stdin()))
    } else {
        Ok(Box::new(File::open(path)?))
    }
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

/// Reads a key, a signature, a seed or a passphrase, and stops at once if it is too large.
pub fn read_small(path: &Path) -> Result<Zeroizing<Vec<u8>>> {
    let read = || -> Result<_> {
        let bytes = read_start(&mut open(path)?, MAX_FILE_LEN + 1)?;
        ensure!(bytes.len() <= MAX_FILE_LEN, keyfile::Error::TooLarge);
        Ok(bytes)
    };
    read().with_context(|| escape(path))
}

pub fn read_signature(path: &Path) -> Result<Vec<u8>> {
    Ok(keyfile::read_bytes(&read_small(path)?)?)
}
