//! How names and arguments are repeated: nothing reaches a terminal unescaped, and no key a log.

use std::ffi::OsStr;
use std::path::Path;

/// The most that is repeated of an argument which names no file.
const MAX_REPEATED_BYTES: usize = 160;

/// Spells out control characters, invisible and reordering ones, and bytes that are no UTF-8.
pub fn escape(text: impl AsRef<OsStr>) -> String {
    let literal: &[char] = if cfg!(windows) { &['"', '\'', '\\'] } else { &['"', '\''] };
    let mut escaped = String::new();
    for chunk in text.as_ref().as_encoded_bytes().utf8_chunks() {
        for piece in chunk.valid().split_inclusive(literal) {
            let body = piece.strip_suffix(literal).unwrap_or(piece);
            escaped.extend(body.escape_debug());
            escaped.push_str(&piece[body.len()..]);
        }
        escaped.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    escaped
}

/// Whether an argument names no file, and could be a key, a line of one, a seed or a mnemonic.
pub fn looks_secret(argument: impl AsRef<OsStr>) -> bool {
    let path = Path::new(&argument);
    let text = path.to_string_lossy();
    let is_hex = |run: &str| run.len() >= 32;
    let is_base64 = |run: &str| {
        let capitals = run.bytes().filter(u8::is_ascii_uppercase).count();
        run.len() >= 40 && capitals >= run.len() / 6
    };
    let resembles = text.len() > MAX_REPEATED_BYTES
        || text.contains("-----")
        || text.split_whitespace().count() >= 12
        || text.split(|c: char| !c.is_ascii_hexdigit()).any(is_hex)
        || text.split(|c: char| !c.is_ascii_alphanumeric() && !"+/-_".contains(c)).any(is_base64);
    // FILE.sig and NAME.key are named after what exists, or are about to.
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    resembles && !exists(path) && !exists(&path.with_extension(""))
}

/// A name or an argument, for people.
pub fn shown(name: impl AsRef<OsStr>) -> String {
    match looks_secret(&name) {
        true => format!("<{} bytes not shown>", name.as_ref().len()),
        false => escape(name),
    }
}

/// The same for JSON, which cannot hold bytes that are no UTF-8.
pub fn json_name(name: impl AsRef<OsStr>) -> String {
    let plain = name.as_ref().to_str().filter(|name| !looks_secret(name));
    plain.map_or_else(|| shown(&name), String::from)
}
