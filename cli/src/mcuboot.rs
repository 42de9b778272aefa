//! MCUboot's image format: header ‖ body ‖ protected entries ‖ unprotected entries. Numbers are
//! little-endian.

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha256, Sha384, Sha512};

const IMAGE_MAGIC: u32 = 0x96F3_B83D;
const HEADER_LEN: usize = 32;
const ENCRYPTED: u32 = 0x4 | 0x8;
const PROTECTED_MAGIC: u16 = 0x6908;
const UNPROTECTED_MAGIC: u16 = 0x6907;
const SECURITY_COUNTER: u16 = 0x50;

/// A vendor type. Its value is the start of the public key, and then the signature.
const SIGNATURE: u16 = 0xFA;
const KEY_HINT_LEN: usize = 8;

type Entry<'a> = (u16, &'a [u8]);

pub struct Image<'a> {
    /// The header, the body and the protected entries.
    pub signed: &'a [u8],
    pub security_counter: Option<u32>,
    unprotected: Vec<Entry<'a>>,
    /// What `imgtool --pad` adds to fill the slot.
    padding: &'a [u8],
    len: usize,
}

/// Splits off the two numbers that start an area or an entry.
fn tag(bytes: &[u8]) -> Option<(u16, usize, &[u8])> {
    let (&[a, b, c, d], rest) = bytes.split_first_chunk()?;
    Some((u16::from_le_bytes([a, b]), u16::from_le_bytes([c, d]).into(), rest))
}

/// An area's entries, and what follows it.
fn area(bytes: &[u8], magic: u16) -> Option<(Vec<Entry<'_>>, &[u8])> {
    let (_, len, rest) = tag(bytes).filter(|&(found, ..)| found == magic)?;
    let (mut inside, after) = rest.split_at_checked(len.checked_sub(4)?)?;
    let mut entries = Vec::new();
    while !inside.is_empty() {
        let (kind, len, rest) = tag(inside)?;
        entries.push((kind, rest.get(..len)?));
        inside = &rest[len..];
    }
    Some((entries, after))
}

fn push_tag(out: &mut Vec<u8>, kind: u16, len: usize) -> Result<()> {
    let len = u16::try_from(len).ok().context("has no room for another entry")?;
    out.extend([kind, len].map(u16::to_le_bytes).as_flattened());
    Ok(())
}

impl<'a> Image<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        ensure!(!bytes.starts_with(b":"), "is Intel HEX; have imgtool write a .bin file");
        ensure!(
            bytes.starts_with(&IMAGE_MAGIC.to_le_bytes()),
            "is not a little-endian MCUboot image; `imgtool sign` makes one"
        );
        let header = bytes.get(..HEADER_LEN).context("ends within its header")?;
        let number = |at: usize, len| {
            header[at..at + len].iter().rfold(0, |number, &byte| number << 8 | u32::from(byte))
        };
        let [header_len, protected_len, body_len] =
            [number(8, 2), number(10, 2), number(12, 4)].map(|len| len as usize);
        ensure!(header_len >= HEADER_LEN, "has a header size below {HEADER_LEN}");
        ensure!(number(16, 4) & ENCRYPTED == 0, "is encrypted, so its contents cannot be signed");

        let after_body = bytes.get(header_len.saturating_add(body_len)..);
        let after_body = after_body.context("is shorter than its header says")?;
        let (protected, rest) = match protected_len {
            0 => (Vec::new(), after_body),
            _ => area(after_body, PROTECTED_MAGIC)
                .filter(|(_, rest)| after_body.len() - rest.len() == protected_len)
                .context("has truncated or damaged protected entries")?,
        };
        let (unprotected, padding) =
            area(rest, UNPROTECTED_MAGIC).context("has truncated or damaged entries")?;
        let counter = protected.iter().find(|&&(kind, _)| kind == SECURITY_COUNTER);
        let image = Self {
            signed: &bytes[..bytes.len() - rest.len()],
            security_counter: counter
                .and_then(|&(_, value)| value.try_into().ok())
                .map(u32::from_le_bytes),
            unprotected,
            padding,
            len: bytes.len(),
        };
        image.check_digests()?;
        Ok(image)
    }

    fn check_digests(&self) -> Result<()> {
        for &(kind, value) in &self.unprotected {
            let matches = match kind {
                0x10 => Sha256::digest(self.signed)[..] == *value,
                0x11 => Sha384::digest(self.signed)[..] == *value,
                0x12 => Sha512::digest(self.signed)[..] == *value,
                _ => true,
            };
            ensure!(matches, "does not match its own digest: it changed after imgtool made it");
        }
        Ok(())
    }

    /// Keeps every entry but an older signature by the same key. A padded image keeps its length.
    pub fn with_signature(&self, public_key: &[u8], signature: &[u8]) -> Result<Vec<u8>> {
        let hint = &public_key[..KEY_HINT_LEN];
        let value = [hint, signature].concat();
        let is_kept = |&(kind, old): &Entry| kind != SIGNATURE || !old.starts_with(hint);
        let kept = self.unprotected.iter().copied().filter(is_kept);
        let mut entries = Vec::new();
        for (kind, value) in kept.chain([(SIGNATURE, &value[..])]) {
            push_tag(&mut entries, kind, value.len())?;
            entries.extend(value);
        }
        let mut out = self.signed.to_vec();
        push_tag(&mut out, UNPROTECTED_MAGIC, 4 + entries.len())?;
        out.extend(entries);

        if let Some(&erased) = self.padding.first() {
            let growth = out.len().saturating_sub(self.len - self.padding.len());
            match self.padding.split_at_checked(growth) {
                Some((used, rest))
                    if matches!(erased, 0 | 0xFF) && used.iter().all(|&byte| byte == erased) =>
                {
                    out.resize(self.len - rest.len(), erased);
                    out.extend(rest);
                }
                _ => bail!("has no {growth} erased bytes after its entries, for the signature"),
            }
        }
        Ok(out)
    }
}
