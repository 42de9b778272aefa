//! Seed files, in the format that the user names. No message repeats any of a seed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha512_256};
use tercel::keyfile::{self, Encoding};
use zeroize::Zeroizing;

use crate::args::SeedFormat;
use crate::input::read_secret;
use crate::report::{self, shown};

type Seed = Zeroizing<Vec<u8>>;

const WORDS: usize = 25;
const BITS_PER_WORD: usize = 11;

pub fn read(path: &Path, format: Option<SeedFormat>) -> Result<Seed> {
    let file = read_secret(path, "the seed file")?;
    match format {
        None => {
            note_if_not_raw(&file);
            Ok(file)
        }
        Some(SeedFormat::Raw) => Ok(file),
        Some(SeedFormat::Hex) => Ok(keyfile::read_encoded(&file, Encoding::Hex)?),
        Some(SeedFormat::Base64) => Ok(keyfile::read_encoded(&file, Encoding::Base64)?),
        Some(SeedFormat::AlgorandWords) => from_algorand_words(&keyfile::read_text(&file)?),
    }
    .with_context(|| shown(path))
}

/// Each of these gives a valid key, and silently not the one that was meant.
fn note_if_not_raw(file: &[u8]) {
    let is_unreadable = |c: char| c == '\u{FFFD}' || c.is_control() && !c.is_whitespace();
    let is_text =
        keyfile::read_text(file).is_ok_and(|it| !it.is_empty() && !it.contains(is_unreadable));
    let signs = [
        (is_text && !file.contains(&0), "is text"),
        (is_text && file.contains(&0), "is text in UTF-16"),
        (encoding_rs::Encoding::for_bom(file).is_some(), "starts with a byte-order mark"),
        (file.ends_with(b"\n") || file.ends_with(b"\n\0"), "ends with a newline"),
    ];
    let signs: Vec<_> = signs.iter().filter(|sign| sign.0).map(|sign| sign.1).collect();
    if !signs.is_empty() {
        report::note(&format!(
            "the seed {}: all {} bytes are used as they are, unless --seed-format names a format",
            signs.join(" and "),
            file.len()
        ));
    }
}

/// 24 words hold 32 bytes of entropy, 11 bits each and least significant first. The 25th is the low
/// 11 bits of H(entropy), and seed = H("PQK" ‖ "f1" ‖ entropy), where H is SHA-512/256.
fn from_algorand_words(text: &str) -> Result<Seed> {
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
    Ok(Sha512_256::new_with_prefix(b"PQKf1").chain_update(entropy).finalize().to_vec().into())
}

/// A word may be cut to its first four letters, which no other word shares.
fn word_value(word: &str) -> Option<usize> {
    bip39::Language::English.word_list().iter().position(|listed| {
        word.eq_ignore_ascii_case(listed)
            || word.eq_ignore_ascii_case(&listed[..listed.len().min(4)])
    })
}
