//! MCUboot's image format: header ‖ body ‖ protected entries ‖ unprotected entries. Numbers are
//! little-endian. docs/guide/secure-boot.md says where our signatures go, and what they cover.

use std::borrow::Cow;
use std::io::Read;
use std::num::ParseIntError;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256, Sha384, Sha512};

use crate::input;
use crate::report::shown;

const IMAGE_MAGIC: u32 = 0x96F3_B83D;
const HEADER_LEN: usize = 32;
const PROTECTED_LEN_AT: usize = 10;
const PROTECTED_MAGIC: u16 = 0x6908;
const UNPROTECTED_MAGIC: u16 = 0x6907;
const TAG_LEN: usize = 4;
const SECURITY_COUNTER: u16 = 0x50;
const MAX_IMAGE_MIB: usize = 256;

/// The header's flags, by name.
const FLAGS: [(u32, &str); 5] = [
    (ENCRYPTED, "encrypted"),
    (0x10, "not bootable"),
    (0x20, "loaded to RAM"),
    (FIXED_ADDRESS, "fixed to an address"),
    (COMPRESSED, "compressed"),
];
pub const ENCRYPTED: u32 = 0x4 | 0x8;
pub const FIXED_ADDRESS: u32 = 0x100;
pub const COMPRESSED: u32 = 0x200 | 0x400 | 0x800;

/// A vendor type. Unprotected, its value is the start of the public key and then the signature.
/// Protected, its value is a whole unprotected area of such entries.
const SIGNATURE: u16 = 0xFA;
const KEY_HINT_LEN: usize = 8;

/// The end of a slot's trailer: for an alignment of 8, and after the two bytes that give any other.
const TRAILER_MAGIC: &[u8] = b"\x77\xc2\x95\xf3\x60\xd2\xef\x7f\x35\x52\x50\x0f\x2c\xb6\x79\x80";
const ALIGNED_TRAILER_MAGIC: &[u8] = b"\x2d\xe1\x5d\x29\x41\x0b\x8d\x77\x67\x9c\x11\x0f\x1f\x8a";

type Entry<'a> = (u16, &'a [u8]);

#[derive(Clone, Copy, PartialEq)]
pub enum Area {
    Protected,
    Unprotected,
}

impl Area {
    pub fn name(self) -> &'static str {
        if self == Self::Protected { "protected" } else { "unprotected" }
    }
}

/// One of our signatures in an image.
pub struct Carried<'a> {
    pub area: Area,
    pub key_hint: &'a [u8],
    pub signature: &'a [u8],
}

pub struct Image<'a> {
    bytes: &'a [u8],
    header_and_body: &'a [u8],
    /// Those and the protected entries: what MCUboot hashes.
    hashed: &'a [u8],
    protected: Vec<Entry<'a>>,
    unprotected: Vec<Entry<'a>>,
    /// What `imgtool --pad` adds to fill the slot.
    padding: &'a [u8],
}

pub fn is_image(start: &[u8]) -> bool {
    start.starts_with(&IMAGE_MAGIC.to_le_bytes())
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    input::open(path).and_then(read_from).with_context(|| shown(path))
}

pub fn read_from(reader: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take((MAX_IMAGE_MIB as u64) << 20 | 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= MAX_IMAGE_MIB << 20, "is over {MAX_IMAGE_MIB} MiB");
    Ok(bytes)
}

/// Fails unless the file is of the kind that `Image::parse` reads, whether damaged or not.
pub fn require_image(bytes: &[u8]) -> Result<()> {
    ensure!(!bytes.starts_with(b":"), "is Intel HEX; have imgtool write a .bin file");
    ensure!(is_image(bytes), "is not a little-endian MCUboot image; `imgtool sign` makes one");
    Ok(())
}

/// In decimal or after `0x`, as imgtool takes sizes.
pub fn parse_size(text: &str) -> Result<usize, ParseIntError> {
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X"));
    digits.map_or_else(|| text.parse(), |digits| usize::from_str_radix(digits, 16))
}

fn number(bytes: &[u8], at: usize, len: usize) -> u32 {
    bytes[at..at + len].iter().rfold(0, |number, &byte| number << 8 | u32::from(byte))
}

/// Splits off the two numbers that start an area or an entry.
fn tag(bytes: &[u8]) -> Option<(u16, usize, &[u8])> {
    let (&[a, b, c, d], rest) = bytes.split_first_chunk()?;
    Some((u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]).into(), rest))
}

