//! Seed files, in the format that the user names. No message repeats any of a seed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha512_256};
use tercel::Scheme;
use tercel::keyfile::{self, Encoding};
use zeroize::Zeroizing;

use crate::args::SeedFormat;
use crate::input::read_secret;
use crate::report::{self, shown};

type Seed = Zeroizing<Vec<u8>>;

/// A seed in text has a run this long, whatever stray bytes are around it. One place in 2^48 of random
/// bytes starts one.
const TEXT_RUN: usize = 40;
const WORDS: usize = 25;
const BITS_PER_WORD: usize = 11;

pub fn read(path: &Path, format: Option<SeedFormat>, scheme: Scheme) -> Result<Seed> {
    let file = read_secret(path, "the seed file")?;
    match format {
        None => check_is_raw(&file).map(|()| file),
        Some(SeedFormat::Raw) => Ok(file),
        Some(SeedFormat::Hex) => Ok(keyfile::read_encoded(&file, Encoding::Hex)?),
        Some(SeedFormat::Base64) => Ok(keyfile::read_encoded(&file, Encoding::Base64)?),
        Some(SeedFormat::AlgorandWords) => from_algorand_words(&keyfile::read_text(&file)?, scheme),
    }
    .with_context(|| shown(path))
}

/// Text taken as bytes gives a valid key, and silently not the one that was meant.
fn check_is_raw(file: &[u8]) -> Result<()> {
    let text = keyfile::read_text(file)?;
    let is_binary = |c: char| c == '\u{FFFD}' || c.is_control() && !c.is_whitespace() && c != '\0';
    let letters = |run: &str| run.chars().filter(|&c| c != '\0').count();
    let longest_run = text.split(is_binary).map(letters).max().unwrap_or(0);
    ensure!(
        longest_run == 0 || text.contains(is_binary) && longest_run < TEXT_RUN,
        "the seed is text, so --seed-format must say how to read it: hex, base64, algorand-words, \
         or raw for its bytes as they are"
    );
    if file.starts_with("\u{FEFF}".as_bytes()) || file.ends_with(b"\n") {
        report::note(&format!(
            "the seed has a byte-order mark or a final newline: all {} bytes are used as they are",
            file.len()
        ));
    }
    Ok(())
}

/// 24 words hold 32 bytes of entropy, 11 bits each and least significant first. The 25th is the low
/// 11 bits of H(entropy), and seed = H("PQK" ‖ tag ‖ entropy), where H is SHA-512/256. The tag is
/// "f1" for Falcon-1024 and "f5" for Falcon-512.
fn from_algorand_words(text: &str, scheme: Scheme) -> Result<Seed> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    ensure!(words.len() == WORDS, "an Algorand mnemonic has {WORDS} words, not {}", words.len());

    let mut bits = Zeroizing::new([0_u8; 35]);
    for (position, word) in words.iter().enumerate() {
        let value = word_value(word)
            .with_context(|| format!("word {} is not in BIP-39's English list", position + 1))?;
        for bit in 0..BITS_PER_WORD {
            let at = position * BITS_PER_WORD + bit;
            bits[at / 8] |= ((value >> bit) as u8 & 1) << (at % 8);
        }
    }
    let (entropy, padding, checksum) = (&bits[..32], bits[32], &bits[33..]);
    let digest = Sha512_256::digest(entropy);
    ensure!(
        padding == 0 && checksum == [digest[0], digest[1] & 7],
        "the mnemonic's checksum fails: a word is wrong or out of order"
    );
    let prefix = if scheme == Scheme::FalconDet512 { b"PQKf5" } else { b"PQKf1" };
    Ok(Sha512_256::new_with_prefix(prefix).chain_update(entropy).finalize().to_vec().into())
}

/// A word may be cut to its first four letters, which no other word shares.
fn word_value(word: &str) -> Option<usize> {
    bip39::Language::English.word_list().iter().position(|listed| {
        word.eq_ignore_ascii_case(listed)
            || word.eq_ignore_ascii_case(&listed[..listed.len().min(4)])
    })
}