/// An area's entries, and what follows it.
fn area(bytes: &[u8], magic: u16) -> Option<(Vec<Entry<'_>>, &[u8])> {
    let (_, len, rest) = tag(bytes).filter(|&(found, ..)| found == magic)?;
    let (mut inside, after) = rest.split_at_checked(len.checked_sub(TAG_LEN)?)?;
    let mut entries = Vec::new();
    while !inside.is_empty() {
        let (kind, len, rest) = tag(inside)?;
        entries.push((kind, rest.get(..len)?));
        inside = &rest[len..];
    }
    Some((entries, after))
}

fn encode_area(magic: u16, entries: &[Entry]) -> Result<Vec<u8>> {
    let len = entries.iter().fold(TAG_LEN, |len, (_, value)| len + TAG_LEN + value.len());
    let len = u16::try_from(len).ok().context("has no room for another entry")?;
    let mut out = [magic, len].map(u16::to_le_bytes).as_flattened().to_vec();
    for &(kind, value) in entries {
        out.extend([kind, value.len() as u16].map(u16::to_le_bytes).as_flattened());
        out.extend(value);
    }
    Ok(out)
}

/// An unprotected area with these entries, less an older signature by the key, and with a new one.
fn area_with_signature(entries: &[Entry], public_key: &[u8], signature: &[u8]) -> Result<Vec<u8>> {
    let hint = &public_key[..KEY_HINT_LEN];
    let value = [hint, signature].concat();
    let mut entries = entries.to_vec();
    entries.retain(|&(kind, old)| kind != SIGNATURE || !old.starts_with(hint));
    entries.push((SIGNATURE, &value));
    encode_area(UNPROTECTED_MAGIC, &entries)
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        require_image(bytes)?;
        ensure!(bytes.len() >= HEADER_LEN, "ends within its header");
        let [header_len, protected_len, body_len] = [(8, 2), (PROTECTED_LEN_AT, 2), (12, 4)]
            .map(|(at, len)| number(bytes, at, len) as usize);
        ensure!(header_len >= HEADER_LEN, "has a header size below {HEADER_LEN}");

        let parts = bytes.split_at_checked(header_len.saturating_add(body_len));
        let (header_and_body, after_body) = parts.context("is shorter than its header says")?;
        let (protected, rest) = match protected_len {
            0 => (Vec::new(), after_body),
            _ => area(after_body, PROTECTED_MAGIC)
                .filter(|(_, rest)| after_body.len() - rest.len() == protected_len)
                .context("has truncated or damaged protected entries")?,
        };
        let (unprotected, padding) =
            area(rest, UNPROTECTED_MAGIC).context("has truncated or damaged entries")?;
        let hashed = &bytes[..bytes.len() - rest.len()];
        Ok(Self { bytes, header_and_body, hashed, protected, unprotected, padding })
    }

    pub fn load_address(&self) -> u32 {
        number(self.bytes, 4, 4)
    }

    pub fn header_len(&self) -> u32 {
        number(self.bytes, 8, 2)
    }

    pub fn flags(&self) -> u32 {
        number(self.bytes, 16, 4)
    }

    pub fn version(&self) -> String {
        let [major, minor, revision, build] =
            [(20, 1), (21, 1), (22, 2), (24, 4)].map(|(at, len)| number(self.bytes, at, len));
        format!("{major}.{minor}.{revision}+{build}")
    }

    pub fn security_counter(&self) -> Option<u32> {
        let (_, value) = self.protected.iter().find(|&&(kind, _)| kind == SECURITY_COUNTER)?;
        (*value).try_into().ok().map(u32::from_le_bytes)
    }

    /// Without the padding.
    pub fn used_len(&self) -> usize {
        self.bytes.len() - self.padding.len()
    }

    /// If `imgtool --pad` filled the slot: its size, and the alignment of its trailer.
    pub fn padded_slot(&self) -> Option<(usize, usize)> {
        let (_, magic) = self.padding.split_last_chunk::<16>()?;
        let aligned = magic.ends_with(ALIGNED_TRAILER_MAGIC).then(|| number(magic, 0, 2) as usize);
        Some((self.bytes.len(), aligned.or((magic == TRAILER_MAGIC).then_some(8))?))
    }

    /// The algorithm of a signature that MCUboot itself checks.
    pub fn stock_signature(&self) -> Option<&'static str> {
        self.unprotected.iter().find_map(|(kind, _)| match kind {
            0x20 | 0x23 => Some("RSA"),
            0x21 | 0x22 => Some("ECDSA"),
            0x24 => Some("Ed25519"),
            _ => None,
        })
    }

    /// The digest is of the plain text, so an encrypted image's cannot be checked.
    pub fn check_digests(&self) -> Result<()> {
        ensure!(self.flags() & ENCRYPTED == 0, "is encrypted, so its contents cannot be read");
        for &(kind, value) in &self.unprotected {
            let matches = match kind {
                0x10 => Sha256::digest(self.hashed)[..] == *value,
                0x11 => Sha384::digest(self.hashed)[..] == *value,
                0x12 => Sha512::digest(self.hashed)[..] == *value,
                _ => true,
            };
            ensure!(matches, "does not match its own digest: it changed after imgtool made it");
        }
        Ok(())
    }

    /// The first protected entry of our type, if it holds an area: its place, and that area's entries.
    fn carrier(&self) -> Option<(usize, Vec<Entry<'a>>)> {
        let place = self.protected.iter().position(|&(kind, _)| kind == SIGNATURE)?;
        let (entries, rest) = area(self.protected[place].1, UNPROTECTED_MAGIC)?;
        rest.is_empty().then_some((place, entries))
    }

    pub fn signatures(&self) -> Vec<Carried<'a>> {
        let protected = self.carrier().into_iter().flat_map(|(_, entries)| entries);
        (protected.map(|entry| (Area::Protected, entry)))
            .chain(self.unprotected.iter().map(|&entry| (Area::Unprotected, entry)))
            .filter(|(_, (kind, _))| *kind == SIGNATURE)
            .filter_map(|(area, (_, value))| {
                let (key_hint, signature) = value.split_at_checked(KEY_HINT_LEN)?;
                Some(Carried { area, key_hint, signature })
            })
            .collect()
    }

    /// What a signature in that area covers: what MCUboot hashes, or would without our protected entry.
    pub fn message(&self, area: Area) -> Result<Cow<'a, [u8]>> {
        let (Area::Protected, Some((place, _))) = (area, self.carrier()) else {
            return Ok(self.hashed.into());
        };
        let mut others = self.protected.clone();
        others.remove(place);
        let protected =
            if others.is_empty() { Vec::new() } else { encode_area(PROTECTED_MAGIC, &others)? };
        let mut message = [self.header_and_body, &protected].concat();
        message[PROTECTED_LEN_AT..][..2].copy_from_slice(&(protected.len() as u16).to_le_bytes());
        Ok(message.into())
    }

    /// The value of our protected entry, which keeps other keys' signatures.
    pub fn protected_value(&self, public_key: &[u8], signature: &[u8]) -> Result<Vec<u8>> {
        let entries = match self.carrier() {
            Some((_, entries)) => entries,
            None if self.protected.iter().all(|&(kind, _)| kind != SIGNATURE) => Vec::new(),
            None => bail!("already uses the protected type {SIGNATURE:#x} for something else"),
        };
        area_with_signature(&entries, public_key, signature)
    }

    /// The image with an unprotected signature, and without its padding.
    pub fn with_signature(&self, public_key: &[u8], signature: &[u8]) -> Result<Vec<u8>> {
        Ok([self.hashed, &area_with_signature(&self.unprotected, public_key, signature)?].concat())
    }

    /// Gives the new form of a padded image its old length, and its trailer.
    pub fn pad(&self, mut new: Vec<u8>) -> Result<Vec<u8>> {
        let Some(&erased) = self.padding.first() else { return Ok(new) };
        let growth = new.len().saturating_sub(self.used_len());
        match self.padding.split_at_checked(growth) {
            Some((used, rest))
                if matches!(erased, 0 | 0xFF) && used.iter().all(|&byte| byte == erased) =>
            {
                new.resize(self.bytes.len() - rest.len(), erased);
                new.extend(rest);
                Ok(new)
            }
            _ => bail!("has no {growth} erased bytes after its entries, for the signature"),
        }
    }
}

/// Such as "compressed, loaded to RAM".
pub fn flag_names(flags: u32) -> String {
    let known = FLAGS.iter().filter(|(bits, _)| flags & bits != 0).map(|(_, name)| (*name).into());
    let unknown = FLAGS.iter().fold(flags, |flags, (bits, _)| flags & !bits);
    known.chain((unknown != 0).then(|| format!("{unknown:#x}"))).collect::<Vec<String>>().join(", ")
}
